//! The bridge for 2015 players, on a small course folder written for these tests.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use crate::bots::{assert_forfeits, assert_no_forfeit};
use crate::folder::{Folder, assert_says, wait_until};

fn entries(folder: PathBuf) -> Vec<PathBuf> {
    let mut paths =
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}

fn files(course: PathBuf) -> Vec<PathBuf> {
    entries(course).into_iter().flat_map(entries).collect()
}

fn course() -> Folder {
    let folder = Folder::new();
    for file in files("tests/course/cc2".into()) {
        folder.write(
            file.strip_prefix("tests/course").unwrap().to_str().unwrap(),
            fs::read(&file).unwrap(),
        );
    }
    folder
}

#[test]
fn players_play_unchanged_and_are_compiled_once_outside_their_folder() {
    let folder = course();
    let before = files(folder.path("cc2"));
    let line = "match cookies cc2:cc2/tidy cc2:cc2/rude/ --side 16 --sizes 8,7 --out games.jsonl";
    folder.run(line);
    let records = folder.records("games.jsonl");
    assert_no_forfeit(&records);
    assert!(records[0]["moves"][10].as_str().unwrap().starts_with("draw"));
    assert_eq!(files(folder.path("cc2")), before);

    let compiled_at = || {
        let mut classes = entries(folder.path("cache/lionshare/bots"));
        classes.retain(|path| path.is_dir());
        classes.iter_mut().for_each(|path| path.push("build/.classes"));
        Vec::from_iter(classes.iter().map(|path| path.metadata().unwrap().modified().unwrap()))
    };
    let first_time = compiled_at();
    folder.run(line);
    assert_eq!((compiled_at(), first_time.len()), (first_time, 2));
}

#[test]
fn a_throw_and_a_repeated_offer_forfeit() {
    let folder = course();
    for (group, reason) in
        [("thrower", "IllegalStateException: out of ideas"), ("stubborn", "already clashed")]
    {
        folder.run(&format!("match cookies cc2:cc2/{group} medium --out games.jsonl"));
        assert_forfeits(&folder.records("games.jsonl"), reason);
    }
}

#[test]
fn a_player_gets_back_the_very_shapes_that_it_offered() {
    let folder = course();
    folder.run("match cookies cc2:cc2/keeper medium --side 16 --out games.jsonl");
    assert_no_forfeit(&folder.records("games.jsonl"));
}

#[test]
fn given_moves_are_refused_and_an_edit_is_noticed() {
    let folder = course();
    let line = "tournament cookies cc2:cc2/tidy easy --db t.db";
    let opening = |moves| {
        format!(
            r#"{{"format": 1, "game": "cookies", "rules": {{"side": 9, "sizes": [4]}}, "moves": {moves}}}"#
        )
    };
    folder.write("draft", opening(r#"["0,0;0,1;0,2;0,3", "0,0;0,1;1,0;1,1"]"#));
    folder.write("rules", opening("[]"));
    for option in ["--openings draft", "--random-opening 2"] {
        folder.refuses(&format!("{line} {option}"), 2, "2015 course, which can't be told of moves");
    }
    folder.run(&format!("{line} --openings rules"));
    for (group, is_refused) in [("rude", false), ("tidy", true)] {
        let source = format!("cc2/{group}/Player.java");
        folder.write(&source, folder.read(&source) + "// Better.");
        let output = folder.command(&format!("{line} --openings rules")).output().unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stderr).contains("Player.java has changed"),
            is_refused
        );
    }
}

#[test]
fn a_compile_error_and_a_missing_jdk_are_named() {
    let folder = course();
    folder.write("cc2/broken/Player.java", "package cc2.broken; public class Player { int }");
    folder.refuses("match cookies cc2:cc2/broken easy", 1, "Player.java:1: error");
    folder.refuses("match triangles cc2:cc2/tidy easy", 1, "plays cookies only");
    let output = folder.command("cc2 -g tidy rude").env("PATH", "").output().unwrap();
    assert_says(&String::from_utf8_lossy(&output.stderr), "need a JDK");
}

#[test]
fn the_old_command_line_appends_its_line_and_shows_the_game() {
    let folder = course();
    folder.write("results.csv", "earlier\n");
    assert_says(&folder.run("cc2 --groups tidy thrower --tournament results.csv"), "forfeits");
    folder.refuses("cc2 --groups tidy rude --tournament cc2/rude/Player.java", 2, "overwrite");
    let scores = folder.run("cc2 --groups tidy keeper --tournament results.csv");
    let [first, second] = [3, 7].map(|word| scores.split_whitespace().nth(word).unwrap());
    assert_eq!(
        folder.read("results.csv"),
        format!("earlier\ntidy,{first},no,keeper,{second},no\n")
    );

    let mut shown = folder.start("cc2 -g tidy keeper --gui-fps 1000 --no-open");
    let mut lines = BufReader::new(shown.0.stdout.take().unwrap()).lines();
    let url = lines.next().unwrap().unwrap().replace("/games/", "/api/games/");
    wait_until(|| {
        let state = ureq::get(&url).call().unwrap().body_mut().read_to_string().unwrap();
        state.contains(&format!("\"score\":[{first},{second}]"))
    });
}

#[test]
fn a_player_has_its_data_and_the_groups_that_it_uses() {
    let folder = course();
    let heir = r#"package cc2.heir; public class Player extends cc2.tidy.Player {
        public Player() throws Exception { new java.io.FileReader("cc2/heir/book.txt").close(); } }"#;
    folder.write("cc2/heir/Player.java", heir);
    folder.write("cc2/heir/book.txt", "");
    let line = "tournament cookies cc2:cc2/heir easy --side 16 --seed 1 --db t.db --out o";
    folder.run(line);
    assert_no_forfeit(&folder.records("o"));
    for file in ["cc2/tidy/Player.java", "cc2/heir/book.txt"] {
        folder.write(file, folder.read(file) + " ");
        folder.refuses(line, 1, &format!("{} has changed", &file[4..]));
    }
}
