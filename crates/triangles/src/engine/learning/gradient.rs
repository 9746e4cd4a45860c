//! Backpropagation through the network. A *delta* is a derivative of the loss.

use fearless_simd::{Level, dispatch};
use lionshare_learning::sampling::softmax;

use super::self_play::Example;
use crate::network::graph::{Edge, Graph};
use crate::network::inference::{
    Activations, Evaluation, LEAKY_RELU_SLOPE, LOGIT_SCALE, ONES, VALUE_SCALE, flushed, sign,
};
use crate::network::weights::{Channel, LAYERS, Layer, Matrix, Network, Vector};

/// The weights of the three heads' losses.
const POLICY_WEIGHT: f32 = 0.5;
const VALUE_WEIGHT: f32 = 0.4;
const ERROR_WEIGHT: f32 = 0.025;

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

/// The gradient of the loss on some examples.
pub struct Gradient<'a> {
    network: &'a Network,
    /// The network with its square matrices transposed.
    transposed: Box<Network>,
    evaluation: Evaluation,
    pub sum: Box<Network>,
}

impl<'a> Gradient<'a> {
    pub fn new(network: &'a Network) -> Self {
        let mut transposed = Box::new(network.clone());
        transposed.parts().0.into_iter().for_each(|matrix| *matrix = matrix.transposed());
        Gradient { network, transposed, evaluation: Evaluation::default(), sum: Box::default() }
    }

    pub fn add(&mut self, example: &Example) -> Loss {
        self.network.evaluate(&example.inputs, &mut self.evaluation);
        dispatch!(Level::new(), _ => {
            let (loss, mut deltas) = self.backward_heads(example);
            let Evaluation { embeddings, layers, .. } = &self.evaluation;
            for index in (0..LAYERS).rev() {
                let (layer, sum) = (&self.transposed.layers[index], &mut self.sum.layers[index]);
                let (graph, before) = (&example.inputs.graph, &embeddings[index]);
                backward_layer(layer, sum, graph, before, &layers[index], &mut deltas);
            }
            backward_activation(&mut deltas, &embeddings[0]);
            self.sum.input.add_outer_products(&example.inputs.features, &deltas);
            loss
        })
    }

    /// It also gives the deltas at the last embeddings.
    #[inline(always)]
    fn backward_heads(&mut self, example: &Example) -> (Loss, Vec<Vector>) {
        let (inputs, head) = (&example.inputs, usize::from(example.inputs.is_last));
        let Evaluation { logits, value, embeddings, summary, .. } = &self.evaluation;
        let (heads, sums) = (&self.network.heads[head], &mut self.sum.heads[head]);
        let error = (value - example.value) / inputs.graph.scale;
        // An example counts for less if its error is likely to be large, as it is early in a game.
        let likely_error = likely_error(summary[2].dot(heads.error));
        let value_delta = VALUE_WEIGHT * VALUE_SCALE * error / likely_error;
        let error_delta = ERROR_WEIGHT * (1.0 - error.abs() / likely_error).max(-4.0);
        sums.error += summary[2] * error_delta;
        for (sum, &input) in sums.value.iter_mut().zip(summary) {
            *sum += input * value_delta;
        }
        let mut hidden = [heads.value[2] * value_delta + heads.error * error_delta];
        backward_activation(&mut hidden, &summary[2..]);
        sums.bias += hidden[0];
        let [of_sum, mut of_most] = [0, 1].map(|index| {
            let (matrix, sum) = (&self.transposed.hidden[index], &mut self.sum.hidden[index]);
            backward_matrix(matrix, sum, &summary[index..=index], &hidden)[0]
                + heads.value[index] * value_delta
        });

        let (last, mut deltas) = (&embeddings[LAYERS], Vec::with_capacity(logits.len()));
        for (&embedding, &share) in last.iter().zip(&inputs.shares) {
            deltas.push(of_sum * share + claim(&mut of_most, summary[1], embedding));
        }
        let mut loss = Loss { value: error * error, policy: 0.0 };
        let probabilities = softmax(example.choices.iter().map(|&(line, _)| logits[line]));
        for (&(line, wanted), probability) in example.choices.iter().zip(probabilities) {
            let delta = POLICY_WEIGHT * LOGIT_SCALE * (probability - wanted);
            sums.policy += last[line] * delta;
            deltas[line] += heads.policy * delta;
            loss.policy -= wanted * probability.ln();
        }
        (loss, deltas)
    }
}

