//! The storage as one request sees it. `page/assets/js/offline/database.js` does the real reads and writes.

use std::cell::RefCell;
use std::collections::HashMap;

use lionshare_app::{AppError, Change, RatedGame, Solution, Storage, StoredGame};
use lionshare_games::GameKind;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, AppError>;

#[derive(Default)]
pub struct Snapshot {
    pub known: HashMap<String, Value>,
    /// The queries that the request made, and that were not known.
    pub missing: RefCell<Vec<String>>,
    pub writes: RefCell<Writes>,
}

/// A [`Change`] without its conditions. The page checks instead that all that was read still holds.
#[derive(Default, Serialize)]
pub struct Writes {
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
