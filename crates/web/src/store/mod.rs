//! The games, in SQLite.

mod rows;
mod schema;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lionshare_app::{AppError, Change, RatedGame, Solution, Storage, StoredGame};
use lionshare_core::Record;
use lionshare_games::GameKind;
use lionshare_system::now_us;
use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::broadcast;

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
        schema::migrate(&mut connection)?;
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
        let game = StoredGame { id: id.to_owned(), ..StoredGame::from_outside(record, now_us())? };
        self.commit(&Change { games: vec![game], ..Change::default() })?;
        Ok(())
    }

    /// Does `work` while no commit is under way, and lets none begin.
    pub fn between_commits(&self, work: impl FnOnce()) {
        let _connection = self.lock();
        work();
    }

    pub(crate) fn watch(&self, id: &str) -> Changes {
        Changes { id: id.to_owned(), changed_ids: self.changed_ids.subscribe() }
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for Store {
    fn load(&self, id: &str) -> Result<Option<StoredGame>, AppError> {
        Ok(rows::games(&self.lock(), "id = ?", [id])?.pop())
    }

    fn list(&self, before_us: i64, count: usize) -> Result<Vec<StoredGame>, AppError> {
        let condition = "started_us < ? ORDER BY started_us DESC LIMIT ?";
        rows::games(&self.lock(), condition, (before_us, count as i64))
    }

    fn ids(&self) -> Result<Vec<String>, AppError> {
        rows::ids(&self.lock(), "true ORDER BY started_us", [])
    }

    fn id_with_digest(&self, digest: &str) -> Result<Option<String>, AppError> {
        Ok(rows::ids(&self.lock(), "digest = ? LIMIT 1", [digest])?.pop())
    }

    fn rated_games(&self, kind: GameKind) -> Result<Vec<RatedGame>, AppError> {
        rows::rated_games(&self.lock(), kind)
    }

    fn solutions(&self) -> Result<Vec<Solution>, AppError> {
        rows::solutions(&self.lock())
    }

    fn commit(&self, change: &Change) -> Result<bool, AppError> {
        let mut connection = self.lock();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate);
        let transaction = transaction.map_err(AppError::storage)?;
        for condition in &change.conditions {
            if !rows::holds(&transaction, condition)? {
                return Ok(false);
            }
        }
        rows::write(&transaction, change)?;
        transaction.commit().map_err(AppError::storage)?;
        for id in change.games.iter().map(|game| &game.id).chain(&change.deleted) {
            // It fails only when nobody is watching.
            let _ = self.changed_ids.send(id.clone());
        }
        Ok(true)
    }
}

impl Changes {
    /// Ends when the game has changed, or may have.
    pub async fn next(&mut self) {
        while self.changed_ids.recv().await.is_ok_and(|changed| changed != self.id) {}
    }
}
