//! Backups and files of records, which are both JSON Lines. `docs/formats.md` describes them.
//!
//! They are written one game at a time, so moves can be stored meanwhile.

pub mod merge;
pub mod read;

use std::collections::BTreeSet;
use std::io::Write;

use lionshare_games::GameKind;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{AppError, Result};
use crate::ladder::Outcome;
use crate::{App, RatedGame, Role, Solution, Storage, StoredGame};

/// The newest format of backup that this release reads, and the one that it writes.
const FORMAT: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    /// The first, with the format.
    LionshareBackup(u64),
    Rated(RatedGame),
    Solution(Solution),
    Game(Box<StoredGame>),
    /// The last. Without it, a file that was cut between two lines would pass for whole.
    End(bool),
}

/// A backup without its games' lines, for a caller that asks for those a few at a time.
#[derive(Debug, Serialize, TS)]
pub struct BackupOutline {
    start: String,
    ids: Vec<String>,
    end: String,
}

impl<S: Storage> App<S> {
    /// Writes all of the person's games, ratings and solutions.
    pub fn back_up(&self, output: &mut impl Write) -> Result<()> {
        let BackupOutline { start, ids, end } = self.backup_outline()?;
        write(output, &start)?;
        ids.chunks(1).try_for_each(|id| write(output, &self.backup_lines(id)?))?;
        write(output, &end)
    }

    pub fn backup_outline(&self) -> Result<BackupOutline> {
        let mut start = json_line(&Line::LionshareBackup(FORMAT));
        for kind in GameKind::ALL {
            let ladder = self.storage.rated_games(kind)?.into_iter();
            let finished = ladder.filter(|rated| rated.outcome != Outcome::Unfinished);
            start.extend(finished.map(|rated| json_line(&Line::Rated(rated))));
        }
        let solutions = BTreeSet::from_iter(self.storage.solutions()?).into_iter();
        start.extend(solutions.map(|solution| json_line(&Line::Solution(solution))));
        Ok(BackupOutline { start, ids: self.storage.ids()?, end: json_line(&Line::End(true)) })
    }

    /// A backup's lines for those of the games that still exist.
    pub fn backup_lines(&self, ids: &[String]) -> Result<String> {
        let games = ids.iter().filter_map(|id| self.storage.load(id).transpose());
        games.map(|game| Ok(json_line(&Line::Game(without_friends_offer(game?).into())))).collect()
    }

    /// Writes every record, one on each line, from the oldest.
    pub fn export(&self, output: &mut impl Write) -> Result<()> {
        for id in self.storage.ids()? {
            if let Some(game) = self.storage.load(&id)? {
                write(output, &json_line(&game.record))?;
            }
        }
        Ok(())
    }
}

/// The owner can read a backup. If the game is restored elsewhere, the friend offers again.
fn without_friends_offer(mut game: StoredGame) -> StoredGame {
    if let Some(seat) = game.seat_of(&Role::Friend) {
        game.private.sealed[seat] = None;
    }
    game
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data") + "\n"
}

fn write(output: &mut impl Write, text: &str) -> Result<()> {
    output.write_all(text.as_bytes()).map_err(AppError::internal)
}
