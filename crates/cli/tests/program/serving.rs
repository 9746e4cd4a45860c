//! `lionshare serve` and `lionshare view`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::bots::{bot, scripted};
use crate::folder::{Folder, PROGRAM, Running, assert_says};

/// The server, and the URL that it prints.
pub fn serve(folder: &Folder, line: &str) -> (Running, String) {
    let mut server = folder.start(&format!("{line} --port 0 --no-open"));
    let url = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, url)
}

pub fn get(url: &str) -> Value {
    ureq::get(url).call().unwrap().body_mut().read_json().unwrap()
}

pub fn post(url: &str, body: Value) -> Value {
    ureq::post(url).send_json(body).unwrap().body_mut().read_json().unwrap()
}

/// Starts a game against a bot and draws a line. Gives the game's path.
fn challenge(url: &str, opponent: &str) -> String {
    let request = json!({"game": "triangles", "players": ["human", opponent], "options": {"board": [[0, 0], [4, 0], [0, 4]]}});
    let game =
        format!("api/games/{}", post(&format!("{url}api/games"), request)["id"].as_str().unwrap());
    post(&format!("{url}{game}/moves"), json!({"seat": 0, "revision": 0, "move": "0-1"}));
    game
}

#[test]
fn a_game_with_ones_own_bot_survives_a_killed_server() {
    let folder = scripted();
    let line = format!("serve --data data --bot good={} --bot bad={}", bot(""), bot("crash"));
    let (server, url) = serve(&folder, &line);
    let game = challenge(&url, "bot:good");
    let port = url.trim_end_matches('/').rsplit(':').next().unwrap();
    folder.refuses(&format!("serve --data data --no-open --port {port}"), 1, "if it is busy");
    drop(server);

    let (_server, url) = serve(&folder, &line);
    assert_eq!(get(&format!("{url}{game}?after=1"))["board"]["lines"], json!([[0, 1], [0, 2]]));
    let lost = get(&format!("{url}{}?after=1", challenge(&url, "bot:bad")));
    assert_says(lost["result"]["forfeit"]["reason"].as_str().unwrap(), "my last words");
}

#[test]
fn a_restarted_bot_keeps_its_clock_and_undo_sets_it_back() {
    let folder = scripted();
    let line = format!("serve --data data --bot slow={}", bot("note_clock think"));
    let (server, url) = serve(&folder, &line);
    let request = json!({"game": "triangles", "players": ["bot:slow", "human"], "options": {"board": [[0, 0], [4, 0], [0, 4]]}});
    let game =
        format!("api/games/{}", post(&format!("{url}api/games"), request)["id"].as_str().unwrap());
    get(&format!("{url}{game}?after=0"));
    drop(server);

    let (_server, url) = serve(&folder, &line);
    for revision in [1, 4] {
        post(
            &format!("{url}{game}/moves"),
            json!({"seat": 1, "revision": revision, "move": "0-2"}),
        );
        get(&format!("{url}{game}?after={}", revision + 1));
        post(&format!("{url}{game}/undo"), json!({"seat": 1, "revision": revision + 2}));
    }
    let clocks = Vec::from_iter(folder.read("clocks").lines().map(|ms| ms.parse::<u64>().unwrap()));
    // The bot sleeps for 200 ms, and sleep is sampled up to 25 ms apart.
    assert!(clocks[0] == 300_000 && clocks[1] <= 299_825 && clocks[2] == clocks[1], "{clocks:?}");
}

#[test]
fn a_bot_that_fails_to_start_in_the_page_shows_its_log() {
    let folder = scripted();
    let (_server, url) = serve(&folder, &format!("serve --data data --bot mine={}", bot("")));
    folder.write("broken", "");
    let lost = get(&format!("{url}{}?after=1", challenge(&url, "bot:mine")));
    assert_eq!(lost["result"]["forfeit"]["kind"], "crash");
    assert_says(lost["result"]["forfeit"]["reason"].as_str().unwrap(), "my last words");
}

#[test]
fn host_prints_a_link_whose_key_lasts() {
    let folder = Folder::new();
    let key = || {
        let (_server, url) = serve(&folder, "serve --data data --host 127.0.0.1");
        let (origin, key) = url.split_once('?').unwrap();
        assert!(matches!(
            ureq::get(format!("{origin}api/games")).call(),
            Err(ureq::Error::StatusCode(401))
        ));
        assert_eq!(get(&format!("{origin}api/games?{key}"))["games"], json!([]));
        key.to_owned()
    };
    assert_eq!(key(), key());
}

#[test]
fn more_half_sent_requests_than_it_may_open_files_keep_nobody_out() {
    let (folder, mut shell) = (Folder::new(), Command::new("sh"));
    shell.args([
        "-c",
        &format!("ulimit -n 100; exec '{PROGRAM}' serve --data . --port 0 --no-open"),
    ]);
    let mut server =
        Running(shell.current_dir(folder.path("")).stdout(Stdio::piped()).spawn().unwrap());
    let url = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let flood = Vec::from_iter((0..300).map(|_| {
        let mut stream = TcpStream::connect(url["http://".len()..].trim_end_matches('/')).unwrap();
        stream.write_all(b"GET / HT").unwrap();
        stream
    }));
    challenge(&url, "easy");
    // The newest would have timed out by now, had that request waited for the others to.
    flood[299].set_nonblocking(true).unwrap();
    assert_eq!(flood[299].peek(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
fn view_opens_records_and_a_tournament() {
    let folder = Folder::new();
    folder.run("tournament triangles easy medium random --db games.db --out games.jsonl");
    for file in ["games.db", "games.jsonl"] {
        let (_server, url) = serve(&folder, &format!("view {file}"));
        assert_eq!(get(&url.replace("history", "api/games"))["games"].as_array().unwrap().len(), 6);
    }
    folder.write("notes.txt", "no games here");
    folder.refuses("view notes.txt --no-open", 1, "notes.txt, record 1: not a Lionshare record");
}
