use serde_json::{Value, json};

use crate::server::Server;

/// Two people's game with nothing contested, in which each has room for several more cuts. It is
/// the first such position in a game between two levels.
fn uncontested(server: &Server) -> String {
    let uncontested_position = || {
        let game = server.new_game("cookies", ["medium"; 2], json!({ "side": 24, "sizes": [8] }));
        let state = std::iter::repeat_with(|| server.reply(&game))
            .find(|state| state["can"]["finish"] == true || !state["result"].is_null())?;
        let room = |seat: usize| state["board"]["usable"][seat].to_string().matches('1').count();
        (room(0).min(room(1)) >= 24).then_some(state)
    };
    let state = std::iter::repeat_with(uncontested_position).take(300).flatten().next().unwrap();
    let request =
        json!({ "game": "cookies", "players": ["human", "human"], "from": { "id": state["id"] } });
    format!("/api/games/{}", server.post("/api/games", request).1["id"].as_str().unwrap())
}

#[test]
fn finishing_plays_only_ones_own_cuts_and_is_undone_whole() {
    let server = Server::start();
    let game = uncontested(&server);
    let act = |action: &str| {
        let seat = server.get(&game).1["seat"].as_u64().unwrap() as u8;
        let (status, state) = server.act(&game, action, seat, "");
        assert_eq!(status, 200, "{state}");
        state
    };
    let step = |state: &Value| state["step"].as_u64().unwrap();
    let start = server.get(&game).1;

    let others_turn = act("finish");
    assert_eq!((step(&others_turn), &others_turn["finishing"]), (step(&start) + 1, &json!(false)));
    assert_ne!(others_turn["seat"], start["seat"]);
    let end = act("finish");
    assert!(!end["result"].is_null() && step(&end) > step(&start) + 2);

    assert_eq!(act("undo")["board"], others_turn["board"]);
    let undone = act("undo");
    assert_eq!((&undone["board"], &undone["finishing"]), (&start["board"], &json!(false)));
    act("redo");
    assert_eq!(act("redo")["board"], end["board"]);
}
