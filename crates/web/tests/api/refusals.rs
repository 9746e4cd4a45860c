use serde_json::json;

use crate::server::{BAR, Server, answer, assert_refused};

#[test]
fn a_bad_move_is_refused_with_its_cause() {
    let server = Server::start();
    let game = server.small_cookies(["human", "easy"]);
    assert_refused(server.play(&game, 0, "0,0;0,2;0,3;0,4;0,5"), 422, "not connected");
    assert_refused(server.play(&game, 0, "crumbs"), 422, "not a cell");
    assert_refused(server.play(&game, 1, BAR), 403, "not yours");
    assert_refused(server.play(&game, 2, BAR), 422, "a seat is 0 or 1");
    let late = json!({ "seat": 0, "revision": 7, "move": BAR });
    assert_refused(server.post(&format!("{game}/moves"), late), 409, "at revision 0");
    assert_eq!(server.play(&game, 0, BAR).0, 200);
    assert_refused(server.play(&game, 0, BAR), 409, "not waiting for seat 0");
}

#[test]
fn a_bad_order_is_refused_with_its_cause() {
    let server = Server::start();
    for (game, opponent, options, cause) in [
        ("chess", "easy", json!({}), "chess"),
        ("cookies", "cmd:./bot", json!({}), "there is no level"),
        ("cookies", "bot:./bot", json!({}), "not started with a --bot"),
        ("cookies", "easy", json!({ "side": 65 }), "the side must be"),
        ("triangles", "easy", json!({ "points": 1000 }), "too many points"),
        ("triangles", "easy", json!({ "board": "points.csv" }), "options.board"),
    ] {
        let request = json!({ "game": game, "players": ["human", opponent], "options": options });
        assert_refused(server.post("/api/games", request), 422, cause);
    }
}

#[test]
fn a_malformed_request_gets_a_json_error() {
    let server = Server::start();
    let post = || server.agent.post(format!("{}/api/games", server.url));
    assert_refused(answer(post().content_type("application/json").send("{")), 400, "JSON");
    assert_refused(answer(post().send("{}")), 415, "Content-Type");
    assert_refused(server.post("/api/games", json!("x".repeat(17_000))), 413, "limit");
    assert_refused(server.get("/api/points"), 405, "method");
    assert_refused(server.get("/api/games/0?after=soon"), 400, "after");
    assert_refused(server.get("/api/games/0"), 404, "no such game");
    assert_refused(server.get("/api/nothing"), 404, "no such route");
    assert_refused(server.get("/assets/../Cargo.toml"), 404, "no such file");
}

#[test]
fn only_the_apps_own_page_is_answered() {
    let server = Server::start();
    let get = |name, value: &str| {
        answer(server.agent.get(format!("{}/api/catalog", server.url)).header(name, value).call())
    };
    assert_eq!(get("origin", &server.url).0, 200);
    assert_eq!(get("host", "localhost:80").0, 200);
    for (name, value) in [
        ("host", "localhost.example"),
        ("origin", "http://site.example"),
        ("origin", "http://127.0.0.1:1"),
        ("origin", "null"),
        ("sec-fetch-site", "cross-site"),
    ] {
        assert_refused(get(name, value), 403, "only its own page");
    }
}
