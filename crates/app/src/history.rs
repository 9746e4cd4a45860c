//! All the stored games: listing, exporting and importing them.

use lionshare_core::{BySeat, Game, Record, Seed, Turn};
use lionshare_games::{GameKind, ReadError, read_records, with_game};
use serde::Serialize;
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::error::Result;
use crate::game_state::GameSummary;
use crate::{App, AppError, PrivateState, Role, Storage, StoredGame};

const GAMES_ON_A_PAGE: usize = 40;
const MAX_IMPORTED: usize = 1000;

/// A page of games, from the newest.
#[derive(Debug, Serialize, TS)]
pub struct GameList {
    games: Vec<ListedGame>,
    /// The `before` that gives the next page, if there is one.
    next: Option<i64>,
}

#[derive(Debug, Serialize, TS)]
struct ListedGame {
    #[serde(flatten)]
    summary: GameSummary,
    /// In seconds since 1970.
    started_at: i64,
}

impl<S: Storage> App<S> {
    /// The first page of games, or the one that an earlier page's `next` names.
    ///
    /// # Errors
    /// If the storage fails.
    pub fn list(&self, before: Option<i64>) -> Result<GameList> {
        let entries = self.storage.list(before.unwrap_or(i64::MAX), GAMES_ON_A_PAGE + 1)?;
        let games = entries.iter().take(GAMES_ON_A_PAGE).map(|entry| ListedGame {
            summary: GameSummary::of(&entry.game),
            started_at: entry.started_at,
        });
        let next = entries.get(GAMES_ON_A_PAGE).map(|first_of_next| first_of_next.number + 1);
        Ok(GameList { games: games.collect(), next })
    }

    /// Every record, one on each line, from the oldest.
    ///
    /// # Errors
    /// If the storage fails.
    pub fn export(&self) -> Result<String> {
        let (mut lines, mut before) = (Vec::new(), i64::MAX);
        // It reads a page at a time, so that moves can be stored meanwhile.
        while let page @ [.., last] = &self.storage.list(before, GAMES_ON_A_PAGE)?[..] {
            for entry in page {
                lines.push(to_json(&entry.game.record)? + "\n");
            }
            before = last.number;
        }
        Ok(lines.into_iter().rev().collect())
    }

    /// Stores all of a file's records or none, and gives their ids. A record that was imported
    /// before keeps its id, and is not listed twice.
    ///
    /// # Errors
    /// If the file has no record, too many, or a bad one.
    pub fn import(&self, file: &[u8]) -> Result<Vec<String>> {
        let records = Vec::from_iter(read_records(file).take(MAX_IMPORTED + 1));
        match records.len() {
            0 => return Err(AppError::NoRecords),
            1..=MAX_IMPORTED => {}
            _ => return Err(AppError::TooManyRecords(MAX_IMPORTED)),
        }
        let mut games = Vec::new();
        for (number, record) in (1..).zip(records) {
            let game = record.and_then(StoredGame::from_outside);
            let mut game =
                game.map_err(|error| AppError::BadRecord { number, cause: error.to_string() })?;
            game.id = self.import_id(&game.record)?;
            games.push(game);
        }
        self.storage.put(&games)?;
        Ok(games.into_iter().map(|game| game.id).collect())
    }

    fn import_id(&self, record: &Record) -> Result<String> {
        let json = to_json(record)?;
        let first_release_id = format!("i{:x}", Seed(0).child(&json, 0).0);
        Ok(match self.storage.load(&first_release_id)? {
            Some(known) if known.record == *record => first_release_id,
            _ => format!("i{}", hex::encode(&Sha256::digest(json)[..12])),
        })
    }
}

impl StoredGame {
    /// A game that was or is refereed elsewhere, with no id yet.
    ///
    /// # Errors
    /// If the record doesn't replay.
    pub fn from_outside(mut record: Record) -> Result<StoredGame, ReadError> {
        let (score, turn) = with_game!(record.game.parse::<GameKind>()?, G => {
            let game: G = record.replay()?;
            (game.score(), game.turn())
        });
        record.score = Some(score);
        let is_over = turn == Turn::Over || record.forfeit.is_some();
        let mut private = PrivateState::new(BySeat::from_fn(|_| Role::Outside), Seed(0));
        private.revision = record.moves.len() as u64 + u64::from(is_over);
        Ok(StoredGame { id: String::new(), record, is_over, private })
    }
}

fn to_json(record: &Record) -> Result<String> {
    serde_json::to_string(record).map_err(AppError::internal)
}
