//! The games to review, and who played them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lionshare_core::{BySeat, Record};
use lionshare_games::{GameKind, with_game};
use lionshare_system::files;
use lionshare_system::sqlite::is_database;

use crate::tournament::Database;

const MOST_NAMED: usize = 20;

#[derive(Debug)]
pub enum Games {
    /// Records, or a tournament's database. It is read twice.
    File(PathBuf),
    Records(Vec<Record>),
}

pub fn seat_names(record: &Record) -> BySeat<String> {
    record.players.clone().unwrap_or_else(|| BySeat::from_fn(|seat| format!("seat {seat}")))
}

impl Games {
    pub fn in_file(path: &Path) -> Result<Games> {
        if path.is_file() {
            return Ok(Games::File(path.to_owned()));
        }
        // A pipe can be read only once.
        let records = (1..).zip(files::read_records(path)?);
        let records = records
            .map(|(number, it)| it.with_context(|| format!("{}, record {number}", path.display())));
        Ok(Games::Records(records.collect::<Result<_>>()?))
    }

    /// A file that another command could open.
    pub fn path(&self) -> Option<&Path> {
        if let Games::File(path) = self { Some(path) } else { None }
    }

    fn name(&self) -> String {
        match self {
            Games::File(path) => path.display().to_string(),
            Games::Records(_) => "the input".to_owned(),
        }
    }

    pub(super) fn place(&self, number: u64) -> String {
        format!("{}, record {number}", self.name())
    }

    /// Shows `visit` each record, with its number from 1.
    pub(super) fn for_each(&self, mut visit: impl FnMut(u64, Record) -> Result<()>) -> Result<()> {
        let mut number = 0;
        let mut next = |record: Result<Record>| {
            number += 1;
            visit(number, record.with_context(|| self.place(number))?)
        };
        match self {
            Games::File(path) if is_database(path) => {
                Database::open(path)?.for_each(|_, record| next(Ok(record)))
            }
            Games::File(path) => files::read_records(path)?.try_for_each(next),
            Games::Records(records) => records.iter().cloned().map(Ok).try_for_each(next),
        }
    }

    /// A player's name as the records spell it, and its number of games. Before a long review, it
    /// `checks_moves` too.
    pub(super) fn find_player(
        &self,
        name: Option<&str>,
        checks_moves: bool,
    ) -> Result<(String, u64)> {
        // Each player's number of games, and its place in the order of first appearance.
        let mut players: HashMap<String, (Reverse<u64>, usize)> = HashMap::new();
        self.for_each(|number, record| {
            if checks_moves {
                check(&record).with_context(|| self.place(number))?;
            }
            let mut names = seat_names(&record).0.to_vec();
            names.dedup();
            for name in names {
                let place = players.len();
                players.entry(name).or_insert((Reverse(0), place)).0.0 += 1;
            }
            Ok(())
        })?;
        let mut players = Vec::from_iter(players);
        players.sort_by_key(|&(_, order)| order);
        let players = Vec::from_iter(players.into_iter().map(|(name, (games, _))| (name, games.0)));
        let Some(name) = name.filter(|_| !players.is_empty()) else {
            return players
                .into_iter()
                .next()
                .with_context(|| format!("{} has no game", self.name()));
        };
        let exact = players.iter().find(|it| it.0 == name);
        match exact
            .or_else(|| players.iter().find(|it| it.0.to_lowercase() == name.trim().to_lowercase()))
        {
            Some(player) => Ok(player.clone()),
            None => {
                let names =
                    Vec::from_iter(players.iter().take(MOST_NAMED).map(|it| format!("{:?}", it.0)));
                let more = if players.len() > MOST_NAMED { " and more" } else { "" };
                bail!("no game has the player {name:?}; they have {}{more}", names.join(", "))
            }
        }
    }
}

fn check(record: &Record) -> Result<()> {
    Ok(with_game!(record.game.parse::<GameKind>()?, G => record.replay::<G>().map(drop))?)
}
