use serde_json::{Value, json};

use crate::folder::{Folder, assert_says, json_lines};

const GAMES_OF_2015: &str = include_str!("../data/cookies-2015.jsonl");

fn cookies(moves: &[&str]) -> Value {
    json!({"format": 1, "game": "cookies", "rules": {"side": 8, "sizes": [5, 4]}, "moves": moves})
}

fn triangles(moves: &[&str]) -> Value {
    let points = [[0, 0], [100, 0], [100, 100], [0, 100], [200, 0], [50, 104]];
    json!({"format": 1, "game": "triangles", "rules": {"points": points, "clearance": 5}, "moves": moves})
}

fn with(mut record: Value, key: &str, value: Value) -> Value {
    record[key] = value;
    record
}

#[test]
fn the_games_of_2015_replay_to_the_course_simulators_scores_and_counts() {
    let folder = Folder::new();
    folder.write("games.jsonl", GAMES_OF_2015);
    let (games, replayed) =
        (json_lines(GAMES_OF_2015), json_lines(&folder.run("replay games.jsonl --json")));
    assert_eq!((games.len(), replayed.len()), (23, 23));
    for (game, replayed) in games.iter().zip(replayed) {
        assert_eq!(replayed["score"], game["score"]);
        assert_eq!(replayed["legal"], game["legal_cuts"]);
        assert_eq!(replayed["over"], true);
    }
}

#[test]
fn each_broken_rule_is_named_with_its_file_record_and_move() {
    let (bar, plus) = ("0,0;0,1;0,2;0,3;0,4", "0,1;1,0;1,1;1,2;2,1");
    let (ell, square) = ("0,0;1,0;2,0;2,1", "0,0;0,1;1,0;1,1");
    let drafted = |cuts: &[&str]| cookies(&[&[bar, plus, ell, square], cuts].concat());
    let five_clashes =
        [bar, plus, "0,0;0,1;0,2;0,3;1,0", "0,0;0,1;0,2;0,3;1,1", "0,0;0,1;0,2;0,3;1,2"];
    let five_clashes: Vec<&str> = five_clashes.into_iter().flat_map(|offer| [offer; 2]).collect();
    let cases = [
        (cookies(&[ell]), "the offer has 4 cells"),
        (cookies(&["0,0;0,1;0,2;0,3;1,4"]), "the cells are not connected"),
        (cookies(&["0,0;0,1;0,2;0,3;0,3"]), "the cell 0,3 is given twice"),
        (cookies(&["0,0;0,-1"]), "\"0,-1\" is not a cell"),
        (cookies(&[bar]), "seat 1's offer is missing"),
        (cookies(&[bar, bar, plus, "3,1;4,1;5,1;6,1;7,1"]), "the offer repeats a cutter"),
        (
            cookies(&[&five_clashes[..], &["draw 1,5"]].concat()),
            "five clashes are followed by a draw",
        ),
        (drafted(&[bar]), "the first cut must be made with the smallest cutter"),
        (drafted(&["0,1;1,1;2,1;2,0"]), "the cut is a mirror image"),
        (drafted(&[square]), "the cut is not the shape of any of the player's own"),
        (drafted(&["6,0;7,0;8,0;8,1"]), "the cell 8,0 is outside the dough"),
        (drafted(&[ell, square]), "the cell 0,0 is already cut"),
        (triangles(&["0-2", "3-1"]), "the line crosses the line 0-2"),
        (triangles(&["0-2", "2-0"]), "the line is already drawn"),
        (triangles(&["0-4"]), "the line runs through point 1"),
        (triangles(&["2-3"]), "the line passes too near point 5"),
        (triangles(&["0-6"]), "there is no point 6"),
        (triangles(&["1-1"]), "a line joins two different points"),
        (triangles(&["a-b"]), "not a line"),
        (
            with(
                triangles(&["0-1", "1-2", "0-2", "0-1"]),
                "rules",
                json!({"points": [[0, 0], [1, 0], [0, 1]]}),
            ),
            "the game is already over",
        ),
    ];
    let folder = Folder::new();
    for (record, reason) in cases {
        folder.write("bad.jsonl", format!("{}\n{record}\n", cookies(&[])));
        let moves = record["moves"].as_array().unwrap();
        let last = moves.last().unwrap().as_str().unwrap();
        folder.refuses(
            "replay bad.jsonl",
            1,
            &format!("bad.jsonl, record 2: move {} ({last}): {reason}", moves.len()),
        );
    }
}

#[test]
fn bad_records_and_foreign_files_are_refused_with_the_cause() {
    let changed = |key, value| with(triangles(&[]), key, value).to_string();
    let board = |points: Value| changed("rules", json!({"points": points}));
    let cases = [
        (GAMES_OF_2015[..20_000].to_owned(), "record 2: the file is truncated"),
        ("x,y\n1,2\n".to_owned(), "record 1: not a Lionshare record"),
        ("{\"name\": \"a package\"}".to_owned(), "not a Lionshare record: it has no \"format\""),
        ("1 0\n5 1\n".repeat(100), "is not a file of valid records"),
        (String::new(), "has no record"),
        (format!("{{\"a\": \"{}", "x".repeat(2 << 20)), "limit of 1 MB"),
        (json!({"format": 2, "moves": 7}).to_string(), "it is in format 2"),
        (changed("game", json!("chess")), "there is no game \"chess\""),
        (changed("score", json!([1, 0])), "its score is 1 to 0, but its moves make 0 to 0"),
        (changed("forfeit", json!({"seat": 2})), "\"forfeit\": a seat is 0 or 1"),
        (board(json!([[0, 0], [1, 2], [0, 0]])), "duplicate points: 0 and 2"),
        (board(json!([[0, 0], [1, 2.5], [3, 0]])), "point 1 has the fractional coordinate 2.5"),
        (board((0..65).map(|x| json!([x, 0])).collect()), "too many points: there are 65"),
    ];
    let folder = Folder::new();
    for (content, message) in cases {
        folder.write("bad.json", content);
        folder.refuses("replay bad.json", 1, message);
    }
    folder.refuses("replay absent.json", 1, "cannot open absent.json");
}

#[test]
fn a_record_may_be_indented_unfinished_and_saved_by_windows() {
    let folder = Folder::new();
    let record =
        with(triangles(&["0-1", "1-2", "2-0"]), "comment", json!("unknown keys are ignored"));
    folder.write("game.json", format!("\u{feff}{record:#}\n\n").replace('\n', "\r\n"));
    assert_says(
        &folder.run("replay game.json --svg game.svg"),
        "seat 0 1, seat 1 0; unfinished after 3 moves",
    );
    assert_eq!(folder.read("game.svg").matches("<circle").count(), 6);
    folder.refuses("replay game.json --svg game.json", 1, "would overwrite");
}
