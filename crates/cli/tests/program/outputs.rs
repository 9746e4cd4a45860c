//! No output destroys an input, a database or an earlier run's results.

use std::fs;
use std::os::unix::fs::symlink;

use crate::bots::{bot, scripted};
use crate::folder::{Folder, assert_says};

fn names_in(folder: &Folder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn an_output_is_refused_if_it_is_a_database_or_an_input_by_any_path() {
    let folder = scripted();
    folder.run("tournament triangles easy medium --db class.db --out games.jsonl");
    folder.write("bot.py", "import helper");
    folder.write("helper.py", "");
    folder.write("weights.bin", "123");
    folder.write("players.toml", "[[player]]\nrun = 'easy'");
    folder.write("opening.json", r#"{"format": 1, "game": "cookies", "rules": {}, "moves": []}"#);
    let inputs = [
        "class.db",
        "bot.py",
        "helper.py",
        "weights.bin",
        "three.txt",
        "players.toml",
        "opening.json",
        "games.jsonl",
    ];
    let contents = || inputs.map(|name| fs::read(folder.path(name)).unwrap());
    let before = contents();
    let bot = "'cmd:python3 bot.py --weights=weights.bin'";
    for (index, (line, victim)) in [
        ("match triangles easy easy --out", "class.db"),
        ("tournament triangles easy random --db other.db --html", "class.db"),
        ("report class.db --csv", "class.db"),
        ("replay games.jsonl --svg", "class.db"),
        ("replay games.jsonl --svg", "games.jsonl"),
        (&format!("match triangles {bot} easy --out"), "bot.py"),
        (&format!("match triangles {bot} easy --out"), "helper.py"),
        (&format!("match triangles {bot} easy --out"), "weights.bin"),
        (&format!("tournament triangles {bot} easy --db"), "helper.py"),
        ("match triangles easy easy --board three.txt --out", "three.txt"),
        ("match cookies easy easy --openings opening.json --out", "opening.json"),
        ("tournament triangles medium --players players.toml --db other.db --json", "players.toml"),
    ]
    .into_iter()
    .enumerate()
    {
        let [soft, hard] = ["soft", "hard"].map(|kind| format!("{kind}{index}"));
        symlink(victim, folder.path(&soft)).unwrap();
        fs::hard_link(folder.path(victim), folder.path(&hard)).unwrap();
        for path in [victim, &format!("'my bots/../{victim}'"), &soft, &hard] {
            let status = if line.starts_with("replay") { 1 } else { 2 };
            folder.refuses(&format!("{line} {path}"), status, "would overwrite");
        }
    }
    folder.refuses("match triangles easy easy --out class.db-journal", 2, "a database");
    folder.write("run", "#!/bin/sh");
    for code in ["bot.py", "run", "players.toml"] {
        folder.refuses(&format!("report class.db --html {code}"), 2, "overwrite code");
    }
    folder.refuses("report class.db --csv table --json ./table", 2, "named twice");
    symlink("new.db", folder.path("dangling")).unwrap();
    folder.refuses("tournament triangles easy random --db new.db --out dangling", 2, "overwrite");
    assert!(contents() == before && !folder.path("other.db").exists());
}

#[test]
fn outputs_are_checked_before_the_first_game() {
    let (folder, bot) = (scripted(), bot("note_clock"));
    for (option, message) in [
        ("--html no/page.html", "there is no folder for no/page.html"),
        ("--csv 'my bots'", "cannot write my bots"),
        ("--logs three.txt/logs", "cannot write logs in"),
    ] {
        folder.refuses(&format!("tournament triangles {bot} easy --db t.db {option}"), 1, message);
    }
    folder.refuses(&format!("match triangles {bot} easy --out 'my bots'"), 1, "cannot write");
    assert_eq!(names_in(&folder, ""), ["my bots", "three.txt"]);
}

#[test]
fn a_failed_run_leaves_an_earlier_file_whole_and_a_finished_one_replaces_it() {
    let folder = Folder::new();
    folder.run("tournament triangles easy medium --games 100 --db t.db");
    folder.write("o", "earlier");
    assert_says(&folder.run_on_full_disk(20, "report t.db --out o"), "cannot write o");
    assert_eq!(names_in(&folder, ""), ["o", "t.db"]);
    let message = folder.run_on_full_disk(20, "match triangles easy medium --games 100 --out o");
    assert_eq!(folder.read("o"), "earlier");
    let partial = names_in(&folder, "").remove(1);
    assert_says(&message, &format!("/{partial}: cannot write o"));
    assert!(folder.read(&partial).lines().count() > 3);

    symlink("o", folder.path("link")).unwrap();
    folder.run("match triangles easy medium --out link");
    assert_eq!(folder.records("o").len(), 2);
    assert_eq!(folder.run("report t.db --out /dev/stdout").matches("\"moves\"").count(), 100);
}

#[test]
fn logs_keep_an_earlier_runs_and_show_whose_they_are() {
    let (folder, bot) = (scripted(), bot(""));
    let line = format!(
        "match triangles 'Équipe Zoë'={bot} 李=easy --board three.txt --games 1 --logs logs"
    );
    let [first, second] = [1, 2].map(|seed| {
        folder.run(&format!("{line} --seed {seed}"));
        let names = names_in(&folder, "logs");
        Vec::from_iter(names.into_iter().map(|name| (folder.read(&format!("logs/{name}")), name)))
    });
    assert!(second.len() == 4 && first.iter().all(|file| second.contains(file)));
    let name = &second[0].1;
    assert!(name.starts_with("Équipe_Zoë_") && name.ends_with("-李-game1-seat0.2.log"), "{name}");
    folder.run(&line.replace('李', &"李".repeat(100)).replace("Zoë", &"ë".repeat(100)));
}

#[test]
fn the_csv_tells_a_spreadsheet_its_encoding_if_it_matters() {
    let folder = Folder::new();
    for (name, start) in [("Zoë", "\u{feff}rank,player,"), ("Zoe", "rank,player,")] {
        folder.run(&format!("tournament triangles {name}=easy medium --db {name}.db --csv t.csv"));
        assert!(folder.read("t.csv").starts_with(start));
        assert_says(&folder.read("t.csv"), name);
    }
}

#[test]
fn a_namesake_on_the_path_is_not_run_for_the_program_in_a_bots_folder() {
    let folder = Folder::new();
    folder.write("team/cat", "");
    folder.write("players.toml", "[[player]]\nrun = 'cmd:cat'\nfolder = 'team'");
    folder.refuses(
        "tournament cookies easy --players players.toml --db t.db",
        1,
        "write ./cat for the one in",
    );
}

#[test]
fn a_bots_data_is_not_taken_for_an_earlier_result() {
    let folder = Folder::new();
    folder.write("b/bot.py", crate::class::TINY_BOT);
    let tournament =
        |player| format!("tournament triangles easy {player} --points 3 --clearance 0");
    let own = tournament("b") + " --db own.db --json b/results.json";
    for _ in 0..2 {
        folder.run(&own);
    }
    for (name, data) in
        [("w.csv", "1,2"), ("train.log", "1"), ("cfg.json", "{\n  \"game\": \"cookies\"\n}")]
    {
        folder.write(&format!("b/{name}"), data);
        let command = tournament("'cmd:python3 b/bot.py'") + " --db cmd.db";
        for line in [&command, &(tournament("b") + " --db new.db"), "report own.db"] {
            folder.refuses(&format!("{line} --csv b/{name}"), 2, "which is part of a bot");
        }
    }
}
