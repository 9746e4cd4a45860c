//! Learning from self-play. The tuner learns weights for all cutters in this way, and the engine
//! goes on from them for the cutters of the game in hand.

pub mod gradient;
pub mod self_play;

use std::collections::VecDeque;

use fearless_simd::Level;
use lionshare_core::{Budget, BySeat, Seed, map_parallel};

use self::gradient::gradient;
use self::self_play::self_play;
use super::board::Board;
use super::weights::Weights;
use crate::Shape;
use lionshare_learning::Adam;

/// The evaluation is local, so a small dough teaches as much in less time.
const LARGEST_SIDE: usize = 26;
/// The games that are played between two changes of the weights that play them.
const GAMES_A_ROUND: usize = 4;
const RECENT_GAMES: usize = 200;
const STEPS_A_GAME: usize = 10;
const RATE: f32 = 0.005;
/// The units of a budget that a step of gradient descent takes.
const STEP_COST: u64 = 20;

/// `weights`, improved for these cutters for as long as the budget lasts.
pub fn specialise(
    mut weights: Weights,
    side: usize,
    cutters: BySeat<&[Shape]>,
    threads: usize,
    budget: &Budget,
    seed: Seed,
) -> Weights {
    let mut network_adam = Adam::new(weights.network.as_flattened().len());
    let mut policy_adam = Adam::new(weights.policy.as_flattened().len());
    let (mut recent, mut rng) = (VecDeque::new(), seed.rng());
    let games_a_round = GAMES_A_ROUND.next_multiple_of(threads);
    for round in 0.. {
        let board = Board::new(Level::new(), side.min(LARGEST_SIDE), cutters, &weights);
        let games = map_parallel(&mut vec![(); threads], games_a_round, |(), game| {
            self_play(
                board.clone(),
                budget,
                &mut seed.child("round", round).child("game", game as u64).rng(),
            )
        });
        if games.len() < games_a_round {
            break;
        }
        recent.extend(games);
        // Older games were played with worse weights.
        recent.drain(
            ..recent
                .len()
                .saturating_sub((games_a_round * (2 + round as usize / 2)).min(RECENT_GAMES)),
        );
        for _ in 0..STEPS_A_GAME * games_a_round {
            let games = [(); 4].map(|()| &recent[rng.below(recent.len())]);
            let slopes = gradient(&weights, &games, &mut rng);
            let rate = RATE * (1.0 - budget.used().min(1.0) as f32);
            network_adam.step(
                weights.network.as_flattened_mut(),
                slopes.network.as_flattened(),
                rate,
            );
            policy_adam.step(
                weights.policy.as_flattened_mut(),
                slopes.policy.as_flattened(),
                2.0 * rate,
            );
            budget.spend(STEP_COST);
        }
    }
    weights
}
