//! Backpropagation through the network.

use fearless_simd::{Level, dispatch};

use super::self_play::Example;
use crate::engine::features::Inputs;
use crate::engine::network::{
    Evaluation, LAYERS, LEAKY_RELU_SLOPE, LOGIT_SCALE, Layer, Matrix, Network, pool_regions,
    share_weight,
};
use crate::engine::sampling::softmax;
use crate::engine::vector::Vector;

/// The weight of the policy's loss beside the value's.
const POLICY_WEIGHT: f32 = 0.5;

/// How far a network is from an example.
#[derive(Clone, Copy, Debug)]
pub struct Loss {
    /// The square of the value's error, as a multiple of the position's scale.
    pub value: f32,
    /// The cross entropy.
    pub policy: f32,
}

impl Loss {
    pub(super) fn mean(losses: &[Loss]) -> Loss {
        let mean =
            |part: fn(&Loss) -> f32| losses.iter().map(part).sum::<f32>() / losses.len() as f32;
        Loss { value: mean(|loss| loss.value), policy: mean(|loss| loss.policy) }
    }
}

/// Adds the gradient of an example's loss.
pub fn add_gradient(network: &Network, example: &Example, gradient: &mut Network) -> Loss {
    dispatch!(Level::new(), _ => add_gradient_inline(network, example, gradient))
}

#[inline(always)]
fn add_gradient_inline(network: &Network, example: &Example, gradient: &mut Network) -> Loss {
    let (inputs, count) = (&example.inputs, example.inputs.features.len());
    let Evaluation { embeddings, logits, value } = network.evaluate(inputs);
    let error = (value - example.value) / inputs.scale;
    let probabilities = softmax(example.choices.iter().map(|&(line, _)| logits[line]));

    let (heads, heads_gradient) =
        (&network.heads[inputs.length % 2], &mut gradient.heads[inputs.length % 2]);
    let (last, mut deltas) = (&embeddings[LAYERS * count..], vec![Vector::ZERO; count]);
    let mut global =
        MaxPool { value: pool_regions(&inputs.graph, last).1, delta: heads.global * error };
    heads_gradient.global += global.value * error;
    for (line, &vector) in last.iter().enumerate() {
        let delta = error * share_weight(&inputs.graph, line);
        heads_gradient.share += vector * delta;
        deltas[line] = heads.share * delta + global.claim(vector);
    }
    let mut loss = Loss { value: error * error, policy: 0.0 };
    for (&(line, wanted), probability) in example.choices.iter().zip(probabilities) {
        let delta = POLICY_WEIGHT * LOGIT_SCALE * (probability - wanted);
        heads_gradient.policy += last[line] * delta;
        deltas[line] += heads.policy * delta;
        loss.policy -= wanted * probability.ln();
    }

    for index in (0..LAYERS).rev() {
        let (before, after) = embeddings[index * count..].split_at(count);
        backward_activation(&mut deltas, after);
        let (layer, layer_gradient) = (&network.layers[index], &mut gradient.layers[index]);
        deltas = backward_layer(layer, layer_gradient, inputs, before, &deltas);
    }
    backward_activation(&mut deltas, &embeddings);
    for (features, &delta) in inputs.features.iter().zip(&deltas) {
        add_outer_product(&mut gradient.input, features, delta);
    }
    loss
}

/// Gives the deltas (the loss's derivatives) at a layer's inputs, from those at its outputs.
#[inline(always)]
fn backward_layer(
    layer: &Layer,
    gradient: &mut Layer,
    inputs: &Inputs,
    before: &[Vector],
    after: &[Vector],
) -> Vec<Vector> {
    let (graph, mut deltas) = (&inputs.graph, vec![Vector::ZERO; before.len()]);
    let (mut region_deltas, mut global_delta) =
        (vec![Vector::ZERO; graph.region_count], Vector::ZERO);
    for (line, &delta) in after.iter().enumerate() {
        let (crossings, replies) = layer.pool_neighbours(inputs, before, line);
        deltas[line] += backward_matrix(&layer.own, &mut gradient.own, before[line], delta).delta;
        let mut crossings =
            backward_matrix(&layer.crossings, &mut gradient.crossings, crossings, delta);
        for &other in graph.crossings.of(line) {
            deltas[usize::from(other)] += crossings.claim(before[usize::from(other)]);
        }
        let mut replies = backward_matrix(&layer.replies, &mut gradient.replies, replies, delta);
        for offer in graph.offers.of(line) {
            let (reply, worth) = (usize::from(offer.reply), offer.worth / inputs.scale);
            let claimed = replies.claim(before[reply] + layer.offer * worth);
            deltas[reply] += claimed;
            gradient.offer += claimed * worth;
        }
        region_deltas[graph.regions[line]] += delta;
        global_delta += delta;
    }
    gradient.bias += global_delta;
    let (greatest, global) = pool_regions(graph, before);
    let mut global = backward_matrix(&layer.global, &mut gradient.global, global, global_delta);
    let mut regions = Vec::with_capacity(graph.region_count);
    for (greatest, delta) in greatest.into_iter().zip(region_deltas) {
        regions.push(backward_matrix(&layer.region, &mut gradient.region, greatest, delta));
    }
    for (line, &vector) in before.iter().enumerate() {
        deltas[line] += regions[graph.regions[line]].claim(vector) + global.claim(vector);
    }
    deltas
}

