//! Games in which the network looks one move ahead, which gives targets better than its own output.

use lionshare_core::Rng;

use crate::Triangles;
use crate::engine::features::Inputs;
use crate::engine::graph::RootGeometry;
use crate::engine::network::{Evaluation, Network};
use crate::engine::sampling::{softmax, uniform};
use crate::position::Position;

/// The lines that are compared in each position. Fewer taught less in the same time.
const CANDIDATES: usize = 16;
/// Of the softmax over the candidates' values, as a multiple of the position's scale.
const TEMPERATURE: f32 = 0.1;
/// One move in this many is a random candidate, since a search also meets positions after mistakes.
const MOVES_PER_RANDOM_MOVE: usize = 10;
/// As in TD(λ): the part of the next position's error by which a value is corrected.
const LAMBDA: f32 = 0.8;

#[derive(Debug)]
pub struct Example {
    pub inputs: Inputs,
    pub value: f32,
    /// The policy's target: some lines, and the probability that each should have among them.
    pub choices: Vec<(usize, f32)>,
}

/// A position, and what the network makes of it.
struct Evaluated {
    position: Position,
    inputs: Inputs,
    evaluation: Evaluation,
}

pub fn self_play(network: &Network, game: &Triangles, rng: &mut Rng) -> Vec<Example> {
    let geometry = RootGeometry::new(game);
    let evaluate = |position: Position| {
        let inputs = Inputs::new(&geometry, &position);
        Evaluated { position, evaluation: network.evaluate(&inputs), inputs }
    };
    let (mut current, mut steps) = (evaluate(game.position.clone()), Vec::new());
    while current.position.count > 0 {
        let Evaluated { position, inputs, evaluation } = current;
        let candidates = candidates(&evaluation.logits, rng);
        let (mut successors, mut values) = (Vec::new(), Vec::new());
        for line in candidates.iter().map(|&index| inputs.graph.lines[index]) {
            let (gain, mut next) = (position.gain(line), position.clone());
            next.draw(&game.board, line);
            let next = evaluate(next);
            // The next position's value is to its own mover.
            let sign = if gain > 0 && game.board.rules.extra_move() { 1.0 } else { -1.0 };
            values.push(gain as f32 + sign * next.evaluation.value);
            successors.push((next, sign));
        }
        let targets = softmax(values.iter().map(|value| value / (TEMPERATURE * inputs.scale)));
        let value = values.into_iter().fold(f32::MIN, f32::max);
        let explores = rng.below(MOVES_PER_RANDOM_MOVE) == 0;
        let choice = if explores { rng.below(targets.len()) } else { pick(&targets, rng) };
        let (next, sign) = successors.swap_remove(choice);
        let choices = candidates.into_iter().zip(targets).collect();
        steps.push((Example { inputs, value, choices }, sign, next.evaluation.value));
        current = next;
    }
    let mut next_value = 0.0;
    for (example, sign, next_estimate) in steps.iter_mut().rev() {
        example.value += LAMBDA * *sign * (next_value - *next_estimate);
        next_value = example.value;
    }
    steps.into_iter().map(|(example, ..)| example).collect()
}

/// Lines sampled from the policy at a rising temperature, so that a misjudged one can be found.
fn candidates(logits: &[f32], rng: &mut Rng) -> Vec<usize> {
    let mut lines = Vec::from_iter(0..logits.len());
    Vec::from_iter((1..=CANDIDATES.min(logits.len())).map(|rank| {
        let probabilities = softmax(lines.iter().map(|&line| logits[line] * 5.0 / rank as f32));
        lines.swap_remove(pick(&probabilities, rng))
    }))
}

fn pick(probabilities: &[f32], rng: &mut Rng) -> usize {
    let (drawn, mut sum) = (uniform(rng), 0.0);
    let reaches = |probability: &f32| {
        sum += probability;
        sum > drawn
    };
    probabilities.iter().position(reaches).unwrap_or(0)
}
