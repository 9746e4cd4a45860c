//! What a class tells its students and its teacher beyond the score.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::class::{TINY_BOT, class};
use crate::folder::{Folder, assert_says};
use crate::serving::get;

const ROUND: &str = "game = 'cookies'\nside = 16\ngames = 6\nreferences = ['easy', 'medium']\nallow_engine = true\nreview = 2\n";

fn hand_in(folder: &Folder, team: &str, level: &str, comment: &str) {
    let run = format!("run = \"'{}' bot {level}\" # {comment}", crate::folder::PROGRAM);
    folder.write(&format!("c/submissions/{team}/bot.toml"), run);
}

#[test]
fn progress_is_claimed_only_for_new_code_that_the_games_show_to_differ() {
    let (folder, mut settings) = (class("", &[]), "sandbox = false\n".to_owned());
    let mut play = |name: &str, seed: u32, round: &str| {
        settings += &format!("[[round]]\nname = '{name}'\nseed = {seed}\n{round}");
        folder.write("c/class.toml", &settings);
        folder.run("class run c");
    };
    let teams = [
        ("same", "easy", "easy"),
        ("edited", "easy", "easy"),
        ("rising", "random", "hard"),
        ("sinking", "hard", "random"),
    ];
    teams.iter().for_each(|(team, level, _)| hand_in(&folder, team, level, ""));
    play("one", 1, ROUND);
    teams[1..].iter().for_each(|(team, _, level)| hand_in(&folder, team, level, "new"));
    play("two", 2, ROUND);
    play("three", 3, &ROUND.replace("16", "12").replace("review = 2", "review = 0"));

    let page = folder.read("c/site/rounds/progress.html");
    for ((team, ..), verdict) in
        teams.iter().zip(["= same code", "no clear change", "better by", "worse by"])
    {
        let row = page.split("<tr>").find(|row| row.contains(&format!(">{team}<"))).unwrap();
        let cells = Vec::from_iter(row.split("<td "));
        assert_says(cells[2], verdict);
        assert_says(cells[3], "= same code");
        assert_says(&folder.read(&format!("c/site/players/{team}.html")), verdict);
    }
    assert!(!page.contains(">easy<"));
    assert_says(
        &folder.read("c/site/rounds/two/cutters.html"),
        "A cutter with the cells 0,0;0,1;0,2;0,3;0,4",
    );

    let mut command = folder.command("review games.jsonl --player same --sample 2");
    let again = command.current_dir(folder.path("c/private/same/two")).output().unwrap().stdout;
    assert_eq!(folder.read("c/private/same/two/review.txt"), String::from_utf8(again).unwrap());
    assert_says(
        &folder.read("c/private/same/two/games.log"),
        "The opening, which the referee made",
    );
    assert!(!folder.path("c/private/same/three/review.txt").exists());
}

#[test]
fn a_show_waits_for_its_page_and_plays_the_stored_code_in_the_sandbox_with_no_log() {
    let folder = class("time = 20\n", &["red"]);
    let escape = format!("try: open({:?}, 'w')\nexcept OSError: pass\n", folder.path("escaped"));
    folder.write("c/submissions/blue.py", escape + TINY_BOT);
    folder.run("class run c");
    let grades = folder.read("c/grades.csv");
    folder.write("c/submissions/blue.py", "1 / 0");
    folder.refuses("class show c red nobody --no-open", 1, "nobody");

    let mut show = folder.start("class show c red blue --pause 0.3 --no-open");
    let mut lines = BufReader::new(show.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let url = lines.next().unwrap();
    let game = url.split('?').next().unwrap().replace("/games", "/api/games");
    let first = get(&game);
    assert_eq!((&first["step"], &first["time_left_ms"]), (&json!(0), &json!([20_000, 20_000])));
    assert_eq!(lines.next().unwrap(), "red 1, blue 0");
    let record = get(&format!("{game}/record"));
    assert_eq!((&record["players"], record.get("printouts")), (&json!(["red", "blue"]), None));
    assert!(!folder.path("escaped").exists());
    assert_eq!(folder.read("c/grades.csv"), grades);
}

#[test]
fn a_printed_line_that_passes_for_an_answer_stays_private_and_a_rename_reaches_old_logs() {
    let folder = class("", &["red"]);
    folder.write("c/submissions/blue.py", TINY_BOT.replace("SECRET thought", "move by SECRET"));
    folder.run("class run c");
    let replays = folder.read("c/site/rounds/one/replays/1-2-0.js");
    for public in
        [replays, folder.read("c/private/red/one/games.jsonl").replace("SECRET thought", "")]
    {
        assert!(
            public.contains("gave an answer that is no move") && !public.contains("SECRET"),
            "{public}"
        );
    }
    assert_says(&folder.read("c/private/blue/one/review.txt"), "illegal move \"by SECRET\"");

    folder.write(
        "c/class.toml",
        folder.read("c/class.toml") + "[[team]]\nname = 'Lions'\nearlier_names = ['red']",
    );
    folder.run("class report c");
    assert_says(&folder.read("c/private/blue/one/games.log"), "Game 1 against Lions");
}
