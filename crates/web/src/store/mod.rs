//! The games, in SQLite.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, slice};

use anyhow::ensure;
use lionshare_app::{AppError, NumberedGame, PrivateState, Storage, StoredGame};
use lionshare_core::Record;
use lionshare_games::GameKind;
use lionshare_system::sqlite::make_durable;
use rusqlite::types::FromSql;
use rusqlite::{Connection, Params, TransactionBehavior, params};
use rusqlite_migration::{M, Migrations, SchemaVersion};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::broadcast;

/// Only ever add to the end of this list: users' databases have run the rest. The column
/// `backstage` holds a game's [`PrivateState`].
const STEPS: &[M] = &[M::up(
    "CREATE TABLE games (
        number     INTEGER PRIMARY KEY,
        id         TEXT UNIQUE NOT NULL,
        started_at INTEGER NOT NULL DEFAULT (unixepoch()),
        is_over    INTEGER NOT NULL,
        ladder     TEXT,
        backstage  TEXT NOT NULL,
        record     TEXT NOT NULL
    ) STRICT;
    CREATE INDEX ladders ON games (ladder) WHERE ladder IS NOT NULL;
    CREATE TABLE access (key TEXT NOT NULL) STRICT;
    INSERT INTO access VALUES (lower(hex(randomblob(16))))",
)];
const MIGRATIONS: Migrations = Migrations::from_slice(STEPS);

/// The database of games in a data folder. Its clones share one connection.
#[derive(Clone, Debug)]
pub struct Store {
    connection: Arc<Mutex<Connection>>,
    /// The id of each game that changes.
    changed_ids: broadcast::Sender<String>,
}

/// The changes to one game since [`Store::watch`].
pub(crate) struct Changes {
    id: String,
    changed_ids: broadcast::Receiver<String>,
}

/// Why the database can't be used.
#[derive(Debug, thiserror::Error)]
#[error("can't use {}: {cause:#}. Nothing in it was changed; --data names another folder", path.display())]
pub struct OpenError {
    path: PathBuf,
    cause: anyhow::Error,
}

impl Store {
    /// Opens the database in `folder`, and creates both if need be.
    ///
    /// # Errors
    /// If it is out of reach, damaged, or from a newer release. It is then left as it was.
    pub fn open(folder: &Path) -> Result<Store, OpenError> {
        let path = folder.join("games.sqlite");
        let open = || {
            fs::create_dir_all(folder)?;
            Store::migrated(Connection::open(std::path::absolute(&path)?)?)
        };
        open().map_err(|cause| OpenError { path, cause })
    }

    /// A database that lasts as long as the process.
    ///
    /// # Errors
    /// If SQLite fails.
    pub fn temporary() -> anyhow::Result<Store> {
        Store::migrated(Connection::open("")?)
    }

    fn migrated(mut connection: Connection) -> anyhow::Result<Store> {
        let verdict = connection.query_row("PRAGMA quick_check", [], |row| row.get(0));
        let verdict: String = verdict.unwrap_or_else(|error| error.to_string());
        ensure!(verdict == "ok", "it is damaged or unreadable ({verdict})");
        let is_newer =
            matches!(MIGRATIONS.current_version(&connection)?, SchemaVersion::Outside(_));
        ensure!(!is_newer, "it was written by a newer release of Lionshare");
        make_durable(&connection)?;
        MIGRATIONS.to_latest(&mut connection)?;
        Ok(Store {
            connection: Mutex::new(connection).into(),
            changed_ids: broadcast::Sender::new(256),
        })
    }

    /// The key for `--host`, which stays the same so that a phone can go on after a restart.
    ///
    /// # Errors
    /// If SQLite fails.
    pub fn access_key(&self) -> anyhow::Result<String> {
        Ok(self.lock().query_one("SELECT key FROM access", [], |row| row.get(0))?)
    }

    /// Shows a game that was or is refereed elsewhere, or its latest state, at `/games/{id}`.
    ///
    /// # Errors
    /// If the record doesn't replay, or SQLite fails.
    pub fn show(&self, id: &str, record: Record) -> anyhow::Result<()> {
        let game = StoredGame { id: id.to_owned(), ..StoredGame::from_outside(record)? };
        Ok(self.put(&[game])?)
    }

    /// Does `work` while no commit is under way, and lets none begin.
    pub fn between_commits(&self, work: impl FnOnce()) {
        let _connection = self.lock();
        work();
    }

    pub(crate) fn watch(&self, id: &str) -> Changes {
        Changes { id: id.to_owned(), changed_ids: self.changed_ids.subscribe() }
    }

