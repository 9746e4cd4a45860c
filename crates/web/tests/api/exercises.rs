use serde_json::{Value, json};

use crate::server::{Server, assert_refused};

/// The first puzzle's.
const DAY: i64 = 20_815;

/// Asks for the answer, and plays it.
fn solve(server: &Server, id: &str, today: i64) {
    let path = format!("/api/exercises/{id}");
    let (_, shown) = server.post(&path, json!({ "today": today }));
    assert_eq!(shown["solved"], false);
    let best = &shown["move"];
    assert_eq!(server.post(&path, json!({ "move": best, "today": today })).1["solved"], true);
}

fn streak(server: &Server, today: i64) -> Value {
    server.get(&format!("/api/progress?today={today}")).1["streak"].take()
}

#[test]
fn a_streak_counts_every_solved_puzzle_in_a_row_and_moves_with_a_backup() {
    let (server, other) = (Server::start(), Server::start());
    solve(&server, "puzzle-20815", DAY);
    solve(&server, "puzzle-20814", DAY);
    solve(&other, "puzzle-20816", DAY);
    assert_eq!([DAY, DAY + 1, DAY + 2].map(|today| streak(&server, today)), [2, 2, 0]);

    let backup = other.download("/api/backup");
    for _ in 0..2 {
        assert_eq!(server.upload("/api/backup", &backup).0, 200);
    }
    assert_eq!(streak(&server, DAY + 2), 3);
    assert_eq!(server.download("/api/backup").matches("\"solution\"").count(), 3);
}

#[test]
fn every_step_of_the_lessons_can_be_solved() {
    let server = Server::start();
    let steps = ["cookies", "triangles"]
        .map(|game| [0, 1, 2].map(|step| format!("{game}-{step}")))
        .concat();
    steps.iter().for_each(|id| solve(&server, id, 0));
    assert_eq!(server.get("/api/progress?today=0").1["solved"], json!(steps));
}

#[test]
fn a_wrong_try_is_played_out_and_an_illegal_one_is_refused() {
    let (server, path) = (Server::start(), "/api/exercises/triangles-0");
    let (_, verdict) = server.post(path, json!({ "move": "0-3", "today": 0 }));
    let end = verdict["line"].as_array().unwrap().last().unwrap();
    assert_eq!(
        (&verdict["solved"], &end["seat"], &end["score"]),
        (&json!(false), &json!(1), &json!([2, 1]))
    );
    assert_refused(server.post(path, json!({ "move": "1-3", "today": 0 })), 422, "crosses");
    for id in ["triangles-3", "chess-0", "puzzle-", "puzzle-99999999999"] {
        assert_refused(server.get(&format!("/api/exercises/{id}")), 404, "no such puzzle");
    }
    assert_eq!(server.get("/api/exercises/puzzle--2147483648").0, 200);
    assert_eq!(server.get("/api/progress?today=0").1["solved"], json!([]));
}

#[test]
fn a_deal_skips_the_draft_and_cannot_be_undone() {
    let server = Server::start();
    let options = json!({ "side": 12, "sizes": [12, 4] });
    let request = json!({ "game": "cookies", "players": ["human", "easy"], "options": options, "deal": true });
    let (_, state) = server.post("/api/games", request);
    assert_eq!(
        (&state["step"], &state["dealt"], &state["can"]["undo"]),
        (&json!(4), &json!(true), &json!(false))
    );
    let game = format!("/api/games/{}", state["id"].as_str().unwrap());
    assert_refused(server.act(&game, "undo", 0, ""), 403, "no move");
    assert_eq!(server.get("/api/progress?today=0").1["unfinished"]["id"], state["id"]);
    assert_refused(
        server.post("/api/games", json!({ "game": "cookies", "deal": true })),
        422,
        "rated",
    );
}
