//! The games, in SQLite.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, ensure};
use lionshare_arena::{GameKind, with_game};
use lionshare_core::{Game, Record, Turn};
use rusqlite::{Connection, Params, TransactionBehavior, params};
use rusqlite_migration::{M, Migrations, SchemaVersion};
use serde::Serialize;
use tokio::sync::broadcast;

use crate::error::ApiError;
use crate::saved::Saved;

/// Only ever add to the end of this list: users' databases have run the rest.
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

/// The database of games in a data folder.
#[derive(Debug)]
pub struct Store {
    connection: Mutex<Connection>,
    /// The id of each game that changes.
    changes: broadcast::Sender<String>,
}

/// A stored game, and its place in the list.
#[derive(Debug)]
pub(crate) struct Entry {
    pub id: String,
    pub number: i64,
    pub started_at: i64,
    pub saved: Saved,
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
            Store::on(Connection::open(std::path::absolute(&path)?)?)
        };
        open().map_err(|cause| OpenError { path, cause })
    }

    /// A database that lasts as long as the process.
    ///
    /// # Errors
    /// If SQLite fails.
    pub fn temporary() -> anyhow::Result<Store> {
        Store::on(Connection::open("")?)
    }

    fn on(mut connection: Connection) -> anyhow::Result<Store> {
        let verdict = connection.query_row("PRAGMA quick_check", [], |row| row.get(0));
        let verdict: String = verdict.unwrap_or_else(|error| error.to_string());
        ensure!(verdict == "ok", "it is damaged or unreadable ({verdict})");
        let is_newer =
            matches!(MIGRATIONS.current_version(&connection)?, SchemaVersion::Outside(_));
        ensure!(!is_newer, "it was written by a newer release of Lionshare");
        MIGRATIONS.to_latest(&mut connection)?;
        // A commit survives any end of the process, and waits for no disk.
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        Ok(Store { connection: Mutex::new(connection), changes: broadcast::Sender::new(256) })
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
        self.put(&self.lock(), id, &checked(record)?)?;
        Ok(())
    }

    /// Stores all the records or none, and gives their ids. The same record always has the same id.
    pub(crate) fn import(
        &self,
        records: impl Iterator<Item = anyhow::Result<Record>>,
    ) -> Result<Vec<String>, ApiError> {
        let check = |(number, record): (u64, anyhow::Result<Record>)| {
            record.and_then(checked).context(format!("record {number}"))
        };
        let games: anyhow::Result<Vec<Saved>> = (1..).zip(records).map(check).collect();
        let games = games.map_err(|error| ApiError::Refused(format!("{error:#}")))?;
        let mut connection = self.lock();
        let (transaction, mut ids) = (connection.transaction()?, Vec::new());
        for game in &games {
            ids.push(format!("i{:x}", lionshare_core::Seed(0).child(&json(&game.record)?, 0).0));
            self.put(&transaction, &ids[ids.len() - 1], game)?;
        }
        transaction.commit()?;
        Ok(ids)
    }

    /// Random text that nobody can guess.
    pub(crate) fn secret(&self) -> Result<String, ApiError> {
        Ok(self.lock().query_one("SELECT lower(hex(randomblob(12)))", [], |row| row.get(0))?)
    }

    /// Stores the game that `make` gives. It sees the ladder's games, and may name one of them instead.
    pub(crate) fn insert(
        &self,
        ladder: Option<&str>,
        make: impl FnOnce(Vec<Entry>) -> Result<(String, Saved), ApiError>,
    ) -> Result<(String, Saved), ApiError> {
        let connection = self.lock();
        let (id, game) = make(select(&connection, "ladder = ? ORDER BY number", [ladder])?)?;
        self.put(&connection, &id, &game)?;
        Ok((id, game))
    }

    pub(crate) fn load(&self, id: &str) -> Result<Saved, ApiError> {
        load(&self.lock(), id)
    }

    /// A game's rated games, from the first.
    pub(crate) fn ladder(&self, game: &str) -> Result<Vec<Entry>, ApiError> {
        select(&self.lock(), "ladder = ? ORDER BY number", [game])
    }

    /// Up to `count` games with numbers below `before`, from the newest.
    pub(crate) fn list(&self, before: i64, count: u16) -> Result<Vec<Entry>, ApiError> {
        select(&self.lock(), "number < ? ORDER BY number DESC LIMIT ?", params![before, count])
    }

    /// Changes a game in one transaction, so that of two rival moves the second sees the first.
    pub(crate) fn update(
        &self,
        id: &str,
        change: impl FnOnce(Saved) -> Result<Saved, ApiError>,
    ) -> Result<Saved, ApiError> {
        let mut connection = self.lock();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let game = change(load(&transaction, id)?)?;
        self.put(&transaction, id, &game)?;
        transaction.commit()?;
        Ok(game)
    }

    /// Ends when the game next changes after this call, or may have.
    pub(crate) fn next_change(&self, id: String) -> impl Future<Output = ()> + use<> {
        let mut changes = self.changes.subscribe();
        async move { while changes.recv().await.is_ok_and(|changed| changed != id) {} }
    }

    /// Those who are told can't read until the caller lets go of the connection.
    fn put(&self, connection: &Connection, id: &str, game: &Saved) -> Result<(), ApiError> {
        let sql =
            "INSERT INTO games (id, is_over, ladder, backstage, record) VALUES (?1, ?2, ?3, ?4, ?5)
            ON CONFLICT (id) DO UPDATE SET is_over = ?2, backstage = ?4, record = ?5";
        let ladder = game.is_rated().then_some(&game.record.game);
        connection.prepare_cached(sql)?.execute(params![
            id,
            game.is_over,
            ladder,
            json(&game.backstage)?,
            json(&game.record)?
        ])?;
        let _ = self.changes.send(id.to_owned());
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn checked(mut record: Record) -> anyhow::Result<Saved> {
    let (score, turn) = with_game!(record.game.parse::<GameKind>()?, G => {
        record.replay::<G>().map(|game| (game.score(), game.turn()))?
    });
    record.score = Some(score);
    let is_over = turn == Turn::Over || record.forfeit.is_some();
    Ok(Saved::outside(record, is_over))
}

fn load(connection: &Connection, id: &str) -> Result<Saved, ApiError> {
    Ok(select(connection, "id = ?", [id])?.pop().ok_or(ApiError::NotFound("game"))?.saved)
}

fn select(
    connection: &Connection,
    condition: &str,
    values: impl Params,
) -> Result<Vec<Entry>, ApiError> {
    let sql = format!(
        "SELECT id, number, started_at, is_over, backstage, record FROM games WHERE {condition}"
    );
    let entry = |row: rusqlite::Result<(String, i64, i64, bool, String, String)>| {
        let (id, number, started_at, is_over, backstage, record) = row?;
        let record = serde_json::from_str(&record).map_err(ApiError::damaged)?;
        let backstage = serde_json::from_str(&backstage).map_err(ApiError::damaged)?;
        Ok(Entry { id, number, started_at, saved: Saved { record, is_over, backstage } })
    };
    connection.prepare_cached(&sql)?.query_map(values, |row| row.try_into())?.map(entry).collect()
}

fn json(value: &impl Serialize) -> Result<String, ApiError> {
    serde_json::to_string(value).map_err(ApiError::damaged)
}
