//! Learning a network from nothing, in games against itself.

mod gradient;
mod self_play;

use lionshare_core::{Game, Rng, Seed};
use lionshare_learning::{Adam, Table};

pub use self::gradient::Loss;
use self::gradient::add_gradient;
use self::self_play::{Example, self_play};
use super::chance::uniform;
use super::network::Network;
use super::vector::{Vector, WIDTH};
use crate::{Rules, Scoring, Triangles};

/// The examples that are kept. A new one replaces any of them.
const MEMORY: usize = 4000;
const BATCH: usize = 32;
/// It falls to 0 by the last game.
const FIRST_RATE: f32 = 0.004;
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
    let (mut network, mut examples, mut losses) =
        (random_network(&mut rng), Vec::new(), Vec::new());
    let (mut adam, mut unused) = (Adam::new(network.rows().count() * WIDTH), 0);
    for index in 0..games {
        let rules = board(&mut rng).with_scoring(scoring).with_extra_move(extra_move);
        for example in self_play(&network, &Triangles::new(rules), &mut rng) {
            match examples.len() {
                MEMORY => examples[rng.below(MEMORY)] = example,
                _ => examples.push(example),
            }
            unused += 1;
        }
        let rate = FIRST_RATE * (1.0 - index as f32 / games as f32);
        while unused >= BATCH {
            let batch = (0..BATCH).map(|_| &examples[rng.below(examples.len())]);
            losses.extend(step(&mut network, &mut adam, batch, rate));
            unused -= BATCH;
        }
        if (index + 1) % games.div_ceil(10) == 0 {
            progress(Loss::mean(&std::mem::take(&mut losses)));
        }
    }
    network
        .rows()
        .for_each(|row| row.0 = row.0.map(|weight| (weight / PRECISION).round() * PRECISION));
    table(&mut network).to_string()
}

fn step<'a>(
    network: &mut Network,
    adam: &mut Adam,
    batch: impl Iterator<Item = &'a Example>,
    rate: f32,
) -> Vec<Loss> {
    let mut gradient = Network::zero();
    let losses = batch.map(|example| add_gradient(network, example, &mut gradient)).collect();
    let mut weights = table(network).rows;
    adam.step(weights.as_flattened_mut(), table(&mut gradient).rows.as_flattened(), rate);
    network.rows().zip(weights).for_each(|(row, weights)| row.0 = weights);
    losses
}

fn table(network: &mut Network) -> Table<WIDTH> {
    Table { rows: network.rows().map(|row| row.0).collect() }
}

/// Each layer starts near one that changes nothing.
fn random_network(rng: &mut Rng) -> Network {
    let mut network = Network::zero();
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
fn board(rng: &mut Rng) -> Rules {
    let points = 10 + rng.below(22).min(rng.below(22));
    let rules = Rules::standard(points, Seed(rng.bits())).expect("the size is allowed");
    match rng.below(10) {
        0 | 1 => rules.with_clearance(0),
        2 => rules.with_clearance(10),
        _ => rules,
    }
}