/// A positive multiple of the position's scale, from the error head's output.
#[inline(always)]
fn likely_error(output: f32) -> f32 {
    let shifted = output / 4.0 - 1.0;
    0.03 + (shifted + (shifted * shifted + 1.0).sqrt()) / 2.0
}

/// Turns the deltas at a layer's outputs into those at its inputs. The layer's matrices are transposed.
#[inline(always)]
fn backward_layer(
    layer: &Layer,
    sum: &mut Layer,
    graph: &Graph,
    embeddings: &[Vector],
    activations: &Activations,
    deltas: &mut [Vector],
) {
    let Activations { crossings, offers, untouched, regions, .. } = activations;
    let mut hidden = backward_matrix(&layer.output, &mut sum.output, &activations.hidden, deltas);
    backward_activation(&mut hidden, &activations.hidden);
    layer.own.add_products(&hidden, deltas);
    sum.own.add_outer_products(embeddings, &hidden);
    let of_regions = backward_regions(layer, sum, graph, activations, &hidden);

    let mut lines = Lines { embeddings, deltas };
    lines.backward_pool(&layer.regions, &mut sum.regions, &graph.regions, regions, of_regions);
    lines.backward(&layer.crossings, &mut sum.crossings, &graph.crossings, crossings, &hidden);
    lines.backward(&layer.offers, &mut sum.offers, &graph.offers, offers, &hidden);
    lines.backward(&layer.untouched, &mut sum.untouched, &graph.untouched, untouched, &hidden);
}

/// The deltas at the regions' pools, from those at the hidden layer.
#[inline(always)]
fn backward_regions(
    layer: &Layer,
    sum: &mut Layer,
    graph: &Graph,
    activations: &Activations,
    hidden: &[Vector],
) -> Vec<Vector> {
    let &Activations { ref regions, global, product_of_signs, ref sign_arguments, .. } =
        activations;
    let (mut terms, mut common) = (vec![Vector::ZERO; regions.len()], Vector::ZERO);
    for (line, &delta) in hidden.iter().enumerate() {
        terms[graph.region(line)] += delta;
        common += delta;
    }
    sum.bias += common;
    let mut of_global = backward_matrix(&layer.global, &mut sum.global, &[global], &[common])[0];
    let mut of_product =
        backward_matrix(&layer.from_signs, &mut sum.from_signs, &[product_of_signs], &[common])[0];

    // A sign's delta is that of the product, times the signs before it and those after it.
    let (mut of_arguments, mut later_signs) = (Vec::with_capacity(regions.len()), ONES);
    for &argument in sign_arguments {
        let slope = |delta: f32, it: f32| -4.0 * delta * it / ((1.0 + it * it) * (1.0 + it * it));
        of_arguments.push(of_product.combine(argument, slope));
        of_product = flushed(of_product * sign(argument));
    }
    for (delta, &argument) in of_arguments.iter_mut().zip(sign_arguments).rev() {
        (*delta, later_signs) = (*delta * later_signs, flushed(later_signs * sign(argument)));
    }

    let mut deltas = backward_matrix(&layer.to_signs, &mut sum.to_signs, regions, &of_arguments);
    layer.regions.matrix.add_products(&terms, &mut deltas);
    sum.regions.matrix.add_outer_products(regions, &terms);
    for (delta, &region) in deltas.iter_mut().zip(regions) {
        *delta += claim(&mut of_global, global, region);
    }
    deltas
}

/// The lines' embeddings before a layer, and their deltas so far.
struct Lines<'a> {
    embeddings: &'a [Vector],
    deltas: &'a mut [Vector],
}

