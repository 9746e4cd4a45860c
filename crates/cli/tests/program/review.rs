//! `lionshare review` and `lionshare analyse`, and the opening in a record.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::folder::{Folder, assert_says, json_lines};
use crate::serving::{get, serve};

fn review(folder: &Folder, words: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("review {words} --json"))).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// A record with only its first moves, on a line.
fn start_of(record: &Value, moves: usize) -> String {
    let moves = &record["moves"].as_array().unwrap()[..moves];
    format!(
        "{}\n",
        json!({"format": 1, "game": record["game"], "rules": record["rules"], "moves": moves})
    )
}

#[test]
fn bad_cutters_and_bad_cutting_are_told_apart() {
    let folder = Folder::new();
    let draft = |moves: [&str; 4]| json!({"format": 1, "game": "cookies", "rules": {"side": 24, "sizes": [8, 5]}, "moves": moves});
    let (bar, ring) = ("0,0;0,1;0,2;0,3;0,4;0,5;0,6;0,7", "0,0;0,1;0,2;1,0;1,2;2,0;2,1;2,2");
    let (ell, mirrored) = ("0,0;0,1;0,2;0,3;0,4;0,5;0,6;1,0", "0,0;0,1;0,2;0,3;0,4;0,5;0,6;1,6");
    let (cross, p, q) = ("0,1;1,0;1,1;1,2;2,1", "0,0;0,1;0,2;1,0;1,1", "0,0;0,1;0,2;1,1;1,2");
    folder.write("unfair.json", draft([ring, bar, cross, p]).to_string());
    folder.write("fair.json", draft([ell, mirrored, p, q]).to_string());

    folder.run(
        "match cookies a=hard b=hard --openings unfair.json --games 1 --seed 1 --out cutters.jsonl",
    );
    let cutters = review(&folder, "cutters.jsonl");
    assert!(number(&cutters["draft"]) < 0.7 * number(&cutters["margin"]).min(-50.0), "{cutters}");
    assert_eq!(cutters["offers"], json!([]), "given offers are nobody's fault");

    let mut own = folder.records("cutters.jsonl").remove(0);
    own["opening"] = json!("a key of some other program");
    folder.write("own.json", own.to_string());
    let offers = review(&folder, "own.json")["offers"].take();
    assert_eq!(
        (&offers[0]["offer"], &offers[1]["offer"]),
        (&json!(cross), &json!(ring)),
        "{offers}"
    );

    folder.run(
        "match cookies random hard --openings fair.json --games 4 --seed 1 --out cutting.jsonl",
    );
    let cutting = review(&folder, "cutting.jsonl");
    assert!(number(&cutting["cutting"]) < 0.7 * number(&cutting["margin"]).min(-50.0), "{cutting}");
    assert_eq!(
        number(&review(&folder, "cutting.jsonl --player HARD")["margin"]),
        -number(&cutting["margin"])
    );
}

#[test]
fn a_careless_players_loss_is_not_put_down_to_cutters_that_it_could_not_have_used() {
    let folder = Folder::new();
    folder.run("match cookies easy hard --side 32 --games 6 --seed 1 --out games.jsonl");
    let found = review(&folder, "games.jsonl");
    assert!(number(&found["cutting"]) < 0.4 * number(&found["margin"]).min(-50.0), "{found}");
}

