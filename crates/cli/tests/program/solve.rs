//! `lionshare solve`.

use std::fs;

use serde_json::json;

use crate::folder::{Folder, assert_says, json_lines};

#[test]
fn every_file_of_points_has_the_same_values() {
    let folder = Folder::new();
    let files = Vec::from_iter(fs::read_dir("../games/tests/data/points").unwrap());
    assert_eq!(files.len(), 8);
    for file in files {
        folder.write("board", fs::read(file.unwrap().path()).unwrap());
        for (scoring, value) in [("count", 1), ("area", 11)] {
            let answers =
                json_lines(&folder.run(&format!("solve board --json --scoring {scoring}")));
            assert_eq!((&answers[0]["value"], &answers[0]["winner"]), (&json!(value), &json!(0)));
            let analysed =
                json_lines(&folder.run(&format!("analyse board --json --scoring {scoring}")));
            assert_eq!(analysed[0]["value"].as_f64(), Some(value.into()));
        }
    }
}

#[test]
fn records_get_their_last_positions_value_and_every_lines() {
    let folder = Folder::new();
    let record = |moves: &[&str]| {
        let rules = json!({"points": [[0, 0], [3, 0], [0, 3]], "scoring": "area", "clearance": 0, "extra_move": false});
        json!({"format": 1, "game": "triangles", "rules": rules, "moves": moves}).to_string() + "\n"
    };
    folder.write("games.jsonl", record(&["0-1"]) + &record(&["0-1", "1-2", "0-2"]));
    let answers = json_lines(&folder.run("solve games.jsonl --json --all"));
    assert_eq!(
        (&answers[0]["value"], &answers[0]["lines"][1]["value"]),
        (&json!(-4.5), &json!(-4.5))
    );
    assert_eq!((&answers[1]["value"], &answers[1]["best"]), (&json!(0), &json!(null)));
    assert_says(&folder.run("solve games.jsonl --winner"), "so far, seat 0 wins");
    folder.refuses("solve games.jsonl --extra-move", 2, "their own rules");
    folder.write("wrong.jsonl", record(&[]) + &record(&["0-1", "1-0"]));
    folder.refuses("solve wrong.jsonl", 1, "wrong.jsonl, record 2: move 2");
}

#[test]
fn at_its_time_it_gives_bounds_and_no_value() {
    let folder = Folder::new();
    folder.write("board", String::from_iter((0..16).map(|n| format!("{} {}\n", n, n * n % 17))));
    let answer = &json_lines(&folder.run("solve board --json --all --time 0.2 --memory 32"))[0];
    assert_eq!((&answer["value"], &answer["best"]), (&json!(null), &json!(null)));
    assert!(answer["lower"].as_f64() < answer["upper"].as_f64());
    let lines = answer["lines"].as_array().unwrap();
    assert_eq!(lines[0]["lower"], answer["lower"]);
    assert!(lines.iter().all(|line| line["upper"].as_f64() <= answer["upper"].as_f64()));
    let output = folder.command("solve board --time 0.1 --memory 32").output().unwrap();
    assert_says(&String::from_utf8_lossy(&output.stderr), "Position 1 needs more --time");
    assert_says(&String::from_utf8_lossy(&output.stdout), "who wins is not proved (");
}

#[test]
fn a_position_that_is_too_large_is_named_and_the_next_is_solved() {
    let folder = Folder::new();
    let record = |count: i32| {
        let points = Vec::from_iter((0..count).map(|n| [n, n * n]));
        json!({"format": 1, "game": "triangles", "rules": {"points": points, "clearance": 0}, "moves": []})
    };
    folder.write("games.jsonl", format!("{}\n{}", record(30), record(4)));
    for (options, status) in [("", 1), ("--time 5", 0)] {
        let output = folder.command(&format!("solve games.jsonl {options}")).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert_says(&String::from_utf8_lossy(&output.stderr), "Position 1 is beyond the solver's");
        assert_says(
            &String::from_utf8_lossy(&output.stdout),
            "2. For seat 0, to move, the value is +2",
        );
    }
}

#[test]
fn cookies_has_its_drafts_equilibrium_and_its_cuts_values_and_a_large_draft_is_refused() {
    let folder = Folder::new();
    let record = |side: usize, moves: &[&str]| json!({"format": 1, "game": "cookies", "rules": {"side": side, "sizes": [4]}, "moves": moves});
    let (bar, square) = ("0,0;0,1;0,2;0,3", "0,0;0,1;1,0;1,1");
    folder.write("games.jsonl", format!("{}\n{}", record(5, &[]), record(4, &[bar, square])));
    let answers = json_lines(&folder.run("solve games.jsonl --json --all"));
    assert!((answers[0]["value"].as_f64().unwrap() - 2.53).abs() < 0.005);
    for offers in answers[0]["offers"].as_array().unwrap() {
        let chances = offers.as_object().unwrap().values().map(|it| it.as_f64().unwrap());
        assert!((chances.sum::<f64>() - 1.0).abs() < 1e-6);
    }
    assert_eq!(answers[1]["lines"].as_array().unwrap().len(), 8);
    assert_eq!(
        (&answers[1]["value"], answers[1].get("offers")),
        (&answers[1]["lines"][0]["value"], None)
    );
    assert_says(&folder.run("solve games.jsonl"), "In the draft, seat 0's expected lead is +2.528");
    let earlier = json_lines(&folder.run("solve games.jsonl --record 2 --step 0 --json"));
    assert_eq!(
        (earlier.len(), &earlier[0]["record"], earlier[0]["offers"].is_array()),
        (1, &json!(2), true)
    );
    folder.refuses("solve games.jsonl --record 3", 1, "has no record 3");

    folder.write("large.json", record(50, &[]).to_string());
    folder.refuses("solve large.json", 1, "limit of 8 cells on a side, for a draft");
}
