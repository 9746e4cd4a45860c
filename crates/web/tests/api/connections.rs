//! Clients that never finish keep nobody else out.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::server::Server;

/// Nothing, half a head, half a body, and a whole request.
const STARTS: [&str; 4] = [
    "",
    "GET /api/catalog HTTP/1.1\r\nHo",
    "POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{",
    "GET /api/games HTTP/1.1\r\nHost: localhost\r\n\r\n",
];

fn connect(server: &Server, start: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.write_all(start.as_bytes()).unwrap();
    stream
}

#[test]
fn idle_and_half_sent_connections_are_closed_and_a_long_poll_is_not() {
    let server = Server::start();
    let game = server.square(["human", "human"]);
    let mut poll = connect(
        &server,
        &format!("GET {game}?after=0 HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"),
    );
    for mut stream in STARTS.map(|start| connect(&server, start)) {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    server.play(&game, 0, "0-1");
    let mut reply = String::new();
    poll.read_to_string(&mut reply).unwrap();
    assert!(reply.contains("\"revision\":1"), "{reply}");
}
