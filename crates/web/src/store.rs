//! The games, in SQLite.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lionshare_core::{Record, Seed};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use rusqlite_migration::{M, Migrations, SchemaVersion};
use serde::Serialize;

use crate::error::ApiError;
use crate::saved::{Occupant, Saved};

/// Only ever add to the end of this list: users' databases have run the rest.
const STEPS: &[M] = &[M::up(
    "CREATE TABLE games (
        id         TEXT PRIMARY KEY NOT NULL DEFAULT (lower(hex(randomblob(8)))),
        started_at INTEGER NOT NULL DEFAULT (unixepoch()),
        record     TEXT NOT NULL,
        players    TEXT NOT NULL,
        seed       INTEGER NOT NULL,
        sealed     TEXT NOT NULL
    ) STRICT",
)];
const MIGRATIONS: Migrations = Migrations::from_slice(STEPS);

/// The database of games in a data folder.
#[derive(Debug)]
pub struct Store(Mutex<Connection>);

/// Why the database can't be used.
#[derive(Debug, thiserror::Error)]
#[error("can't use {}: {cause}. Nothing in it was changed; --data names another folder", path.display())]
pub struct OpenError {
    path: PathBuf,
    cause: String,
}

impl Store {
    /// Opens the database in `folder`, and creates both if need be.
    ///
    /// # Errors
    /// If it is out of reach, damaged, or from a newer release. It is then left as it was.
    pub fn open(folder: &Path) -> Result<Store, OpenError> {
        let path = folder.join("games.sqlite");
        match connect(folder, &path) {
            Ok(connection) => Ok(Store(Mutex::new(connection))),
            Err(cause) => Err(OpenError { path, cause: cause.to_string() }),
        }
    }

    /// A database that lasts as long as the process.
    ///
    /// # Errors
    /// If SQLite fails.
    pub fn in_memory() -> Result<Store, rusqlite_migration::Error> {
        let mut connection = Connection::open_in_memory()?;
        MIGRATIONS.to_latest(&mut connection)?;
        Ok(Store(Mutex::new(connection)))
    }

    /// Shows the latest state of a game that is refereed elsewhere, at `/games/{id}`.
    ///
    /// # Errors
    /// If SQLite fails.
    pub fn show(&self, id: &str, record: &Record) -> Result<(), impl Error + use<>> {
        let sql = "REPLACE INTO games (id, record, players, seed, sealed) VALUES (?, ?, ?, 0, '[null,null]')";
        self.lock().execute(sql, [id, &json(record)?, &json(&[Occupant::Outside; 2])?])?;
        Ok::<(), ApiError>(())
    }

    /// Stores a new game, and gives its id.
    pub(crate) fn insert(&self, game: &Saved) -> Result<String, ApiError> {
        let sql =
            "INSERT INTO games (record, players, seed, sealed) VALUES (?, ?, ?, ?) RETURNING id";
        let seed = game.seed.0.cast_signed();
        let values = params![json(&game.record)?, json(&game.players)?, seed, json(&game.sealed)?];
        Ok(self.lock().query_one(sql, values, |row| row.get(0))?)
    }

    pub(crate) fn load(&self, id: &str) -> Result<Saved, ApiError> {
        select(&self.lock(), id)
    }

    /// Changes a game in one transaction, so that of two rival moves the second sees the first.
    pub(crate) fn update(
        &self,
        id: &str,
        change: impl FnOnce(Saved) -> Result<Saved, ApiError>,
    ) -> Result<Saved, ApiError> {
        let mut connection = self.lock();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let game = change(select(&transaction, id)?)?;
        let sql = "UPDATE games SET record = ?, sealed = ? WHERE id = ?";
        transaction.execute(sql, params![json(&game.record)?, json(&game.sealed)?, id])?;
        transaction.commit()?;
        Ok(game)
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn connect(folder: &Path, path: &Path) -> Result<Connection, Box<dyn Error>> {
    fs::create_dir_all(folder)?;
    let mut connection = Connection::open(path)?;
    let verdict = connection.query_row("PRAGMA quick_check", [], |row| row.get(0));
    let verdict: String = verdict.unwrap_or_else(|error| error.to_string());
    if verdict != "ok" {
        return Err(format!("it is damaged or unreadable ({verdict})").into());
    }
    if let SchemaVersion::Outside(_) = MIGRATIONS.current_version(&connection)? {
        return Err("it was written by a newer release of Lionshare".into());
    }
    MIGRATIONS.to_latest(&mut connection)?;
    Ok(connection)
}

fn select(connection: &Connection, id: &str) -> Result<Saved, ApiError> {
    let sql = "SELECT record, players, seed, sealed FROM games WHERE id = ?";
    let row = connection.query_row(sql, [id], |row| row.try_into()).optional()?;
    let (record, players, seed, sealed): (String, String, i64, String) =
        row.ok_or(ApiError::NotFound("game"))?;
    Ok(Saved {
        record: serde_json::from_str(&record).map_err(ApiError::damaged)?,
        players: serde_json::from_str(&players).map_err(ApiError::damaged)?,
        seed: Seed(seed.cast_unsigned()),
        sealed: serde_json::from_str(&sealed).map_err(ApiError::damaged)?,
    })
}

fn json(value: &impl Serialize) -> Result<String, ApiError> {
    serde_json::to_string(value).map_err(ApiError::damaged)
}
