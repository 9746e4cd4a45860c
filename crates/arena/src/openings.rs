//! The positions that games start from: the records of `--openings`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use lionshare_core::{Game, Record, Turn};
use lionshare_games::{GameKind, with_game};
use lionshare_system::files;
use sha2::{Digest, Sha256};

const MAX_OPENINGS: usize = 100_000;

/// Records of unfinished games, with only their rules and moves. A run without any has none.
#[derive(Clone, Debug, Default)]
pub struct Openings(Vec<Record>);

impl Openings {
    /// Fails unless the file has records, and each is a game of this kind that can go on.
    pub fn read(path: Option<&Path>, game: GameKind) -> Result<Openings> {
        let Some(path) = path else { return Ok(Openings(Vec::new())) };
        let (file, mut openings) = (path.display(), Vec::new());
        for (number, record) in (1..).zip(files::read_records(path)?) {
            ensure!(number <= MAX_OPENINGS, "{file} has more than {MAX_OPENINGS} openings");
            let opening = record.and_then(|record| with_game!(game, G => opening_of::<G>(&record)));
            openings.push(opening.with_context(|| format!("{file}, record {number}"))?);
        }
        ensure!(!openings.is_empty(), "{file} has no record");
        Ok(Openings(openings))
    }

    /// Both games of a pair get the same one. After the last, the first is used again.
    pub fn for_game(&self, number: u64) -> Option<&Record> {
        self.0.get((number / 2).checked_rem(self.0.len() as u64)? as usize)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn have_moves(&self) -> bool {
        self.0.iter().any(|opening| !opening.moves.is_empty())
    }

    /// Tells these openings from any others, however their file spells them.
    pub fn hash(&self) -> Option<String> {
        let json = serde_json::to_string(&self.0).expect("records are plain data");
        (!self.0.is_empty()).then(|| hex::encode(&Sha256::digest(json)[..16]))
    }
}

fn opening_of<G: Game>(record: &Record) -> Result<Record> {
    let game: G = record.replay()?;
    ensure!(
        game.turn() != Turn::Over && record.forfeit.is_none(),
        "its game is over, and an opening must leave something to play"
    );
    Ok(Record::of(&game))
}
