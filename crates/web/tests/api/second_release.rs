//! The second release's database and backup open whole.

use std::fs;

use lionshare_web::Store;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{BAR, Server};

const DATABASE: &[u8] = include_bytes!("../data/second-release/games.sqlite");
const BACKUP: &str = include_str!("../data/second-release/backup.jsonl");
const REPLIES: &str = include_str!("../data/second-release/replies.jsonl");

const RATED: &str = "a9e6a1c9d41c0864f853f74d";
const SEALED: &str = "/api/games/983cd901671c43334675d6c1";
const UNDONE: &str = "/api/games/a82b5c71ef6c1816abbb5e87";
const WITH_FRIEND: &str = "/api/games/f4c99e8a5080490c71c224b2";
const REMATCH: &str = "91ec47f769c501c2831d5c70";
const INVITE: &str = "a9f694e87486862e570863bb";

fn released_folder() -> TempDir {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join("games.sqlite"), DATABASE).unwrap();
    data
}

/// A later release may add keys to an object, so this leaves out those that the release lacked.
fn without_new_keys(today: &Value, released: &Value) -> Value {
    match (today, released) {
        (Value::Object(today), Value::Object(released)) => today
            .iter()
            .filter_map(|(key, value)| Some((key, without_new_keys(value, released.get(key)?))))
            .collect(),
        (Value::Array(today), Value::Array(released)) if today.len() == released.len() => {
            today.iter().zip(released).map(|(new, old)| without_new_keys(new, old)).collect()
        }
        _ => today.clone(),
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn assert_has_everything(server: &Server) {
    let exchanges = json_lines(REPLIES);
    assert_eq!(exchanges.len(), 23);
    for exchange in exchanges {
        let (path, released) = (exchange["path"].as_str().unwrap(), &exchange["reply"]);
        let (_, today) = server.get(&format!("/api/{path}"));
        assert_eq!(&without_new_keys(&today, released), released, "{path}");
    }
    // A backup also shows what no reply does, such as seeds, clocks and sealed offers.
    let [today, released] =
        [&server.download("/api/backup"), BACKUP].map(|file| Value::from(json_lines(file)));
    assert_eq!(without_new_keys(&today, &released), released);
}

fn assert_games_go_on(server: &Server) {
    let (_, clashed) = server.play(SEALED, 1, BAR);
    assert_eq!(clashed["board"]["rounds"][0]["clashes"].as_array().unwrap().len(), 1);
    assert_eq!(server.act(UNDONE, "redo", 0, "").1["board"]["lines"], json!([[0, 2], [1, 2]]));

    let (_, rematch) = server.post(&format!("{WITH_FRIEND}/rematch?invite={INVITE}"), json!({}));
    assert_eq!(rematch["id"], REMATCH);
    assert_eq!(server.play(&format!("/api/games/{REMATCH}?invite={INVITE}"), 0, "0-1").0, 200);

    assert_eq!(server.post("/api/games", json!({ "game": "triangles" })).1["id"], RATED);
    server.act(&format!("/api/games/{RATED}"), "resignation", 0, "");
    assert_eq!(
        server.get("/api/catalog").1["ladders"]["triangles"]["history"],
        json!([0, 5, 2, 0])
    );
}

#[test]
fn its_database_has_everything_and_its_games_go_on() {
    let server = Server::on(released_folder().into());
    assert_has_everything(&server);
    assert_games_go_on(&server);
}

#[test]
fn its_backup_restores_everything_and_its_games_go_on() {
    let server = Server::start();
    assert_eq!(server.upload("/api/backup", BACKUP).1["added"], 10);
    assert_has_everything(&server);
    assert_games_go_on(&server);
}

#[test]
fn its_backup_and_its_records_add_nothing_to_its_database() {
    let server = Server::on(released_folder().into());
    for file in [BACKUP, &server.download("/api/records")] {
        let (_, imported) = server.upload("/api/backup", file);
        assert_eq!((&imported["added"], &imported["updated"]), (&json!(0), &json!(0)));
    }
    assert_has_everything(&server);
}

#[test]
fn its_access_key_stays() {
    let data = released_folder();
    assert_eq!(
        Store::open(data.path()).unwrap().access_key().unwrap(),
        "db0911f25989b5f1c5cd54b41e299214"
    );
}
