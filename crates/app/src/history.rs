//! All the stored games: listing and deleting them.

use serde::Serialize;
use ts_rs::TS;

use crate::error::Result;
use crate::game_state::GameSummary;
use crate::{App, AppError, Change, Storage, Visitor};

const GAMES_ON_A_PAGE: usize = 40;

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
        let games = self.storage.list(before.unwrap_or(i64::MAX), GAMES_ON_A_PAGE + 1)?;
        let listed = games.iter().take(GAMES_ON_A_PAGE).map(|game| ListedGame {
            summary: GameSummary::of(game),
            started_at: game.started_us / 1_000_000,
        });
        let next = games.get(GAMES_ON_A_PAGE).map(|first_of_next| first_of_next.started_us + 1);
        Ok(GameList { games: listed.collect(), next })
    }

    /// Deletes a game. A rated one's outcome stays in its ladder.
    ///
    /// # Errors
    /// If there is no such game, or it is a rated one in progress.
    pub fn delete(&self, id: &str) -> Result<()> {
        let game = self.load(id, &Visitor::Owner)?;
        if game.is_rated() && !game.is_over {
            return Err(AppError::UnfinishedRatedGame);
        }
        self.storage.commit(&Change { deleted: vec![game.id], ..Change::default() }).map(drop)
    }
}
