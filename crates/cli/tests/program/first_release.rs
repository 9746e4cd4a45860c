//! What the first release stored still opens, resumes and plays.

use std::process::Command;

use serde_json::{Value, json};

use crate::bots::assert_no_forfeit;
use crate::folder::{Folder, Running, assert_says};
use crate::serving::{get, post, serve};

// The ids of some games in `games.sqlite`.
const RATED: &str = "7e880afb8133bee341e168a4";
const SEALED: &str = "ff8aed1cfd2dc79dd8819e34";
const UNDONE: &str = "254171961d8fde76cabf9346";
const WITH_BOT: &str = "9d0524c5b7de886476cdb17e";
const IMPORTED: &str = "ic8f2b3c56d529";
const INVITATION: &str = "22f3a28fb9b9e50b9f40a3e3";

/// A copy of the release's files.
pub fn released_files() -> Folder {
    Folder::copy_of("first-release")
}

/// The server of the release's games, and the URL of its API.
fn serve_released_games(folder: &Folder) -> (Running, String) {
    let (server, url) = serve(folder, "serve --data . --bot 'starter=cmd:python3 bot.py'");
    (server, url + "api")
}

/// A later release may add keys to an object, and nothing else.
#[track_caller]
fn assert_keeps(today: &Value, released: &Value, place: &str) {
    match (today, released) {
        (Value::Object(today), Value::Object(released)) => {
            for (key, released) in released {
                let today = today.get(key).unwrap_or_else(|| panic!("{place} has lost {key}"));
                assert_keeps(today, released, &format!("{place}.{key}"));
            }
        }
        (Value::Array(today), Value::Array(released)) => {
            assert_eq!(today.len(), released.len(), "{place}");
            for (index, (today, released)) in today.iter().zip(released).enumerate() {
                assert_keeps(today, released, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(today, released, "{place}"),
    }
}

#[test]
fn seeded_boards_and_games_are_the_same() {
    let (folder, mut records) = (released_files(), String::new());
    let mut play = |game: &str, players: &str| {
        folder.run(&format!("match {game} {players} --seed 3 --out games.jsonl"));
        records += &folder.read("games.jsonl");
    };
    for game in [
        "cookies --side 12 --sizes 7,5",
        "cookies --side 9 --sizes 4,6,5",
        "triangles",
        "triangles --points 10 --scoring area",
        "triangles --points 12 --extra-move",
    ] {
        play(game, "random easy");
        play(game, "medium medium");
    }
    play("cookies --games 1", "easy medium");
    let released = folder.read("seeded-games.jsonl");
    assert_eq!(Vec::from_iter(records.lines()), Vec::from_iter(released.lines()));
}

#[test]
fn its_records_replay() {
    let folder = released_files();
    assert_eq!(folder.run("replay seeded-games.jsonl").lines().count(), 21);
    let forfeits = folder.run("replay forfeits.jsonl");
    assert_eq!(forfeits.matches(" forfeited: ").count(), 8, "{forfeits}");
}

#[test]
fn its_finished_tournament_gives_the_same_results_and_takes_a_late_player() {
    let folder = released_files();
    folder.run("report cookies.db --out today.jsonl --json today.json --html today.html");
    assert_eq!(folder.read("today.jsonl"), folder.read("cookies.jsonl"));
    let [today, released] = ["today.json", "cookies.json"]
        .map(|name| serde_json::from_str(&folder.read(name)).unwrap());
    assert_keeps(&today, &released, "the standings");
    assert_says(&folder.read("today.html"), "I give up");

    let standings = folder.run(
        "tournament cookies easy medium 'starter=cmd:python3 bot.py' 'quitter=cmd:sh quitter.sh' \
         random --side 10 --sizes 5,4 --db cookies.db --out today.jsonl",
    );
    assert_says(&standings, "20 of 20 games, seed 1");
    let today = folder.records("today.jsonl");
    assert!(folder.records("cookies.jsonl").iter().all(|record| today.contains(record)));
}

#[test]
fn its_killed_tournament_resumes_to_the_same_games() {
    let folder = released_files();
    assert_says(&folder.run("report triangles.db"), "5 of 12 games, seed 2");
    folder.run(
        "tournament triangles random medium 'starter=cmd:python3 bot.py' --points 8 \
         --scoring area --games 4 --db triangles.db --out today.jsonl",
    );
    let mut released = folder.records("triangles.jsonl");
    for record in &mut released {
        record.as_object_mut().unwrap().remove("time_ms");
    }
    assert_keeps(&folder.records("today.jsonl").into(), &released.into(), "the records");
}

#[test]
fn its_bots_are_taken_as_they_are_once_and_then_watched() {
    let folder = released_files();
    let line = "tournament triangles random medium 'starter=cmd:python3 bot.py' --points 8 \
         --scoring area --games 4 --db triangles.db";
    let notices = [(); 2].map(|()| folder.command(line).output().unwrap().stderr);
    assert!(notices[0].starts_with(b"Nothing shows whether \"starter\" has changed"));
    assert!(notices[1].starts_with(b"Playing 0 of 12"));
    folder.write("bot.py", "");
    folder.refuses(line, 1, "bot.py has changed");
}

#[test]
fn its_web_games_get_the_same_replies() {
    let folder = released_files();
    let (_server, api) = serve_released_games(&folder);
    let exchanges = folder.records("replies.jsonl");
    assert_eq!(exchanges.len(), 15);
    for exchange in exchanges {
        let path = exchange["path"].as_str().unwrap();
        assert_keeps(&get(&format!("{api}/{path}")), &exchange["reply"], path);
    }
}

#[test]
fn its_unfinished_web_games_go_on() {
    let folder = released_files();
    let (_server, api) = serve_released_games(&folder);
    let act = |id: &str, action: &str, seat: u8, text: &str| {
        let revision = get(&format!("{api}/games/{id}"))["revision"].clone();
        let body = json!({ "seat": seat, "revision": revision, "move": text });
        post(&format!("{api}/games/{id}/{action}"), body)
    };

    let opened = act(SEALED, &format!("moves?invite={INVITATION}"), 1, "0,0;0,1;0,2;0,3;0,4");
    assert_eq!(
        opened["board"]["rounds"][0]["cutters"],
        json!([[[0, 0], [0, 1], [0, 2], [0, 3], [1, 0]], [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4]]])
    );
    assert_eq!(act(UNDONE, "redo", 0, "")["step"], 2);
    assert_eq!(get(&format!("{api}/games/{WITH_BOT}?after=1"))["step"], 2);

    assert_eq!(post(&format!("{api}/games"), json!({ "game": "triangles" }))["id"], RATED);
    act(RATED, "resignation", 1, "");
    let ladder = &get(&format!("{api}/catalog"))["ladders"]["triangles"];
    assert_eq!(ladder["history"], json!([0, 5, 10, 7, 4]));
}

#[test]
fn a_record_that_it_imported_is_not_imported_twice() {
    let folder = released_files();
    let (_server, api) = serve_released_games(&folder);
    let record = folder.records("forfeits.jsonl").remove(0);
    assert_eq!(post(&format!("{api}/records"), record), json!([IMPORTED]));
}

#[test]
fn its_starter_bots_play_both_games() {
    let folder = released_files();
    for (compiler, arguments) in [("c++", "-std=c++17 -o bot bot.cpp"), ("javac", "Bot.java")] {
        let mut build = Command::new(compiler);
        build.args(arguments.split(' ')).current_dir(folder.path(""));
        assert!(build.status().unwrap().success());
    }
    for bot in ["python3 bot.py", "java -cp . Bot", "./bot"] {
        for game in ["cookies --side 10 --sizes 5,4", "triangles --points 9 --extra-move"] {
            folder.run(&format!("match {game} 'cmd:{bot}' medium --seed 1 --out games.jsonl"));
            assert_no_forfeit(&folder.records("games.jsonl"));
        }
    }
}
