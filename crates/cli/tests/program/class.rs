//! A class, from its submissions to its site and its grades.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::folder::{Folder, PROGRAM, assert_says, wait_until};

/// It draws the first open line of a triangle's three, and so never wins a game that it begins.
pub const TINY_BOT: &str = r#"import sys
lines = ["0-1", "0-2", "1-2"]
for words in map(str.split, sys.stdin):
    if words[0] == "lionshare": print("ready", flush=True)
    if words[0] == "played": lines.remove(words[2])
    if words[0] == "go": print("SECRET thought\nmove", lines[0], flush=True)
"#;
const COURSE_PLAYER: &str = "package cc2.g7;
import cc2.g6.Unused;
import cc2.sim.*;
public class Player implements cc2.sim.Player {
  int offers;
  public Shape cutter(int length, Shape[] yours, Shape[] theirs) {
    Point[] last = {new Point(0, 3), new Point(1, 0), new Point(1, 1), new Point(1, 2)};
    return new Shape(new Point[] {new Point(0, 0), new Point(0, 1), new Point(0, 2), last[offers++]});
  }
  public Move cut(Dough dough, Shape[] yours, Shape[] theirs) {
    for (int n = 0; ; n++) {
      Point corner = new Point(n / 8 % 8, n % 8);
      if (dough.cuts(yours[0].rotations()[n / 64], corner)) return new Move(0, n / 64, corner);
    }
  }
}";
pub const TINY_ROUND: &str =
    "game = 'triangles'\npoints = 3\nclearance = 0\nreferences = ['easy']\n";

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A class of one round, with a tiny bot for each of the teams.
pub fn class(more_settings: &str, teams: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.run("class init c");
    folder.write("c/class.toml", format!("[[round]]\nname = 'one'\n{TINY_ROUND}{more_settings}"));
    teams.iter().for_each(|team| folder.write(&format!("c/submissions/{team}.py"), TINY_BOT));
    folder
}

pub fn results(folder: &Folder, round: &str) -> Value {
    serde_json::from_str(&folder.read(&format!("c/results/{round}.json"))).unwrap()
}

pub fn players(list: &Value) -> Vec<&str> {
    let mut names =
        Vec::from_iter(list.as_array().unwrap().iter().map(|it| it["player"].as_str().unwrap()));
    names.sort_unstable();
    names
}

pub fn all_text(folder: &Path) -> String {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file());
    files.map(|file| fs::read_to_string(file.path()).unwrap()).collect()
}

#[track_caller]
pub fn assert_plays(folder: &Folder, line: &str, expected: &str) {
    let (status, stderr) = folder.start(line).finish();
    assert_eq!(status, Some(0), "{stderr}");
    assert_says(&stderr, &format!("Playing {expected}"));
}

#[test]
fn a_forgotten_round_costs_no_grade_and_a_first_member_gets_every_round() {
    let teams = ["a", "b", "c"];
    let folder = class("review = 0\n", &teams);
    folder.run("class run c");
    let next_weeks = format!("{TINY_BOT}# Better.\n");
    teams.iter().for_each(|team| folder.write(&format!("c/submissions/{team}.py"), &next_weeks));
    folder.refuses("class run c", 1, "add that [[round]]");

    let second = format!("[[round]]\nname = 'two'\nreview = 0\n{TINY_ROUND}");
    folder.write("c/class.toml", folder.read("c/class.toml") + &second);
    folder.run("class run c");
    folder.run("class members c a s1 --round one");
    assert_says(&folder.read("c/grades.csv"), "\na,s1,50.0,50.0,50.0");
}