    /// Stores the games if `condition` holds, in one transaction with it, and says whether it held.
    fn put_if(
        &self,
        games: &[StoredGame],
        condition: impl FnOnce(&Connection) -> Result<bool, AppError>,
    ) -> Result<bool, AppError> {
        let mut connection = self.lock();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate);
        let transaction = transaction.map_err(AppError::storage)?;
        if !condition(&transaction)? {
            return Ok(false);
        }
        games.iter().try_for_each(|game| upsert(&transaction, game))?;
        transaction.commit().map_err(AppError::storage)?;
        for game in games {
            // It fails only when nobody is watching.
            let _ = self.changed_ids.send(game.id.clone());
        }
        Ok(true)
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for Store {
    fn load(&self, id: &str) -> Result<Option<StoredGame>, AppError> {
        Ok(select(&self.lock(), "id = ?", [id])?.pop().map(|entry| entry.game))
    }

    fn list(&self, before: i64, count: usize) -> Result<Vec<NumberedGame>, AppError> {
        let condition = "number < ? ORDER BY number DESC LIMIT ?";
        select(&self.lock(), condition, params![before, count as i64])
    }

    fn rated_games(&self, kind: GameKind) -> Result<Vec<StoredGame>, AppError> {
        let entries = select(&self.lock(), "ladder = ? ORDER BY number", [kind.name()])?;
        Ok(entries.into_iter().map(|entry| entry.game).collect())
    }

    fn put(&self, games: &[StoredGame]) -> Result<(), AppError> {
        self.put_if(games, |_| Ok(true)).map(drop)
    }

    fn put_if_unchanged(
        &self,
        game: &StoredGame,
        expected: &PrivateState,
    ) -> Result<bool, AppError> {
        self.put_if(slice::from_ref(game), |connection| {
            let sql = "SELECT backstage FROM games WHERE id = ?";
            let stored: String = query_value(connection, sql, &game.id)?;
            Ok(from_json::<PrivateState>(&stored)? == *expected)
        })
    }

    fn put_if_ladder_has(&self, game: &StoredGame, count: usize) -> Result<bool, AppError> {
        self.put_if(slice::from_ref(game), |connection| {
            let sql = "SELECT count(*) FROM games WHERE ladder = ?";
            Ok(query_value::<i64>(connection, sql, &game.record.game)? == count as i64)
        })
    }
}

impl Changes {
    /// Ends when the game has changed, or may have.
    pub async fn next(&mut self) {
        while self.changed_ids.recv().await.is_ok_and(|changed| changed != self.id) {}
    }
}

fn upsert(connection: &Connection, game: &StoredGame) -> Result<(), AppError> {
    let sql =
        "INSERT INTO games (id, is_over, ladder, backstage, record) VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT (id) DO UPDATE SET is_over = ?2, backstage = ?4, record = ?5";
    let ladder = game.is_rated().then_some(&game.record.game);
    let values = (&game.id, game.is_over, ladder, to_json(&game.private)?, to_json(&game.record)?);
    let done = connection.prepare_cached(sql).and_then(|mut statement| statement.execute(values));
    done.map(drop).map_err(AppError::storage)
}

fn select(
    connection: &Connection,
    condition: &str,
    values: impl Params,
) -> Result<Vec<NumberedGame>, AppError> {
    let sql = format!(
        "SELECT id, number, started_at, is_over, backstage, record FROM games WHERE {condition}"
    );
    let entry = |row: rusqlite::Result<(String, i64, i64, bool, String, String)>| {
        let (id, number, started_at, is_over, private, record) = row.map_err(AppError::storage)?;
        let (record, private) = (from_json(&record)?, from_json(&private)?);
        Ok(NumberedGame { number, started_at, game: StoredGame { id, record, is_over, private } })
    };
    let mut statement = connection.prepare_cached(&sql).map_err(AppError::storage)?;
    let rows = statement.query_map(values, |row| row.try_into()).map_err(AppError::storage)?;
    rows.map(entry).collect()
}

fn query_value<T: FromSql>(connection: &Connection, sql: &str, key: &str) -> Result<T, AppError> {
    let mut statement = connection.prepare_cached(sql).map_err(AppError::storage)?;
    statement.query_one([key], |row| row.get(0)).map_err(AppError::storage)
}

fn to_json(value: &impl Serialize) -> Result<String, AppError> {
    serde_json::to_string(value).map_err(AppError::internal)
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, AppError> {
    serde_json::from_str(json).map_err(AppError::damaged)
}