impl Lines<'_> {
    /// Goes back through a channel, from the deltas at the hidden layer.
    #[inline(always)]
    fn backward<const N: usize>(
        &mut self,
        channel: &Channel,
        sum: &mut Channel,
        edges: &[Edge<N>],
        pools: &[Vector],
        hidden: &[Vector],
    ) {
        let unclaimed = backward_matrix(&channel.matrix, &mut sum.matrix, pools, hidden);
        self.backward_pool(channel, sum, edges, pools, unclaimed);
    }

    #[inline(always)]
    fn backward_pool<const N: usize>(
        &mut self,
        channel: &Channel,
        sum: &mut Channel,
        edges: &[Edge<N>],
        pools: &[Vector],
        mut unclaimed: Vec<Vector>,
    ) {
        let (mut bias, mut worth) = (sum.bias, sum.worth);
        for edge in edges {
            let (to, message) = (usize::from(edge.to), channel.message(edge, self.embeddings));
            let delta = claim(&mut unclaimed[to], pools[to], message);
            (bias, worth) = (bias + delta, worth + delta * edge.worth);
            for from in edge.from {
                self.deltas[usize::from(from)] += delta;
            }
        }
        (sum.bias, sum.worth) = (bias, worth);
    }
}

/// Takes an input's part of the delta at a maximum. A lane's goes to the first input that is its maximum.
#[inline(always)]
fn claim(unclaimed: &mut Vector, maximum: Vector, input: Vector) -> Vector {
    let shortfalls = maximum.combine(input, |most, entry| most - entry);
    let claimed =
        unclaimed.combine(shortfalls, |delta, short| if short == 0.0 { delta } else { 0.0 });
    *unclaimed = unclaimed.combine(claimed, |delta, claimed| delta - claimed);
    claimed
}

/// The deltas at a matrix's inputs, from those at its outputs.
#[inline(always)]
fn backward_matrix(
    transposed: &Matrix,
    sum: &mut Matrix,
    inputs: &[Vector],
    outputs: &[Vector],
) -> Vec<Vector> {
    sum.add_outer_products(inputs, outputs);
    let mut deltas = vec![Vector::ZERO; inputs.len()];
    transposed.add_products(outputs, &mut deltas);
    deltas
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
    use crate::network::weights::WIDTH;
    use crate::{Rules, Scoring, Triangles};

    #[test]
    fn the_gradient_agrees_with_small_changes_of_each_row() {
        const CHANGE: f32 = 2e-3;
        let rng = &mut Seed(1).rng();
        let mut network = random_network(rng);
        // Then the likely error is a constant, and passes on no delta.
        network.heads.iter_mut().for_each(|heads| heads.error = Vector::ZERO);
        let rules = Rules::standard(9, Seed(1)).unwrap().with_scoring(Scoring::Area);
        let examples = self_play(&network, Triangles::new(rules), rng);
        let loss_and_gradient = |network: &Network| {
            let mut gradient = Gradient::new(network);
            let losses = [2, 9, 10].map(|index| gradient.add(&examples[index]));
            let value_weight = VALUE_WEIGHT / likely_error(0.0) / 2.0;
            let loss = losses.map(|loss| value_weight * loss.value + POLICY_WEIGHT * loss.policy);
            (loss.iter().sum::<f32>(), gradient.sum)
        };
        let (same, mut gradient) = loss_and_gradient(&network);
        let mut large_deltas = 0;
        for (index, deltas) in gradient.rows().enumerate() {
            let lane = index * 7 / 5 % WIDTH;
            if network.rows().nth(index).unwrap() == &Vector::ZERO {
                continue;
            }
            // A maximum may change hands on one side.
            let measured = [-CHANGE, CHANGE].map(|change| {
                let mut changed = network.clone();
                changed.rows().nth(index).unwrap().0[lane] += change;
                (loss_and_gradient(&changed).0 - same) / change
            });
            let delta = deltas.0[lane];
            let agrees = |measured: f32| (measured - delta).abs() < 0.012 + 0.05 * delta.abs();
            assert!(measured.into_iter().any(agrees), "row {index}: {measured:?} and {delta}");
            large_deltas += usize::from(delta.abs() > 0.05);
        }
        assert!(large_deltas > 100, "{large_deltas}");
    }
}
