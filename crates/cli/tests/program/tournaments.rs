//! Tournaments that a teacher can trust.

use std::fs;

use serde_json::Value;

use crate::bots::{bot, scripted};
use crate::folder::{Folder, assert_says, wait_until};

const LEVELS: &str = "tournament triangles random easy medium --points 14 --seed 9";

fn played(folder: &Folder, db: &str) -> u64 {
    let output = folder.command(&format!("report {db}")).output().unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    table.split(' ').nth(1).map_or(0, |count| count.parse().unwrap())
}

#[test]
fn a_killed_or_interrupted_run_resumes_to_the_very_same_games() {
    let folder = Folder::new();
    let line = format!("{LEVELS} --games 1500");
    folder.run(&format!("{line} --db whole.db --out whole.jsonl"));
    for is_killed in [true, false, true] {
        let before = played(&folder, "broken.db");
        let mut running = folder.start(&format!("{line} --db broken.db --jobs 1"));
        wait_until(|| played(&folder, "broken.db") > before);
        if !is_killed {
            running.signal("INT");
            assert_eq!(running.0.wait().unwrap().code(), Some(1));
        }
    }
    assert!(played(&folder, "broken.db") < 4500);
    folder.run(&format!("{} --db broken.db --out broken.jsonl", line.replace("--seed 9", "")));
    assert_eq!(folder.records("whole.jsonl").len(), 4500);
    assert!(folder.read("broken.jsonl") == folder.read("whole.jsonl"));
}

#[test]
fn an_interrupted_game_is_not_scored_and_a_second_process_is_refused() {
    let (folder, bot) = (scripted(), bot("spawn stall"));
    let line = format!("tournament triangles {bot} easy --board three.txt --db games.db");
    let mut running = folder.start(&line);
    wait_until(|| folder.path("pids").exists());
    folder.refuses(&line, 1, "in use by another process");
    running.signal("INT");
    assert_eq!(running.0.wait().unwrap().code(), Some(1));
    assert_says(&folder.run("report games.db"), "0 of 2 games");
}

#[test]
fn other_settings_are_refused_and_a_late_player_is_added() {
    let folder = Folder::new();
    folder.run(&format!("{LEVELS} --db all.db --out all.jsonl"));
    let early = format!("{} --db late.db", LEVELS.replace(" medium", ""));
    folder.run(&early);
    for (line, message) in [
        (format!("{early} --games 1"), "with --games 2, which can be raised but not lowered to 1"),
        (format!("{early} --scoring area"), "--scoring count, and can't go on with --scoring area"),
        (
            format!("{early} --extra-move"),
            "without --extra-move, and can't go on with --extra-move",
        ),
        (format!("{early} --gauntlet"), "without --gauntlet, and can't go on with --gauntlet"),
        (format!("{early} --time 5"), "had a clock of 300 s, and now has 5 s"),
        (early.replace("--seed 9", "--seed 8"), "with --seed 9, and can't go on with --seed 8"),
        (early.replace("easy", "medium"), "the player \"easy\", whom this run leaves out"),
        (early.replace("easy", "easy=medium"), "was easy, and is now medium"),
    ] {
        folder.refuses(&line, 1, message);
    }
    folder.refuses(&format!("{early} --out ./late.db"), 2, "overwrite");
    folder.refuses(&format!("{early} easy"), 2, "two players are named \"easy\"");
    folder.run(&format!("{LEVELS} --db late.db --clearance 5 --out late.jsonl"));
    assert_eq!(folder.read("late.jsonl"), folder.read("all.jsonl"));

    folder.refuses(&format!("{LEVELS} --db all.jsonl"), 1, "not a database");
    assert_eq!(folder.read("late.jsonl"), folder.read("all.jsonl"));
}

#[test]
fn a_full_disk_stops_the_run_and_loses_nothing() {
    let (folder, line) = (Folder::new(), format!("{LEVELS} --games 100"));
    assert_says(
        &folder.run_on_full_disk(400, &format!("{line} --db full.db")),
        "cannot store a game",
    );
    assert!((1..300).contains(&played(&folder, "full.db")));
    folder.run(&format!("{line} --db full.db --out resumed.jsonl"));
    folder.run(&format!("{line} --db whole.db --out whole.jsonl"));
    assert_eq!(folder.read("resumed.jsonl"), folder.read("whole.jsonl"));
}

#[test]
fn a_gauntlet_from_a_file_reports_names_as_text() {
    let folder = Folder::new();
    folder.write(
        "class/players.toml",
        "[[player]]\nname = '<script>'\nrun = 'medium'\n[[player]]\nname = '=1+1'\nrun = 'random'\ntime = 5\n\
         [[player]]\nname = '../up'\nrun = 'cmd:sh quits.sh'",
    );
    folder.write("class/quits.sh", "read greeting; echo ready; echo '<img src=x>' >&2");
    let table = folder.run(
        "tournament cookies --players class/players.toml --gauntlet --side 16 --games 4 --seed 1 --db games.db \
         --html report.html --csv table.csv --json table.json --logs logs",
    );
    assert_says(&table, "8 of 8 games");
    assert_eq!(fs::read_dir(folder.path("logs")).unwrap().count(), 8);
    assert_says(&folder.read("table.csv"), ",'=1+1,");
    let json: Value = serde_json::from_str(&folder.read("table.json")).unwrap();
    let best = &json["standings"][0];
    assert_eq!((&best["player"], &best["wins"]), (&"<script>".into(), &8.into()));
    assert_eq!(json["cross_table"].as_array().unwrap().len(), 4);
    let html = folder.read("report.html");
    assert!(!html.contains("<script") && !html.contains("<img"));
    for part in ["&#60;script&#62;", "&#60;img src=x&#62;", "Its usual cutters", "<title>Cookies, "]
    {
        assert_says(&html, part);
    }

    folder.write("typo.toml", "[[player]]\nrun = 'easy'\n\n[[player]]\nrnu = 'easy'");
    folder.refuses("tournament cookies --players typo.toml --db other.db", 1, "line 5");
}

#[test]
fn each_players_first_forfeit_is_explained() {
    let line = format!("tournament triangles b={} easy --board three.txt --db t.db", bot("crash"));
    let stderr = scripted().start(&line).finish().1;
    assert_eq!(stderr.matches("b forfeits: it crashed").count(), 1, "{stderr}");
    assert_says(&stderr, "my last words");
}

#[test]
fn sprt_stops_at_the_same_game_whatever_the_jobs() {
    let verdict = |jobs| {
        Folder::new().run(&format!("match triangles easy medium --sprt --seed 2 --jobs {jobs}"))
    };
    assert_says(&verdict(1), "medium is stronger, with 95% confidence");
    assert_eq!(verdict(1), verdict(3));
}