/// A max pool's output, and the deltas that none of its inputs has claimed yet.
struct MaxPool {
    value: Vector,
    delta: Vector,
}

impl MaxPool {
    /// A lane's delta goes to the first input that has the maximum in that lane.
    #[inline(always)]
    fn claim(&mut self, vector: Vector) -> Vector {
        let shortfalls = self.value.combine(vector, |most, entry| most - entry);
        let claimed =
            self.delta.combine(shortfalls, |delta, short| if short == 0.0 { delta } else { 0.0 });
        self.delta = self.delta.combine(claimed, |delta, claimed| delta - claimed);
        claimed
    }
}

#[inline(always)]
fn backward_matrix(
    matrix: &Matrix,
    gradient: &mut Matrix,
    value: Vector,
    delta: Vector,
) -> MaxPool {
    add_outer_product(gradient, &value.0, delta);
    let mut before = Vector::ZERO;
    for (entry, row) in before.0.iter_mut().zip(matrix) {
        *entry = row.dot(delta);
    }
    MaxPool { value, delta: before }
}

#[inline(always)]
fn add_outer_product<const N: usize>(rows: &mut [Vector; N], inputs: &[f32; N], delta: Vector) {
    for (row, &input) in rows.iter_mut().zip(inputs) {
        *row += delta * input;
    }
}

#[inline(always)]
fn backward_activation(deltas: &mut [Vector], outputs: &[Vector]) {
    for (delta, &output) in deltas.iter_mut().zip(outputs) {
        let slope = |output: f32| if output > 0.0 { 1.0 } else { LEAKY_RELU_SLOPE };
        *delta = delta.combine(output, |delta, output| slope(output) * delta);
    }
}

#[cfg(test)]
mod tests {
    use lionshare_core::{Game, Seed};

    use super::*;
    use crate::engine::learning::random_network;
    use crate::engine::learning::self_play::self_play;
    use crate::engine::vector::WIDTH;
    use crate::{Rules, Scoring, Triangles};

    #[test]
    fn the_gradient_agrees_with_small_changes_of_each_row() {
        const CHANGE: f32 = 2e-3;
        let rng = &mut Seed(1).rng();
        let (mut network, mut gradient) = (random_network(rng), Network::default());
        let rules = Rules::standard(9, Seed(1)).unwrap().with_scoring(Scoring::Area);
        let examples = self_play(&network, &Triangles::new(rules), rng);
        let loss = |network: &Network, gradient: &mut Network| -> f32 {
            let losses =
                examples[7..9].iter().map(|example| add_gradient(network, example, gradient));
            losses.map(|loss| loss.value / 2.0 + POLICY_WEIGHT * loss.policy).sum()
        };
        loss(&network, &mut gradient);
        for (index, deltas) in gradient.rows().enumerate() {
            let lane = index % WIDTH;
            let [lower, higher, same] = [-CHANGE, 2.0 * CHANGE, -CHANGE].map(|change| {
                network.rows().nth(index).unwrap().0[lane] += change;
                loss(&network, &mut Network::default())
            });
            // A maximum may change hands on one side.
            let (measured, delta) =
                ([(same - lower) / CHANGE, (higher - same) / CHANGE], deltas.0[lane]);
            let agrees = |measured: f32| (measured - delta).abs() < 0.02 + 0.05 * delta.abs();
            assert!(measured.into_iter().any(agrees), "row {index}: {measured:?} and {delta}");
        }
    }
}
