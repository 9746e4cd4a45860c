//! Games that travel as links, between servers that share nothing else.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Server, assert_refused};

fn link(server: &Server, game: &str, query: &str) -> String {
    let (status, text) = server.get(&format!("{game}/link?purpose={query}"));
    assert_eq!(status, 200, "{text}");
    text.as_str().unwrap().to_owned()
}

fn open(server: &Server, link: &str, choice: Option<&str>) -> Value {
    let (status, opened) =
        server.post("/api/links", json!({ "link": link, "choice": choice, "name": "Guest" }));
    assert_eq!(status, 200, "{opened}");
    opened
}

fn path_of(opened: &Value) -> String {
    format!("/api/games/{}", opened["id"].as_str().unwrap())
}

fn count(server: &Server) -> usize {
    server.get("/api/games").1["games"].as_array().unwrap().len()
}

fn start(server: &Server, request: Value) -> String {
    let (status, state) = server.post("/api/games", request);
    assert_eq!(status, 201, "{state}");
    path_of(&state)
}

/// Makes the person's first legal move, in either game.
fn play_any(server: &Server, game: &str) -> Value {
    let state = server.get(game).1;
    let legal = state["board"]["legal"].as_array().unwrap();
    let text = match legal.iter().map(|cutter| &cutter[0]).find(|first| first.is_object()) {
        None => format!("{}-{}", legal[0][0], legal[0][1]),
        Some(rotation) => {
            let rows = rotation["fits"].as_array().unwrap().iter().enumerate();
            let (top, left) =
                rows.filter_map(|(top, row)| Some((top, row.as_str()?.find('1')?))).next().unwrap();
            let cells: Vec<[usize; 2]> = serde_json::from_value(rotation["cells"].clone()).unwrap();
            Vec::from_iter(
                cells.iter().map(|[row, column]| format!("{},{}", row + top, column + left)),
            )
            .join(";")
        }
    };
    let (status, state) = server.play(game, state["seat"].as_u64().unwrap() as u8, &text);
    assert_eq!(status, 200, "{state}");
    state
}

fn play_out(server: &Server, game: &str) -> Value {
    let mut state = server.get(game).1;
    while state["result"].is_null() {
        let is_own_turn = state["awaited"][0] == state["seat"];
        state = if is_own_turn { play_any(server, game) } else { server.reply(game) };
    }
    state
}

#[track_caller]
fn assert_changes_nothing(server: &Server, link: &str, reason: &str) {
    let before = server.download("/api/backup");
    for choice in [None, Some("play")] {
        let opened = open(server, link, choice);
        assert!(opened["reason"].as_str().is_some_and(|it| it.contains(reason)), "{opened}");
    }
    assert_eq!(server.download("/api/backup"), before);
}

#[test]
fn a_shared_position_opens_once_elsewhere_and_gives_way_to_the_game_itself() {
    let (server, other) = (Server::start(), Server::start());
    let game = server.square(["human", "easy"]);
    play_out(&server, &game);
    let text = link(&server, &game, "review&step=2&name=Host");
    let opened = open(&other, &text, None);
    assert_eq!((&opened["kind"], &opened["step"]), (&json!("review"), &json!(2)));
    let copy = other.get(&path_of(&opened)).1;
    assert_eq!(
        (&copy["names"], &copy["board"]),
        (&json!(["Host", "easy"]), &server.get(&game).1["board"])
    );
    assert_eq!(open(&other, &link(&server, &game, "review"), None)["id"], opened["id"]);
    assert_eq!(path_of(&open(&server, &text, None)), game);

    other.upload("/api/records", &server.download("/api/records"));
    assert_eq!((count(&server), count(&other)), (1, 2));
    let backup_with_copies = other.download("/api/backup");
    assert_eq!(other.upload("/api/backup", &server.download("/api/backup")).1["updated"], 1);
    assert_eq!((count(&other), other.get(&game).0), (1, 200));
    server.upload("/api/backup", &backup_with_copies);
    assert_eq!(server.download("/api/records").matches("\"human\"").count(), 1);
}

#[test]
fn a_game_with_something_at_stake_is_shared_only_once_it_is_over() {
    let server = Server::start();
    let rated = start(&server, json!({ "game": "triangles" }));
    for game in
        [&rated, &server.square(["human", "friend"]), &server.square(["human", "correspondent"])]
    {
        assert_refused(server.get(&format!("{game}/link?purpose=review")), 403, "once it is over");
        server.act(game, "resignation", 0, "");
        assert_eq!(server.get(&format!("{game}/link?purpose=review")).0, 200);
    }
    assert_refused(server.get(&format!("{rated}/link?purpose=turn")), 403, "not played by links");
    assert_refused(server.get(&format!("{rated}/link?purpose=challenge")), 403, "to its end");
    let against_engine = server.square(["human", "engine"]);
    assert_eq!(play_out(&server, &against_engine)["can"]["challenge"], false);
    assert_refused(server.get(&format!("{against_engine}/link?purpose=challenge")), 403, "engine");
}

