//! The engine: the solver where it reaches, and before that a search that a network guides.

mod analysis;
#[cfg(any(test, feature = "lab"))]
pub mod learning;
mod proofs;
mod search;
#[cfg(test)]
mod tests;
mod tree;

use std::time::Duration;

use lionshare_core::{Budget, Clock, Game, Player, Rng, Seed, View};

pub use self::analysis::{analyse, analyse_within, compare};
use self::proofs::{lines_as_good, moves_out_of_reach, solver_in_reach};
use self::search::{Goal, Search};
use self::tree::Tree;
use crate::{Line, Question, Triangles};

/// `hard` searches only `medium`'s top lines, so it never overlooks a simple capture.
const HARD_LINES: usize = 3;
const HARD_VISITS: u64 = 4;
const HARD_SOLVER_NODES: u64 = 512;
/// A proof makes all the later moves quick, so it may take this much of the clock. One that fails is
/// wasted, so it is tried only if it is likely to take no more than the second part.
const PROOF_PART: f64 = 0.4;
const LIKELY_PROOF_PART: f64 = 0.15;
/// For the choice among perfect lines. The clock's first use is for the next move's proof.
const TRAP_PART: f64 = 0.08;
/// With less left, waiting at each move for a thread that a busy machine has paused could lose on time.
const CLOCK_FOR_THREADS: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(crate) struct Engine {
    seed: Seed,
    threads: usize,
    is_timed: bool,
    tree: Tree,
}

impl Engine {
    pub fn new(seed: Seed, threads: usize) -> Engine {
        Engine { seed, threads: threads.max(1), is_timed: true, tree: Tree::default() }
    }

    pub fn hard(seed: Seed) -> Engine {
        Engine { is_timed: false, ..Engine::new(seed, 1) }
    }
}

impl Player<Triangles> for Engine {
    fn choose(&mut self, view: &View<Triangles>, clock: &dyn Clock) -> Option<Line> {
        if let lines @ ([] | [_]) = &view.legal_moves(view.seat().into())[..] {
            return lines.first().copied();
        }
        let budget = |part, units| match self.is_timed {
            true => Budget::share(clock, part),
            false => Budget::work(clock, units),
        };
        let threads = if clock.left() < CLOCK_FOR_THREADS { 1 } else { self.threads };
        let rng = &mut self.seed.child("step", view.history().len() as u64).rng();
        let unproved = moves_out_of_reach(view, &budget(LIKELY_PROOF_PART, HARD_SOLVER_NODES), rng);
        let proved = match unproved {
            0 => proved_lines(view, threads, &budget(PROOF_PART, HARD_SOLVER_NODES)),
            _ => Vec::new(),
        };
        let (goal, first_lines, part) = match proved[..] {
            [only] => return Some(only),
            [_, ..] => (Goal::Trap, proved, TRAP_PART),
            [] if self.is_timed => (Goal::Move, Vec::new(), part_of_clock(unproved)),
            [] => (Goal::Move, mediums_top_lines(view, rng), 0.0),
        };
        let search = Search { game: view, goal, first_lines: &first_lines, threads };
        Some(search.run(&mut self.tree, &budget(part, HARD_VISITS), rng)[0].0)
    }
}

/// A line that is proved to win, or else the perfect ones. There are none without a proof.
fn proved_lines(game: &Triangles, threads: usize, budget: &Budget) -> Vec<Line> {
    let Some(mut solver) = solver_in_reach(game, threads, budget) else { return Vec::new() };
    let proof = solver.solve(Question::Value, budget, &mut |_| ());
    match (game.score().margin(game.mover) + proof.lower).halves() > 0 {
        true => Vec::from_iter(proof.best),
        false => lines_as_good(&mut solver, &proof, &budget.part(0.3)),
    }
}

/// The part of the clock for a search, when both players have so many `moves` before the solver's
/// turn. It is more than an even share, since most searches stop early.
fn part_of_clock(moves: usize) -> f64 {
    1.4 / (4.0 + moves as f64 / 2.0)
}

fn mediums_top_lines(game: &Triangles, rng: &mut Rng) -> Vec<Line> {
    let exchange = |line| (game.position.static_exchange(&game.board, line), line);
    let mut rated = Vec::from_iter(game.position.legal().map(exchange));
    let take_best = || {
        let best =
            rng.best(rated.iter().enumerate().map(|(index, &(exchange, _))| (exchange, index)))?;
        Some(rated.swap_remove(best).1)
    };
    std::iter::from_fn(take_best).take(HARD_LINES).collect()
}
