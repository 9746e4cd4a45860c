//! Storing a tournament's plan and games. One process at a time does so.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use lionshare_core::Record;
use lionshare_system::outputs::without_links;
use lionshare_system::{Lock, StopSignal};
use rusqlite::{Connection, TransactionBehavior};

use super::database::{cannot_use, key_of, pairing_of};
use super::schema::{open_to_read, open_to_write, stored_plan};
use super::{Pairing, Plan, RELEASE};
use crate::FinishedGame;

/// A commit waits for the disk, and keeps readers out. So after one, games that end within this
/// time share the next.
const COMMIT_INTERVAL: Duration = Duration::from_millis(50);
/// The players wait if the disk falls so far behind.
const MAX_UNCOMMITTED_GAMES: usize = 4096;

/// Hands a finished game to the thread that commits.
pub type StoreGame<'a> = &'a (dyn Fn(Pairing, FinishedGame) -> Result<()> + Sync);

/// Looks at the players of games before those are stored, and may note something in the plan.
pub type CheckPlayers<'a> = &'a (dyn Fn(&mut Plan, BTreeSet<usize>) -> Result<()> + Sync);

/// A database that this process has locked, and has not changed yet.
pub struct LockedDatabase {
    /// A new database has none.
    pub stored_plan: Option<Plan>,
    path: PathBuf,
    lock: Lock,
}

impl LockedDatabase {
    /// Fails if the file is unusable, or in use.
    pub fn take(path: &Path) -> Result<LockedDatabase> {
        let take = || -> Result<LockedDatabase> {
            let lock = Lock::take(lock_path(path)?)?.context("it is in use by another process")?;
            let plan = path.exists().then(|| stored_plan(&open_to_read(path)?.0)).transpose()?;
            Ok(LockedDatabase { stored_plan: plan.flatten(), path: path.to_owned(), lock })
        };
        take().with_context(|| cannot_use(path))
    }

    /// Stores the plan, and with it sets aside the games of the players at the `replayed` indexes.
    pub fn store_plan(self, plan: &Plan, replayed: &[usize]) -> Result<Writer> {
        let LockedDatabase { path, lock, .. } = self;
        let connection = open_to_write(&path).with_context(|| cannot_use(&path))?;
        let mut writer = Writer { connection, path, _lock: lock };
        writer.store_plan(plan, replayed)?;
        Ok(writer)
    }
}

pub struct Writer {
    connection: Connection,
    path: PathBuf,
    _lock: Lock,
}

impl Writer {
    pub fn store_plan(&mut self, plan: &Plan, replayed: &[usize]) -> Result<()> {
        let mut store = || -> Result<()> {
            let transaction =
                self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let theirs = "FROM games WHERE ? IN (first, second)";
            for index in replayed.iter().map(|&index| [index as i64]) {
                transaction
                    .execute(&format!("INSERT INTO replaced_games SELECT * {theirs}"), index)?;
                transaction.execute(&format!("DELETE {theirs}"), index)?;
            }
            transaction
                .execute("REPLACE INTO tournament VALUES (1, ?)", [serde_json::to_string(plan)?])?;
            Ok(transaction.commit()?)
        };
        store().with_context(|| cannot_use(&self.path))
    }

    /// The games of the plan that are stored.
    pub fn finished(&self, plan: &Plan) -> Result<HashSet<Pairing>> {
        let mut statement = self.connection.prepare("SELECT number, second, first FROM games")?;
        let mut finished: HashSet<_> =
            statement.query_map([], pairing_of)?.collect::<Result<_, _>>()?;
        finished.retain(|&pairing| plan.has(pairing));
        Ok(finished)
    }

    /// Whether another release of Lionshare played any of the games of the player at `index`.
    pub fn has_other_release(&self, index: usize) -> Result<bool> {
        let sql = "SELECT 1 FROM games WHERE ? IN (first, second) AND release IS NOT ?";
        Ok(self.connection.prepare(sql)?.exists((index as i64, RELEASE))?)
    }

    /// Runs `play`, and commits on another thread the games that it hands over, all of them even
    /// if it fails. If a check or a commit fails, `stop` is raised.
    pub fn store_games(
        &mut self,
        plan: &mut Plan,
        check: CheckPlayers,
        stop: &StopSignal,
        on_stored: impl FnMut(&Record) + Send,
        play: impl FnOnce(StoreGame) -> Result<()>,
    ) -> Result<()> {
        let (sender, games) = mpsc::sync_channel(MAX_UNCOMMITTED_GAMES);
        thread::scope(|scope| {
            let commits = scope.spawn(|| {
                self.commit_all(games, plan, check, on_stored).inspect_err(|_| stop.raise())
            });
            let played = play(&move |pairing, game| {
                sender.send((pairing, game)).map_err(|_| anyhow!("storing has stopped"))
            });
            commits.join().expect("committing doesn't panic").and(played)
        })
    }

    fn commit_all(
        &mut self,
        games: Receiver<(Pairing, FinishedGame)>,
        plan: &mut Plan,
        check: CheckPlayers,
        mut on_stored: impl FnMut(&Record),
    ) -> Result<()> {
        let mut last_commit: Option<Instant> = None;
        while let Ok(first) = games.recv() {
            let due = last_commit.map_or_else(Instant::now, |last| last + COMMIT_INTERVAL);
            let more = std::iter::from_fn(|| games.recv_timeout(due - Instant::now()).ok());
            let batch = Vec::from_iter([first].into_iter().chain(more).take(MAX_UNCOMMITTED_GAMES));
            let players = plan.players.clone();
            check(plan, batch.iter().flat_map(|(pairing, _)| pairing.pair).collect())?;
            if plan.players != players {
                self.store_plan(plan, &[])?;
            }
            self.commit(&batch).with_context(|| {
                format!(
                    "cannot store a game in {}; the games before it are safe",
                    self.path.display()
                )
            })?;
            last_commit = Some(Instant::now());
            batch.iter().for_each(|(_, game)| on_stored(&game.record));
        }
        Ok(())
    }

    fn commit(&mut self, games: &[(Pairing, FinishedGame)]) -> Result<()> {
        let sql = "INSERT INTO games VALUES (?, ?, ?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'), ?, ?)";
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for (pairing, FinishedGame { record, move_times_ms }) in games {
            let [number, second, first] = key_of(*pairing);
            let (record, times) =
                (serde_json::to_string(record)?, serde_json::to_string(move_times_ms)?);
            transaction
                .prepare_cached(sql)?
                .execute((number, second, first, record, RELEASE, times))?;
        }
        Ok(transaction.commit()?)
    }
}

/// SQLite's own lock would keep readers out too.
pub fn lock_path(database: &Path) -> Result<PathBuf> {
    Ok(without_links(database)?.with_added_extension("lock"))
}
