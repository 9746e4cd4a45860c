//! When the engine calls the solver, and with how much memory.

use std::time::Duration;

use lionshare_core::{Budget, Game, Rng};
use lionshare_solving::{Problem, Resources, Solvable};

use crate::solver::likely_nodes;
use crate::{Line, Proof, Rules, Scoring, Triangles};

const SOLVER_MEGABYTES: u64 = 128;
/// More would take more memory than an engine may.
const SOLVER_THREADS: usize = 16;

/// About how many of the solver's nodes a budget allows.
fn allowed_nodes(rules: &Rules, budget: &Budget) -> u64 {
    budget.units(Duration::from_nanos(match rules.scoring() {
        _ if rules.extra_move() => 400,
        Scoring::Count => 2000,
        Scoring::Area => 1200,
    }))
}

/// A solver, if it has a fair chance within the budget.
pub fn solver_in_reach(game: &Triangles, threads: usize, budget: &Budget) -> Option<Problem<Line>> {
    let (rules, position) = (game.rules(), &game.position);
    let (nodes, threads) = (allowed_nodes(rules, budget), threads.min(SOLVER_THREADS));
    // The table is no larger than the budget can fill, since fresh memory takes time too.
    let megabytes = 2 * threads + (1 + nodes / 50_000).min(SOLVER_MEGABYTES) as usize;
    let resources =
        Resources { threads, megabytes, fillable_megabytes: megabytes, huge_pages: false };
    let is_in_reach =
        likely_nodes(rules, position.count, position.moves_left(&game.board)) <= nodes;
    is_in_reach.then(|| game.problem(resources))
}

/// The moves of a random game from here, before the solver has a fair chance within the budget.
pub fn moves_out_of_reach(game: &Triangles, budget: &Budget, rng: &mut Rng) -> usize {
    let (mut position, mut counts) = (game.position.clone(), Vec::new());
    while position.count > 0 {
        counts.push(position.count);
        let line = position.nth_legal(rng.below(position.count)).expect("there are so many");
        position.draw(&game.board, line);
    }
    let nodes = allowed_nodes(game.rules(), budget);
    let positions = counts.into_iter().rev().zip(1..);
    positions.filter(|&(lines, moves)| likely_nodes(game.rules(), lines, moves) > nodes).count()
}

/// A solved position's best line, and as many others of its value as the budget can prove.
pub fn lines_as_good(solver: &mut Problem<Line>, proof: &Proof, budget: &Budget) -> Vec<Line> {
    let (Some(value), lines) = (proof.value(), solver.moves.clone()) else { return Vec::new() };
    let is_good = |&(index, line): &(usize, Line)| {
        Some(line) == proof.best || solver.reaches(index, value, budget) == Some(true)
    };
    lines.into_iter().enumerate().filter(is_good).map(|(_, line)| line).collect()
}