#[test]
fn a_challenge_has_the_same_start_seat_and_replies_and_is_answered() {
    let (server, other) = (Server::start(), Server::start());
    let options = json!({ "side": 12, "sizes": [5] });
    let game = start(
        &server,
        json!({ "game": "cookies", "players": ["random", "human"], "options": options, "deal": true }),
    );
    let end = play_out(&server, &game);
    let margin = end["score"][1].as_i64().unwrap() - end["score"][0].as_i64().unwrap();
    let text = link(&server, &game, "challenge&name=Host");
    let offered = &open(&other, &text, None)["state"];
    assert_eq!(offered["challenge"], json!({ "name": "Host", "margin": margin }));
    assert_eq!((&offered["step"], &offered["dealt"], count(&other)), (&json!(2), &json!(true), 0));

    let attempt = path_of(&open(&other, &text, Some("play")));
    other.reply(&attempt);
    assert_eq!(play_any(&other, &attempt)["can"]["hint"], false);
    assert_refused(other.act(&attempt, "undo", 1, ""), 403, "no move");
    assert_refused(other.get(&format!("{attempt}/analysis")), 403, "once it is over");
    assert_eq!(play_out(&other, &attempt)["board"], end["board"]);
    assert_eq!(
        path_of(&open(&other, &link(&server, &game, "challenge&name=Other"), None)),
        attempt
    );

    let answer = link(&other, &attempt, "challenge&name=Guest");
    assert_changes_nothing(&other, &answer, "that you sent");
    let opened = open(&server, &answer, None);
    assert_eq!(
        (&opened["answered"], &opened["state"]["challenge"]["name"]),
        (&json!(margin), &json!("Guest"))
    );
    let review = path_of(&open(&server, &answer, Some("review")));
    assert_eq!(server.get(&review).1["names"], json!(["random", "Guest"]));
}

/// Two devices with one game between them, after its first move.
fn correspondents(request: Value) -> (Server, Server, String) {
    let (first, second) = (Server::start(), Server::start());
    let mut whole = json!({ "players": ["human", "correspondent"], "name": "Host" });
    whole.as_object_mut().unwrap().extend(request.as_object().unwrap().clone());
    let game = start(&first, whole);
    assert_eq!(first.get(&game).1["can"]["send"], false);
    play_any(&first, &game);
    let text = link(&first, &game, "turn");
    let invitation = open(&second, &text, None);
    assert_eq!((&invitation["is_under_way"], count(&second)), (&json!(false), 0));
    assert_eq!(path_of(&open(&second, &text, Some("play"))), game);
    (first, second, game)
}

fn triangles() -> Value {
    json!({ "game": "triangles", "options": { "points": 8, "extra_move": true } })
}

fn send(from: &Server, to: &Server, game: &str) -> String {
    assert_eq!(from.get(game).1["can"]["send"], true);
    let text = link(from, game, "turn");
    assert_eq!(open(to, &text, None)["kind"], "game");
    assert_eq!(to.get(game).1["can"]["send"], false);
    text
}

#[test]
fn two_devices_play_a_whole_game_and_may_both_leave_its_end_to_the_computer() {
    let cookies =
        json!({ "game": "cookies", "options": { "side": 16, "sizes": [5] }, "deal": true });
    for request in [triangles(), cookies] {
        let (mut waiting, mut moving, game) = correspondents(request);
        while moving.get(&game).1["result"].is_null() {
            let mut state = moving.get(&game).1;
            while state["can"]["send"] == false {
                state = match state["can"]["finish"] == true {
                    true => {
                        moving.act(&game, "finish", state["seat"].as_u64().unwrap() as u8, "").1
                    }
                    false => play_any(&moving, &game),
                };
            }
            send(&moving, &waiting, &game);
            (waiting, moving) = (moving, waiting);
        }
        let [one, other] = [waiting, moving].map(|device| device.get(&game).1);
        assert_eq!((&one["board"], &one["result"]), (&other["board"], &other["result"]));
        assert_eq!([&one["names"], &other["names"]], [&json!(["Host", "Guest"]); 2]);
    }
}

