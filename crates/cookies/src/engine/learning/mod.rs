//! Learning from self-play. The tuner learns weights for all cutters in this way, and the engine
//! goes on from them for the cutters of the game in hand.

pub mod gradient;
pub mod self_play;

use std::collections::VecDeque;

use fearless_simd::Level;
use lionshare_core::{Budget, Game, Seed, map_parallel};

use self::gradient::gradient;
use self::self_play::self_play;
use super::board::Board;
use super::weights::{GeneralWeights, Optimiser, Weights};
use crate::Cookies;
use crate::layout::Layout;

/// The evaluation is local, so a small dough teaches as much in less time.
const LARGEST_SIDE: usize = 26;
/// The games that are played between two changes of the weights that play them.
const GAMES_PER_ROUND: usize = 4;
const RECENT_GAMES: usize = 200;
const STEPS_PER_GAME: usize = 10;
const LEARNING_RATE: f32 = 0.005;
/// The units of a budget that a step of gradient descent takes.
const STEP_COST: u64 = 20;

/// The shipped weights, improved for this game's cutters for as long as the budget lasts.
pub fn fine_tune(game: &Cookies, threads: usize, budget: &Budget, seed: Seed) -> Weights {
    let layout = || Layout::new(game.rules().side().min(LARGEST_SIDE), &game.draft.cutters);
    let mut weights = GeneralWeights::shipped().for_game(&layout());
    let (mut optimiser, mut recent, mut rng) = (Optimiser::default(), VecDeque::new(), seed.rng());
    let games_per_round = GAMES_PER_ROUND.next_multiple_of(threads);
    for round in 0.. {
        let (board, seed) =
            (Board::new(Level::new(), layout(), &weights), seed.child("round", round));
        let games = map_parallel(&mut vec![(); threads], games_per_round, |(), game| {
            self_play(board.clone(), budget, &mut seed.child("game", game as u64).rng())
        });
        if games.len() < games_per_round {
            break;
        }
        recent.extend(games);
        // Older games were played with worse weights.
        let kept = (games_per_round * (2 + round as usize / 2)).min(RECENT_GAMES);
        recent.drain(..recent.len().saturating_sub(kept));
        for _ in 0..STEPS_PER_GAME * games_per_round {
            let games = [(); 4].map(|()| &recent[rng.below(recent.len())]);
            let gradient = gradient(&weights, &games, &mut rng);
            let rate = LEARNING_RATE * (1.0 - budget.used().min(1.0) as f32);
            optimiser.step(&mut weights, &gradient, rate);
            budget.spend(STEP_COST);
        }
    }
    weights
}
