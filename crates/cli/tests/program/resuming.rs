//! A tournament's games belong to the code, and the settings, that it says they do.

use rusqlite::Connection;
use serde_json::Value;

use crate::bots::{bot, scripted};
use crate::folder::{Folder, assert_says, wait_until};

const CLASS: &str =
    "tournament triangles 'a=cmd:python3 a/a.py' 'b=cmd:python3 b/b.py' easy --points 6 --db t.db";

/// Two bots. `a` imports a module, and writes a file as it runs.
fn class() -> Folder {
    let folder = Folder::new();
    folder.run("init python");
    folder.write("a/a.py", "from tools import notes\n".to_owned() + &folder.read("bot.py"));
    folder.write("a/tools/notes.py", "open('a/notes.txt', 'a').write('started')");
    folder.write("b/b.py", folder.read("bot.py"));
    folder
}

fn edit(folder: &Folder, name: &str) {
    folder.write(name, folder.read(name) + "\n# Better.\n");
}

fn count(folder: &Folder, table: &str) -> i64 {
    let database = Connection::open(folder.path("t.db")).unwrap();
    database.query_one(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
}

#[test]
fn an_edit_is_named_and_only_that_players_games_are_replayed() {
    let folder = class();
    folder.run(CLASS);
    folder.write("b/late.py", "");
    edit(&folder, "bot.py");
    assert_says(&folder.notes(CLASS), "Playing 0 of 6 games");

    for (file, player) in [("a/tools/notes.py", "a"), ("b/late.py", "b")] {
        edit(&folder, file);
        let message = format!(
            "player \"{player}\" differs: {file} has changed; to play its games again as it is now, add --replay {player}"
        );
        folder.refuses(CLASS, 1, &message);
        assert_says(&folder.notes(&format!("{CLASS} --replay {player}")), "Playing 4 of 6 games");
    }
    assert_says(&folder.notes(CLASS), "Playing 0 of 6 games");
    assert_eq!((count(&folder, "games"), count(&folder, "replaced_games")), (6, 8));
    folder.refuses(&format!("{CLASS} --replay d"), 2, "\"d\", who is not a player");
}

#[test]
fn another_folder_is_another_player_and_a_moved_class_is_not() {
    let (folder, moved) = (class(), Folder::new());
    let players =
        |name| format!("[[player]]\nname = 'b'\nrun = 'cmd:python3 b.py'\nfolder = '{name}'");
    let line = "tournament triangles easy --players players.toml --points 6 --db t.db";
    folder.write("players.toml", players("one"));
    folder.write("one/b.py", folder.read("bot.py"));
    folder.write("one/loaded/late.py", "");
    folder.run(line);
    for name in ["players.toml", "one/b.py", "one/loaded/late.py", "t.db"] {
        moved.write(name, std::fs::read(folder.path(name)).unwrap());
    }
    assert_says(&moved.notes(line), "Playing 0 of 2 games");

    moved.write("one/itertools.py", "");
    moved.refuses(line, 1, "itertools.py is new");
    edit(&moved, "one/loaded/late.py");
    moved.refuses(line, 1, "loaded/late.py has changed");
    folder.write("players.toml", players("one") + "\n" + &players("one").replace("'b'", "'c'"));
    assert_says(&folder.notes(line), "Playing 4 of 6 games");
    folder.write("two/b.py", folder.read("bot.py"));
    folder.write("players.toml", players("two"));
    folder.refuses(
        &format!("{line} --withdraw c"),
        1,
        "its player \"b\" had the folder \"one\", and now has the folder \"two\"",
    );
}

#[test]
fn an_edit_during_a_run_stops_it_before_a_mixed_game_counts() {
    for command in ["tournament triangles --db t.db", "match triangles"] {
        let (folder, bot) = (scripted(), bot("note_clock await_flood"));
        let running = folder.start(&format!("{command} b={bot} easy --board three.txt --out o"));
        wait_until(|| folder.path("clocks").exists());
        edit(&folder, "my bots/scripted.py");
        folder.write("flooded", "");
        let (status, stderr) = running.finish();
        assert_eq!(status, Some(1));
        assert_says(
            &stderr,
            "\"b\" is not what the run began with: my bots/scripted.py has changed",
        );
        assert!(!folder.path("o").exists());
        assert!(!folder.path("t.db").exists() || count(&folder, "games") == 0);
    }
}

/// The scripted bot in a folder of its own, with data, and with a log that it adds to in each game.
fn bot_with_data(behaviours: &str) -> (Folder, &'static str) {
    let folder = scripted();
    folder.write("my bots/weights.json", "[1]");
    folder.write("my bots/clocks", "from an earlier run\n");
    let run = format!("cmd:python3 scripted.py note_clock spawn {behaviours}");
    folder.write(
        "players.toml",
        format!("[[player]]\nname = 'b'\nrun = '{run}'\nfolder = 'my bots'"),
    );
    (
        folder,
        "tournament triangles easy --players players.toml --board three.txt --db 'my bots/t.db' --jobs 1",
    )
}

#[test]
fn a_bots_data_is_watched_but_not_what_it_writes_even_after_a_kill() {
    let (folder, line) = bot_with_data("");
    let running = folder.start(&format!("{line} --games 1000"));
    wait_until(|| folder.read("my bots/clocks").lines().count() > 20);
    drop(running);
    let running = folder.start(&format!("{line} --games 1000"));
    wait_until(|| folder.read("my bots/clocks").lines().count() > 30);
    running.signal("INT");
    assert_says(&running.finish().1, "the same command resumes");
    folder.write("my bots/weights.json", "[2]");
    folder.refuses(&format!("{line} --games 1000"), 1, "differs: weights.json has changed; to");
}

#[test]
fn an_edit_to_a_bots_data_during_a_run_stops_it() {
    let (folder, line) = bot_with_data("await_flood");
    let running = folder.start(line);
    wait_until(|| folder.path("my bots/pids").exists());
    folder.write("my bots/weights.json", "[2, 3]");
    folder.write("my bots/flooded", "");
    assert_says(&running.finish().1, "not what the run began with: weights.json has changed");
}

#[test]
fn the_command_that_began_a_replay_resumes_it() {
    let (folder, bot) = (scripted(), bot("stall_as_seat_1"));
    let line = format!("tournament triangles b={bot} easy --board three.txt --db t.db --jobs 1");
    folder.run(&line);
    folder.write("stall", "");
    let replay = format!("{line} --replay b");
    let running = folder.start(&replay);
    wait_until(|| count(&folder, "replaced_games") == 2 && count(&folder, "games") == 1);
    drop(running);
    std::fs::remove_file(folder.path("stall")).unwrap();
    assert_says(&folder.notes(&replay), "Playing 1 of 2 games");
    assert_says(&folder.notes(&replay), "Playing 2 of 2 games");
}

#[test]
fn a_player_withdraws_and_returns_and_games_are_raised() {
    let folder = Folder::new();
    let line = |players, db| {
        format!("tournament triangles {players} --points 9 --seed 1 --db {db} --out {db}.jsonl")
    };
    let (all, two) = (line("random easy medium", "t.db"), line("random medium", "t.db"));
    folder.run(&all);
    folder.refuses(&two, 1, "add --withdraw easy");
    let table = folder.run(&format!("{two} --withdraw easy --games 4"));
    let alone = folder.run(&(line("random medium", "alone.db") + " --games 4"));
    assert_eq!(table, alone + "Withdrawn: easy\n");
    assert_eq!(folder.read("t.db.jsonl"), folder.read("alone.db.jsonl"));
    assert_eq!(folder.run(&format!("{two} --games 4")), table);
    folder.refuses(&format!("{two} --games 4 --withdraw medium"), 2, "2 to 1000 players, not 1");
    folder.refuses(&format!("{two} --games 4 --withdraw esay"), 2, "not a player");

    assert_says(&folder.notes(&format!("{all} --games 4")), "Playing 4 of 12 games");
    folder.run(&(line("random easy medium", "whole.db") + " --games 4"));
    assert_eq!(folder.read("t.db.jsonl"), folder.read("whole.db.jsonl"));
}

#[test]
fn each_game_has_its_date_its_release_and_each_moves_time() {
    let (folder, bot) = (scripted(), bot("think"));
    folder.run(&format!(
        "tournament triangles easy {bot} --board three.txt --random-opening 1 --games 1 --db t.db"
    ));
    let sql = "SELECT unixepoch() - unixepoch(date), release, move_times_ms FROM games";
    let (age, release, times): (i64, String, String) = Connection::open(folder.path("t.db"))
        .unwrap()
        .query_one(sql, [], |row| row.try_into())
        .unwrap();
    assert!((0..600).contains(&age));
    assert_eq!(release, env!("CARGO_PKG_VERSION"));
    let times: Value = serde_json::from_str(&times).unwrap();
    assert!(
        times[0] == 0 && times[1].as_u64() >= Some(150) && times[2].is_u64() && times[3].is_null(),
        "{times}"
    );
}
