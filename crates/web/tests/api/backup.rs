use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::server::{BAR, Server, assert_refused};

fn back_up(server: &Server) -> String {
    server.download("/api/backup")
}

/// How many games were added, and how many were brought up to date.
fn restore(server: &Server, file: &str) -> (u64, u64) {
    let (status, imported) = server.upload("/api/backup", file);
    assert_eq!(status, 200, "{imported}");
    (imported["added"].as_u64().unwrap(), imported["updated"].as_u64().unwrap())
}

fn start_rated(server: &Server) -> (String, u8) {
    let state = server.post("/api/games", json!({ "game": "triangles" })).1;
    (format!("/api/games/{}", state["id"].as_str().unwrap()), state["seat"].as_u64().unwrap() as u8)
}

fn lose_rated(server: &Server) -> String {
    let (game, seat) = start_rated(server);
    assert_eq!(server.act(&game, "resignation", seat, "").0, 200);
    game
}

fn ladder(server: &Server) -> Value {
    server.get("/api/catalog").1["ladders"]["triangles"].take()
}

fn listed(server: &Server) -> Vec<Value> {
    server.get("/api/games").1["games"].as_array().unwrap().clone()
}

#[test]
fn a_backup_restores_everything_and_nothing_twice() {
    let (server, other) = (Server::start(), Server::start());
    lose_rated(&server);
    start_rated(&server);
    let (sealed, undone) =
        (server.small_cookies(["human", "human"]), server.square(["human", "easy"]));
    server.play(&sealed, 0, BAR);
    server.play(&undone, 0, "0-1");
    server.act(&undone, "undo", 0, "");

    let file = back_up(&server);
    assert_eq!(restore(&other, &file), (4, 0));
    assert_eq!((listed(&other), ladder(&other)), (listed(&server), ladder(&server)));
    assert_eq!(back_up(&other), file);
    let as_an_editor_saves_it = format!("\u{feff}{}", file.replace('\n', "\r\n\r\n"));
    assert_eq!(restore(&server, &as_an_editor_saves_it), (0, 0));
    assert_eq!(restore(&server, &server.download("/api/records")), (0, 0));
    assert_eq!(back_up(&server), file);

    assert_eq!(
        other.play(&sealed, 1, BAR).1["board"]["rounds"][0]["clashes"].as_array().unwrap().len(),
        1
    );
    assert_eq!(other.act(&undone, "redo", 0, "").1["step"], 1);
}

#[test]
fn two_devices_that_played_on_differently_lose_nothing_and_come_to_agree() {
    let (server, other) = (Server::start(), Server::start());
    let (further, diverged) = (server.square(["human"; 2]), server.square(["human"; 2]));
    restore(&other, &back_up(&server));
    other.play(&further, 0, "0-2");
    for (device, line) in [(&server, "0-1"), (&other, "1-2")] {
        device.play(&diverged, 0, line);
        lose_rated(device);
        start_rated(device);
    }
    restore(&server, &back_up(&other));
    restore(&other, &back_up(&server));
    assert_eq!(restore(&server, &back_up(&other)), (0, 0));

    let records = [&server, &other].map(|device| {
        let mut records =
            Vec::from_iter(device.download("/api/records").lines().map(str::to_owned));
        records.sort();
        records
    });
    assert_eq!(records[0], records[1]);
    assert_eq!(records[0].len(), 7);
    for line in ["0-1", "1-2", "0-2"] {
        assert_eq!(records[0].iter().filter(|record| record.contains(line)).count(), 1);
    }
    // Both unfinished rated games come before any new one.
    assert_eq!(ladder(&server), ladder(&other));
    assert_ne!(lose_rated(&server), lose_rated(&server));
    assert_eq!((listed(&server).len(), &ladder(&server)["unfinished"]), (7, &Value::Null));
}

#[test]
fn deleting_a_game_changes_no_rating_and_lets_none_be_played_again() {
    let (server, other) = (Server::start(), Server::start());
    let (game, _) = start_rated(&server);
    let while_unfinished = back_up(&server);
    assert_refused(server.delete(&game), 403, "only once it is over");
    lose_rated(&server);
    assert_eq!(server.delete(&game).0, 200);
    assert_refused(server.get(&game), 404, "no such game");
    assert_eq!(restore(&server, &while_unfinished), (0, 0));
    restore(&other, &back_up(&server));
    for device in [server, other] {
        assert_eq!((&ladder(&device)["history"], listed(&device).len()), (&json!([0, 0]), 0));
    }
}

#[test]
fn a_faulty_backup_is_refused_whole() {
    let (server, other) = (Server::start(), Server::start());
    server.square(["human", "easy"]);
    server.play(&server.square(["human", "easy"]), 0, "0-1");
    let file = back_up(&server);
    for (faulty, cause) in [
        (file.replace("{\"end\":true}", ""), "truncated: it stops after line 3"),
        (file[..file.len() - 30].to_owned(), "truncated: it stops after line 2"),
        ("SQLite format 3".to_owned(), "neither a Lionshare backup nor a file of records"),
        (file.replace("backup\":1", "backup\":2"), "line 1 of the backup: it is in format 2"),
        (file.replace("0-1", "0-9"), "line 3 of the backup: move 1"),
        (file.replace("\"undone\":[]", "\"undone\":[\"x\"]"), "line 2 of the backup: move 1"),
        (file.replace("\"id\":\"", "\"id\":\"../"), "letters and digits"),
        (file.replace("\"started_us\":", "\"started_us\":-"), "date is out of range"),
        (String::new(), "no record"),
    ] {
        assert_refused(other.upload("/api/backup", &faulty), 422, cause);
    }
    assert!(listed(&other).is_empty());
}

#[test]
fn a_file_past_the_limit_is_refused_before_it_is_sent() {
    let server = Server::start();
    let address = server.url.trim_start_matches("http://");
    let mut stream = TcpStream::connect(address).unwrap();
    write!(
        stream,
        "POST /api/backup HTTP/1.1\r\nHost: {address}\r\nContent-Length: 1000000001\r\n\r\n"
    )
    .unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    assert!(
        response.starts_with("HTTP/1.1 413") && response.contains("limit of 1000 MB"),
        "{response}"
    );
}

#[test]
fn many_batches_keep_their_order_even_if_their_dates_are_one() {
    let (server, other) = (Server::start(), Server::start());
    let game = lose_rated(&server);
    let (file, id) = (back_up(&server), game.rsplit('/').next().unwrap());
    let [start, _, line, end] = Vec::from_iter(file.lines())[..] else { panic!("{file}") };
    let games = String::from_iter((0..450).map(|number| line.replace(id, &format!("g{number}"))));
    assert_eq!(restore(&other, &[start, &games, end].concat()), (450, 0));
    assert_eq!(listed(&other)[0]["id"], "g449");
    assert_eq!(ladder(&other)["history"].as_array().unwrap().len(), 451);
}
