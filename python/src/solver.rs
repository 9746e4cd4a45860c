//! The exact solver of triangles.

use std::time::Duration;

use anyhow::{anyhow, ensure};
use lionshare_core::Score;
use lionshare_games::{BeyondSolver, prove_lines, proved_winner, sized_solver};
use lionshare_system::WallClock;
use lionshare_system::check_engine_allowed;
use lionshare_triangles::Question;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use serde_json::json;

use crate::arguments::{self, OptionalArgument};
use crate::error::Result;
use crate::game::{Game, Triangles};
use crate::interrupts::interruptible;
use crate::json::to_python;

/// What is proved about the mover's future score less the opponent's, under best play.
#[pyclass(frozen, get_all, module = "lionshare")]
pub struct Solution {
    /// The exact value, or `None` if the time ran out first.
    value: Option<f64>,
    /// The best move, or `None` if it isn't proved or the game is over.
    best: Option<String>,
    /// The value is at least this.
    lower: f64,
    /// A move that achieves at least `lower`, or `None` if the game is over.
    lower_line: Option<String>,
    /// The value is at most this.
    upper: f64,
    /// The number of positions searched.
    nodes: u64,
    /// With the score so far: 0, 1, "draw", or `None` if it isn't proved.
    winner: Option<Py<PyAny>>,
    /// With `all=True`: each legal line's value, from the best, or `None` where the time ran out.
    lines: Option<Py<PyDict>>,
}

#[pymethods]
impl Solution {
    #[new]
    #[pyo3(signature = (lower, lower_line, upper, nodes, winner = None, lines = None))]
    fn new(
        lower: f64,
        lower_line: Option<String>,
        upper: f64,
        nodes: u64,
        winner: Option<Py<PyAny>>,
        lines: Option<Py<PyDict>>,
    ) -> Self {
        let value = (lower == upper).then_some(lower);
        let best = value.and(lower_line.clone());
        Solution { value, best, lower, lower_line, upper, nodes, winner, lines }
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.lower, &self.lower_line, self.upper, self.nodes, &self.winner, &self.lines)
            .into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let Solution { lower, upper, nodes, .. } = self;
        let line = self.lower_line.as_deref().unwrap_or("no move");
        match self.value {
            Some(value) => format!("<Solution: {value:+} by {line}, in {nodes} nodes>"),
            None => format!("<Solution: from {lower:+} by {line} to {upper:+}, in {nodes} nodes>"),
        }
    }
}

/// Solves a position of triangles exactly.
///
/// With `all` it gives every line's value too, and with `winner` it proves only who wins, which is
/// quicker. After `time` seconds it gives the bounds proved so far. It uses `threads` threads, or
/// else all cores, and at most `memory` megabytes, or else 2048.
#[pyfunction]
#[pyo3(signature = (game, *, all = false, winner = false, time = None, threads = None, memory = None))]
pub fn solve(
    game: &Bound<Triangles>,
    all: bool,
    winner: bool,
    time: Option<f64>,
    threads: OptionalArgument,
    memory: OptionalArgument,
) -> Result<Solution> {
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
        let values =
            lines.iter().map(|(line, proof)| (line.to_string(), proof.value().map(Score::to_f64)));
        values.into_py_dict(py).map(Bound::unbind)
    });
    let winner =
        proved_winner(position, &proof).map(|seat| seat.map_or(json!("draw"), |seat| json!(seat)));
    let (line, winner) =
        (proof.best.map(|line| line.to_string()), to_python(py, &winner)?.unbind());
    Ok(Solution::new(
        proof.lower.to_f64(),
        line,
        proof.upper.to_f64(),
        nodes,
        Some(winner),
        lines.transpose()?,
    ))
}
