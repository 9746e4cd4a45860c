use std::thread;

use serde_json::{Value, json};

use crate::server::{BAR, Server, assert_refused};

const ELL: &str = "0,0;0,1;0,2;0,3;1,0";

fn spelled(cells: &Value) -> String {
    let cells = cells.as_array().unwrap().iter();
    Vec::from_iter(cells.map(|cell| format!("{},{}", cell[0], cell[1]))).join(";")
}

#[test]
fn every_level_plays_every_game_to_its_end() {
    let server = Server::start();
    let (_, catalog) = server.get("/api/catalog");
    assert_eq!(catalog["games"], json!(["cookies", "triangles"]));
    for level in catalog["levels"].as_array().unwrap() {
        let players = [level.as_str().unwrap(), "random"];
        for game in [server.small_cookies(players), server.square(players)] {
            let last = std::iter::repeat_with(|| server.reply(&game))
                .take(30)
                .find(|state| !state["result"].is_null());
            assert_eq!(last.unwrap()["awaited"], json!([]));
        }
    }
}

#[test]
fn five_clashes_are_settled_by_lot() {
    let server = Server::start();
    let game = server.new_game("cookies", ["human", "human"], json!({ "sizes": [8] }));
    for _ in 0..5 {
        let offer = spelled(&server.get(&game).1["board"]["suggestions"][0]);
        for seat in [1, 0] {
            assert_eq!(server.play(&game, seat, &offer).0, 200);
        }
    }
    let round = &server.get(&game).1["board"]["rounds"][0];
    let clashes = round["clashes"].as_array().unwrap();
    assert_eq!((clashes.len(), &round["drawn"]), (5, &json!(true)));
    assert!(clashes.contains(&round["cutters"][0]) && clashes.contains(&round["cutters"][1]));
    assert_eq!(server.get(&format!("{game}/steps")).1, json!([0, 2, 4, 6, 8, 11]));
}

#[test]
fn the_state_lists_where_each_rotation_fits_and_what_each_seat_can_use() {
    let server = Server::start();
    let game = server.small_cookies(["human", "human"]);
    server.play(&game, 0, ELL);
    server.play(&game, 1, BAR);
    let board = &server.play(&game, 0, ELL).1["board"];
    assert_eq!(spelled(&board["legal"][0][0]["cells"]), BAR);
    let fits = ["000000", "010000", "110000", "110000", "110000", "110000"];
    assert_eq!(board["legal"][0][0]["fits"], json!(fits));
    assert_eq!(
        board["usable"][1],
        json!(["000011", "011111", "111111", "111111", "111111", "111111"])
    );
    assert_refused(server.act(&game, "finish", 1, ""), 403, "still contested");
}

#[test]
fn requests_sent_at_once_play_nothing_twice() {
    let server = Server::start();
    let game = server.square(["human", "easy"]);
    let at_once = |request: &(dyn Fn() -> u16 + Sync)| {
        let mut statuses = thread::scope(|scope| {
            [(); 3].map(|()| scope.spawn(request)).map(|t| t.join().unwrap())
        });
        statuses.sort_unstable();
        statuses
    };
    let act = |action, revision| {
        server
            .post(
                &format!("{game}/{action}"),
                json!({ "seat": 0, "revision": revision, "move": "0-1" }),
            )
            .0
    };
    assert_eq!(at_once(&|| act("moves", 0)), [200, 409, 409]);
    assert_eq!(at_once(&|| server.get(&format!("{game}?after=1")).0), [200; 3]);
    assert_eq!(server.get(&game).1["step"], 2);
    assert_eq!(at_once(&|| act("undo", 2)), [200, 409, 409]);
    // The position is the first again, but a late copy of the first move is still no new move.
    assert_eq!(act("moves", 0), 409);
}

#[test]
fn undo_and_redo_go_from_choice_to_choice() {
    let server = Server::start();
    let game = server.square(["human", "easy"]);
    server.play(&game, 0, "0-2");
    let answered = server.reply(&game);
    assert_eq!(
        server.get(&format!("{game}/refusal?move=1-3")).1["obstacle"],
        json!({ "line": [0, 2] })
    );
    assert_eq!(server.act(&game, "undo", 0, "").1["step"], 0);
    assert_refused(server.act(&game, "undo", 0, ""), 403, "no move can be undone");
    assert_eq!(server.act(&game, "redo", 0, "").1["board"], answered["board"]);
    let result = json!({ "winner": 1, "forfeit": { "seat": 0, "reason": "resigned", "kind": "resignation" } });
    assert_eq!(server.act(&game, "resignation", 0, "").1["result"], result);
    assert_refused(server.act(&game, "resignation", 0, ""), 409, "already over");
    assert_eq!(server.act(&game, "undo", 0, "").1["board"], answered["board"]);
    server.act(&game, "undo", 0, "");
    assert_eq!(server.play(&game, 0, "0-1").1["can"]["redo"], false);
}

#[test]
fn a_rated_game_has_no_undo_or_hint_and_must_be_finished() {
    let server = Server::start();
    let start = || server.post("/api/games", json!({ "game": "triangles" })).1;
    let first = start();
    let (game, line) =
        (format!("/api/games/{}", first["id"].as_str().unwrap()), &first["board"]["legal"][0]);
    assert_eq!(first["players"], json!(["human", "easy"]));
    server.play(&game, 0, &format!("{}-{}", line[0], line[1]));
    assert_refused(server.act(&game, "undo", 0, ""), 403, "no move can be undone");
    assert_refused(server.get(&format!("{game}/analysis")), 403, "only once it is over");
    let copy = json!({ "game": "triangles", "players": ["human", "engine"], "from": { "id": first["id"] } });
    assert_refused(server.post("/api/games", copy), 403, "only once it is over");
    assert_eq!(start()["id"], first["id"]);

    server.act(&game, "resignation", 0, "");
    assert_eq!(server.get("/api/catalog").1["ladders"]["triangles"]["history"], json!([0, 0]));
    assert_eq!(start()["players"], json!(["easy", "human"]));
    let tiny = json!({ "game": "triangles", "options": { "points": 3 } });
    assert_refused(server.post("/api/games", tiny), 422, "standard board");
}
