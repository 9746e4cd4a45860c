//! What the first screen and the history show: the catalog, the list of games, and progress.

use std::collections::{BTreeMap, BTreeSet};

use lionshare_core::Level;
use lionshare_games::GameKind;
use serde::Serialize;
use ts_rs::TS;

use crate::error::{AppError, Result};
use crate::ladder::Ladder;
use crate::request::{Call, required};
use crate::{App, Change, ExerciseId, GameSummary, ListedBot, Role, Storage};

const GAMES_ON_A_PAGE: usize = 40;
/// An unfinished game is offered again only while it is among this many newest games.
const RECENT_GAMES: usize = 5;

#[derive(Debug, Serialize, TS)]
pub struct Catalog {
    games: Vec<GameKind>,
    /// From the weakest.
    levels: Vec<&'static str>,
    bots: Vec<ListedBot>,
    ladders: BTreeMap<GameKind, Ladder>,
    /// Where other devices reach the app, if they can.
    shared_origin: Option<String>,
}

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

/// What the person can go on with.
#[derive(Debug, Serialize, TS)]
pub struct Progress {
    /// The newest unfinished game that the person plays in, if it is recent.
    unfinished: Option<GameSummary>,
    /// The exercises that were ever solved.
    #[ts(type = "string[]")]
    solved: BTreeSet<ExerciseId>,
    /// The days in a row, up to today or yesterday, whose puzzles are solved.
    streak: usize,
}

impl<S: Storage> App<S> {
    pub(crate) fn catalog(&self) -> Result<Catalog> {
        let ladder = |kind| Ok((kind, Ladder::of(&self.storage.rated_games(kind)?)));
        Ok(Catalog {
            games: GameKind::ALL.into(),
            levels: Level::ALL.iter().map(|level| level.name()).collect(),
            bots: self.bots.clone(),
            ladders: GameKind::ALL.into_iter().map(ladder).collect::<Result<_>>()?,
            shared_origin: self.shared_origin.clone(),
        })
    }

    pub(crate) fn list(&self, call: &Call) -> Result<GameList> {
        let before = call.query()?.before.unwrap_or(i64::MAX);
        let games = self.storage.list(before, GAMES_ON_A_PAGE + 1)?;
        let listed = games.iter().take(GAMES_ON_A_PAGE).map(|game| ListedGame {
            summary: GameSummary::of(game),
            started_at: game.started_us / 1_000_000,
        });
        let next = games.get(GAMES_ON_A_PAGE).map(|first_of_next| first_of_next.started_us + 1);
        Ok(GameList { games: listed.collect(), next })
    }

    /// Deletes a game. A rated one's outcome stays in its ladder.
    pub(crate) fn delete(&self, call: &Call) -> Result<()> {
        let game = self.load(call.id, call.visitor)?;
        if game.is_rated() && !game.is_over {
            return Err(AppError::Forbidden("a rated game can be deleted only once it is over"));
        }
        self.storage.commit(&Change { deleted: vec![game.id], ..Change::default() }).map(drop)
    }

    pub(crate) fn progress(&self, call: &Call) -> Result<Progress> {
        let today = required(call.query()?.today, "today")?;
        let recent = self.storage.list(i64::MAX, RECENT_GAMES)?;
        let unfinished = recent.iter().find(|game| !game.is_over && game.has(&Role::Human));
        let solved = self.storage.solutions()?.iter().map(|solution| solution.exercise).collect();
        Ok(Progress {
            unfinished: unfinished.map(GameSummary::of),
            streak: streak(&solved, today),
            solved,
        })
    }
}

fn streak(solved: &BTreeSet<ExerciseId>, today: i32) -> usize {
    let is_solved = |&day: &i32| solved.contains(&ExerciseId::Puzzle { day });
    (i32::MIN..today).rev().take_while(is_solved).count() + usize::from(is_solved(&today))
}
