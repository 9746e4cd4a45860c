use serde_json::json;

use crate::server::{Server, assert_refused};

#[test]
fn records_go_out_and_come_back_all_or_none() {
    let (server, other) = (Server::start(), Server::start());
    for _ in 0..45 {
        server.play(&server.square(["human", "easy"]), 0, "0-1");
    }
    let page = server.get("/api/games").1;
    assert_eq!(
        server.get(&format!("/api/games?before={}", page["next"])).1["games"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
    let file = server.download("/api/records");
    assert_eq!(file.lines().count(), 45);

    let import = |text: &str| other.upload("/api/records", text);
    assert_refused(import(&(file.clone() + &file.replace("0-1", "0-9"))), 422, "record 46: move 1");
    assert_eq!(other.get("/api/games").1["games"], json!([]));
    let id = &import(&format!("\u{feff}{file}")).1[0];
    let game = format!("/api/games/{}", id.as_str().unwrap());
    assert_eq!(other.get(&format!("{game}/record")).1.to_string(), file.lines().next().unwrap());
    assert_refused(other.play(&game, 1, "1-2"), 403, "not yours");

    let request = json!({ "game": "triangles", "players": ["easy", "human"], "from": { "id": id, "step": 1 } });
    assert_eq!(other.post("/api/games", request).1["board"]["lines"], json!([[0, 1]]));
}

#[test]
fn analysis_marks_what_is_proved_and_keeps_to_its_limits() {
    let server = Server::start();
    let square = server.square(["human", "easy"]);
    let analysis = server.get(&format!("{square}/analysis?moves=9&ms=2000")).1;
    assert_eq!(analysis["outlook"], json!({ "margin": 2.0, "exact": true }));
    assert_eq!(analysis["moves"].as_array().unwrap().len(), 6);
    let large = server.new_game("triangles", ["human", "easy"], json!({ "points": 30 }));
    assert_eq!(server.get(&format!("{large}/analysis?ms=20")).1["outlook"]["exact"], false);
    assert_refused(server.get(&format!("{large}/analysis?ms=2001")), 422, "at most 2000 ms");
    assert_refused(server.get(&format!("{large}/analysis?step=1")), 404, "no such step");
}

#[test]
fn a_mistake_is_judged_explained_and_tried_again_and_nothing_is_stored() {
    let server = Server::start();
    let game = server.square(["human", "human"]);
    for (seat, line) in [(0, "0-2"), (1, "0-1"), (0, "2-3")] {
        server.play(&game, seat, line);
    }
    let before = server.get(&game);
    let judgement = server.get(&format!("{game}/steps/2/judgement")).1;
    assert_eq!([&judgement["loss"], &judgement["exact"]], [&json!(2.0), &json!(true)]);
    assert_eq!(judgement["best"]["move"], "1-2");
    assert_eq!(
        server.get(&format!("{game}/steps/2/explanation")).1,
        "There was a line that closes a triangle."
    );

    let retry =
        |step, line| server.post(&format!("{game}/steps/{step}/retry"), json!({ "move": line }));
    assert_eq!(retry(2, "2-1").1["solved"], true);
    assert_eq!(retry(2, "0-3").1["solved"], false);
    assert_refused(retry(2, "0-1"), 422, "already");
    assert_refused(retry(0, "0-1"), 404, "no mistake");
    assert_refused(server.get(&format!("{game}/steps/3/judgement")), 404, "no such step");
    assert_eq!(server.get(&game), before);

    let rated = server.post("/api/games", json!({ "game": "triangles" })).1;
    let path = format!("/api/games/{}/steps/0/judgement", rated["id"].as_str().unwrap());
    assert_eq!(server.get(&path).0, 403);
}

#[test]
fn a_retry_that_is_proved_better_solves_it_even_if_it_is_not_the_best() {
    let server = Server::start();
    let board = json!([[0, 0], [90, 0], [70, 50], [10, 80], [40, 30]]);
    let game = server.new_game(
        "triangles",
        ["human", "human"],
        json!({ "board": board, "scoring": "area" }),
    );
    server.play(&game, 0, "0-1");
    server.play(&game, 1, "0-4");
    let moves = server.get(&format!("{game}/analysis?moves=9&ms=2000")).1["moves"].take();
    let moves = moves.as_array().unwrap();
    let worst = moves.last().unwrap();
    server.play(&game, 0, worst["move"].as_str().unwrap());
    let mut middling = 0;
    for tried in moves {
        let verdict =
            server.post(&format!("{game}/steps/2/retry"), json!({ "move": tried["move"] })).1;
        let [is_best, is_worst] = [&moves[0], worst].map(|it| it["outlook"] == tried["outlook"]);
        assert_eq!(
            (&verdict["solved"], verdict["explanation"].is_null()),
            (&json!(!is_worst), is_best)
        );
        middling += usize::from(!is_best && !is_worst);
    }
    assert!(middling > 0, "{moves:?}");
}

#[test]
fn a_game_that_is_played_on_starts_there_and_remembers_its_deal() {
    let server = Server::start();
    let start = |request| {
        format!("/api/games/{}", server.post("/api/games", request).1["id"].as_str().unwrap())
    };
    let options = json!({ "side": 12, "sizes": [5] });
    let source = start(
        json!({ "game": "cookies", "players": ["easy", "easy"], "options": options, "deal": true }),
    );
    (0..3).for_each(|_| _ = server.reply(&source));
    let third_cut = &server.get(&format!("{source}/record")).1["moves"][4];
    let from = json!({ "id": source.rsplit('/').next(), "step": 4, "move": third_cut });
    let game = start(json!({ "game": "cookies", "players": ["human", "easy"], "from": from }));
    assert_eq!(server.get(&format!("{game}/steps")).1, json!([4, 5]));
    assert_eq!(server.get(&format!("{game}/steps/2/judgement")).1, json!(null));

    let state = server.act(&game, "undo", 0, "").1;
    assert_eq!(
        [&state["step"], &state["dealt"], &state["can"]["undo"]],
        [&json!(4), &json!(true), &json!(false)]
    );
    assert_refused(server.act(&game, "undo", 0, ""), 403, "no move");
}
