//! The exact solver of triangles.

use std::time::Duration;

use anyhow::ensure;
use lionshare_arena::Deadline;
use lionshare_triangles::{Question, Solver};
use pyo3::prelude::*;

use crate::arguments::{self, Given};
use crate::error::Result;
use crate::game::Triangles;
use crate::table::AnyTable;
use crate::waiting::interruptible;

/// What is proved about the mover's future score less the opponent's, under best play.
#[pyclass(frozen, get_all, module = "lionshare")]
pub struct Solution {
    /// The exact value, or `None` if the time ran out first.
    value: Option<f64>,
    /// A move that is sure of `lower`, or `None` if the game is over.
    best: Option<String>,
    /// The value is at least this.
    lower: f64,
    /// The value is at most this.
    upper: f64,
    /// The number of positions searched.
    nodes: u64,
}

#[pymethods]
impl Solution {
    #[new]
    fn new(value: Option<f64>, best: Option<String>, lower: f64, upper: f64, nodes: u64) -> Self {
        Solution { value, best, lower, upper, nodes }
    }

    fn __getnewargs__(&self) -> (Option<f64>, Option<&str>, f64, f64, u64) {
        (self.value, self.best.as_deref(), self.lower, self.upper, self.nodes)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let pattern = "Solution(value={}, best={!r}, lower={}, upper={}, nodes={})";
        pattern.into_pyobject(py)?.call_method1("format", self.__getnewargs__())?.extract()
    }
}

/// Solves a position of triangles exactly.
///
/// After `time` seconds it gives the bounds proved so far. It uses `threads` threads, or else all
/// cores, and at most `memory` megabytes, or else 2048.
#[pyfunction]
#[pyo3(signature = (game, *, time = None, threads = None, memory = None))]
pub fn solve(
    game: &Bound<Triangles>,
    time: Option<f64>,
    threads: Given,
    memory: Given,
) -> Result<Solution> {
    let AnyTable::Triangles(table) = game.as_super().try_borrow().map_err(PyErr::from)?.0.clone()
    else {
        unreachable!("it is triangles")
    };
    let memory =
        memory.map_or(Ok(2048), |memory| arguments::within("memory", memory, 16..=10_000_000))?;
    let (time, threads) = (arguments::time(time)?, arguments::threads(threads)?.min(memory / 4));
    Ok(interruptible(game.py(), |stop| {
        let clock = Deadline::start(time.unwrap_or(Duration::MAX), stop);
        let mut solver = Solver::new(&table.game, threads, memory);
        ensure!(
            solver.can_search() || time.is_some(),
            "the position is beyond the solver's limits of {} legal lines and 1024 open triangles",
            Solver::MAX_LINES
        );
        let proof = solver.solve(Question::Value, &clock, |_| ());
        Ok(Solution {
            value: proof.value().map(|value| value.to_f64()),
            best: proof.best.map(|line| line.to_string()),
            lower: proof.lower.to_f64(),
            upper: proof.upper.to_f64(),
            nodes: solver.nodes(),
        })
    })?)
}