#[test]
fn a_mistake_costs_what_the_solver_says_and_its_command_opens_it() {
    let folder = Folder::new();
    folder.run("tournament triangles random medium easy --points 7 --games 4 --seed 1 --db 'my games.db' --out games.jsonl");
    let (found, records) =
        (review(&folder, "games.jsonl --player random"), folder.records("games.jsonl"));
    assert_eq!(found, review(&folder, "'my games.db'"));
    assert_eq!((&found["games"], &found["draft"]), (&json!(8), &json!(0.0)));
    let mistakes = found["mistakes"].as_array().unwrap();
    assert!(
        mistakes.len() > 5
            && mistakes.is_sorted_by(|a, b| number(&a["loss"]) >= number(&b["loss"]))
    );

    for mistake in mistakes {
        let (record, step) =
            (&records[number(&mistake["record"]) as usize - 1], number(&mistake["step"]) as usize);
        assert_eq!(
            (&record["moves"][step], &record["players"][step % 2]),
            (&mistake["move"], &json!("random"))
        );
        folder.write("position.json", start_of(record, step));
        let analysis = json_lines(&folder.run(&format!(
            "analyse games.jsonl --record {} --step {step} --count 99 --json",
            mistake["record"]
        )))
        .remove(0);
        let value = |text: &Value| {
            number(
                &analysis["moves"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .find(|it| it["move"] == *text)
                    .unwrap()["value"],
            )
        };
        let solved = json_lines(&folder.run("solve position.json --json")).remove(0);
        assert_eq!(value(&mistake["best"]), number(&solved["value"]));
        assert_eq!(value(&mistake["best"]) - value(&mistake["move"]), number(&mistake["loss"]));
    }

    folder.refuses("analyse 'my games.db'", 1, "lionshare report");
    let text = folder.run("review 'my games.db'");
    let command = text.lines().find_map(|line| line.trim().strip_prefix("lionshare ")).unwrap();
    let (record, step) = (&mistakes[0]["record"], &mistakes[0]["step"]);
    let page = format!("/games/{record}/review?step={step}&seat={}", mistakes[0]["seat"]);
    assert!(serve(&folder, command).1.ends_with(&page));
    let sampled = folder.run("review games.jsonl --sample 3");
    assert_says(&sampled, "a sample of 3 from its 8 games");
    assert_says(&sampled, "Sample margin");
}

#[test]
fn the_referees_moves_are_marked_and_never_judged_even_in_an_older_database() {
    let folder = Folder::new();
    folder.run("match cookies easy random --side 16 --seed 1 --out whole.jsonl");
    let whole = folder.records("whole.jsonl").remove(0);
    assert_eq!(whole["opening"], Value::Null);
    folder.write("round.json", start_of(&whole, 2));
    folder.write("cuts.json", start_of(&whole, 9));
    let cases = [
        ("--side 16", json!([6, 7, 8, 9])),
        ("--openings round.json", json!([0, 1, 6, 7, 8, 9])),
        ("--openings cuts.json", json!(Vec::from_iter(0..13))),
    ];
    for (index, (start, opening)) in cases.into_iter().enumerate() {
        folder.run(&format!("tournament cookies random medium {start} --random-opening 4 --seed 1 --db {index}.db --out new.jsonl"));
        let database = Connection::open(folder.path(&format!("{index}.db"))).unwrap();
        database.execute("UPDATE games SET record = json_remove(record, '$.opening')", []).unwrap();
        folder.run(&format!("report {index}.db --out old.jsonl"));
        assert_eq!(folder.records("old.jsonl"), folder.records("new.jsonl"));
        assert_eq!(folder.records("new.jsonl")[0]["opening"], opening);

        let mistakes = review(&folder, &format!("{index}.db"))["mistakes"].take();
        let steps = Vec::from_iter(mistakes.as_array().unwrap().iter().map(|it| &it["step"]));
        assert!(
            !steps.is_empty()
                && !steps.iter().any(|step| opening.as_array().unwrap().contains(step))
        );
        let (_server, url) = serve(&folder, &format!("view {index}.db"));
        let judgement = |step: usize| {
            get(&url.replace("history", &format!("api/games/1/steps/{step}/judgement")))
        };
        assert!(judgement(9).is_null() && !judgement(13).is_null());
    }
}

#[test]
fn an_analysis_is_the_same_each_time_and_in_any_company() {
    let folder = Folder::new();
    folder.run("match cookies easy medium --side 24 --seed 1 --out cookies.jsonl");
    folder.run("match triangles easy medium --points 24 --seed 1 --out triangles.jsonl");
    let records =
        [folder.records("cookies.jsonl").remove(0), folder.records("triangles.jsonl").remove(0)];
    let mut lines = Vec::from_iter(
        records.iter().flat_map(|record| [0, 2, 12, 30].map(|moves| start_of(record, moves))),
    );
    folder.write("forward.jsonl", lines.concat());
    lines.reverse();
    folder.write("backward.jsonl", lines.concat());
    let analyse = |file: &str, work| {
        json_lines(&folder.run(&format!("analyse {file}.jsonl --work {work} --json")))
    };
    let (forward, mut backward) = (analyse("forward", 3000), analyse("backward", 3000));
    backward.reverse();
    assert_eq!((forward.len(), &forward), (8, &backward));
    assert!(forward.iter().all(|it| it["value"] == it["moves"][0]["value"]));
    assert_ne!(forward, analyse("forward", 1));
    assert_eq!(analyse("cookies", 1)[0], json!({"value": 0.0, "exact": true, "moves": []}));
}

#[test]
fn a_forfeit_is_no_lead_and_bad_input_is_named() {
    let folder = Folder::new();
    let record = json!({"format": 1, "game": "Cookies", "rules": {"side": 9, "sizes": [4]}, "moves": [], "forfeit": {"seat": 0}});
    folder.write("lost.json", record.to_string());
    let found = review(&folder, "lost.json");
    assert_eq!(
        [&found["player"], &found["forfeits"], &found["margin"]],
        [&json!("seat 0"), &json!(1), &Value::Null]
    );
    let text = folder.run("review lost.json");
    assert!(text.contains("It forfeited 1 game") && !text.contains("no clear"), "{text}");
    folder.refuses("review lost.json --player nobody", 1, r#"they have "seat 0", "seat 1""#);
    folder.refuses("view lost.json --record 2 --no-open", 1, "has only 1 record");
    folder.write(
        "bad.jsonl",
        format!("{record}\n{}", record.to_string().replace("[]", r#"["0,0"]"#)),
    );
    folder.write("empty.jsonl", "");
    for command in ["review", "analyse"] {
        folder.refuses(&format!("{command} bad.jsonl"), 1, "bad.jsonl, record 2: move 1");
    }
    folder.refuses("review empty.jsonl", 1, "empty.jsonl has no ");
    folder.refuses("analyse empty.jsonl", 1, "empty.jsonl: no points found");
}
