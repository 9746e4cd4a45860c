use serde_json::json;

use crate::folder::{Folder, assert_says};

#[test]
fn a_seed_gives_the_same_games_whatever_the_jobs() {
    let folder = Folder::new();
    for game in ["cookies --side 16", "triangles"] {
        let [one, five, other] =
            ["--seed 7 --jobs 1", "--seed 7 --jobs 5", "--seed 8"].map(|options| {
                let summary = folder.run(&format!(
                    "match {game} easy medium --games 20 --out games.jsonl {options}"
                ));
                (summary, folder.read("games.jsonl"))
            });
        assert_eq!(one, five);
        assert_ne!(one.1, other.1);
        assert_eq!(folder.run("replay games.jsonl").lines().count(), 20);
    }
}

#[test]
fn a_pair_of_games_swaps_the_seats_on_one_board() {
    let folder = Folder::new();
    folder.run("match triangles me=easy random --games 3 --points 9 --scoring Area --extra-move --out games.jsonl");
    let games = folder.records("games.jsonl");
    let players: Vec<_> = games.iter().map(|game| &game["players"][0]).collect();
    assert_eq!(players, ["me", "random", "me"]);
    assert_eq!(games[0]["rules"], games[1]["rules"]);
    assert_ne!(games[1]["rules"], games[2]["rules"]);
    let rules = &games[0]["rules"];
    assert_eq!(
        json!([rules["scoring"], rules["clearance"], rules["extra_move"]]),
        json!(["area", 5, true])
    );
}

#[test]
fn the_verdict_is_in_words() {
    let folder = Folder::new();
    let summary = folder.run("match cookies random medium --side 24 --games 10 --seed 1");
    assert_says(
        &summary,
        "medium was stronger.\nmedium: 10 wins, 0 draws, 0 losses; mean margin +",
    );
    // On three points, whoever starts wins.
    folder.write("board.csv", "x,y\n0,0\n1,0\n0,1\n");
    let summary = folder.run("match triangles easy easy --board board.csv --out games.jsonl");
    assert_says(
        &summary,
        "Neither was stronger.\neasy (A): 1 win, 0 draws, 1 loss; mean margin +0.0",
    );
    assert_eq!(folder.records("games.jsonl")[0]["rules"]["clearance"], 0);
    let summary = folder.run("match triangles 'cmd:echo ready' easy");
    assert_says(&summary, "easy won only by its opponent's forfeits.");
}

#[test]
fn every_command_prints_the_same_mean() {
    let folder = Folder::new();
    let options = "triangles medium random --points 7 --seed 3";
    let summary = folder.run(&format!("match {options} --games 8 --out games.jsonl"));
    let [mean, share] = ["mean margin ", "with "].map(|before| {
        summary.split(before).nth(1).unwrap().split([',', ' ']).next().unwrap().to_owned()
    });
    assert_says(&summary, &format!("Its mean margin over 4 pairs of games is {mean} ± "));
    assert_says(&folder.run("review games.jsonl"), &format!("Mean margin    {mean} ± "));
    assert_says(&folder.run(&format!("tournament {options} --games 8 --db t.db")), &share);
    let summary = folder.run(&format!("match {options} --games 9"));
    assert_says(
        &summary,
        &format!("1 unpaired game, its mean margin over 4 pairs of games is {mean}"),
    );
}

#[test]
fn a_shell_completes_commands_and_options() {
    let script = Folder::new().run("completions bash")
        + "for typed in 'match --sp' 'match co' 'init j'; do
            COMP_WORDS=(lionshare $typed) COMP_CWORD=2; _lionshare lionshare ${COMP_WORDS[2]} x; echo $COMPREPLY
        done";
    let output = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
    assert_eq!(output.stdout, b"--sprt\ncookies\njava\n");
}

#[test]
fn wrong_command_lines_exit_with_2_and_bad_files_with_1() {
    let folder = Folder::new();
    folder.write("board.txt", "0 0\n4 0\n0 0\n");
    folder.refuses(
        "match triangles easy easy --board board.txt",
        1,
        "board.txt: line 3: duplicate points",
    );
    for (line, message) in [
        ("chess easy easy", "the games are cookies and triangles"),
        ("cookies easy best", "random, easy, medium"),
        ("cookies easy easy --side 10", "the side must be from 11"),
        ("cookies easy easy --sizes 5,5", "the size 5 is given twice"),
        ("cookies easy easy --extra-move", "--extra-move is no option of cookies"),
        ("triangles easy easy --points 65", "too many points"),
        ("triangles easy easy --time 1,2,3", "3 clocks for 2 players"),
        ("triangles easy easy --time 0", "a time is a number of seconds"),
    ] {
        folder.refuses(&format!("match {line}"), 2, message);
    }
}

#[test]
fn the_shipped_puzzles_are_those_of_the_first_seed() {
    let shipped = include_str!("../../../app/exercises/triangles-puzzles.jsonl");
    let printed = Folder::new().run("puzzles triangles --count 1 --seed 1");
    assert_eq!(Some(printed.trim_end()), shipped.lines().next());
}

#[test]
fn shapes_are_counted_and_drawn() {
    let folder = Folder::new();
    assert_eq!(
        [5, 8, 11].map(|size| folder.run(&format!("shapes {size} --count"))),
        ["18\n", "704\n", "33896\n"]
    );
    assert_eq!(folder.run("shapes 5").matches("██").count(), 18 * 5);
}

#[test]
fn the_help_names_every_game() {
    for command in ["", "match", "tournament", "puzzles"] {
        let help = Folder::new().run(&format!("{command} --help"));
        let opening = help.split("Options:").next().unwrap();
        lionshare_games::GameKind::ALL.iter().for_each(|game| assert_says(opening, game.name()));
    }
}
