//! Learning during a game. Its cutters fit together in ways that the hypernetwork can't foresee
//! from their measures, and a few hundred games with them teach much of that.

use fearless_simd::{Level, dispatch};
use lionshare_core::{Budget, Game, Seed, map_parallel};
use lionshare_learning::Adam;

use super::super::board::Board;
use super::super::hypernetwork::{CutterInputs, Hypernetwork};
use super::super::weights::Weights;
use super::gradient::sample_gradient;
use super::self_play::self_play;
use crate::Cookies;
use crate::layout::Layout;

/// The evaluation is local, so a small dough teaches as much in less time.
const LARGEST_SIDE: usize = 24;
/// Each thread plays this many games between two changes of the weights that play them.
const GAMES_PER_THREAD: usize = 4;
/// Examples are drawn from at most this many games, and from at least that many.
const RECENT_GAMES: usize = 100;
const FEWEST_GAMES: usize = 8;
const STEPS_PER_GAME: usize = 8;
const LEARNING_RATE: f32 = 0.007;
/// The units of a budget that a position of a game takes.
const POSITION_COST: u64 = 8;

/// The hypernetwork's weights for a game's cutters, improved for as long as the budget lasts.
pub fn fine_tune(game: &Cookies, threads: usize, budget: &Budget, seed: Seed) -> Weights {
    let layout = || Layout::new(game.rules().side().min(LARGEST_SIDE), &game.draft.cutters);
    let mut weights = Hypernetwork::shipped().weights(&CutterInputs::of(&layout()));
    let (mut network, mut policy) = (Adam::default(), Adam::default());
    let (mut recent, mut rng) = (Vec::new(), seed.rng());
    while budget.used() < 1.0 {
        let (board, seed) =
            (Board::with_weights(Level::new(), layout(), &weights), Seed(rng.bits()));
        let games =
            map_parallel(&mut vec![(); threads], GAMES_PER_THREAD * threads, |(), index| {
                let examples =
                    self_play(board.clone(), false, &mut seed.child("game", index as u64).rng());
                (!budget.spend(POSITION_COST * (1 + examples.cuts.len() as u64)))
                    .then_some(examples)
            });
        let steps = STEPS_PER_GAME * games.len();
        recent.extend(games);
        recent.drain(..recent.len().saturating_sub(RECENT_GAMES));
        if recent.len() < FEWEST_GAMES {
            continue;
        }
        let rate = LEARNING_RATE * (1.0 - budget.used() as f32).max(0.0);
        dispatch!(Level::new(), _simd => for _ in 0..steps {
            let gradient = sample_gradient(&weights, &recent, &mut rng);
            network.step(weights.network.as_flattened_mut(), gradient.network.as_flattened(), rate);
            policy.step(weights.policy.as_flattened_mut(), gradient.policy.as_flattened(), rate);
        });
    }
    weights
}
