//! Exercises, which are the puzzles and the lessons' positions. Each asks for one move.

pub mod game_graph;
pub mod puzzles;
pub mod shipped;
#[cfg(test)]
mod tests;

use lionshare_core::{Game, Record, Score, Seat};
use lionshare_games::{move_values, with_game};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::puzzles::{best_moves, winning_moves};
use crate::error::{AppError, Result};
use crate::games::Sequel;
use crate::request::Call;
use crate::review::verdict::{Outlook, Verdict, legal_move, state_for};
use crate::{App, AppGame, Change, ExerciseId, GameState, Solution, Storage};

/// A position in which the person is to move.
#[derive(Debug, Serialize, TS)]
pub struct Exercise {
    state: GameState,
    /// A puzzle's, from 1 to 4.
    grade: Option<usize>,
}

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Attempt {
    /// Without it, the person gives up and is shown the best move.
    #[serde(rename = "move")]
    move_text: Option<String>,
    /// The person's date, in days since 1970.
    today: i32,
}

pub fn show(id: &str) -> Result<Exercise> {
    let (record, grade) = ExerciseId::try_from(id.to_owned())?.record()?;
    with_game!(record.game.parse().map_err(AppError::internal)?, G => {
        let (game, seat) = replay::<G>(&record)?;
        Ok(Exercise { state: state_for(seat, game), grade })
    })
}

impl<S: Storage> App<S> {
    pub(crate) fn attempt(&self, call: &Call) -> Result<Verdict> {
        let Attempt { move_text, today } = call.request.body()?;
        let exercise = ExerciseId::try_from(call.id.to_owned())?;
        let (record, _) = exercise.record()?;
        let verdict = with_game!(record.game.parse().map_err(AppError::internal)?, G => {
            judge::<G>(exercise, &record, move_text.as_deref())?
        });
        if verdict.solved {
            let solutions = vec![Solution { exercise, day: today }];
            self.storage.commit(&Change { solutions, ..Change::default() })?;
        }
        Ok(verdict)
    }
}

fn judge<G: AppGame>(id: ExerciseId, record: &Record, move_text: Option<&str>) -> Result<Verdict> {
    let (start, seat) = replay::<G>(record)?;
    let values = move_values(&start);
    let best = best_move(&start, values.clone()).ok_or(AppError::GameOver)?;
    let answers = match id {
        ExerciseId::Puzzle { .. } => winning_moves(&start, seat, values),
        ExerciseId::Lesson { .. } => best_moves(values),
    };
    let tried = match move_text {
        Some(text) => legal_move(&start, seat, text)?,
        None => best,
    };
    let (line, is_answer) = (line_after(&start, tried)?, answers.contains(&tried));
    let mut explanation = None;
    if !is_answer {
        let best_sequel = Sequel::of(seat, &line_after(&start, best)?);
        explanation = Some(start.explain(seat, &Sequel::of(seat, &line), &best_sequel).sentence);
    }
    Ok(Verdict {
        move_text: tried.to_string(),
        solved: is_answer && move_text.is_some(),
        outlook: Outlook::proved(line[line.len() - 1].score()),
        explanation,
        line: line.into_iter().map(|game| state_for(seat, game)).collect(),
    })
}

/// Of moves with the best value, it is the one that scores most at once.
fn best_move<G: AppGame>(game: &G, values: Vec<(G::Move, Score)>) -> Option<G::Move> {
    let mover = game.turn().mover()?;
    let score = |&played: &G::Move| after(game, played).ok().map(|next| next.score()[mover]);
    best_moves(values).into_iter().max_by_key(score)
}

fn after<G: Game>(game: &G, played: G::Move) -> Result<G> {
    let (mut next, actor) = (game.clone(), game.turn().next_actor().ok_or(AppError::GameOver)?);
    next.play(actor, played).map(|_| next).map_err(AppError::internal)
}

/// The position after a legal move, and after each move of the best play that follows.
fn line_after<G: AppGame>(start: &G, first: G::Move) -> Result<Vec<G>> {
    let mut line = vec![after(start, first)?];
    while let Some(last) = line.last()
        && let Some(played) = best_move(last, move_values(last))
    {
        line.push(after(&line[line.len() - 1], played)?);
    }
    Ok(line)
}

/// The last position, and its mover.
fn replay<G: Game>(record: &Record) -> Result<(G, Seat)> {
    let game: G = record.replay().map_err(AppError::internal)?;
    let seat = game.turn().mover().ok_or(AppError::GameOver)?;
    Ok((game, seat))
}
