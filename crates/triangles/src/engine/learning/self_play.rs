//! Games in which the network searches one move ahead, and the solver proves the ending. That gives
//! targets better than the network's own output.

use lionshare_core::{Budget, Game, Rng, Unlimited};
use lionshare_learning::sampling::{pick, softmax};

use crate::engine::proofs::solver_in_reach;
use crate::network::evaluator::{Evaluated, Evaluator, merge_twins};
use crate::network::features::Inputs;
use crate::network::root_geometry::RootGeometry;
use crate::network::weights::Network;
use crate::{Question, Triangles};

/// The lines that are compared in each position. A deeper search of fewer taught less in the same time.
const CANDIDATES: usize = 14;
/// Of the softmax over the candidates' values, as a multiple of the position's scale.
const TEMPERATURE: f32 = 0.06;
/// One move in this many is a random candidate, since a search also meets positions after mistakes.
const MOVES_PER_RANDOM_MOVE: usize = 20;
/// As in TD(λ): the part of the next position's error by which a value is corrected.
const LAMBDA: f32 = 0.8;
/// For the first position of a game that is in the solver's reach.
const SOLVER_NODES: u64 = 512;

#[derive(Debug)]
pub struct Example {
    pub inputs: Inputs,
    pub value: f32,
    /// The policy's target: some lines, and the probability that each should have among them.
    pub choices: Vec<(usize, f32)>,
}

pub fn self_play(network: &Network, mut game: Triangles, rng: &mut Rng) -> Vec<Example> {
    let (mut evaluator, mut steps, mut has_proof) = (Evaluator::default(), Vec::new(), false);
    let mut current = evaluator.evaluate(network, &RootGeometry::new(&game), &game.position);
    while game.position.count > 0 {
        let (Evaluated { inputs, lines, .. }, geometry) = (current, RootGeometry::new(&game));
        let (candidates, mut successors, mut values) = (candidates(lines, rng), vec![], vec![]);
        for line in candidates.iter().map(|&index| inputs.graph.lines[index]) {
            let (gain, mut next) = (game.position.gain(line), game.position.clone());
            next.draw(&game.board, line);
            let next = evaluator.evaluate(network, &geometry, &next);
            // The next position's value is to its own mover.
            let sign = if gain > 0 && geometry.extra_move { 1.0 } else { -1.0 };
            values.push(gain as f32 + sign * next.value);
            successors.push((line, next, sign));
        }
        let targets =
            softmax(values.iter().map(|value| value / (TEMPERATURE * inputs.graph.scale)));
        let explores = rng.below(MOVES_PER_RANDOM_MOVE) == 0;
        let choice = if explores { rng.below(targets.len()) } else { pick(&targets, rng) };
        let (line, next, sign) = successors.swap_remove(choice);

        let exact = if has_proof { None } else { exact_value(&game) };
        has_proof |= exact.is_some();
        let value = exact.unwrap_or(values.into_iter().fold(f32::MIN, f32::max));
        let correction = if exact.is_some() { 0.0 } else { LAMBDA * sign };
        let choices = candidates.into_iter().zip(targets).collect();
        steps.push((Example { inputs, value, choices }, correction, next.value));
        game.play(game.mover.into(), line).expect("it is legal");
        current = next;
    }
    let mut next_value = 0.0;
    for (example, correction, next_estimate) in steps.iter_mut().rev() {
        example.value += *correction * (next_value - *next_estimate);
        next_value = example.value;
    }
    steps.into_iter().map(|(example, ..)| example).collect()
}

/// In halves.
fn exact_value(game: &Triangles) -> Option<f32> {
    let budget = &Budget::work(&Unlimited, SOLVER_NODES);
    let proof = solver_in_reach(game, 1, budget)?.solve(Question::Value, budget, &mut |_| ());
    Some(proof.value()?.halves() as f32)
}

/// Lines sampled from the policy at a rising temperature, so that a misjudged one can be found.
fn candidates(mut lines: Vec<(usize, f32)>, rng: &mut Rng) -> Vec<usize> {
    merge_twins(&mut lines);
    Vec::from_iter((1..=CANDIDATES.min(lines.len())).map(|rank| {
        let probabilities = softmax(lines.iter().map(|&(_, logit)| logit * 5.0 / rank as f32));
        lines.swap_remove(pick(&probabilities, rng)).0
    }))
}
