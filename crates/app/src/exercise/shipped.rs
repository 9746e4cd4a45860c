//! The exercises that come with the app, and their names.

use lionshare_core::Record;
use lionshare_games::{GameKind, with_game};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::AppGame;
use crate::error::{AppError, Result};

/// The day of the first puzzle, which is 28 December 2026. After the last, they come round again.
const FIRST_DAY: i64 = 20_815;

/// The games take turns by day. `docs/commands.md` has the commands that write these.
const PUZZLES: [&str; 2] = [
    include_str!("../../exercises/triangles-puzzles.jsonl"),
    include_str!("../../exercises/cookies-puzzles.jsonl"),
];

/// `puzzle-DAY`, or a game and a step of its lesson, such as `triangles-0`. Stored solutions hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum ExerciseId {
    /// The day is counted from 1970.
    Puzzle {
        day: i32,
    },
    Lesson {
        game: GameKind,
        step: usize,
    },
}

impl ExerciseId {
    /// Its record, and a puzzle's grade.
    pub(crate) fn record(self) -> Result<(Record, Option<usize>)> {
        let line = match self {
            ExerciseId::Puzzle { day } => {
                let number = i64::from(day) - FIRST_DAY;
                let lines = Vec::from_iter(PUZZLES[number.rem_euclid(2) as usize].lines());
                lines.get(number.div_euclid(2).rem_euclid(lines.len() as i64) as usize).copied()
            }
            ExerciseId::Lesson { game, step } => with_game!(game, G => G::LESSON).lines().nth(step),
        };
        let json = line.ok_or(AppError::NoSuch("puzzle or lesson"))?.parse::<Value>();
        let json = json.map_err(AppError::internal)?;
        let grade = json["grade"].as_u64().map(|grade| grade as usize);
        Ok((json.try_into().map_err(AppError::internal)?, grade))
    }
}

impl TryFrom<String> for ExerciseId {
    type Error = AppError;

    fn try_from(text: String) -> Result<ExerciseId> {
        let id = text.split_once('-').and_then(|(name, number)| match name {
            "puzzle" => Some(ExerciseId::Puzzle { day: number.parse().ok()? }),
            _ => Some(ExerciseId::Lesson { game: name.parse().ok()?, step: number.parse().ok()? }),
        });
        id.ok_or(AppError::NoSuch("puzzle or lesson"))
    }
}

impl From<ExerciseId> for String {
    fn from(id: ExerciseId) -> String {
        match id {
            ExerciseId::Puzzle { day } => format!("puzzle-{day}"),
            ExerciseId::Lesson { game, step } => format!("{game}-{step}"),
        }
    }
}
