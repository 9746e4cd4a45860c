//! The graph neural network, with a value head and a policy head.
//!
//! Each line has an embedding. A layer updates it by message passing, with max pooling over the lines
//! that cross it, over its replies, over its region and over the whole position.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};
use lionshare_learning::learned;
use lionshare_learning::table;

use super::features::{FEATURES, Inputs, decay};
use super::graph::Graph;
use super::vector::{Vector, WIDTH};
use crate::{Rules, Scoring};

pub const LAYERS: usize = 3;
pub const LEAKY_RELU_SLOPE: f32 = 0.125;
/// These keep the heads' weights about as large as the others.
pub const LOGIT_SCALE: f32 = 4.0;
const SHARE_SCALE: f32 = 0.125;

pub type Matrix = [Vector; WIDTH];

#[derive(Clone, Copy, Debug, Default)]
pub struct Layer {
    pub own: Matrix,
    pub crossings: Matrix,
    pub replies: Matrix,
    pub region: Matrix,
    pub global: Matrix,
    /// It is added to a reply's embedding, times the offer's worth.
    pub offer: Vector,
    pub bias: Vector,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Heads {
    pub policy: Vector,
    /// The value is a share from each line, and a term for the whole position.
    pub share: Vector,
    pub global: Vector,
}

#[derive(Clone, Debug, Default)]
pub struct Network {
    pub input: [Vector; FEATURES],
    pub layers: [Layer; LAYERS],
    /// For an even and an odd number of moves left, since moving last is worth much.
    pub heads: [Heads; 2],
}

#[derive(Debug)]
pub struct Evaluation {
    /// The lines' embeddings before each layer, and after the last.
    #[cfg_attr(not(any(test, feature = "lab")), expect(dead_code, reason = "learning reads it"))]
    pub embeddings: Vec<Vector>,
    /// The policy head's output for each line.
    pub logits: Vec<f32>,
    /// In halves.
    pub value: f32,
}

impl Network {
    /// The learned network for some rules.
    pub fn of(rules: &Rules) -> &'static Network {
        static NETWORKS: LazyLock<Vec<Network>> = LazyLock::new(|| {
            let texts = [
                learned!("count.txt"),
                learned!("area.txt"),
                learned!("count-extra-move.txt"),
                learned!("area-extra-move.txt"),
            ];
            texts.into_iter().map(Network::parse).collect()
        });
        let is_area = rules.scoring() == Scoring::Area;
        &NETWORKS[usize::from(is_area) + 2 * usize::from(rules.extra_move())]
    }

    pub fn parse(text: &str) -> Network {
        let mut network = Network::default();
        let rows = table::shipped(text, network.rows().count());
        network.rows().zip(rows).for_each(|(row, numbers)| row.0 = numbers);
        network
    }

    /// All its weights, in the order of its file.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut Vector> {
        let layers = self.layers.iter_mut().flat_map(|layer| {
            let Layer { own, crossings, replies, region, global, offer, bias } = layer;
            [own, crossings, replies, region, global].into_iter().flatten().chain([offer, bias])
        });
        let heads = self.heads.iter_mut();
        let heads = heads.flat_map(|Heads { policy, share, global }| [policy, share, global]);
        self.input.iter_mut().chain(layers).chain(heads)
    }

    pub fn evaluate(&self, inputs: &Inputs) -> Evaluation {
        dispatch!(Level::new(), _ => self.evaluate_inline(inputs))
    }

    #[inline(always)]
    fn evaluate_inline(&self, inputs: &Inputs) -> Evaluation {
        let (graph, count) = (&inputs.graph, inputs.features.len());
        let mut embeddings = vec![Vector::ZERO; (LAYERS + 1) * count];
        for (vector, features) in embeddings.iter_mut().zip(&inputs.features) {
            *vector = activate(Vector::product(features, &self.input));
        }
        for (index, layer) in self.layers.iter().enumerate() {
            let (before, after) = embeddings[index * count..].split_at_mut(count);
            layer.run(inputs, before, &mut after[..count]);
        }
        let (heads, last) = (&self.heads[inputs.length % 2], &embeddings[LAYERS * count..]);
        let (mut logits, mut shares, mut global) = (vec![0.0; count], Vector::ZERO, Vector::ZERO);
        for (line, &vector) in last.iter().enumerate() {
            logits[line] = LOGIT_SCALE * vector.dot(heads.policy);
            (shares, global) = (shares + vector * share_weight(graph, line), global.max(vector));
        }
        let value = inputs.scale * (shares.dot(heads.share) + global.dot(heads.global));
        Evaluation { embeddings, logits, value }
    }
}

impl Layer {
    #[inline(always)]
    fn run(&self, inputs: &Inputs, before: &[Vector], after: &mut [Vector]) {
        let graph = &inputs.graph;
        let (mut regions, global) = pool_regions(graph, before);
        let common = self.bias + Vector::product(&global.0, &self.global);
        for region in &mut regions {
            *region = common + Vector::product(&region.0, &self.region);
        }
        for (line, after) in after.iter_mut().enumerate() {
            let (crossings, replies) = self.pool_neighbours(inputs, before, line);
            *after = activate(
                regions[graph.regions[line]]
                    + Vector::product(&before[line].0, &self.own)
                    + Vector::product(&crossings.0, &self.crossings)
                    + Vector::product(&replies.0, &self.replies),
            );
        }
    }

    /// Max pooling over a line's crossings, and over its replies.
    #[inline(always)]
    pub fn pool_neighbours(
        &self,
        inputs: &Inputs,
        embeddings: &[Vector],
        line: usize,
    ) -> (Vector, Vector) {
        let (mut crossings, mut replies) = (Vector::ZERO, Vector::ZERO);
        for &other in inputs.graph.crossings.of(line) {
            crossings = crossings.max(embeddings[usize::from(other)]);
        }
        for offer in inputs.graph.offers.of(line) {
            let worth = offer.worth / inputs.scale;
            replies = replies.max(embeddings[usize::from(offer.reply)] + self.offer * worth);
        }
        (crossings, replies)
    }
}

/// Max pooling over each region, and over all of them.
#[inline(always)]
pub fn pool_regions(graph: &Graph, embeddings: &[Vector]) -> (Vec<Vector>, Vector) {
    let (mut regions, mut global) = (vec![Vector::ZERO; graph.region_count], Vector::ZERO);
    for (&region, &vector) in graph.regions.iter().zip(embeddings) {
        (regions[region], global) = (regions[region].max(vector), global.max(vector));
    }
    (regions, global)
}

/// A line's weight in the value head. It falls with its crossings, as does its chance of being drawn.
#[inline(always)]
pub fn share_weight(graph: &Graph, line: usize) -> f32 {
    SHARE_SCALE * decay(graph.crossings.of(line).len(), 1.0)
}

#[inline(always)]
fn activate(vector: Vector) -> Vector {
    vector.max(vector * LEAKY_RELU_SLOPE)
}
