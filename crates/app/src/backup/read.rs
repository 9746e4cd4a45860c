//! Reading and checking a backup or a file of records, with a few games in memory at a time.

use std::error::Error;
use std::io::Read;
use std::ops::Range;

use lionshare_core::Record;
use lionshare_games::{ReadError, read_json_values, with_game};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{FORMAT, Line};
use crate::error::Result;
use crate::ladder::Outcome;
use crate::stored_game::is_valid_id;
use crate::undo::with_undone_moves;
use crate::{AppError, RatedGame, ReplayedGame, Solution, StoredGame};

/// The limit on a file, which is room for about 70,000 full games of cookies.
pub const MAX_IMPORT_BYTES: u64 = 1_000_000_000;
const BATCH_SIZE: usize = 200;
/// The numbers that JavaScript holds exactly, with room to add to them.
const SAFE_NUMBERS: Range<i128> = 0..1 << 52;

type Checked<T> = std::result::Result<T, Box<dyn Error>>;

/// Something that was read from a file and checked, and can be [merged](crate::App::merge).
#[derive(Debug, Serialize, Deserialize)]
pub enum Entry {
    /// The outcome of a rated game, which may have been deleted.
    Rated(RatedGame),
    Solution(Solution),
    Game(StoredGame),
    /// A game of which the file had only the record.
    Record(StoredGame),
}

/// Hands a file's entries to `take`, some at a time. Records have no date, and get `now_us`.
pub fn for_each_batch(
    file: impl Read,
    now_us: i64,
    mut take: impl FnMut(Vec<Entry>) -> Result<()>,
) -> Result<()> {
    let (mut reader, mut batch) = (Reader { now_us, count: 0, is_in_backup: false }, Vec::new());
    for json in read_json_values(file) {
        reader.count += 1;
        let json = json.map_err(|cause| reader.unreadable(&cause))?;
        batch.extend(reader.entry(json).map_err(|cause| reader.error(cause.to_string()))?);
        if batch.len() == BATCH_SIZE {
            take(std::mem::take(&mut batch))?;
        }
    }
    match reader {
        Reader { count: 0, .. } => Err(AppError::invalid("the file has no record")),
        Reader { is_in_backup: true, count, .. } => Err(truncated(count)),
        _ => take(batch),
    }
}

struct Reader {
    now_us: i64,
    /// The JSON values so far.
    count: usize,
    is_in_backup: bool,
}

impl Reader {
    fn entry(&mut self, json: Value) -> Checked<Option<Entry>> {
        self.is_in_backup |= json.get("lionshare_backup").is_some();
        if !self.is_in_backup {
            let started_us = self.now_us + self.count as i64;
            let game = StoredGame::from_outside(Record::try_from(json)?, started_us)?;
            return Ok(Some(Entry::Record(game)));
        }
        match serde_json::from_value(json)? {
            Line::LionshareBackup(FORMAT) => Ok(None),
            Line::LionshareBackup(format) => Err(format!(
                "it is in format {format}, and this release of Lionshare reads format {FORMAT}"
            )
            .into()),
            Line::Rated(rated) => {
                check_id_and_start(&rated.id, rated.started_us)?;
                Ok((rated.outcome != Outcome::Unfinished).then_some(Entry::Rated(rated)))
            }
            Line::Solution(solution) => Ok(Some(Entry::Solution(solution))),
            Line::Game(game) => Ok(Some(Entry::Game(checked(*game)?))),
            Line::End(_) => {
                self.is_in_backup = false;
                Ok(None)
            }
        }
    }

    fn unreadable(&self, cause: &ReadError) -> AppError {
        match cause {
            ReadError::NotJson(error) if (error.line(), error.column()) <= (1, 2) => {
                AppError::invalid("the file is neither a Lionshare backup nor a file of records")
            }
            ReadError::Truncated(_) if self.is_in_backup => truncated(self.count - 1),
            _ => self.error(cause.to_string()),
        }
    }

    fn error(&self, cause: String) -> AppError {
        match self.is_in_backup {
            true => AppError::Invalid(format!("line {} of the backup: {cause}", self.count)),
            false => AppError::Invalid(format!("record {}: {cause}", self.count)),
        }
    }
}

fn truncated(last_line: usize) -> AppError {
    AppError::Invalid(format!("the backup is truncated: it stops after line {last_line}"))
}

/// The game, if it replays with its sealed offer and with its undone moves.
fn checked(game: StoredGame) -> Checked<StoredGame> {
    check_id_and_start(&game.id, game.started_us)?;
    if !SAFE_NUMBERS.contains(&game.private.revision.into()) {
        return Err("the game's revision is out of range".into());
    }
    let StoredGame { record, is_over, .. } = StoredGame::from_outside(game.record, 0)?;
    let game = StoredGame { record, is_over, ..game };
    with_game!(game.kind()?, G => {
        if game.has_sealed_offer() {
            ReplayedGame::<G>::new(game.clone())?;
        }
        if !game.private.undone.is_empty() {
            with_undone_moves(game.clone()).record.replay::<G>()?;
        }
    });
    Ok(game)
}

fn check_id_and_start(id: &str, started_us: i64) -> Checked<()> {
    if !is_valid_id(id) {
        return Err("a game's id is 1 to 64 letters and digits".into());
    }
    if !SAFE_NUMBERS.contains(&started_us.into()) {
        return Err("the game's date is out of range".into());
    }
    Ok(())
}
