//! The engine. `docs/cookies.md` explains it.

#![allow(
    missing_docs,
    reason = "what is public here is public only to the tuner and the benchmark"
)]

mod analysis;
mod board;
mod cutting;
mod draft;
mod endgame;
mod features;
mod learning;
mod network;
mod planes;
mod policy;
mod search;
#[cfg(test)]
mod tests;
mod weights;

/// The engine's insides.
#[cfg(feature = "lab")]
pub mod lab {
    pub use super::board::Board;
    pub use super::cutting::Boards;
    pub use super::draft::RoundPlan;
    pub use super::draft::forecast::Forecaster;
    pub use super::draft::inputs::{self, INPUTS, Inputs};
    pub use super::draft::model::{DraftWeights, Holdings, Layers, OUTPUT_AREA};
    pub use super::draft::pool::{pool, staircase};
    pub use super::draft::quick_game::{QUICK_SIDE, quick_game};
    pub use super::endgame::Endgame;
    pub use super::learning::gradient::gradient;
    pub use super::learning::self_play::{Examples, self_play};
    pub use super::weights::*;
    pub use crate::layout::Layout;
    pub use crate::slim_cutters::slim_cutters;
    pub use crate::solver::find_regions;
    pub use crate::solver::matchups::Matchups;
    pub use lionshare_learning::{Adam, table};
}

use std::ops::RangeInclusive;

use fearless_simd::Level;
use lionshare_core::{Budget, Clock, Game, Player, Seed, Turn, View};

pub use self::analysis::{analyse, analyse_within, compare};
use self::cutting::Boards;
use self::draft::RoundPlan;
pub use self::draft::better_offers::{BetterOffer, better_offers};
pub use self::draft::cutters_lead::cutters_lead;
use self::learning::fine_tune;
use crate::work::UNIT;
use crate::{Cookies, Move};

/// The units of work that `hard` has for a move.
const HARD_WORK: u64 = 16;
/// The part of the clock for the first offers of all the rounds. Each offer after a clash takes less.
const DRAFT_PART: f64 = 0.24;
/// The part of the clock for each cut once nothing is contested.
const PACKING_PART: f64 = 0.01;
/// On a smaller dough the first cut matters, so it is searched.
const RANDOM_OPENING_CELLS: usize = 130;
/// The part of the clock for learning this game's cutters, if the dough is still whole.
const LEARNING_PART: f64 = 0.25;
/// The units for learning. Fewer would not finish a few games, and more are better spent on search.
const LEARNING_UNITS: RangeInclusive<u64> = 10_000..=2_000_000;

#[derive(Debug)]
pub(crate) struct Engine {
    seed: Seed,
    threads: usize,
    /// The units of work for each move, if it doesn't go by the clock.
    work: Option<u64>,
    round: Option<RoundPlan>,
    boards: Option<Boards>,
    /// Whether the boards have been used for only one cut.
    are_boards_new: bool,
}

impl Engine {
    pub fn new(seed: Seed, threads: usize) -> Engine {
        Engine {
            seed,
            threads: threads.max(1),
            work: None,
            round: None,
            boards: None,
            are_boards_new: false,
        }
    }

    pub fn hard(seed: Seed) -> Engine {
        Engine { work: Some(HARD_WORK), ..Engine::new(seed, 1) }
    }

    fn budget<'a>(&self, clock: &'a dyn Clock, part: f64) -> Budget<'a> {
        self.work.map_or_else(|| Budget::share(clock, part), |units| Budget::work(clock, units))
    }

    fn offer(&mut self, view: &View<Cookies>, clock: &dyn Clock, seed: Seed) -> Option<Move> {
        let part = DRAFT_PART / (view.rules().sizes().len() * (1 + view.clashes().len())) as f64;
        let budget = self.budget(clock, part);
        let kept = self.round.take().filter(|round| round.is_of(view));
        let round = self.round.insert(kept.unwrap_or_else(|| RoundPlan::new(view, &budget)));
        round.correct(view, self.threads, &budget, seed);
        Some(Move::Offer(round.offer(view, view.seat(), &mut seed.rng())))
    }

    /// Boards in the view's position. The engine learns before its second cut of a game, as a player
    /// that is made anew for each move would lose what it learned.
    fn boards(&mut self, view: &View<Cookies>, clock: &dyn Clock, seed: Seed) -> Boards {
        let Some(mut boards) = self.boards.take().and_then(|boards| boards.follow(view)) else {
            self.are_boards_new = true;
            return Boards::new(Level::new(), view, self.threads);
        };
        if !std::mem::take(&mut self.are_boards_new) {
            return boards;
        }
        let side = view.rules().side();
        let part = LEARNING_PART * boards.first().contested() as f64 / (side * side) as f64;
        let budget = self.budget(clock, part);
        let units = budget.units(UNIT);
        if units < *LEARNING_UNITS.start() {
            return boards;
        }
        let budget = budget.part((*LEARNING_UNITS.end() as f64 / units as f64).min(1.0));
        let weights = fine_tune(view, self.threads, &budget, seed);
        Boards::with_weights(Level::new(), view, &weights, self.threads)
    }

    fn cut(&mut self, view: &View<Cookies>, clock: &dyn Clock, seed: Seed) -> Option<Move> {
        let mut boards = self.boards(view, clock, seed);
        let board = boards.first();
        let contested = board.contested();
        let cut = if view.cuts().next().is_none() && contested > RANDOM_OPENING_CELLS {
            // Openings are much alike, and a random one keeps two games from being the same.
            let cuts = board.best_cuts(view.seat(), 12);
            seed.rng().pick(&cuts).map(|cut| Move::Cut(board.layout.cut(cut.placement)))
        } else {
            let part = part_for_a_cut(contested, view.rules().sizes());
            boards.best_cut(&self.budget(clock, part))
        };
        self.boards = Some(boards);
        cut
    }
}

fn part_for_a_cut(contested: usize, sizes: &[usize]) -> f64 {
    // A pair of cuts settles about four times a cutter's cells.
    let settled_by_a_pair = 4.0 * sizes.iter().sum::<usize>() as f64 / sizes.len() as f64;
    if contested == 0 { PACKING_PART } else { 1.0 / (5.0 + contested as f64 / settled_by_a_pair) }
}

impl Player<Cookies> for Engine {
    fn choose(&mut self, view: &View<Cookies>, clock: &dyn Clock) -> Option<Move> {
        let seed = self.seed.child("step", view.history().len() as u64);
        match view.turn() {
            turn if !turn.awaits(view.seat()) => None,
            Turn::Offers(_) => self.offer(view, clock, seed),
            _ => self.cut(view, clock, seed),
        }
    }
}