#[test]
fn a_link_that_is_old_or_ones_own_or_from_another_game_changes_nothing() {
    let (first, second, game) = correspondents(triangles());
    let invitation = link(&first, &game, "turn");
    assert_changes_nothing(&first, &invitation, "that you sent");
    let third = Server::start();
    open(&third, &invitation, Some("play"));
    play_any(&second, &game);
    assert_changes_nothing(&second, &invitation, "is old");
    let reply = send(&second, &first, &game);
    let once = first.download("/api/backup");
    assert_eq!(
        (open(&first, &reply, None)["kind"].take(), first.download("/api/backup")),
        (json!("game"), once)
    );

    let last_line =
        third.get(&game).1["board"]["legal"].as_array().unwrap().last().unwrap().clone();
    third.play(&game, 1, &format!("{}-{}", last_line[0], last_line[1]));
    assert_changes_nothing(&first, &link(&third, &game, "turn"), "another game");

    // The first player goes on at another device, and later comes back.
    let stranger = Server::start();
    assert_eq!(
        (&open(&stranger, &reply, None)["is_under_way"], count(&stranger)),
        (&json!(true), 0)
    );
    open(&stranger, &reply, Some("play"));
    while play_any(&stranger, &game)["can"]["send"] == false {}
    send(&stranger, &second, &game);
    play_any(&second, &game);
    let (ahead, before) = (link(&second, &game, "turn"), first.download("/api/backup"));
    assert_eq!(open(&first, &ahead, Some("play"))["kind"], "ahead");
    assert_eq!(first.download("/api/backup"), before);
    open(&first, &ahead, Some("catch_up"));
    assert_eq!(first.get(&game).1["step"], second.get(&game).1["step"]);

    second.delete(&game);
    open(&second, &ahead, Some("play_as_sender"));
    let state = second.get(&game).1;
    assert_eq!((&state["seat"], &state["names"]), (&json!(1), &json!(["Host", "Guest"])));
}

#[test]
fn a_resignation_may_cross_a_move() {
    let (first, second, game) = correspondents(triangles());
    play_any(&second, &game);
    first.act(&game, "resignation", 0, "");
    assert_changes_nothing(&first, &link(&second, &game, "turn"), "resigned");
    send(&first, &second, &game);
    assert_eq!(second.get(&game).1["result"]["winner"], 1);
}

#[test]
fn two_who_both_ask_for_a_rematch_get_one_game() {
    let (first, second, game) = correspondents(json!({ "game": "cookies", "deal": true }));
    second.act(&game, "resignation", 1, "");
    send(&second, &first, &game);
    let [one, other] =
        [&first, &second].map(|device| device.post(&format!("{game}/rematch"), Value::Null).1);
    assert_eq!((&one["seat"], &one["names"]), (&json!(1), &json!(["Guest", "Host"])));
    let rematch = path_of(&other);
    send(&first, &second, &rematch);
    play_any(&second, &rematch);
    send(&second, &first, &rematch);
    assert_eq!((count(&first), count(&second)), (2, 2));
}

#[test]
fn a_game_by_links_has_no_draft() {
    let request = json!({ "game": "cookies", "players": ["human", "correspondent"] });
    assert_refused(Server::start().post("/api/games", request), 422, "must be dealt");
}

#[test]
fn a_guest_is_computed_for_and_reaches_no_stored_game() {
    let server = Server::sharing(TempDir::new().unwrap().into(), Some("sesame"));
    let request = json!({ "game": "triangles", "players": ["human", "easy"] });
    let id = server.post("/api/games?key=sesame", request.clone()).1["id"].take();
    let before = server.download("/api/backup?key=sesame");
    let access = ["", "?key=sesame"].map(|query| server.get(&format!("/api/access{query}")).1);
    assert_eq!(access, ["guest", "granted"]);

    let fresh = json!({ "id": "a", "invite": "b", "seed": 1, "now_us": 0 });
    let ask = |request: Value| {
        server.post("/api/guest", json!({ "request": request, "fresh": fresh, "known": {} })).1
    };
    let read = ask(json!({ "method": "GET", "path": format!("games/{}", id.as_str().unwrap()) }));
    assert_eq!(read, json!({ "missing": [json!(["game", id]).to_string()] }));
    let written = ask(json!({ "method": "POST", "path": "games", "body": request.to_string() }));
    assert_eq!(written["writes"]["games"][0]["id"], "a");
    assert_eq!(server.upload("/api/guest/file", &before).1.as_array().unwrap().len(), 1);
    assert_refused(server.upload("/api/guest", "{}"), 422, "request");
    assert_refused(server.upload("/api/guest", &" ".repeat(8_000_001)), 413, "8 MB");
    assert_eq!(server.download("/api/backup?key=sesame"), before);
}
