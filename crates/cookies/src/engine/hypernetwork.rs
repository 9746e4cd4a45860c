//! The hypernetwork (Ha, Dai and Le, 2016), which makes a game's weights from its cutters.
//!
//! A cell's value depends much on the cutters. So a small network gives each cutter an *embedding*,
//! from its own form and from how it fits with each of the others. The weights of that cutter's
//! features are then a blend of shared *bases*, in the proportions of its embedding. A seat's fill
//! and its part of the policy go by the embedding of its smallest cutter.

use std::array;
use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};
use lionshare_core::Seat;
use lionshare_learning::table::{self, Table};

use super::features::BUCKETS;
use super::measures::{self, CLASSES, OF_FORM, OF_PAIR, PENTOMINOES, class};
use super::weights::{HIDDEN, POLICY_BUCKETS, Row, Weights, add, dot};
use crate::layout::Layout;

/// The numbers of an embedding. The first is always 1.
pub const EMBEDDING: usize = 20;
/// A feature is coverage, safety or fill, and is one's own or the opponent's.
const KINDS: usize = 6;
const OF_ITSELF: usize = OF_FORM + PENTOMINOES;
const OF_ANOTHER: usize = OF_FORM + OF_PAIR;

/// The rows of the network's table start with the bases. Then come the rows that make an embedding
/// from the hidden layer, and last those that add each input to that layer.
pub const EMBEDDING_ROWS: usize = KINDS * BUCKETS * EMBEDDING;
pub const INPUT_ROWS: usize = EMBEDDING_ROWS + EMBEDDING;
pub const NETWORK_ROWS: usize = INPUT_ROWS + CLASSES * (OF_ITSELF + 2 * CLASSES * OF_ANOTHER);
pub const POLICY_ROWS: usize = POLICY_BUCKETS * EMBEDDING;

pub type Embedding = [f32; EMBEDDING];

#[derive(Clone, Debug, PartialEq)]
pub struct Hypernetwork {
    pub network: Table<HIDDEN>,
    /// The bases of a cell's rough value to a seat, by its own bucket, and then by the opponent's.
    pub policy: Table<POLICY_BUCKETS>,
}

/// What the hypernetwork knows of a game: for each cutter, its inputs and their rows.
#[derive(Debug)]
pub struct CutterInputs(pub Vec<Vec<(usize, f32)>>);

/// One of a game's rows, which blends the bases from `first_basis` on by a cutter's embedding.
pub struct Blend {
    pub row: usize,
    pub cutter: usize,
    pub first_basis: usize,
}

impl Hypernetwork {
    pub fn shipped() -> &'static Hypernetwork {
        static SHIPPED: LazyLock<Hypernetwork> = LazyLock::new(|| Hypernetwork {
            network: table::shipped(include_str!("learned/network.txt"), NETWORK_ROWS),
            policy: table::shipped(include_str!("learned/policy.txt"), POLICY_ROWS),
        });
        &SHIPPED
    }

    pub fn weights(&self, inputs: &CutterInputs) -> Weights {
        let mut weights = Weights::zeros(inputs.features());
        dispatch!(Level::new(), _simd => {
            let embeddings = Vec::from_iter(inputs.0.iter().map(|inputs| self.embedding(&self.hidden(inputs))));
            for Blend { row, cutter, first_basis } in inputs.blends() {
                weights.network[row] = blended(&self.network[first_basis..], &embeddings[cutter]);
            }
            for own in 0..POLICY_BUCKETS {
                let [first, second] = Seat::BOTH.map(|seat| {
                    blended(&self.policy[own * EMBEDDING..], &embeddings[inputs.smallest(seat)])
                });
                for other in 0..POLICY_BUCKETS {
                    weights.policy[own][other] += first[other];
                    weights.policy[other][own] -= second[other];
                }
            }
        });
        weights
    }

    /// A cutter's hidden layer, after its ReLU.
    #[inline(always)]
    pub fn hidden(&self, inputs: &[(usize, f32)]) -> Row {
        let mut hidden = [0.0; _];
        for &(row, input) in inputs {
            add(&mut hidden, &self.network[row], input);
        }
        hidden.map(|sum| sum.max(0.0))
    }

    /// A softsign bounds it, so that no cutters get wild weights.
    #[inline(always)]
    pub fn embedding(&self, hidden: &Row) -> Embedding {
        array::from_fn(|index| {
            let sum = dot(&self.network[EMBEDDING_ROWS + index], hidden);
            if index == 0 { 1.0 } else { sum / (1.0 + sum.abs()) }
        })
    }
}

#[inline(always)]
fn blended<const N: usize>(bases: &[[f32; N]], embedding: &Embedding) -> [f32; N] {
    let mut sum = [0.0; N];
    for (basis, &share) in bases.iter().zip(embedding) {
        add(&mut sum, basis, share);
    }
    sum
}

impl CutterInputs {
    pub fn of(layout: &Layout) -> CutterInputs {
        let cutters = 0..layout.cutters.len();
        let seat = |cutter: usize| layout.rotations[layout.cutters[cutter].start].seat;
        let of_cutter = |cutter: usize| {
            let shape = layout.shape(cutter);
            let first = INPUT_ROWS + class(shape) * (OF_ITSELF + 2 * CLASSES * OF_ANOTHER);
            let own =
                measures::of_form(shape).into_iter().chain(measures::pentomino_nestings(shape));
            let mut inputs = Vec::from_iter((first..).zip(own));
            for other in cutters.clone().filter(|&other| other != cutter) {
                let another = layout.shape(other);
                let kind = 2 * class(another) + usize::from(seat(other) != seat(cutter));
                let numbers =
                    measures::of_form(another).into_iter().chain(measures::of_pair(shape, another));
                inputs.extend((first + OF_ITSELF + kind * OF_ANOTHER..).zip(numbers));
            }
            inputs.retain(|&(_, input)| input != 0.0);
            inputs
        };
        CutterInputs(cutters.clone().map(of_cutter).collect())
    }

    /// A cell has two for each cutter, and one for each seat.
    pub fn features(&self) -> usize {
        2 * self.0.len() + 2
    }

    pub fn smallest(&self, seat: Seat) -> usize {
        seat as usize * self.0.len() / 2
    }

    pub fn blends(&self) -> Vec<Blend> {
        let of_cutters = (0..self.0.len()).flat_map(|cutter| [(cutter, 0), (cutter, 1)]);
        let features = of_cutters.chain(Seat::BOTH.map(|seat| (self.smallest(seat), 2)));
        let mut blends = Vec::with_capacity(Weights::row(self.features(), 0, Seat::First));
        for (feature, (cutter, sort)) in features.enumerate() {
            let owner = Seat::BOTH[usize::from(cutter >= self.smallest(Seat::Second))];
            for viewer in Seat::BOTH {
                let kind = 2 * sort + usize::from(viewer != owner);
                blends.extend((0..BUCKETS).map(|bucket| Blend {
                    row: Weights::row(feature, bucket, viewer),
                    cutter,
                    first_basis: (kind * BUCKETS + bucket) * EMBEDDING,
                }));
            }
        }
        blends
    }
}
