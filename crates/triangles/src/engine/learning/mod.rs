//! Learning a network from nothing, in games against itself.

mod gradient;
mod self_play;

use lionshare_core::{Game, Rng, Seed};
use lionshare_learning::{Adam, table};

pub use self::gradient::Loss;
use self::gradient::add_gradient;
use self::self_play::self_play;
use super::network::Network;
use super::sampling::uniform;
use super::vector::{Vector, WIDTH};
use crate::{Rules, Scoring, Triangles};

/// The examples that are kept. A new one replaces any of them.
const REPLAY_BUFFER_SIZE: usize = 4000;
const BATCH: usize = 32;
/// It decays linearly to 0 by the last game.
const LEARNING_RATE: f32 = 0.004;
/// Weights are stored as multiples of this. That costs no strength, and spares the offline app 12 KB.
const PRECISION: f32 = 0.02;

/// Gives the text of a network's file. `progress` sees the mean loss in each tenth of the games.
pub fn learn(
    scoring: Scoring,
    extra_move: bool,
    games: usize,
    seed: Seed,
    mut progress: impl FnMut(Loss),
) -> String {
    let mut rng = seed.rng();
    let (mut network, mut adam) = (random_network(&mut rng), Adam::default());
    let (mut examples, mut losses, mut new_examples) = (Vec::new(), Vec::new(), 0);
    for index in 0..games {
        let rules = random_rules(&mut rng).with_scoring(scoring).with_extra_move(extra_move);
        for example in self_play(&network, &Triangles::new(rules), &mut rng) {
            match examples.len() {
                REPLAY_BUFFER_SIZE => examples[rng.below(REPLAY_BUFFER_SIZE)] = example,
                _ => examples.push(example),
            }
            new_examples += 1;
        }
        let rate = LEARNING_RATE * (1.0 - index as f32 / games as f32);
        while new_examples >= BATCH {
            let mut gradient = Network::default();
            for _ in 0..BATCH {
                let example = &examples[rng.below(examples.len())];
                losses.push(add_gradient(&network, example, &mut gradient));
            }
            step(&mut network, &mut adam, &mut gradient, rate);
            new_examples -= BATCH;
        }
        if (index + 1) % games.div_ceil(10) == 0 {
            progress(Loss::mean(&std::mem::take(&mut losses)));
        }
    }
    for row in network.rows() {
        row.0 = row.0.map(|weight| (weight / PRECISION).round() * PRECISION);
    }
    table::to_text(&weights_of(&mut network))
}

fn step(network: &mut Network, adam: &mut Adam, gradient: &mut Network, rate: f32) {
    let mut weights = weights_of(network);
    adam.step(weights.as_flattened_mut(), weights_of(gradient).as_flattened(), rate);
    network.rows().zip(weights).for_each(|(row, weights)| row.0 = weights);
}

fn weights_of(network: &mut Network) -> Vec<[f32; WIDTH]> {
    network.rows().map(|row| row.0).collect()
}

/// Each layer starts near the identity.
fn random_network(rng: &mut Rng) -> Network {
    let mut network = Network::default();
    for row in network.rows() {
        *row = Vector(std::array::from_fn(|_| 0.2 * (uniform(rng) - 0.5)));
    }
    network.input = network.input.map(|row| row * 4.0);
    for layer in &mut network.layers {
        (0..WIDTH).for_each(|lane| layer.own[lane].0[lane] += 1.0);
    }
    network
}

/// Small boards are commoner, as their games are quicker.
fn random_rules(rng: &mut Rng) -> Rules {
    let points = 10 + rng.below(22).min(rng.below(22));
    let rules = Rules::standard(points, Seed(rng.bits())).expect("the size is allowed");
    match rng.below(10) {
        0 | 1 => rules.with_clearance(0),
        2 => rules.with_clearance(10),
        _ => rules,
    }
}
