//! Gradient descent on the hypernetwork.

use std::array;

use fearless_simd::{Level, dispatch};
use lionshare_core::{Rng, Seat};
use lionshare_learning::Adam;

use super::super::hypernetwork::*;
use super::super::weights::{HIDDEN, POLICY_BUCKETS, Row, Weights, add, dot};
use super::gradient::gradient;
use super::self_play::Examples;

/// A game's sample is this many cells for the network, and one position's cuts for the policy.
const CELLS_PER_SAMPLE: usize = 256;
/// One sample in this many has a searched position too, since a game has few of them.
const SAMPLES_PER_SEARCH: usize = 3;
/// The policy's errors are of whole cuts, and so are far larger than those of cells. They are scaled
/// down, so that the embeddings serve the network first.
pub const POLICY_SHARE: f32 = 0.01;
/// Without it, the weights that rare cutters use would wander, and take more room to ship.
const WEIGHT_DECAY: f32 = 0.03;

#[derive(Debug)]
pub struct Learner {
    pub hypernetwork: Hypernetwork,
    network: Adam,
    policy: Adam,
}

impl Learner {
    /// With a random network, and a policy that counts the cells that only one seat covers.
    pub fn new(rng: &mut Rng) -> Learner {
        let mut hypernetwork = zeros();
        for (index, row) in hypernetwork.network.iter_mut().enumerate() {
            let spread = if index < EMBEDDING_ROWS { 0.02 } else { 0.2 };
            *row = array::from_fn(|_| (rng.below(2001) as f32 / 1000.0 - 1.0) * spread);
        }
        for own in 1..POLICY_BUCKETS {
            hypernetwork.policy[own * EMBEDDING][0] = 1.0;
        }
        let [network, policy] = [WEIGHT_DECAY; 2].map(Adam::with_weight_decay);
        Learner { hypernetwork, network, policy }
    }

    /// Takes a step for a random sample of each of `games`.
    pub fn step(&mut self, games: &[&Examples], rate: f32, rng: &mut Rng) {
        let (hypernetwork, mut total) = (&mut self.hypernetwork, zeros());
        for game in games {
            let weights = hypernetwork.weights(&game.inputs);
            let cells = Vec::from_iter(
                (0..CELLS_PER_SAMPLE).filter_map(|_| rng.pick(&game.cells).copied()),
            );
            let cuts = rng.pick(&game.cuts).map_or(&[][..], Vec::as_slice);
            let searched = rng
                .pick(&game.searches)
                .filter(|_| rng.below(SAMPLES_PER_SEARCH) == 0)
                .map_or(&[][..], Vec::as_slice);
            dispatch!(Level::new(), _simd => {
                backpropagate(hypernetwork, &game.inputs, &gradient(&weights, &cells, cuts, searched), &mut total)
            });
        }
        self.network.step(
            hypernetwork.network.as_flattened_mut(),
            total.network.as_flattened(),
            rate,
        );
        self.policy.step(hypernetwork.policy.as_flattened_mut(), total.policy.as_flattened(), rate);
    }
}

pub fn zeros() -> Hypernetwork {
    Hypernetwork { network: vec![[0.0; _]; NETWORK_ROWS], policy: vec![[0.0; _]; POLICY_ROWS] }
}

/// Adds to `total` the hypernetwork's gradient, from that of the weights that it made for a game.
#[inline(always)]
pub fn backpropagate(
    hypernetwork: &Hypernetwork,
    inputs: &CutterInputs,
    gradient: &Weights,
    total: &mut Hypernetwork,
) {
    let hiddens = Vec::from_iter(inputs.0.iter().map(|inputs| hypernetwork.hidden(inputs)));
    let embeddings = Vec::from_iter(hiddens.iter().map(|hidden| hypernetwork.embedding(hidden)));
    // Each embedding's gradient, as rows that are summed only once, since that is slow.
    let mut parts = vec![[[0.0; HIDDEN]; EMBEDDING]; embeddings.len()];
    for Blend { row, cutter, first_basis } in inputs.blends() {
        let delta = &gradient.network[row];
        for index in 0..EMBEDDING {
            add(&mut total.network[first_basis + index], delta, embeddings[cutter][index]);
            let (part, basis) =
                (&mut parts[cutter][index], &hypernetwork.network[first_basis + index]);
            *part = array::from_fn(|unit| part[unit] + delta[unit] * basis[unit]);
        }
    }
    for own in 0..POLICY_BUCKETS {
        let deltas = [gradient.policy[own], array::from_fn(|other| -gradient.policy[other][own])];
        for (seat, delta) in Seat::BOTH.into_iter().zip(&deltas) {
            let cutter = inputs.smallest(seat);
            for (index, basis) in (own * EMBEDDING..).take(EMBEDDING).enumerate() {
                add(&mut total.policy[basis], delta, embeddings[cutter][index]);
                parts[cutter][index][0] += POLICY_SHARE * dot(delta, &hypernetwork.policy[basis]);
            }
        }
    }
    for (cutter, hidden) in hiddens.iter().enumerate() {
        let mut delta: Row = [0.0; _];
        for index in 1..EMBEDDING {
            let flatness = 1.0 - embeddings[cutter][index].abs();
            let slope = parts[cutter][index].iter().sum::<f32>() * flatness * flatness;
            add(&mut total.network[EMBEDDING_ROWS + index], hidden, slope);
            add(&mut delta, &hypernetwork.network[EMBEDDING_ROWS + index], slope);
        }
        let delta: Row = array::from_fn(|unit| if hidden[unit] > 0.0 { delta[unit] } else { 0.0 });
        for &(row, input) in &inputs.0[cutter] {
            add(&mut total.network[row], &delta, input);
        }
    }
}
