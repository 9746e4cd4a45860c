use serde_json::json;
use tempfile::TempDir;

use crate::server::{BAR, Server, answer, assert_refused};

#[test]
fn a_friend_sees_no_sign_of_a_sealed_offer() {
    let server = Server::start();
    let game = server.small_cookies(["human", "friend"]);
    let invite = server.get(&game).1["invite"].as_str().unwrap().to_owned();
    let seen_by_friend = || {
        ["", "/record", "/steps/0"].map(|part| server.get(&format!("{game}{part}?invite={invite}")))
    };
    let before = seen_by_friend();
    assert_eq!(server.play(&game, 0, "0,1;0,2;1,0;1,1;2,1").1["awaited"], json!([1]));
    assert_eq!(seen_by_friend(), before);
    assert!(
        before.iter().all(|(status, body)| *status == 200 && !body.to_string().contains("seed"))
    );
    assert_refused(server.play(&game, 1, BAR), 403, "not yours");
    assert_eq!(server.play(&format!("{game}?invite={invite}"), 1, BAR).1["step"], 2);
}

#[test]
fn the_owners_backup_has_no_sign_of_a_friends_offer() {
    let server = Server::start();
    let game = server.small_cookies(["human", "friend"]);
    let as_friend = format!("{game}?invite={}", server.get(&game).1["invite"].as_str().unwrap());
    let before = server.download("/api/backup");
    server.play(&as_friend, 1, BAR);
    assert_eq!(server.download("/api/backup"), before);
    server.upload("/api/backup", &before);
    assert_eq!(server.play(&game, 0, BAR).1["step"], 2);
}

#[test]
fn a_shared_server_needs_its_key_and_an_invitation_gives_one_seat() {
    let server = Server::sharing(TempDir::new().unwrap().into(), Some("sesame"));
    assert_refused(server.get("/api/games"), 401, "access key");
    assert_refused(server.get("/api/games?key=sesamo"), 401, "access key");
    let page = server.agent.get(format!("{}/?key=sesame", server.url)).call().unwrap();
    let cookie = page.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
    let port = server.url.rsplit(':').next().unwrap();
    assert_eq!(cookie, format!("lionshare-key-{port}=sesame"));
    let from = |host| {
        server
            .agent
            .get(format!("{}/api/games", server.url))
            .header("cookie", cookie)
            .header("host", host)
    };
    assert_eq!(answer(from("192.168.1.20:4444").call()).0, 200);
    assert_refused(answer(from("rebound.example").call()), 403, "only its own page");

    let request = json!({ "game": "triangles", "players": ["human", "friend"] });
    let [game, other] = [(); 2].map(|()| server.post("/api/games?key=sesame", request.clone()).1);
    let invite = format!("?invite={}", game["invite"].as_str().unwrap());
    let [game, other] =
        [game, other].map(|state| format!("/api/games/{}", state["id"].as_str().unwrap()));
    assert_eq!(server.get(&format!("{game}{invite}")).1["seat"], 1);
    assert_refused(server.act(&format!("{game}{invite}"), "resignation", 0, ""), 403, "not yours");
    assert_refused(server.get(&format!("{other}{invite}")), 404, "no such game");
    assert_refused(server.get(&format!("{game}?invite=")), 404, "no such game");
    assert_refused(server.post(&format!("/api/games{invite}"), request), 403, "nothing more");
    for path in ["/api/games", "/api/records", "/api/backup", "/api/catalog"] {
        assert_refused(server.get(&format!("{path}{invite}")), 403, "nothing more");
    }
    assert_refused(server.get(&format!("{game}/analysis{invite}")), 403, "once it is over");
    server.act(&format!("{game}{invite}"), "resignation", 1, "");
    assert_eq!(server.get(&format!("{game}/analysis{invite}&ms=1")).0, 200);
    assert_refused(server.get(&format!("{other}/analysis{invite}")), 404, "no such game");
    assert_refused(server.delete(&format!("{game}{invite}")), 403, "nothing more");
}