#[test]
fn submissions_of_every_kind_play_as_they_arrive() {
    let folder = class("", &[]);
    let round =
        "[[round]]\nname = 'one'\ngame = 'cookies'\nside = 8\nsizes = [4]\ngames = 1\nseed = 1";
    folder.write("c/class.toml", round);
    let starter = |name| fs::read_to_string(format!("../bots/embedded/{name}")).unwrap();
    let from_windows =
        |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    let python =
        [("hand in\\Bot.py", &*from_windows(starter("bot.py"))), ("__MACOSX/bot.py", b"\0")];
    let java = from_windows(format!("package team.one;\n{}", starter("Bot.java")));
    let submit =
        |name: &str, content: &[u8]| folder.write(&format!("c/submissions/{name}"), content);
    submit("E\u{301}quipe un.ZIP", &zip(&python));
    submit("java.zip", &zip(&[("inner.zip", &zip(&[("src/team/one/Bot.java", &java)]))]));
    submit("cpp.cpp", starter("bot.cpp").as_bytes());
    submit("course/g7/Player.java", COURSE_PLAYER.as_bytes());
    submit("own/bot.toml", b"build = './build.sh'\r\nrun = 'python3 built.py'\r\n");
    submit("own/build.sh", b"#!/bin/sh\r\ncp bot.py built.py\r\n");
    submit("own/bot.py", starter("bot.py").as_bytes());
    submit("notes.txt", b"no submission");

    folder.run("class run c");
    let results = results(&folder, "one");
    assert_eq!(results["excluded"], serde_json::json!([]));
    assert_eq!(players(&results["standings"]), ["course", "cpp", "java", "own", "Équipe un"]);
    assert!(results["standings"].as_array().unwrap().iter().all(|row| row["forfeits"] == 0));
    assert_says(&folder.read("c/site/index.html"), "opening of length 2 where no 2015 player");
}

#[test]
fn a_bad_submission_is_left_out_with_its_reason_and_the_rest_play() {
    let folder = class("[[team]]\nname = 'absent'", &["good", "twice", "easy"]);
    let submit =
        |name: &str, content: &[u8]| folder.write(&format!("c/submissions/{name}"), content);
    submit("damaged.zip", b"PK");
    submit("escape.zip", &zip(&[("../../../../../../../escaped.py", b""), ("bot.py", b"")]));
    submit("huge.zip", &zip(&[("bot.py", &vec![b' '; 51 << 20])]));
    submit("empty/essay.pdf", b"");
    submit("packed.rar", b"Rar!");
    submit("twice/bot.py", b"");
    submit("unbuilt/bot.toml", b"build = 'echo > ../../escaped.py'\nrun = './bot'");
    submit("unstarted.py", b"import SECRET");

    let table = folder.run("class run c");
    let results = results(&folder, "one");
    assert_eq!(players(&results["standings"]), ["easy", "good"]);
    let reasons = [
        ("absent", "has no submission"),
        ("damaged", "it is damaged, or no zip"),
        ("easy", "a reference has its name"),
        ("empty", "it has no bot.py"),
        ("escape", "leads outside its folder"),
        ("huge", "more than 50 MB"),
        ("packed", "is not a zip"),
        ("twice", "has several submissions"),
        ("unbuilt", "Permission denied"),
        ("unstarted", "No module named 'SECRET'"),
    ];
    assert_eq!(players(&results["excluded"]), reasons.map(|(team, _)| team));
    for (excluded, (team, reason)) in results["excluded"].as_array().unwrap().iter().zip(reasons) {
        assert_says(excluded["reason"].as_str().unwrap(), reason);
        assert_says(&folder.read(&format!("c/private/{team}/one/submission.log")), reason);
        assert_says(&table, reason);
    }
    assert!(
        WalkDir::new(folder.path(""))
            .into_iter()
            .flatten()
            .all(|it| it.file_name() != "escaped.py")
    );
    assert!(!all_text(&folder.path("c/site")).contains("SECRET"));
    assert_says(&folder.read("c/grades.csv"), "\ngood,,50.0,50.0\nhuge,,0.0,0.0\n");
}

