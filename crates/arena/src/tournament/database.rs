//! Reading a tournament's plan and finished games.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lionshare_core::{Game, Record};
use rusqlite::{Connection, OptionalExtension};
use tempfile::TempDir;

use super::cutters::draft_of;
use super::schema::{open_to_read, stored_plan};
use super::{Pairing, Plan, StoredPlayer};

/// Reading holds up a running tournament's commits, so it takes only so many games at once.
const GAMES_IN_A_READ: u32 = 256;

/// A tournament that is open to read.
#[derive(Debug)]
pub struct Database {
    connection: Connection,
    path: PathBuf,
    plan: Plan,
    is_renamed: bool,
    _copy: Option<TempDir>,
}

impl Database {
    /// Opens a tournament, even in a read-only folder, and while another process runs it.
    pub fn open(path: &Path) -> Result<Database> {
        let absence =
            if path.is_file() { "it holds no tournament" } else { "there is no such file" };
        Database::open_if_begun(path)?.context(absence).with_context(|| cannot_use(path))
    }

    /// As [`Database::open`], but `None` if no run has stored its plan there.
    pub fn open_if_begun(path: &Path) -> Result<Option<Database>> {
        let open = || {
            let (connection, _copy) = open_to_read(path)?;
            let plan = stored_plan(&connection)?;
            anyhow::Ok(plan.map(|plan| Database {
                connection,
                path: path.to_owned(),
                plan,
                is_renamed: false,
                _copy,
            }))
        };
        if path.is_file() { open().with_context(|| cannot_use(path)) } else { Ok(None) }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The same games, with other names for the players. Nothing is stored.
    #[must_use]
    pub fn renamed(mut self, new_name: impl Fn(&StoredPlayer) -> String) -> Database {
        self.plan.players.iter_mut().for_each(|player| player.label = new_name(player));
        Database { is_renamed: true, ..self }
    }

    /// Shows `visit` the finished games in the schedule's order, without a withdrawn player's.
    pub fn for_each(&self, mut visit: impl FnMut(Pairing, Record) -> Result<()>) -> Result<()> {
        let mut after = Pairing { pair: [0, 0], number: 0 };
        loop {
            let games = self.games_after(after).with_context(|| cannot_use(&self.path))?;
            let Some(&(last, _)) = games.last() else { return Ok(()) };
            after = last;
            // A running tournament may have grown since the plan was read.
            for (pairing, record) in games.iter().filter(|(pairing, _)| self.plan.has(*pairing)) {
                visit(*pairing, self.record(*pairing, record)?)?;
            }
        }
    }

    /// A game of the schedule, if it is finished.
    pub fn game(&self, pairing: Pairing) -> Result<Option<Record>> {
        let text = self.stored_text(pairing)?.filter(|_| self.plan.has(pairing));
        text.map(|text| self.record(pairing, &text)).transpose()
    }

    fn stored_text(&self, pairing: Pairing) -> rusqlite::Result<Option<String>> {
        let sql = "SELECT record FROM games WHERE (number, second, first) = (?, ?, ?)";
        self.connection.query_one(sql, key_of(pairing), |row| row.get(0)).optional()
    }

    fn record(&self, pairing: Pairing, text: &str) -> Result<Record> {
        let damaged = || format!("{} is damaged", self.path.display());
        let mut record: Record = serde_json::from_str(text).with_context(damaged)?;
        if self.is_renamed {
            record.players = Some(pairing.by_seat().map(|it| self.plan.players[it].label.clone()));
        }
        if record.opening.is_none() {
            record.opening = self.unmarked_opening(pairing, &record).with_context(damaged)?;
        }
        Ok(record)
    }

    /// Release 0.1.1 didn't mark the referee's moves. Of given openings it stored only a hash, so
    /// the moves that both games of a pair begin with are taken for the given ones.
    fn unmarked_opening(&self, pairing: Pairing, record: &Record) -> Result<Option<Vec<usize>>> {
        let (settings, mut steps) = (&self.plan.settings, Vec::new());
        if settings.openings.is_some()
            && let Some(text) =
                self.stored_text(Pairing { number: pairing.number ^ 1, ..pairing })?
        {
            let twin: Record = serde_json::from_str(&text)?;
            steps.extend(
                0..record.moves.iter().zip(&twin.moves).take_while(|(a, b)| a == b).count(),
            );
        }
        if settings.setup.random_opening > 0
            && !pairing.pair.iter().any(|&index| self.plan.players[index].skips_random_opening)
        {
            let first_cut = draft_of(record).map_or(0, |draft| draft.history().len());
            let end = record.moves.len().min(first_cut + settings.setup.random_opening as usize);
            steps.extend(first_cut.max(steps.len())..end);
        }
        Ok((!steps.is_empty()).then_some(steps))
    }

    fn games_after(&self, after: Pairing) -> rusqlite::Result<Vec<(Pairing, String)>> {
        let sql = "SELECT number, second, first, record FROM games
            WHERE (number, second, first) > (?, ?, ?) ORDER BY number, second, first LIMIT ?";
        let [number, second, first] = key_of(after);
        let mut statement = self.connection.prepare_cached(sql)?;
        let values = (number, second, first, GAMES_IN_A_READ);
        statement.query_map(values, |row| Ok((pairing_of(row)?, row.get(3)?)))?.collect()
    }
}

pub(super) fn cannot_use(path: &Path) -> String {
    format!("cannot use {}", path.display())
}

/// The columns `number`, `second` and `first` of a game.
pub(super) fn key_of(Pairing { pair: [first, second], number }: Pairing) -> [i64; 3] {
    [number as i64, second as i64, first as i64]
}

/// The game of a row that starts with those columns.
pub(super) fn pairing_of(row: &rusqlite::Row) -> rusqlite::Result<Pairing> {
    let (number, second, first): (u32, u16, u16) = (row.get(0)?, row.get(1)?, row.get(2)?);
    Ok(Pairing { pair: [first.into(), second.into()], number: number.into() })
}
