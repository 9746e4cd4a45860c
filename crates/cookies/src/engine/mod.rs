//! The engine. `docs/cookies.md` explains it.

#![allow(
    missing_docs,
    reason = "what is public here is public only to the tuner and the benchmark"
)]

mod analysis;
mod board;
mod cache;
mod cutting;
mod draft;
mod endgame;
mod features;
mod hypernetwork;
mod learning;
mod measures;
mod network;
mod planes;
mod pockets;
mod policy;
mod search;
#[cfg(test)]
mod tests;
mod tree;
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
    pub use super::draft::pool::pool;
    pub use super::draft::quick_game::{QUICK_SIDE, quick_game};
    pub use super::endgame::Endgame;
    pub use super::hypernetwork::{CutterInputs, Hypernetwork};
    pub use super::learning::descent::Learner;
    pub use super::learning::self_play::{Examples, self_play};
    pub use super::measures::nests;
    pub use super::weights::*;
    pub use crate::layout::Layout;
    pub use crate::slim_cutters::slim_cutters;

    pub use crate::solver::matchups::Matchups;
    pub use lionshare_learning::{Adam, table};
}

use std::ops::RangeInclusive;

use fearless_simd::Level;
use lionshare_core::{Budget, Clock, Game, Player, Seed, Turn, View};

pub use self::analysis::{analyse, analyse_within, compare};
use self::board::Board;
use self::cutting::Boards;
use self::draft::RoundPlan;
pub use self::draft::better_offers::{BetterOffer, better_offers};
pub use self::draft::cutters_lead::cutters_lead;
use self::learning::fine_tuning::fine_tune;
use crate::layout::Layout;
use crate::work::UNIT;
use crate::{Cookies, Move};

/// The units of work that `hard` has for a move.
const HARD_WORK: u64 = 16;
/// The part of the clock for the first offers of all the rounds. Each offer after a clash takes less.
const DRAFT_PART: f64 = 0.24;
/// The part of the clock for each cut once nothing is contested.
const PACKING_PART: f64 = 0.01;
/// The part of the clock for fine-tuning, if the whole dough is contested.
const FINE_TUNING_PART: f64 = 0.25;
/// With fewer units, fine-tuning would not pay. The most leaves a long clock to the search.
const FINE_TUNING_UNITS: RangeInclusive<u64> = 15_000..=2_000_000;
/// On a smaller dough the first cut matters, so it is searched.
const RANDOM_OPENING_CELLS: usize = 130;

#[derive(Debug)]
pub(crate) struct Engine {
    seed: Seed,
    threads: usize,
    /// The units of work for each move, if it doesn't go by the clock.
    work: Option<u64>,
    round: Option<RoundPlan>,
    boards: Option<Boards>,
    /// The cuts that it has been asked for in the game of those boards.
    cuts: usize,
}

impl Engine {
    pub fn new(seed: Seed, threads: usize) -> Engine {
        Engine { seed, threads: threads.max(1), work: None, round: None, boards: None, cuts: 0 }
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

    fn cut(&mut self, view: &View<Cookies>, clock: &dyn Clock, seed: Seed) -> Option<Move> {
        let kept = self.boards.take().and_then(|boards| boards.follow(view));
        self.cuts = if kept.is_some() { self.cuts + 1 } else { 1 };
        let mut boards = kept.unwrap_or_else(|| Boards::new(Level::new(), view, self.threads));
        // An engine that is made for one move never gets here, and so spends all its time on that move.
        if self.cuts == 2 {
            boards = self.fine_tuned(boards, view, clock, seed);
        }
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

    fn fine_tuned(
        &self,
        mut boards: Boards,
        game: &Cookies,
        clock: &dyn Clock,
        seed: Seed,
    ) -> Boards {
        let contested = boards.first().contested() as f64 / game.rules().side().pow(2) as f64;
        let budget = self.budget(clock, FINE_TUNING_PART * contested);
        let units = budget.units(UNIT);
        if units < *FINE_TUNING_UNITS.start() {
            return boards;
        }
        let budget = budget.part((*FINE_TUNING_UNITS.end() as f64 / units as f64).min(1.0));
        let weights = fine_tune(game, self.threads, &budget, seed);
        let board = Board::with_weights(Level::new(), Layout::of(game), &weights);
        Boards::from_whole(board, game, self.threads)
    }
}

fn part_for_a_cut(contested: usize, sizes: &[usize]) -> f64 {
    // A pair of cuts settles four times a cutter's cells. Supposing more favours the early cuts, which
    // have the most choices and the least in the cache.
    let settled_by_a_pair = 5.3 * sizes.iter().sum::<usize>() as f64 / sizes.len() as f64;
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
