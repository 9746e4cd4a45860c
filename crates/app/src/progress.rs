//! Where the person has got to: in their games, in the lessons, and in the daily puzzles.

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;

use crate::error::Result;
use crate::{App, ExerciseId, GameSummary, Role, Solution, Storage};

/// An unfinished game that is older than so many others has been given up.
const RECENT_GAMES: usize = 5;

/// What the person can go on with.
#[derive(Debug, Serialize, TS)]
pub struct Progress {
    /// The newest unfinished game that the person plays in, if it is recent.
    unfinished: Option<GameSummary>,
    /// The exercises that were ever solved.
    #[ts(type = "string[]")]
    solved: BTreeSet<ExerciseId>,
    /// The days in a row, up to today or yesterday, on which that day's puzzle was solved.
    streak: usize,
}

impl<S: Storage> App<S> {
    /// `today` is the person's date, in days since 1970.
    ///
    /// # Errors
    /// If the storage fails.
    pub fn progress(&self, today: i32) -> Result<Progress> {
        let recent = self.storage.list(i64::MAX, RECENT_GAMES)?;
        let unfinished = recent.iter().find(|game| !game.is_over && game.has(&Role::Human));
        let solutions = BTreeSet::from_iter(self.storage.solutions()?);
        Ok(Progress {
            unfinished: unfinished.map(GameSummary::of),
            solved: solutions.iter().map(|solution| solution.exercise).collect(),
            streak: streak(&solutions, today),
        })
    }
}

fn streak(solutions: &BTreeSet<Solution>, today: i32) -> usize {
    let was_on_time =
        |&day: &i32| solutions.contains(&Solution { exercise: ExerciseId::Puzzle { day }, day });
    (i32::MIN..today).rev().take_while(was_on_time).count() + usize::from(was_on_time(&today))
}