#[test]
fn the_same_command_plays_only_what_changed_and_touches_no_other_round() {
    let folder = class("", &["a", "b"]);
    assert_plays(&folder, "class run c", "6 of 6");
    let first_round = || {
        ["rounds/one/games.db", "results/one.json"]
            .map(|it| fs::read(folder.path("c").join(it)).unwrap())
    };
    let before = first_round();
    let second = format!("[[round]]\nname = 'two'\nweight = 3\n{TINY_ROUND}");
    folder.write("c/class.toml", folder.read("c/class.toml") + &second);
    assert_plays(&folder, "class run c", "6 of 6");

    fs::remove_file(folder.path("c/submissions/a.py")).unwrap();
    folder.write("c/submissions/a.zip", zip(&[("again/bot.py", TINY_BOT.as_bytes())]));
    assert_plays(&folder, "class run c", "0 of 6");
    folder.write("c/submissions/b.py", crashing_bot());
    assert_plays(&folder, "class run c", "4 of 6");
    folder.write("c/submissions/late.py", TINY_BOT);
    assert_plays(&folder, "class run c", "6 of 12");
    fs::remove_file(folder.path("c/submissions/a.zip")).unwrap();
    assert_plays(&folder, "class run c", "0 of 6");

    assert_eq!(first_round(), before);
    let grades =
        "team,member,one,two,total\na,,50.0,0.0,12.5\nb,,50.0,0.0,12.5\nlate,,0.0,75.0,56.2\n";
    assert_eq!(folder.read("c/grades.csv"), grades);
    assert_eq!(results(&folder, "two")["standings"][0]["elo"], 1000);
    assert_plays(&folder, "class run c --round one --replay b", "4 of 6");
    assert_eq!(folder.read("c/grades.csv"), grades);
    let settings = folder.read("c/class.toml");
    folder.write("c/class.toml", format!("{settings}extra_move = true"));
    folder.refuses("class run c", 1, "the round \"two\" has begun with other settings");
    folder
        .write("c/class.toml", settings + "[[team]]\nname = 'new'\nearlier_names = ['a', 'late']");
    folder.run("class report c");
    assert_says(&folder.read("c/grades.csv"), "total\nb,,50.0,0.0,12.5\nnew,,50.0,75.0,68.8\n");
    assert_says(&folder.run("class appeal c a b --round one --game 2"), "the same");
    assert_says(&folder.read("c/private/b/two/games.log"), "ZeroDivisionError");
    assert!(!all_text(&folder.path("c/private/late")).contains("ZeroDivisionError"));
    assert_says(&all_text(&folder.path("c/site")), "crashed with exit status 1");
    assert!(!all_text(&folder.path("c/site")).contains("ZeroDivisionError"));
}

#[test]
fn a_killed_round_resumes_and_has_no_grade_meanwhile() {
    let folder = class("", &[]);
    let is_open = format!("os.path.exists({:?})", folder.path("gate"));
    let waiting =
        format!("import os\nwhile 'go' in words and not {is_open}: pass").replace('\n', "\n    ");
    folder.write(
        "c/submissions/a.py",
        TINY_BOT.replacen("if words", &format!("{waiting}\n    if words"), 1),
    );
    let running = folder.start("class run c");
    wait_until(|| {
        folder.command("report c/rounds/one/games.db").output().unwrap().status.success()
    });
    folder.refuses("class run c", 1, "another command is running the class");
    drop(running);
    folder.run("class report c");
    assert_says(&folder.read("c/grades.csv"), "\na,,,\n");
    folder.write("gate", "");
    folder.run("class run c");
    assert_says(&folder.read("c/grades.csv"), "\na,,50.0,50.0\n");
}

#[test]
fn names_stay_text() {
    let teams = [("<script>", "a"), ("=1+1", "b"), ("../x", "c")].map(|(name, file)| {
        format!("[[team]]\nname = '{name}'\nfiles = ['{file}']\nmembers = ['@member {file}']\n")
    });
    let folder = class(&teams.concat(), &["a", "b", "c"]);
    folder.write("c/class.toml", folder.read("c/class.toml").replace("'one'", "'../<b>'"));
    folder.run("class run c");
    assert_says(&folder.read("c/grades.csv"), "\n'=1+1,'@member b,");
    let pages = folder.read("c/site/index.html") + &all_text(&folder.path("c/site/players"));
    assert!(!pages.contains("<script") && !pages.contains("../<b>"));
    assert!(!all_text(&folder.path("c/site")).contains("@member"));
    assert_eq!(fs::read_dir(folder.path("c/private")).unwrap().count(), 3);
    assert_eq!(fs::read_dir(folder.path("c/rounds")).unwrap().count(), 1);
}

#[test]
fn a_mistake_in_the_settings_is_named_with_its_place() {
    for (setting, status, message) in [
        ("gaems = 2", 1, "round \"one\": there is no option \"gaems\"; the nearest is \"games\""),
        ("time = 0", 1, "round \"one\": time=0: a time is"),
        ("[team]\nname = 'a'", 1, "needs double brackets"),
        ("weigth = 2", 1, "the nearest is \"weight\""),
        ("out = true", 1, "out takes a value, not a boolean"),
        ("games = [2, 4]", 1, "games takes one value, not a list"),
        ("games = 0", 1, "games=0: it must be a whole number from 1 to"),
        ("time = [1, 2]", 1, "time is one number"),
        ("random_opening = 9", 2, ": random_opening 9 can end a game"),
        ("side = 9", 2, "round \"one\": side is no option of triangles"),
        ("weight = -1", 1, "the weight of the round \"one\""),
        ("", 1, "a round needs two players"),
    ] {
        class(setting, &[]).refuses("class run c", status, message);
    }
    let folder = class("", &[]);
    folder.refuses("class run c --round two", 1, "there is no round \"two\"");
    folder.refuses("class init c", 1, "class.toml");
}

