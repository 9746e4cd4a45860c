//! When the engine calls the solver, and with how much memory.

use std::time::Duration;

use lionshare_core::{Budget, Game};
use lionshare_solving::{Problem, Resources, Solvable};

use crate::{Line, Proof, Scoring, Triangles};

/// About what one of the solver's nodes takes.
const SOLVER_NODE: Duration = Duration::from_nanos(1500);
const SOLVER_MEGABYTES: u64 = 128;
/// More would take more memory than an engine may.
const SOLVER_THREADS: usize = 16;

/// A solver, if it has a fair chance within the budget.
pub fn solver_in_reach(game: &Triangles, threads: usize, budget: &Budget) -> Option<Problem<Line>> {
    // The logarithm of its nodes is close to linear in the number of legal lines.
    let doublings_per_line = match game.rules().scoring() {
        _ if game.rules().extra_move() => 0.24,
        Scoring::Count => 0.2,
        Scoring::Area => 0.35,
    };
    let doublings = 5.0 + doublings_per_line * game.position.count as f64;
    let (nodes, threads) = (budget.units(SOLVER_NODE), threads.min(SOLVER_THREADS));
    // The table is no larger than the budget can fill, since fresh memory takes time too.
    let megabytes = 2 * threads + (1 + nodes / 50_000).min(SOLVER_MEGABYTES) as usize;
    let is_in_reach = doublings <= f64::from(nodes.max(1).ilog2());
    let resources =
        Resources { threads, megabytes, fillable_megabytes: megabytes, huge_pages: false };
    is_in_reach.then(|| game.problem(resources))
}

/// A solved position's best line, and as many others of its value as the budget can prove.
pub fn lines_as_good(solver: &mut Problem<Line>, proof: &Proof, budget: &Budget) -> Vec<Line> {
    let (Some(value), lines) = (proof.value(), solver.moves.clone()) else { return Vec::new() };
    let is_good = |&(index, line): &(usize, Line)| {
        Some(line) == proof.best || solver.reaches(index, value, budget) == Some(true)
    };
    lines.into_iter().enumerate().filter(is_good).map(|(_, line)| line).collect()
}
