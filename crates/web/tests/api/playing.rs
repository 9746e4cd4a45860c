use std::thread;

use serde_json::{Value, json};

use crate::server::{BAR, Server};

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
        let triangles = server.new_game("triangles", players, json!({ "points": 5 }));
        for game in [server.small_cookies(players), triangles] {
            let (_, mut scene) = server.get(&game);
            while scene["result"].is_null() {
                let (_, next) = server.get(&format!("{game}?after={}", scene["step"]));
                assert!(next["step"].as_u64() > scene["step"].as_u64(), "{next}");
                scene = next;
            }
            assert_eq!(scene["awaited"], json!([]));
        }
    }
}

#[test]
fn no_response_shows_a_sealed_offer_or_the_seed() {
    let server = Server::start();
    let game = server.small_cookies(["human", "human"]);
    let responses_to_seat_1 = || {
        let look = |query| server.get(&format!("{game}?{query}"));
        [look("seat=1"), look("seat=1&after=0"), server.play(&game, 1, 0, "0,0")]
    };
    let before = responses_to_seat_1();
    let (_, acknowledgement) = server.play(&game, 0, 0, "0,1;0,2;1,0;1,1;2,1");
    assert_eq!(acknowledgement["awaited"], json!([1]));
    assert_eq!(responses_to_seat_1(), before);
    assert_eq!(acknowledgement["board"], before[0].1["board"]);
    assert!(!acknowledgement.to_string().contains("seed"));

    let (_, ended) = server.post(&format!("{game}/resignation"), json!({ "seat": 1 }));
    assert_eq!(ended["board"], before[0].1["board"]);
}

#[test]
fn the_computer_waits_for_the_persons_offer() {
    let server = Server::start();
    let game = server.small_cookies(["medium", "human"]);
    let (_, scene) = server.get(&format!("{game}?after=0"));
    assert_eq!((&scene["seat"], &scene["step"]), (&json!(1), &json!(0)));
    server.play(&game, 1, 0, BAR);
    assert_eq!(server.get(&format!("{game}?after=0")).1["step"], 2);
}

#[test]
fn five_clashes_are_settled_by_lot() {
    let server = Server::start();
    let game = server.new_game("cookies", ["human", "human"], json!({ "sizes": [8] }));
    for clash in 0..5 {
        let offer = spelled(&server.get(&game).1["board"]["suggestions"][0]);
        for seat in [1, 0] {
            assert_eq!(server.play(&game, seat, 2 * clash, &offer).0, 200);
        }
    }
    let round = &server.get(&game).1["board"]["rounds"][0];
    let clashes = round["clashes"].as_array().unwrap();
    assert_eq!((clashes.len(), &round["drawn"]), (5, &json!(true)));
    assert!(clashes.contains(&round["cutters"][0]) && clashes.contains(&round["cutters"][1]));
}

#[test]
fn the_scene_lists_where_each_rotation_fits() {
    let server = Server::start();
    let game = server.small_cookies(["human", "human"]);
    server.play(&game, 0, 0, "0,0;0,1;0,2;0,3;1,0");
    server.play(&game, 1, 0, BAR);
    let (_, mover) = server.play(&game, 0, 2, "0,0;0,1;0,2;0,3;1,0");
    assert_eq!(mover["board"]["legal"], json!([[]]));
    let flat_bar = &server.get(&format!("{game}?seat=1")).1["board"]["legal"][0][0];
    assert_eq!(spelled(&flat_bar["cells"]), BAR);
    let fits = ["000000", "010000", "110000", "110000", "110000", "110000"];
    assert_eq!(flat_bar["fits"], json!(fits));
}

#[test]
fn requests_sent_at_once_play_nothing_twice() {
    let server = Server::start();
    let board = json!({ "board": [[0, 0], [9, 0], [9, 9], [0, 9]] });
    let game = server.new_game("triangles", ["human", "easy"], board);
    let at_once = |request: &(dyn Fn() -> u16 + Sync)| {
        let mut statuses = thread::scope(|scope| {
            [(); 3].map(|()| scope.spawn(request)).map(|t| t.join().unwrap())
        });
        statuses.sort_unstable();
        statuses
    };
    assert_eq!(at_once(&|| server.play(&game, 0, 0, "0-1").0), [200, 409, 409]);
    assert_eq!(at_once(&|| server.get(&format!("{game}?after=1")).0), [200; 3]);
    assert_eq!(server.get(&game).1["step"], 2);
}

#[test]
fn resigning_loses_and_ends_the_game() {
    let server = Server::start();
    let game = server.small_cookies(["human", "easy"]);
    let resign = || server.post(&format!("{game}/resignation"), json!({ "seat": 0 }));
    let result = json!({ "winner": 1, "forfeit": { "seat": 0, "reason": "resigned" } });
    assert_eq!(resign().1["result"], result);
    assert_eq!((resign().0, server.play(&game, 0, 0, BAR).0), (409, 409));
}
