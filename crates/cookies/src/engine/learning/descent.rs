//! Gradient descent on the hypernetwork.

use std::{array, slice};

use fearless_simd::{Level, dispatch};
use lionshare_core::{Rng, Seat};
use lionshare_learning::Adam;
use lionshare_learning::sampling::random_weight;

use super::super::hypernetwork::*;
use super::super::weights::{HIDDEN, POLICY_BUCKETS, Weights, add, dot};
use super::gradient::sample_gradient;
use super::self_play::Examples;

/// The policy's errors are of whole cuts, and so are far larger than those of cells. They are scaled
/// down, so that the embeddings serve the network first.
pub const POLICY_SHARE: f32 = 0.01;
/// Without it, the weights that rare cutters use would wander, and take more room to ship.
const WEIGHT_DECAY: f32 = 0.03;

#[derive(Debug)]
pub struct Learner {
    pub hypernetwork: Hypernetwork,
    /// One for each table.
    optimisers: [Adam; 3],
}

impl Learner {
    /// With a random network, and a policy that counts the cells that only one seat covers.
    pub fn new(rng: &mut Rng) -> Learner {
        let mut hypernetwork = zeros();
        let (outputs, inputs) = hypernetwork.encoder.split_at_mut(OUTPUT_ROWS);
        let spreads = [
            (outputs.as_flattened_mut(), 0.14),
            (inputs.as_flattened_mut(), 0.2),
            (hypernetwork.network.as_flattened_mut(), 0.02),
        ];
        for (weights, spread) in spreads {
            weights.fill_with(|| random_weight(spread, rng));
        }
        for own in 1..POLICY_BUCKETS {
            hypernetwork.policy[own * EMBEDDING][0] = 1.0;
        }
        Learner { hypernetwork, optimisers: [WEIGHT_DECAY; _].map(Adam::with_weight_decay) }
    }

    /// Takes a step for a random sample of each of `games`.
    pub fn step(&mut self, games: &[&(CutterInputs, Examples)], rate: f32, rng: &mut Rng) {
        let (hypernetwork, mut total) = (&mut self.hypernetwork, zeros());
        dispatch!(Level::new(), _simd => {
            for (inputs, examples) in games {
                let gradient = sample_gradient(&hypernetwork.weights(inputs), slice::from_ref(examples), rng);
                backpropagate(hypernetwork, inputs, &gradient, &mut total);
            }
            let tables = tables(hypernetwork).into_iter().zip(tables(&mut total));
            for (optimiser, (weights, gradient)) in self.optimisers.iter_mut().zip(tables) {
                optimiser.step(weights, gradient, rate);
            }
        });
    }
}

pub fn zeros() -> Hypernetwork {
    Hypernetwork {
        encoder: vec![[0.0; _]; ENCODER_ROWS],
        network: vec![[0.0; _]; NETWORK_ROWS],
        policy: vec![[0.0; _]; POLICY_ROWS],
    }
}

fn tables(Hypernetwork { encoder, network, policy }: &mut Hypernetwork) -> [&mut [f32]; 3] {
    [encoder.as_flattened_mut(), network.as_flattened_mut(), policy.as_flattened_mut()]
}

/// Adds to `total` the hypernetwork's gradient, from that of the weights that it made for a game.
#[inline(always)]
pub fn backpropagate(
    hypernetwork: &Hypernetwork,
    inputs: &CutterInputs,
    gradient: &Weights,
    total: &mut Hypernetwork,
) {
    let (hiddens, embeddings): (Vec<_>, Vec<_>) =
        inputs.0.iter().map(|cutter| hypernetwork.encode(cutter)).unzip();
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
        let mut delta: EncoderRow = [0.0; _];
        for index in 1..EMBEDDING {
            let flatness = 1.0 - embeddings[cutter][index].abs();
            let slope = parts[cutter][index].iter().sum::<f32>() * flatness * flatness;
            let row = inputs.0[cutter].class * EMBEDDING + index;
            add(&mut total.encoder[row], hidden, slope);
            add(&mut delta, &hypernetwork.encoder[row], slope);
        }
        let delta =
            array::from_fn(|unit| delta[unit] * if hidden[unit] > 0.0 { 1.0 } else { LEAK });
        for &(row, input) in &inputs.0[cutter].inputs {
            add(&mut total.encoder[row], &delta, input);
        }
    }
}
