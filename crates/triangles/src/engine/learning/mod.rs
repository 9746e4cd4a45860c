//! Learning networks from nothing, in games against themselves.

mod gradient;
mod self_play;

use std::rc::Rc;

use lionshare_core::{Game, Rng, Seed};
use lionshare_learning::sampling::random_weight;
use lionshare_learning::{Adam, Muon, table};

use self::gradient::Gradient;
pub use self::gradient::Loss;
use self::self_play::{Example, self_play};
use crate::network::weights::{Network, WIDTH};
use crate::{Rules, Scoring, Triangles};

/// The examples that are kept. A new one replaces any of them.
const REPLAY_BUFFER_SIZE: usize = 20_000;
const BATCH: usize = 128;
/// Each example is learned from about twice.
const NEW_EXAMPLES_PER_STEP: usize = BATCH / 2;
/// Of Muon, for the square matrices, and of Adam, for the rest. Both decay linearly to 0 by the last game.
const MATRIX_RATE: f32 = 0.012;
const ROW_RATE: f32 = 0.006;
const WEIGHT_DECAY: f32 = 0.03;
/// Weights are stored as multiples of this, which keeps their files small.
const PRECISION: f32 = 0.01;
const SCORINGS: [Scoring; 2] = [Scoring::Count, Scoring::Area];

/// Gives the files of the networks by count and by area, each of which learns from so many `games`.
/// They are one network for the first two thirds. `report` sees the mean loss of each twelfth.
pub fn learn(
    extra_move: bool,
    games: usize,
    seed: Seed,
    mut report: impl FnMut(&[Scoring], f32, Loss),
) -> [String; 2] {
    let rng = &mut seed.rng();
    let mut learn_twelfths =
        |learner: &mut Learner, twelfths, scorings: &[Scoring], rng: &mut Rng| {
            for twelfth in twelfths {
                let mut losses = Vec::new();
                for index in twelfth * games / 12..(twelfth + 1) * games / 12 {
                    let progress = index as f32 / games as f32;
                    let rules = random_rules(progress, rng).with_extra_move(extra_move);
                    let game = Triangles::new(rules.with_scoring(scorings[index % scorings.len()]));
                    learner.learn_from(game, 1.0 - progress, &mut losses, rng);
                }
                report(scorings, (twelfth + 1) as f32 / 12.0, Loss::mean(&losses));
            }
        };
    let mut shared = Learner::new(rng);
    learn_twelfths(&mut shared, 0..8, &SCORINGS, rng);
    SCORINGS.map(|scoring| {
        let mut learner = shared.clone();
        learn_twelfths(&mut learner, 8..12, &[scoring], rng);
        let rounded = |weight: f32| (weight / PRECISION).round() * PRECISION;
        table::to_text(&Vec::from_iter(learner.network.rows().map(|row| row.0.map(rounded))))
    })
}

#[derive(Clone)]
struct Learner {
    network: Box<Network>,
    muons: Vec<Muon<WIDTH>>,
    adams: Vec<Adam>,
    examples: Vec<Rc<Example>>,
    new_examples: usize,
}

impl Learner {
    fn new(rng: &mut Rng) -> Learner {
        let mut network = random_network(rng);
        let (matrices, rows) = network.parts();
        let muons = vec![Muon::default(); matrices.len()];
        let adams = vec![Adam::with_weight_decay(WEIGHT_DECAY); rows.len()];
        Learner { network, muons, adams, examples: Vec::new(), new_examples: 0 }
    }

    /// Plays a game, and takes the steps that are then due, at this `part` of the learning rates.
    fn learn_from(&mut self, game: Triangles, part: f32, losses: &mut Vec<Loss>, rng: &mut Rng) {
        for example in self_play(&self.network, game, rng).into_iter().map(Rc::new) {
            match self.examples.len() {
                REPLAY_BUFFER_SIZE => self.examples[rng.below(REPLAY_BUFFER_SIZE)] = example,
                _ => self.examples.push(example),
            }
            self.new_examples += 1;
        }
        while self.new_examples >= NEW_EXAMPLES_PER_STEP {
            self.new_examples -= NEW_EXAMPLES_PER_STEP;
            let mut gradient = Gradient::new(&self.network);
            let batch = (0..BATCH).filter_map(|_| rng.pick(&self.examples));
            losses.extend(batch.map(|example| gradient.add(example)));
            let mut gradient = gradient.sum;
            self.step(&mut gradient, part);
        }
    }

    fn step(&mut self, gradient: &mut Network, part: f32) {
        let ((matrices, rows), (of_matrices, of_rows)) = (self.network.parts(), gradient.parts());
        for (muon, (matrix, gradient)) in
            self.muons.iter_mut().zip(matrices.into_iter().zip(of_matrices))
        {
            muon.step(matrix, gradient, MATRIX_RATE * part, WEIGHT_DECAY);
        }
        for (adam, (row, gradient)) in self.adams.iter_mut().zip(rows.into_iter().zip(of_rows)) {
            adam.step(&mut row.0, &gradient.0, ROW_RATE * part);
        }
    }
}

fn random_network(rng: &mut Rng) -> Box<Network> {
    let mut network = Box::<Network>::default();
    network.rows().for_each(|row| row.0.fill_with(|| random_weight(0.07, rng)));
    network.input.0 = network.input.0.map(|row| row * 6.0);
    network
}

/// Large boards are rare, as their games are slow, and they wait until some `progress` is made.
fn random_rules(progress: f32, rng: &mut Rng) -> Rules {
    let largest = if rng.below(16) == 0 { *Rules::POINTS.end() } else { 30 };
    let points = 10 + rng.below(largest.min(14 + (400.0 * progress) as usize) - 9);
    let rules = Rules::standard(points, Seed(rng.bits())).expect("the size is allowed");
    match rng.below(10) {
        0 => rules.with_clearance(0),
        1 => rules.with_clearance(10),
        _ => rules,
    }
}
