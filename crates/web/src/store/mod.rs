//! The games, in SQLite.

mod schema;

use std::fs;
use std::path::Path;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::anyhow;
use lionshare_app::{
    AppError, Change, Condition, PrivateState, RatedGame, Solution, Storage, StoredGame,
};
use lionshare_core::{BySeat, Record};
use lionshare_games::GameKind;
use lionshare_system::now_us;
use rusqlite::{Connection, Params, Row, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::broadcast;

type Result<T> = std::result::Result<T, AppError>;

/// The database of games in a data folder. Its clones share one connection.
#[derive(Clone, Debug)]
pub struct Store {
    connection: Arc<Mutex<Connection>>,
    /// The id of each game that changes.
    changed_ids: broadcast::Sender<String>,
    has_been_watched: Arc<AtomicBool>,
}

/// It ends when a game has changed, or may have.
pub type GameChanged = Pin<Box<dyn Future<Output = ()> + Send>>;

impl Store {
    /// Opens the database in `folder`, and creates both if need be. One that is damaged, or from a
    /// newer release, is refused and left as it was.
    pub fn open(folder: &Path) -> anyhow::Result<Store> {
        let path = folder.join("games.sqlite");
        let open = || {
            fs::create_dir_all(folder)?;
            Store::migrated(Connection::open(std::path::absolute(&path)?)?)
        };
        let advice = "Nothing in it was changed; --data names another folder";
        open().map_err(|cause| anyhow!("can't use {}: {cause:#}. {advice}", path.display()))
    }

    /// A database that lasts as long as the process.
    pub fn temporary() -> anyhow::Result<Store> {
        Store::migrated(Connection::open("")?)
    }

    fn migrated(mut connection: Connection) -> anyhow::Result<Store> {
        schema::migrate(&mut connection)?;
        Ok(Store {
            connection: Mutex::new(connection).into(),
            changed_ids: broadcast::Sender::new(256),
            has_been_watched: Arc::default(),
        })
    }

    /// The key for `--host`, which stays the same so that a phone can go on after a restart.
    pub fn access_key(&self) -> anyhow::Result<String> {
        Ok(self.lock().query_one("SELECT key FROM access", [], |row| row.get(0))?)
    }

    /// Shows a game that was or is refereed elsewhere, or its latest state, at `/games/{id}`.
    pub fn show(
        &self,
        id: &str,
        record: Record,
        clocks: Option<BySeat<Duration>>,
    ) -> anyhow::Result<()> {
        let mut game =
            StoredGame { id: id.to_owned(), ..StoredGame::from_outside(record, now_us())? };
        game.set_clocks(BySeat::from_fn(|seat| Some(clocks?[seat])));
        self.commit(&Change { games: vec![game], ..Change::default() })?;
        Ok(())
    }

    /// Whether any page has asked for a game's state.
    pub fn has_been_watched(&self) -> bool {
        self.has_been_watched.load(Ordering::Relaxed)
    }

    /// Does `work` while no commit is under way, and lets none begin.
    pub fn between_commits(&self, work: impl FnOnce()) {
        let _connection = self.lock();
        work();
    }

    /// It notices every change from this call on, even before it is awaited.
    pub(crate) fn watch(&self, id: &str) -> GameChanged {
        self.has_been_watched.store(true, Ordering::Relaxed);
        let (id, mut changed_ids) = (id.to_owned(), self.changed_ids.subscribe());
        Box::pin(async move {
            // An error means that some changes were missed.
            while changed_ids.recv().await.is_ok_and(|changed| changed != id) {}
        })
    }

    /// The games that a condition in SQL selects.
    fn games(&self, condition: &str, values: impl Params) -> Result<Vec<StoredGame>> {
        let sql =
            format!("SELECT id, started_us, is_over, private, record FROM games WHERE {condition}");
        let game = |(id, started_us, is_over, private, record): (_, _, _, String, String)| {
            let (private, record) = (from_json(&private)?, from_json(&record)?);
            Ok(StoredGame { id, started_us, is_over, private, record })
        };
        query(&self.lock(), &sql, values)?.into_iter().map(game).collect()
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for Store {
    fn load(&self, id: &str) -> Result<Option<StoredGame>> {
        Ok(self.games("id = ?", [id])?.pop())
    }

    fn list(&self, before_us: i64, count: usize) -> Result<Vec<StoredGame>> {
        let condition = "started_us < ? ORDER BY started_us DESC LIMIT ?";
        self.games(condition, (before_us, count as i64))
    }

    fn ids(&self) -> Result<Vec<String>> {
        ids(&self.lock(), "true ORDER BY started_us", [])
    }

    fn id_with_digest(&self, digest: &str) -> Result<Option<String>> {
        Ok(ids(&self.lock(), "digest = ? LIMIT 1", [digest])?.pop())
    }

    fn rated_games(&self, game: GameKind) -> Result<Vec<RatedGame>> {
        let sql = "SELECT id, started_us, outcome FROM rated_games WHERE ladder = ? ORDER BY started_us, id";
        let rated = |(id, started_us, outcome): (_, _, String)| {
            let outcome = serde_json::from_value(outcome.into()).map_err(AppError::damaged)?;
            Ok(RatedGame { id, game, started_us, outcome })
        };
        query(&self.lock(), sql, [game.name()])?.into_iter().map(rated).collect()
    }

    fn solutions(&self) -> Result<Vec<Solution>> {
        let solution = |(id, day): (String, _)| Ok(Solution { exercise: id.try_into()?, day });
        let rows = query(&self.lock(), "SELECT exercise, day FROM solutions", [])?;
        rows.into_iter().map(solution).collect()
    }

    fn commit(&self, change: &Change) -> Result<bool> {
        let mut connection = self.lock();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate);
        let transaction = transaction.map_err(AppError::storage)?;
        for condition in &change.conditions {
            if !holds(&transaction, condition)? {
                return Ok(false);
            }
        }
        write(&transaction, change)?;
        transaction.commit().map_err(AppError::storage)?;
        for id in change.games.iter().map(|game| &game.id).chain(&change.deleted) {
            // It fails only when nobody is watching.
            let _ = self.changed_ids.send(id.clone());
        }
        Ok(true)
    }
}

/// The ids of the games that a condition in SQL selects.
fn ids(connection: &Connection, condition: &str, values: impl Params) -> Result<Vec<String>> {
    let rows = query(connection, &format!("SELECT id FROM games WHERE {condition}"), values)?;
    Ok(rows.into_iter().map(|(id,)| id).collect())
}

fn holds(connection: &Connection, condition: &Condition) -> Result<bool> {
    match condition {
        Condition::Game(id, expected) => {
            let stored = query(connection, "SELECT private FROM games WHERE id = ?", [id])?.pop();
            let stored = stored.map(|(json,): (String,)| from_json::<PrivateState>(&json));
            Ok(stored.transpose()?.as_ref() == expected.as_deref())
        }
        Condition::LadderLength(kind, length) => {
            let sql = "SELECT count(*) FROM rated_games WHERE ladder = ?";
            Ok(query::<(i64,)>(connection, sql, [kind.name()])? == [(*length as i64,)])
        }
    }
}

fn write(connection: &Connection, change: &Change) -> Result<()> {
    change.games.iter().try_for_each(|game| put_game(connection, game))?;
    for rated in &change.rated_games {
        let sql = "INSERT INTO rated_games VALUES (?1, ?2, ?3, ?4 ->> '$')
            ON CONFLICT (id) DO UPDATE SET outcome = excluded.outcome";
        let outcome = to_json(&rated.outcome)?;
        execute(connection, sql, (rated.game.name(), rated.started_us, &rated.id, outcome))?;
    }
    for Solution { exercise, day } in &change.solutions {
        let sql = "INSERT OR IGNORE INTO solutions VALUES (?, ?)";
        execute(connection, sql, (String::from(*exercise), day))?;
    }
    for id in &change.deleted {
        execute(connection, "DELETE FROM games WHERE id = ?", [id])?;
    }
    Ok(())
}

fn put_game(connection: &Connection, game: &StoredGame) -> Result<()> {
    let mut started_us = game.started_us;
    while !ids(connection, "started_us = ? AND id != ?", (started_us, &game.id))?.is_empty() {
        started_us += 1;
    }
    let sql = "INSERT INTO games VALUES (?1, ?2, ?3, digest(?5), ?4, ?5) ON CONFLICT (id)
        DO UPDATE SET is_over = ?3, digest = excluded.digest, private = ?4, record = ?5";
    let (private, record) = (to_json(&game.private)?, to_json(&game.record)?);
    execute(connection, sql, (started_us, &game.id, game.is_over, private, record))
}

fn query<T>(connection: &Connection, sql: &str, values: impl Params) -> Result<Vec<T>>
where
    T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
{
    let mut statement = connection.prepare_cached(sql).map_err(AppError::storage)?;
    let rows = statement.query_map(values, |row| row.try_into());
    rows.and_then(Iterator::collect).map_err(AppError::storage)
}

fn execute(connection: &Connection, sql: &str, values: impl Params) -> Result<()> {
    let done = connection.prepare_cached(sql).and_then(|mut statement| statement.execute(values));
    done.map(drop).map_err(AppError::storage)
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(AppError::internal)
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(AppError::damaged)
}
