//! Backups and files of records, which are both JSON Lines. `docs/formats.md` describes them.

mod merge;
mod read;
mod write;

use serde::{Deserialize, Serialize};

pub use self::merge::Imported;
pub use self::read::{MAX_IMPORT_BYTES, for_each_batch};
pub use self::write::BackupOutline;
use crate::{RatedGame, Solution, StoredGame};

/// The newest format of backup that this release reads, and the one that it writes.
const FORMAT: u64 = 1;

/// One line of a backup.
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

/// Something that was read from a file and checked, and can be [merged](crate::App::merge).
#[derive(Debug, Serialize, Deserialize)]
pub enum Entry {
    /// A backup's outcome of a rated game, which may have been deleted.
    Rated(RatedGame),
    /// A backup's solution of an exercise.
    Solution(Solution),
    /// A backup's game.
    Game(StoredGame),
    /// A game of which the file had only the record.
    Record(StoredGame),
}
