//! The engine's opinion of a position, and the exact solver. `lionshare/_analysis.py` wraps both.

use std::time::Duration;

use anyhow::{anyhow, ensure};
use lionshare_core::{Outlook, Score, Seat};
use lionshare_games::{BeyondSolver, prove_lines, proved_winner, sized_solver};
use lionshare_system::{StopSignal, WallClock, check_engine_allowed};
use lionshare_triangles::Question;
use pyo3::prelude::*;
use serde_json::{Map, json};

use crate::any_game::with_any_game;
use crate::arguments::{self, OptionalArgument};
use crate::encoding::ArrayEncoding;
use crate::error::Result;
use crate::game::{Game, Triangles};
use crate::interrupts::interruptible;
use crate::json::to_python;
use crate::sequential::SequentialGame;

const MAX_MOVES: usize = 1_000_000;

/// A value and whether it is exact, and then the same for each move.
type Values = (f64, bool, Vec<(String, f64, bool)>);

#[pyfunction]
pub fn analyse(game: &Bound<Game>, time: f64, count: &Bound<PyAny>) -> Result<Values> {
    check_engine_allowed()?;
    let (time, count) = (arguments::time(time)?, arguments::within("count", count, 0..=MAX_MOVES)?);
    with_any_game!(Game::snapshot(game)?, snapshot => {
        Ok(interruptible(game.py(), |stop| Ok(values(&snapshot, count, time, stop)))?)
    })
}

fn values<G: ArrayEncoding>(
    game: &SequentialGame<G>,
    count: usize,
    time: Duration,
    stop: &StopSignal,
) -> Values {
    let view = game.position().view(game.mover().unwrap_or(Seat::First));
    let analysis = G::analyse(&view, count, &WallClock::start(time, stop));
    // A value leaves out the score so far, as the solver's does.
    let value = |outlook: Outlook| outlook.margin - view.score().margin(view.seat()).to_f64();
    let moves = analysis.moves.iter();
    let moves =
        moves.map(|&(played, outlook)| (played.to_string(), value(outlook), outlook.is_exact));
    (value(analysis.outlook), analysis.outlook.is_exact, moves.collect())
}

/// Gives the fields of a `Solution`.
#[pyfunction]
pub fn solve<'py>(
    game: &Bound<'py, Triangles>,
    all: bool,
    winner: bool,
    time: Option<f64>,
    threads: OptionalArgument,
    memory: OptionalArgument,
) -> Result<Bound<'py, PyAny>> {
    check_engine_allowed()?;
    if all && winner {
        Err(anyhow!("all=True proves the winner too, so it takes no winner=True"))?;
    }
    let (py, snapshot) = (game.py(), Game::snapshot(game.as_super())?);
    let position = snapshot.downcast().expect("it is triangles").position();
    let memory = memory.map_or(Ok(2048), |memory| {
        arguments::within("memory in megabytes", memory, 16..=10_000_000)
    })?;
    let (time, threads) = (time.map(arguments::time).transpose()?, arguments::threads(threads)?);
    let (proof, lines, nodes) = interruptible(py, |stop| {
        let clock = WallClock::start(time.unwrap_or(Duration::MAX), stop);
        let mut solver = sized_solver(position, threads, memory, time);
        ensure!(solver.can_search() || time.is_some(), BeyondSolver("the position".into()));
        let mut prove = |question| solver.solve(question, &clock, |_| ());
        let proof = prove(if winner { Question::Winner } else { Question::Value });
        let lines = all.then(|| prove_lines(position, &proof, |line| prove(Question::Line(line))));
        Ok((proof, lines, solver.nodes()))
    })?;
    let lines = lines.map(|lines| {
        let values = lines.iter().map(|(line, proof)| (line, proof.value().map(Score::to_f64)));
        Map::from_iter(values.map(|(line, value)| (line.to_string(), value.into())))
    });
    let winner =
        proved_winner(position, &proof).map(|seat| seat.map_or(json!("draw"), |seat| json!(seat)));
    let line = proof.best.map(|line| line.to_string());
    to_python(py, &(proof.lower.to_f64(), line, proof.upper.to_f64(), nodes, winner, lines))
}
