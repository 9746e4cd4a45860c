use std::net::TcpListener;
use std::sync::Arc;

use lionshare_web::{Sharing, Store};
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::Agent;

pub const BAR: &str = "0,0;0,1;0,2;0,3;0,4";

pub struct Server {
    pub url: String,
    pub agent: Agent,
    pub data: Arc<TempDir>,
}

/// A response's status and its JSON.
pub type Answer = (u16, Value);

pub fn answer(response: Result<ureq::http::Response<ureq::Body>, ureq::Error>) -> Answer {
    let mut response = response.unwrap();
    (response.status().as_u16(), response.body_mut().read_json().unwrap())
}

impl Server {
    pub fn start() -> Server {
        Server::on(Arc::new(TempDir::new().unwrap()))
    }

    pub fn on(data: Arc<TempDir>) -> Server {
        Server::sharing(data, None)
    }

    pub fn sharing(data: Arc<TempDir>, key: Option<&str>) -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let store = Store::open(data.path()).unwrap();
        let sharing = key.map(|key| Sharing { origin: url.clone(), key: key.to_owned() });
        std::thread::spawn(|| lionshare_web::serve(listener, store, sharing, Vec::new()));
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Server { url, agent, data }
    }

    pub fn get(&self, path: &str) -> Answer {
        answer(self.agent.get(format!("{}{path}", self.url)).call())
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        answer(self.agent.post(format!("{}{path}", self.url)).send_json(body))
    }

    pub fn delete(&self, path: &str) -> Answer {
        answer(self.agent.delete(format!("{}{path}", self.url)).call())
    }

    pub fn download(&self, path: &str) -> String {
        let mut response = self.agent.get(format!("{}{path}", self.url)).call().unwrap();
        response.body_mut().read_to_string().unwrap()
    }

    pub fn upload(&self, path: &str, file: &str) -> Answer {
        answer(self.agent.post(format!("{}{path}", self.url)).send(file))
    }

    /// Starts a game, and gives its path.
    pub fn new_game(&self, game: &str, players: [&str; 2], options: Value) -> String {
        let request = json!({ "game": game, "players": players, "options": options });
        let (status, state) = self.post("/api/games", request);
        assert_eq!(status, 201, "{state}");
        format!("/api/games/{}", state["id"].as_str().unwrap())
    }

    /// Cookies with one cutter each, of five cells.
    pub fn small_cookies(&self, players: [&str; 2]) -> String {
        self.new_game("cookies", players, json!({ "side": 6, "sizes": [5] }))
    }

    /// Does something at the game's present revision. `game` may end in a query.
    pub fn act(&self, game: &str, action: &str, seat: u8, text: &str) -> Answer {
        let revision = self.get(game).1["revision"].as_u64().unwrap_or(0);
        let (path, query) = game.split_once('?').unwrap_or((game, ""));
        self.post(
            &format!("{path}/{action}?{query}"),
            json!({ "seat": seat, "revision": revision, "move": text }),
        )
    }

    pub fn play(&self, game: &str, seat: u8, text: &str) -> Answer {
        self.act(game, "moves", seat, text)
    }

    /// The state after the computer's next move.
    pub fn reply(&self, game: &str) -> Value {
        self.get(&format!("{game}?after={}", self.get(game).1["revision"])).1
    }

    /// Triangles on the corners of a square.
    pub fn square(&self, players: [&str; 2]) -> String {
        self.new_game("triangles", players, json!({ "board": [[0, 0], [9, 0], [9, 9], [0, 9]] }))
    }
}

#[track_caller]
pub fn assert_refused((status, body): Answer, expected: u16, cause: &str) {
    assert_eq!(status, expected, "{body}");
    assert!(body["error"].as_str().unwrap().contains(cause), "{body}");
}
