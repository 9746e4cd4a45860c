//! The graph network, which estimates a position's value and rates its lines.
//!
//! Each line has a vector. A layer works out the next one from it, and from the greatest entries
//! among the lines that cross it, its replies, its region and the whole position.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};
use lionshare_learning::Table;

use super::features::{FEATURES, Inputs, falling};
use super::graph::Graph;
use super::vector::{Vector, WIDTH};
use crate::{Rules, Scoring};

pub const LAYERS: usize = 3;
/// The slope of the activation below 0.
pub const LEAK: f32 = 0.125;
/// These keep the heads' weights about as large as the others.
pub const RATING_SCALE: f32 = 4.0;
const SHARE_SCALE: f32 = 0.125;

type Matrix = [Vector; WIDTH];

#[derive(Clone, Copy, Debug)]
pub struct Layer {
    pub own: Matrix,
    pub crossings: Matrix,
    pub replies: Matrix,
    pub region: Matrix,
    pub whole: Matrix,
    /// It is added to a reply's vector for each unit that the offer is worth.
    pub offer: Vector,
    pub bias: Vector,
}

#[derive(Clone, Copy, Debug)]
pub struct Heads {
    pub rating: Vector,
    /// The value is a share from each line, and a term for the whole position.
    pub share: Vector,
    pub whole: Vector,
}

#[derive(Clone, Debug)]
pub struct Network {
    pub input: [Vector; FEATURES],
    pub layers: [Layer; LAYERS],
    /// For an even and an odd number of moves left, since much goes to whoever moves last.
    pub heads: [Heads; 2],
}

#[derive(Debug)]
pub struct Evaluation {
    /// The lines' vectors before each layer, and after the last.
    #[cfg_attr(not(any(test, feature = "lab")), expect(dead_code, reason = "learning reads it"))]
    pub vectors: Vec<Vector>,
    /// For each line, the logarithm of its odds of being the best.
    pub ratings: Vec<f32>,
    /// In halves.
    pub value: f32,
}

impl Network {
    /// The learned network for some rules.
    pub fn of(rules: &Rules) -> &'static Network {
        static NETWORKS: LazyLock<Vec<Network>> = LazyLock::new(|| {
            let texts = [
                include_str!("learned/count.txt"),
                include_str!("learned/area.txt"),
                include_str!("learned/count-extra-move.txt"),
                include_str!("learned/area-extra-move.txt"),
            ];
            texts.into_iter().map(Network::parse).collect()
        });
        let is_area = rules.scoring() == Scoring::Area;
        &NETWORKS[usize::from(is_area) + 2 * usize::from(rules.extra_move())]
    }

    pub fn parse(text: &str) -> Network {
        let mut network = Network::zero();
        let table = Table::shipped(text, network.rows().count());
        network.rows().zip(table.rows).for_each(|(row, numbers)| row.0 = numbers);
        network
    }

    pub fn zero() -> Network {
        let (row, matrix) = (Vector::ZERO, [Vector::ZERO; WIDTH]);
        let layer = Layer {
            own: matrix,
            crossings: matrix,
            replies: matrix,
            region: matrix,
            whole: matrix,
            offer: row,
            bias: row,
        };
        let heads = Heads { rating: row, share: row, whole: row };
        Network { input: [row; FEATURES], layers: [layer; LAYERS], heads: [heads; 2] }
    }

    /// All its weights, in the order of its file.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut Vector> {
        let layers = self.layers.iter_mut().flat_map(|layer| {
            let Layer { own, crossings, replies, region, whole, offer, bias } = layer;
            [own, crossings, replies, region, whole].into_iter().flatten().chain([offer, bias])
        });
        let heads =
            self.heads.iter_mut().flat_map(|Heads { rating, share, whole }| [rating, share, whole]);
        self.input.iter_mut().chain(layers).chain(heads)
    }

    pub fn evaluate(&self, inputs: &Inputs) -> Evaluation {
        dispatch!(Level::new(), _ => self.evaluate_inline(inputs))
    }

    #[inline(always)]
    fn evaluate_inline(&self, inputs: &Inputs) -> Evaluation {
        let (graph, count) = (&inputs.graph, inputs.features.len());
        let mut vectors = vec![Vector::ZERO; (LAYERS + 1) * count];
        for (vector, features) in vectors.iter_mut().zip(&inputs.features) {
            *vector = activate(Vector::product(features, &self.input));
        }
        for (index, layer) in self.layers.iter().enumerate() {
            let (before, after) = vectors[index * count..].split_at_mut(count);
            layer.run(inputs, before, &mut after[..count]);
        }
        let (heads, last) = (&self.heads[inputs.length % 2], &vectors[LAYERS * count..]);
        let (mut ratings, mut shares, mut whole) = (vec![0.0; count], Vector::ZERO, Vector::ZERO);
        for (line, &vector) in last.iter().enumerate() {
            ratings[line] = RATING_SCALE * vector.dot(heads.rating);
            (shares, whole) = (shares + vector * share_weight(graph, line), whole.max(vector));
        }
        let value = inputs.unit * (shares.dot(heads.share) + whole.dot(heads.whole));
        Evaluation { vectors, ratings, value }
    }
}

impl Layer {
    #[inline(always)]
    fn run(&self, inputs: &Inputs, before: &[Vector], after: &mut [Vector]) {
        let graph = &inputs.graph;
        let (mut regions, whole) = greatest_in_regions(graph, before);
        let common = self.bias + Vector::product(&whole.0, &self.whole);
        for region in &mut regions {
            *region = common + Vector::product(&region.0, &self.region);
        }
        for (line, after) in after.iter_mut().enumerate() {
            let (crossings, replies) = self.greatest_neighbours(inputs, before, line);
            *after = activate(
                regions[graph.regions[line]]
                    + Vector::product(&before[line].0, &self.own)
                    + Vector::product(&crossings.0, &self.crossings)
                    + Vector::product(&replies.0, &self.replies),
            );
        }
    }

    /// The greatest entries among a line's crossings, and among its replies.
    #[inline(always)]
    pub fn greatest_neighbours(
        &self,
        inputs: &Inputs,
        vectors: &[Vector],
        line: usize,
    ) -> (Vector, Vector) {
        let (mut crossings, mut replies) = (Vector::ZERO, Vector::ZERO);
        for &other in inputs.graph.crossings.of(line) {
            crossings = crossings.max(vectors[usize::from(other)]);
        }
        for offer in inputs.graph.offers.of(line) {
            replies = replies
                .max(vectors[usize::from(offer.reply)] + self.offer * (offer.worth / inputs.unit));
        }
        (crossings, replies)
    }
}

/// The greatest entries in each region, and in all of them.
#[inline(always)]
pub fn greatest_in_regions(graph: &Graph, vectors: &[Vector]) -> (Vec<Vector>, Vector) {
    let (mut regions, mut whole) = (vec![Vector::ZERO; graph.region_count], Vector::ZERO);
    for (&region, &vector) in graph.regions.iter().zip(vectors) {
        (regions[region], whole) = (regions[region].max(vector), whole.max(vector));
    }
    (regions, whole)
}

/// It goes with a line's chance of being drawn.
#[inline(always)]
pub fn share_weight(graph: &Graph, line: usize) -> f32 {
    SHARE_SCALE * falling(graph.crossings.of(line).len(), 1.0)
}

#[inline(always)]
fn activate(vector: Vector) -> Vector {
    vector.max(vector * LEAK)
}
