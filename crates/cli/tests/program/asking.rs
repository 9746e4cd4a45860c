//! What helps a student to find a fault: `ask`, printouts, and `check` with other rules.

use std::process::Command;

use crate::folder::{Folder, assert_says};

const BOT: &str = "'cmd:python3 bot.py'";

#[test]
fn ask_gives_one_position_to_a_player_and_to_a_debugger() {
    let folder = Folder::new();
    folder.run("init python");
    folder.run("match cookies easy medium --side 12 --sizes 4 --seed 1 --out games.jsonl");
    for place in ["--step 0", "--step 1", "--record 2 --step 6"] {
        let answer = folder.run(&format!("ask {BOT} games.jsonl {place} --save position.txt"));
        assert_eq!(answer.trim().split(';').count(), 4);
        let alone = Command::new("python3")
            .args(["bot.py", "position.txt"])
            .current_dir(folder.path(""))
            .output();
        assert_says(&String::from_utf8(alone.unwrap().stdout).unwrap(), "ready\nmove ");
        assert_eq!(
            folder.run(&format!("ask hard games.jsonl {place}")).trim().split(';').count(),
            4
        );
    }
    folder.refuses("ask easy games.jsonl", 1, "record 1: the game is over there");
    folder.refuses("ask easy games.jsonl --step 999", 1, "it has only");
    folder.refuses("ask easy games.jsonl --record 3", 1, "has no record 3");
    folder.write("bot.py", "print('ready', flush=True)\ninput()\nprint('a thought')\n1 / 0");
    folder.refuses(&format!("ask {BOT} games.jsonl --step 4"), 1, "ZeroDivisionError");
}

#[test]
fn a_record_has_what_a_bot_printed_for_each_move() {
    let folder = Folder::new();
    let bot = "input(); print('ready', flush=True); input(); input()\n\
               print('mark 0-2\\nmove 0-1', flush=True); input(); input(); input()\n\
               import sys; sys.exit('no more')";
    folder.write("bot.py", bot);
    folder.run(&format!(
        "match triangles {BOT} easy --points 3 --clearance 0 --games 1 --out games.jsonl"
    ));
    assert_eq!(
        folder.records("games.jsonl")[0]["printouts"],
        serde_json::json!([{"step": 0, "seat": 0, "text": "mark 0-2"}, {"step": 2, "seat": 0, "text": "no more"}])
    );
}

#[test]
fn check_takes_rule_options_and_a_submission() {
    let folder = Folder::new();
    folder.run("init python");
    let report = folder.run(&format!("check {BOT} --points 5 --scoring area"));
    assert_eq!(report.matches("ok    triangles").count(), 3);
    folder.refuses(&format!("check {BOT} --game triangles --side 9"), 2, "--side is no option");
    folder.write("mine/bot.py", "open('notes.txt', 'w')");
    let output = folder.command("check mine").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_says(&String::from_utf8_lossy(&output.stdout), "could not be started");
    assert_says(&String::from_utf8_lossy(&output.stdout), "PermissionError");
}
