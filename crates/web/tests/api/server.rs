use std::net::TcpListener;
use std::sync::Arc;

use lionshare_web::Store;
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
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let store = Store::open(data.path()).unwrap();
        std::thread::spawn(|| lionshare_web::serve(listener, store.into()));
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Server { url, agent, data }
    }

    pub fn get(&self, path: &str) -> Answer {
        answer(self.agent.get(format!("{}{path}", self.url)).call())
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        answer(self.agent.post(format!("{}{path}", self.url)).send_json(body))
    }

    /// Starts a game, and gives its path.
    pub fn new_game(&self, game: &str, players: [&str; 2], options: Value) -> String {
        let order = json!({ "game": game, "players": players, "options": options });
        let (status, scene) = self.post("/api/games", order);
        assert_eq!(status, 201, "{scene}");
        format!("/api/games/{}", scene["id"].as_str().unwrap())
    }

    /// Cookies with one cutter each, of five cells.
    pub fn small_cookies(&self, players: [&str; 2]) -> String {
        self.new_game("cookies", players, json!({ "side": 6, "sizes": [5] }))
    }

    pub fn play(&self, game: &str, seat: u8, step: usize, text: &str) -> Answer {
        self.post(&format!("{game}/moves"), json!({ "seat": seat, "step": step, "move": text }))
    }
}
