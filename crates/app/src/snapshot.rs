//! Answering for a page that keeps the games in its browser: the offline app, or a guest of the server.
//!
//! The app is synchronous, and IndexedDB is not. So a request comes with what the page has read for
//! it so far. The answer either names what else to read, or has the reply and what to store first.
//! `page/assets/js/offline/database.js` does the real reads and writes.

use std::cell::RefCell;
use std::collections::HashMap;

use lionshare_games::GameKind;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{AppError, Result};
use crate::request::json;
use crate::{
    App, Change, Entry, FreshValues, RatedGame, Reply, Request, Solution, StartClock, Storage,
    StoredGame, Visitor,
};

#[derive(Deserialize)]
pub struct Question {
    request: Request,
    fresh: FreshValues,
    /// The result of each query that has been read, by the query's JSON.
    known: HashMap<String, Value>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Missing {
        missing: Vec<String>,
    },
    Reply {
        #[serde(flatten)]
        reply: Reply,
        writes: Writes,
    },
}

impl Question {
    /// Gives the answer in JSON.
    pub fn answer(self, start_clock: StartClock) -> serde_json::Result<String> {
        let Question { request, fresh, known } = self;
        let storage = Snapshot { known, ..Snapshot::default() };
        let app = App { storage, bots: Vec::new(), shared_origin: None };
        let reply = match request.path.strip_prefix("backup/") {
            Some(part) => backup_part(&app, part, &request).unwrap_or_else(Reply::from),
            None => app.answer(&request, &Visitor::Owner, &fresh, start_clock),
        };
        let (missing, writes) = (app.storage.missing.take(), app.storage.writes.take());
        serde_json::to_string(&match reply.status {
            _ if !missing.is_empty() => Answer::Missing { missing },
            ..400 => Answer::Reply { reply, writes },
            _ => Answer::Reply { reply, writes: Writes::default() },
        })
    }
}

/// The page makes and restores a backup in parts, so that a phone's memory is enough.
fn backup_part(app: &App<Snapshot>, part: &str, request: &Request) -> Result<Reply> {
    match part {
        "outline" => json(app.backup_outline()),
        "lines" => {
            let body = app.backup_lines(&request.body::<Vec<String>>()?)?;
            Ok(Reply { status: 200, media_type: "text/plain", body })
        }
        "batch" => json(app.merge(&request.body::<Vec<Entry>>()?)),
        _ => Err(AppError::NoSuch("route")),
    }
}

/// The storage as one request sees it.
#[derive(Default)]
struct Snapshot {
    known: HashMap<String, Value>,
    /// The queries that the request made, and that were not known.
    missing: RefCell<Vec<String>>,
    writes: RefCell<Writes>,
}

/// A [`Change`] without its conditions. The page checks instead that all that was read still holds.
#[derive(Default, Serialize)]
struct Writes {
    games: Vec<GameRow>,
    rated_games: Vec<RatedGame>,
    solutions: Vec<Solution>,
    deleted: Vec<String>,
}

/// A game as IndexedDB holds it.
#[derive(Serialize, Deserialize)]
struct GameRow {
    id: String,
    started_us: i64,
    digest: String,
    /// The game stays text, as JavaScript would round a record's seed.
    json: String,
}

impl Snapshot {
    /// An unknown query finds nothing for now, so that one run discovers many of them.
    fn read<T: DeserializeOwned + Default>(&self, query: &Value) -> Result<T> {
        let query = query.to_string();
        let Some(result) = self.known.get(&query) else {
            self.missing.borrow_mut().push(query);
            return Ok(T::default());
        };
        T::deserialize(result).map_err(AppError::damaged)
    }
}

impl Storage for Snapshot {
    fn load(&self, id: &str) -> Result<Option<StoredGame>> {
        self.read::<Option<GameRow>>(&json!(["game", id]))?.map(GameRow::game).transpose()
    }

    fn list(&self, before_us: i64, count: usize) -> Result<Vec<StoredGame>> {
        let rows: Vec<GameRow> = self.read(&json!(["list", before_us, count]))?;
        rows.into_iter().map(GameRow::game).collect()
    }

    fn ids(&self) -> Result<Vec<String>> {
        self.read(&json!(["ids"]))
    }

    fn id_with_digest(&self, digest: &str) -> Result<Option<String>> {
        self.read(&json!(["digest", digest]))
    }

    fn rated_games(&self, kind: GameKind) -> Result<Vec<RatedGame>> {
        self.read(&json!(["ladder", kind]))
    }

    fn solutions(&self) -> Result<Vec<Solution>> {
        self.read(&json!(["solutions"]))
    }

    fn commit(&self, change: &Change) -> Result<bool> {
        let mut writes = self.writes.borrow_mut();
        for game in &change.games {
            let json = serde_json::to_string(game).map_err(AppError::internal)?;
            let (id, started_us) = (game.id.clone(), game.started_us);
            writes.games.push(GameRow { id, started_us, digest: game.digest(), json });
        }
        writes.rated_games.extend_from_slice(&change.rated_games);
        writes.solutions.extend_from_slice(&change.solutions);
        writes.deleted.extend_from_slice(&change.deleted);
        Ok(true)
    }
}

impl GameRow {
    fn game(self) -> Result<StoredGame> {
        let game = serde_json::from_str(&self.json).map_err(AppError::damaged)?;
        Ok(StoredGame { started_us: self.started_us, ..game })
    }
}
