//! The graph neural network, with a value head and a policy head.
//!
//! Each line has an embedding. A layer adds to it by message passing, with max pooling over each kind
//! of the graph's edges and over the whole position.

use fearless_simd::{Level, dispatch};

use super::features::Inputs;
use super::graph::{Edge, Graph};
use super::weights::{Channel, LAYERS, Layer, Network, Vector, WIDTH};

pub const LEAKY_RELU_SLOPE: f32 = 0.125;
/// These keep the heads' weights about as large as the others.
pub const LOGIT_SCALE: f32 = 2.0;
pub const VALUE_SCALE: f32 = 0.25;
pub const ONES: Vector = lionshare_learning::Vector([1.0; WIDTH]);

/// What the network makes of a position, and how. One is used again and again, to spare its memory.
#[derive(Debug, Default)]
pub struct Evaluation {
    /// The policy head's output for each line.
    pub logits: Vec<f32>,
    /// In halves.
    pub value: f32,
    /// The lines' embeddings before each layer, and after the last.
    pub embeddings: [Vec<Vector>; LAYERS + 1],
    pub layers: [Activations; LAYERS],
    /// What the value head reads: the sum, the maximum and the hidden layer.
    pub summary: [Vector; 3],
}

/// A layer's steps. The first six are the inputs of its matrices.
#[derive(Debug, Default)]
pub struct Activations {
    pub crossings: Vec<Vector>,
    pub offers: Vec<Vector>,
    pub untouched: Vec<Vector>,
    pub regions: Vec<Vector>,
    pub global: Vector,
    pub product_of_signs: Vector,
    /// For each region: the argument of [`sign`], and what it adds to its lines' hidden layers.
    pub sign_arguments: Vec<Vector>,
    region_terms: Vec<Vector>,
    pub hidden: Vec<Vector>,
}

impl Network {
    pub fn evaluate(&self, inputs: &Inputs, evaluation: &mut Evaluation) {
        dispatch!(Level::new(), _ => self.evaluate_inline(inputs, evaluation));
    }

    #[inline(always)]
    fn evaluate_inline(&self, inputs: &Inputs, evaluation: &mut Evaluation) {
        let Evaluation { logits, value, embeddings, layers, summary } = evaluation;
        let first = filled(&mut embeddings[0], inputs.features.len(), Vector::ZERO);
        self.input.add_products(&inputs.features, first);
        activate(first);
        for (index, (layer, activations)) in self.layers.iter().zip(layers).enumerate() {
            let (before, after) = embeddings[index..].split_at_mut(1);
            layer.run(&inputs.graph, &before[0], activations);
            after[0].clone_from(&before[0]);
            layer.output.add_products(&activations.hidden, &mut after[0]);
        }
        let heads = &self.heads[usize::from(inputs.is_last)];
        let (mut sum, mut most) = (Vector::ZERO, Vector::ZERO);
        logits.clear();
        for (&embedding, &share) in embeddings[LAYERS].iter().zip(&inputs.shares) {
            logits.push(LOGIT_SCALE * embedding.dot(heads.policy));
            (sum, most) = (sum + embedding * share, most.max(embedding));
        }
        let hidden =
            self.hidden[1].add_product(&most, self.hidden[0].add_product(&sum, heads.bias));
        *summary = [sum, most, hidden];
        activate(&mut summary[2..]);
        let output: f32 =
            summary.iter().zip(heads.value).map(|(it, weights)| it.dot(weights)).sum();
        *value = if logits.is_empty() { 0.0 } else { inputs.graph.scale * VALUE_SCALE * output };
    }
}

impl Layer {
    #[inline(always)]
    fn run(&self, graph: &Graph, embeddings: &[Vector], out: &mut Activations) {
        let regions = graph.region_count;
        let terms = filled(&mut out.region_terms, regions, Vector::ZERO);
        self.regions.run(&graph.regions, embeddings, &mut out.regions, terms);
        let arguments = filled(&mut out.sign_arguments, regions, Vector::ZERO);
        self.to_signs.add_products(&out.regions, arguments);
        let (mut global, mut product) = (Vector::ZERO, ONES);
        for (&region, &argument) in out.regions.iter().zip(&out.sign_arguments) {
            (global, product) = (global.max(region), flushed(product * sign(argument)));
        }
        (out.global, out.product_of_signs) = (global, product);
        let common =
            self.from_signs.add_product(&product, self.global.add_product(&global, self.bias));

        let hidden = &mut out.hidden;
        hidden.clear();
        for edge in &graph.regions {
            hidden.push(common + terms[usize::from(edge.to)]);
        }
        self.own.add_products(embeddings, hidden);
        self.crossings.run(&graph.crossings, embeddings, &mut out.crossings, hidden);
        self.offers.run(&graph.offers, embeddings, &mut out.offers, hidden);
        self.untouched.run(&graph.untouched, embeddings, &mut out.untouched, hidden);
        activate(hidden);
    }
}

impl Channel {
    #[inline(always)]
    pub fn message<const N: usize>(&self, edge: &Edge<N>, embeddings: &[Vector]) -> Vector {
        let mut message = self.bias + self.worth * edge.worth;
        for from in edge.from {
            message += embeddings[usize::from(from)];
        }
        message
    }

    /// Pools the messages, and adds their products with the matrix to `outputs`.
    #[inline(always)]
    fn run<const N: usize>(
        &self,
        edges: &[Edge<N>],
        embeddings: &[Vector],
        pools: &mut Vec<Vector>,
        outputs: &mut [Vector],
    ) {
        let pools = filled(pools, outputs.len(), Vector::ZERO);
        for edge in edges {
            let pool = &mut pools[usize::from(edge.to)];
            *pool = pool.max(self.message(edge, embeddings));
        }
        self.matrix.add_products(pools, outputs);
    }
}

/// 1 for an argument of 0, and nearly -1 for a large one.
#[inline(always)]
pub fn sign(argument: Vector) -> Vector {
    ONES.combine(argument * argument, |one, square| (one - square) / (one + square))
}

/// Rounds off what is tiny. A long product would reach subnormal numbers, which are slow.
#[inline(always)]
pub fn flushed(vector: Vector) -> Vector {
    vector + ONES + ONES * -1.0
}

#[inline(always)]
fn activate(vectors: &mut [Vector]) {
    for vector in vectors {
        *vector = vector.max(*vector * LEAKY_RELU_SLOPE);
    }
}

#[inline(always)]
fn filled(vectors: &mut Vec<Vector>, count: usize, vector: Vector) -> &mut [Vector] {
    vectors.clear();
    vectors.resize(count, vector);
    vectors
}
