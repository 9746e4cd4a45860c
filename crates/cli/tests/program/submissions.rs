//! A folder, a zip or a source file is a player, which plays from a frozen copy.

use std::fs::{self, File};
use std::io::Write;
use std::time::{Duration, SystemTime};

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::bots::assert_no_forfeit;
use crate::folder::{Folder, assert_says, wait_until};
use crate::serving::{get, serve};

const TINY: &str = "--points 3 --clearance 0";
const BOT: &str = include_str!("../data/second-release/shared/bot.py");

/// A bot for three points, which first does something else.
fn bot_that(begins: &str) -> String {
    format!("{begins}\n{BOT}")
}

/// What the first player printed before its first move, in each game.
fn printouts(folder: &Folder) -> Vec<String> {
    let records = folder.records("o");
    assert_no_forfeit(&records);
    records.iter().map(|it| it["printouts"][0]["text"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_path_is_a_player_wherever_one_is_named() {
    let folder = Folder::new();
    for path in ["v3/bot.py", "old/v2.py", "easy/bot.py"] {
        folder.write(path, BOT);
    }
    folder.run(&format!("match triangles v3/ old/v2.py {TINY} --out o"));
    assert_eq!(folder.records("o")[0]["players"], serde_json::json!(["v3", "v2"]));
    folder.write("old/all.toml", "[[player]]\nrun = 'v2.py'");
    let line =
        format!("tournament triangles easy mine=./easy --players old/all.toml {TINY} --db t.db");
    assert_says(&folder.run(&line), "6 of 6 games");
    assert_eq!(folder.run("ask v3 o --step 0"), "0-1\n");
    let (_server, url) = serve(&folder, "serve --data data --bot v3");
    assert_eq!(get(&format!("{url}api/catalog"))["bots"][0]["name"], "v3");

    folder.write("program", "");
    folder.write("empty/notes.txt", "");
    folder.refuses("match cookies esay easy", 2, "there is no level \"esay\", and no such file");
    folder.refuses("match cookies program easy", 2, "to run a program, write cmd:");
    folder.refuses(
        "match cookies empty easy",
        1,
        "empty cannot start: it could not be built: it has no bot.py",
    );
    folder.refuses("match cookies v3 easy --out v3/bot.py", 2, "overwrite");
    folder.write("v3/data/weights.json", "[1]");
    for line in [
        "match cookies v3 easy --out v3/data/weights.json",
        "match cookies v3 easy --logs v3/data",
        "ask v3 o --save v3/data/weights.json",
    ] {
        folder.refuses(line, 2, "weights.json, which is part of a bot");
    }
    folder.write("v3/bot.py", bot_that("open('data/weights.json')"));
    folder.refuses("match triangles v3/bot.py easy", 1, "(It was copied alone.");
    folder.write("slip.py", "breakpoint()\n1 / 0");
    let output = folder.command("match triangles slip.py easy").output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert_says(&error, "File \"slip.py\", line 2");
    assert!(!error.contains("copied alone"), "{error}");
}

#[test]
fn an_edit_during_a_match_reaches_no_game_and_stops_none() {
    let folder = Folder::new();
    let [started, gate] = ["started", "gate"].map(|name| folder.path(name));
    let waits = format!(
        "import os, time\nopen({started:?}, 'w')\nwhile not os.path.exists({gate:?}): time.sleep(0.01)\n\
         import helper\nprint(open('weights.json').read(), helper.DEPTH)"
    );
    folder.write("v3/bot.py", bot_that(&waits));
    folder.write("v3/helper.py", "DEPTH = 1");
    folder.write("v3/weights.json", "[1]");
    let running =
        folder.start(&format!("match triangles v3 easy {TINY} --games 3 --jobs 1 --out o"));
    wait_until(|| started.exists());
    folder.write("v3/helper.py", "DEPTH = 2");
    folder.write("v3/weights.json", "[2]");
    folder.write("gate", "");
    assert_eq!(running.finish().0, Some(0));
    assert_eq!(printouts(&folder), ["[1] 1"; 3]);
}

#[test]
fn a_tournament_knows_a_bot_by_all_its_files_but_not_by_its_own_results() {
    let folder = Folder::new();
    folder.write("v3/bot.py", BOT);
    folder.write("v3/weights.json", "[1]");
    let line = |path| {
        format!(
            "tournament triangles b={path} easy {TINY} --db v3/t.db --logs v3/logs --out v3/o --site v3/site --csv v3/c --json v3/j --html v3/h"
        )
    };
    folder.run(&line("v3"));
    assert_says(&folder.notes(&line("./v3/../v3")), "Playing 0 of 2");
    folder.write("v3/book.txt", "");
    folder.refuses(&line("v3"), 1, "book.txt is new");
    folder.write("v3/weights.json", "[2]");
    folder.refuses(&line("v3"), 1, "weights.json has changed");
    assert_says(&folder.notes(&(line("v3") + " --replay b")), "Playing 2 of 2");
}

#[test]
fn what_a_game_writes_reaches_neither_the_next_nor_the_original() {
    let folder = Folder::new();
    let learns = "import os\nos.chdir(os.path.dirname(__file__))\nopen('memory', 'a').write('+')\nprint(open('memory').read())";
    folder.write("v3/bot.py", bot_that(learns));
    folder.write("v3/memory", "1");
    folder.run(&format!("match triangles v3 easy {TINY} --games 3 --out o"));
    assert_eq!((printouts(&folder), &*folder.read("v3/memory")), (vec!["1+".to_owned(); 3], "1"));
}

#[test]
fn runs_at_the_same_time_build_a_bot_once() {
    let folder = Folder::new();
    let build = format!(
        "echo built >> '{}'; sleep 0.3; cp main.py out/bot.py",
        folder.path("builds").display()
    );
    folder.write("v3/bot.toml", format!("build = {build:?}\nrun = 'python3 out/bot.py'"));
    folder.write("v3/main.py", BOT);
    fs::create_dir(folder.path("v3/out")).unwrap();
    let line = format!("match triangles v3 v3 {TINY} --games 8 --jobs 4");
    for running in [(); 2].map(|()| folder.start(&line)) {
        assert_eq!(running.finish().0, Some(0));
    }
    assert_eq!(folder.read("builds"), "built\n");
}

#[test]
fn a_build_sees_the_files_dates() {
    let folder = Folder::new();
    let files = [
        ("z.py", bot_that("print('new')"), 2),
        ("player", bot_that("print('old')"), 1),
        ("bot.toml", "build = 'sh build.sh'\nrun = 'python3 player'".to_owned(), 1),
        ("build.sh", "if [ z.py -nt player ]; then cp z.py player; fi".to_owned(), 1),
    ];
    let set_day = |name: &str, day: u64| {
        let file = File::options().append(true).open(folder.path(&format!("v3/{name}"))).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(day * 86400)).unwrap();
    };
    let mut zip = ZipWriter::new(File::create(folder.path("v3.zip")).unwrap());
    for (name, content, day) in &files {
        folder.write(&format!("v3/{name}"), content);
        set_day(name, *day);
        let date = DateTime::from_date_and_time(2020, 1, *day as u8, 0, 0, 0).unwrap();
        zip.start_file(*name, SimpleFileOptions::default().last_modified_time(date)).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let plays = |path: &str| {
        folder.run(&format!("match triangles {path} easy {TINY} --games 1 --out o"));
        printouts(&folder).remove(0)
    };
    set_day("player", 3);
    assert_eq!([plays("v3"), plays("v3.zip")], ["old", "new"]);
    set_day("z.py", 4);
    assert_eq!(plays("v3"), "new");
}

#[test]
fn python_is_copied_byte_for_byte_and_speaks_utf8() {
    let folder = Folder::new();
    let start = b"# coding: latin-1\r\nZo\xeb = 'Zo\xeb'\r\n\
        print(Zo\xeb, open('name.txt').read(), open(__file__, 'rb').read().count(13))\r\n";
    folder.write("v3/bot.py", [start, BOT.as_bytes()].concat());
    folder.write("v3/name.txt", "李");
    let mut command = folder.command(&format!("match triangles v3 easy {TINY} --games 1 --out o"));
    let output = command
        .env("LC_ALL", "C")
        .env("PYTHONIOENCODING", "ascii")
        .env("PYTHONUTF8", "0")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(printouts(&folder), ["Zoë 李 3"]);
}
