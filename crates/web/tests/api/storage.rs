use std::fs;

use lionshare_web::Store;
use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

use crate::server::{BAR, Server};

const FILE: &str = "games.sqlite";

#[test]
fn another_server_goes_on_from_a_sealed_offer() {
    let first = Server::start();
    let game = first.small_cookies(["human", "human"]);
    let acknowledgement = first.play(&game, 0, BAR);

    let second = Server::on(first.data);
    assert_eq!(second.get(&game), acknowledgement);
    let (_, state) = second.play(&game, 1, BAR);
    assert_eq!(state["board"]["rounds"][0]["clashes"].as_array().unwrap().len(), 1);
}

#[test]
fn the_first_releases_rated_games_make_the_same_ladder() {
    let data = TempDir::new().unwrap();
    let path = data.path().join(FILE);
    fs::copy(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../cli/tests/data/first-release/games.sqlite"),
        &path,
    )
    .unwrap();
    let database = Connection::open(path).unwrap();
    database.execute("DELETE FROM games", []).unwrap();
    let (first, second) =
        (json!({ "players": ["human", "easy"] }), json!({ "players": ["easy", "human"] }));
    for (index, (private, record)) in [
        (&first, json!({ "score": [3, 2] })),
        (&second, json!({ "score": [0.5, 2] })),
        (&first, json!({ "score": [2, 2] })),
        (&second, json!({ "score": [3, 2] })),
        (&first, json!({ "score": [9, 0], "forfeit": { "seat": 0 } })),
    ]
    .into_iter()
    .enumerate()
    {
        // The clock goes backward.
        let row = (index.to_string(), 100 - index as i64, private.to_string(), record.to_string());
        database
            .execute("INSERT INTO games VALUES (NULL, ?, ?, 1, 'triangles', ?, ?)", row)
            .unwrap();
    }
    drop(database);
    let (_, catalog) = Server::on(data.into()).get("/api/catalog");
    assert_eq!(catalog["ladders"]["triangles"]["history"], json!([0, 5, 10, 10, 7, 4]));
}

#[test]
fn a_damaged_game_is_named_as_such() {
    let server = Server::start();
    let game = server.small_cookies(["human", "easy"]);
    let database = Connection::open(server.data.path().join(FILE)).unwrap();
    database.execute("UPDATE games SET record = '{}'", []).unwrap();
    let (status, body) = server.get(&game);
    assert_eq!(status, 500);
    assert!(body["error"].as_str().unwrap().starts_with("the stored game is damaged"), "{body}");
}

#[test]
fn a_damaged_or_newer_database_is_refused_and_left_as_it_was() {
    let data = TempDir::new().unwrap();
    let path = data.path().join(FILE);
    drop(Store::open(data.path()).unwrap());
    let sound = fs::read(&path).unwrap();
    Connection::open(&path).unwrap().pragma_update(None, "user_version", 1000).unwrap();
    let newer = fs::read(&path).unwrap();

    for (bytes, cause) in [
        (&newer[..], "newer release"),
        (&sound[..sound.len() / 2], "damaged"),
        (b"a shopping list, and no database at all", "damaged"),
    ] {
        fs::write(&path, bytes).unwrap();
        let message = Store::open(data.path()).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(FILE), "{message}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
