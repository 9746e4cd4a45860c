//! Learns the general weights of the network and the policy from self-play, starting at random.

use std::array;

use fearless_simd::Level;
use lionshare_cookies::lab::*;
use lionshare_core::{Rng, Seed};

use crate::families;
use crate::shared::{no_limit, parallel_map, random_table};

const ROUNDS: usize = 200;
const GAMES_PER_ROUND: usize = 100;
/// Examples are drawn from the games of at most this many rounds.
const RECENT_ROUNDS: usize = 20;
const STEPS_PER_ROUND: usize = 300;
const GAMES_PER_STEP: usize = 8;
const LEARNING_RATE: f32 = 0.002;

pub fn learn(seed: Seed) -> GeneralWeights {
    let mut rng = seed.child("descent", 0).rng();
    let mut weights = first_guess(&mut rng);
    let (mut optimiser, mut recent) = (Optimiser::default(), Vec::new());
    for round in 0..ROUNDS {
        recent.extend(parallel_map(GAMES_PER_ROUND, |game| {
            play(&weights, &mut seed.child("round", round as u64).child("game", game as u64).rng())
        }));
        let kept = GAMES_PER_ROUND * RECENT_ROUNDS.min(1 + round / 3);
        recent.drain(..recent.len().saturating_sub(kept));
        let rate = LEARNING_RATE * (1.01 - round as f32 / ROUNDS as f32);
        for _ in 0..STEPS_PER_ROUND {
            let mut total = weights.0.zeroed();
            for _ in 0..GAMES_PER_STEP {
                let (terms, examples): &(Vec<Term>, _) = &recent[rng.below(recent.len())];
                let Weights { network, policy } =
                    gradient(&weights.blend(terms), &[examples], &mut rng);
                for term in terms {
                    add(&mut total.network[term.general_row], &network[term.row], term.share);
                }
                // In general, the seats are alike.
                for (own, row) in total.policy.iter_mut().enumerate() {
                    add(row, &array::from_fn(|other| policy[own][other] - policy[other][own]), 1.0);
                }
            }
            optimiser.step(&mut weights.0, &total, rate);
        }
    }
    weights
}

/// A random network, and a policy that counts the cells that only one seat covers.
fn first_guess(rng: &mut Rng) -> GeneralWeights {
    let exclusive = |own: usize| array::from_fn(|other| f32::from(own > 0) - f32::from(other > 0));
    GeneralWeights(Weights {
        network: random_table(GeneralWeights::ROWS, 0.02, rng),
        policy: (0..POLICY_BUCKETS).map(exclusive).collect(),
    })
}

/// A game with random cutters. The evaluation is local, so a small dough teaches as much.
fn play(weights: &GeneralWeights, rng: &mut Rng) -> (Vec<Term>, Examples) {
    let (cutters, side) = (families::cutters(&families::sizes(rng), rng), 24 + rng.below(11));
    let layout = Layout::new(side, &cutters);
    let terms = GeneralWeights::terms(&layout);
    let board = Board::new(Level::new(), layout, &weights.blend(&terms));
    (terms, self_play(board, &no_limit(), rng).expect("it has no limit"))
}