#[test]
fn a_tournaments_site_replaces_only_a_site() {
    let folder = Folder::new();
    folder.write("site/CNAME", "kept");
    folder.run("tournament triangles easy medium --db games.db --site site");
    folder.run("report games.db --site site");
    assert_eq!(all_text(&folder.path("site/rounds")).matches("lionshareReplays.push").count(), 2);
    assert_eq!(folder.read("site/CNAME"), "kept");
    folder.write("mine/players/bot.py", "");
    folder.refuses("report games.db --site mine", 1, "the site would replace players");
}

/// It forfeits every game in which it has to move.
pub fn crashing_bot() -> String {
    TINY_BOT.replace("lines[0]", "1 / 0")
}

pub fn add_settings(folder: &Folder, more: &str) {
    folder.write("c/class.toml", folder.read("c/class.toml") + "\n" + more + "\n");
}

pub fn edit_settings(folder: &Folder, from: &str, to: &str) {
    assert_says(&folder.read("c/class.toml"), from);
    folder.write("c/class.toml", folder.read("c/class.toml").replace(from, to));
}

pub fn add_round(folder: &Folder, name: &str) {
    add_settings(folder, &format!("[[round]]\nname = '{name}'\n{TINY_ROUND}"));
}

/// Every file of the class, but for its lock.
pub fn all_bytes(folder: &Folder) -> Vec<(PathBuf, Vec<u8>)> {
    let files = WalkDir::new(folder.path("c")).sort_by_file_name().into_iter().flatten();
    let files = files.filter(|it| it.file_type().is_file() && it.file_name() != ".lock");
    files.map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap())).collect()
}

#[test]
fn a_gauntlet_is_every_team_against_every_reference() {
    let folder = class("gauntlet = true", &["a", "b", "c"]);
    edit_settings(&folder, "['easy']", "[]");
    folder.refuses("class run c", 1, "so it needs references");
    edit_settings(&folder, "[]", "['easy', 'random']");
    assert_plays(&folder, "class run c", "12 of 12");
    let results = results(&folder, "one");
    let is_reference = |name: &Value| name == "easy" || name == "random";
    let meetings = results["cross_table"].as_array().unwrap();
    assert!(meetings.iter().all(|it| is_reference(&it["player"]) != is_reference(&it["opponent"])));
    assert_eq!(meetings.len(), 12);
}

#[test]
fn only_a_round_that_allows_it_lets_a_team_use_the_engine() {
    let folder = class(&format!("allow_read = [{PROGRAM:?}]"), &["honest"]);
    let borrowed = format!("run = \"'{PROGRAM}' bot medium\"");
    folder.write("c/submissions/borrower/bot.toml", &borrowed);
    folder.write("c/ta/bot.toml", &borrowed);
    edit_settings(&folder, "['easy']", &format!("['ta', \"own=cmd:'{PROGRAM}' bot easy\"]"));
    assert_says(&folder.run("class run c"), "may not use the built-in players");
    assert_eq!(players(&results(&folder, "one")["standings"]), ["honest", "own", "ta"]);
    let check =
        folder.command("check c/submissions/borrower --class c/class.toml").output().unwrap();
    assert_says(&String::from_utf8_lossy(&check.stdout), "may not use the built-in players");
    add_settings(&folder, "allow_engine = true");
    assert_plays(&folder, "class run c", "6 of 12");
}

#[test]
fn teams_with_the_same_code_are_named() {
    let folder = class("", &["a"]);
    folder.write(
        "c/submissions/b/main.py",
        TINY_BOT.replace('\n', "  \r\n\r\n").replace("    ", "\t"),
    );
    folder.write("c/submissions/b/report.txt", "All our own work.");
    folder.write("c/submissions/c.py", crashing_bot());
    assert_says(&folder.run("class run c"), "\nThe same code: a, b\n");
}
