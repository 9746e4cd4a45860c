//! Learns the general weights of the network and the policy from self-play, starting at random.

use std::array;

use fearless_simd::Level;
use lionshare_cookies::lab::*;
use lionshare_core::{BySeat, Rng, Seed};

use crate::{families, parallel_map};

const ROUNDS: usize = 200;
const GAMES_A_ROUND: usize = 100;
/// Examples are drawn from the games of at most so many rounds.
const RECENT_ROUNDS: usize = 20;
const STEPS_A_ROUND: usize = 300;
const GAMES_A_STEP: usize = 8;
const RATE: f32 = 0.002;

pub fn learn(seed: Seed) -> GeneralWeights {
    let mut rng = seed.child("descent", 0).rng();
    let mut weights = first_guess(&mut rng);
    let mut network_adam = Adam::new(GeneralWeights::ROWS * HIDDEN);
    let mut policy_adam = Adam::new(POLICY_GRADES * POLICY_GRADES);
    let mut recent = Vec::new();
    for round in 0..ROUNDS {
        recent.extend(parallel_map(GAMES_A_ROUND, |game| {
            play(&weights, &mut seed.child("round", round as u64).child("game", game as u64).rng())
        }));
        recent
            .drain(..recent.len().saturating_sub(GAMES_A_ROUND * RECENT_ROUNDS.min(1 + round / 3)));
        let rate = RATE * (1.01 - round as f32 / ROUNDS as f32);
        for _ in 0..STEPS_A_ROUND {
            let mut network = vec![[0.0; HIDDEN]; GeneralWeights::ROWS];
            let mut policy = [[0.0; POLICY_GRADES]; POLICY_GRADES];
            for _ in 0..GAMES_A_STEP {
                let (terms, examples): &(Vec<Term>, _) = &recent[rng.below(recent.len())];
                let slopes = gradient(&weights.blend(terms), &[examples], &mut rng);
                for term in terms {
                    add(&mut network[term.general_row], &slopes.network[term.row], term.share);
                }
                // In general, the seats are alike.
                for (first, row) in policy.iter_mut().enumerate() {
                    add(
                        row,
                        &array::from_fn(|second| {
                            slopes.policy[first][second] - slopes.policy[second][first]
                        }),
                        1.0,
                    );
                }
            }
            network_adam.step(
                weights.network.rows.as_flattened_mut(),
                network.as_flattened(),
                rate,
            );
            policy_adam.step(
                weights.policy.rows.as_flattened_mut(),
                policy.as_flattened(),
                2.0 * rate,
            );
        }
    }
    weights
}

/// A random network, and a policy that counts the cells that only one seat covers.
fn first_guess(rng: &mut Rng) -> GeneralWeights {
    let exclusive = |own: usize| array::from_fn(|other| f32::from(own > 0) - f32::from(other > 0));
    GeneralWeights {
        network: crate::random_table(GeneralWeights::ROWS, 0.02, rng),
        policy: Table { rows: (0..POLICY_GRADES).map(exclusive).collect() },
    }
}

/// A game with random cutters. The evaluation is local, so a small dough teaches as much.
fn play(weights: &GeneralWeights, rng: &mut Rng) -> (Vec<Term>, Examples) {
    let (cutters, side) = (families::cutters(&families::sizes(rng), rng), 24 + rng.below(11));
    let cutters = BySeat::from_fn(|seat| &cutters[seat][..]);
    let terms = GeneralWeights::terms(&Layout::new(side, cutters));
    let board = Board::new(Level::new(), side, cutters, &weights.blend(&terms));
    (terms, self_play(board, &crate::no_limit(), rng).expect("it has no limit"))
}
