//! The hypernetwork (Ha, Dai and Le, 2016), which makes a game's weights from its cutters.
//!
//! A cell's value depends much on the cutters. So a small network, the *encoder*, gives each cutter
//! an *embedding*, from its form and from how it fits with each of the others. The weights of that
//! cutter's features are then a blend of shared *bases*, in the proportions of its embedding. A seat's
//! fill and its part of the policy go by the embedding of its smallest cutter.

use std::array;
use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};
use lionshare_core::Seat;
use lionshare_learning::learned;
use lionshare_learning::table::{self, Table};

use super::features::BUCKETS;
use super::measures::{
    self, CLASSES, OF_CONTACT, OF_FORM, OF_OUTLINE, OF_PAIR, PENTOMINOES, class,
};
use super::weights::{HIDDEN, POLICY_BUCKETS, Weights, add, dot};
use crate::layout::Layout;

/// The numbers of an embedding. The first is always 1.
pub const EMBEDDING: usize = 24;
/// The units of the encoder's hidden layer, and the slope of their leaky ReLU below 0.
pub const ENCODER_UNITS: usize = 64;
pub const LEAK: f32 = 0.1;
/// A feature is coverage, safety or fill, and is one's own or the opponent's.
const KINDS: usize = 6;
const OF_ITSELF: usize = OF_FORM + PENTOMINOES + OF_OUTLINE + OF_CONTACT;
const OF_ANOTHER: usize = OF_FORM + OF_PAIR + OF_CONTACT;
const INPUTS: usize = OF_ITSELF + 2 * CLASSES * OF_ANOTHER;

/// The encoder's table starts with the rows that make each class's embedding from the hidden layer.
/// Each of its other rows adds an input to that layer.
pub const OUTPUT_ROWS: usize = CLASSES * EMBEDDING;
pub const ENCODER_ROWS: usize = OUTPUT_ROWS + CLASSES * INPUTS;
pub const NETWORK_ROWS: usize = CLASSES * KINDS * BUCKETS * EMBEDDING;
pub const POLICY_ROWS: usize = POLICY_BUCKETS * EMBEDDING;

pub type Embedding = [f32; EMBEDDING];
pub type EncoderRow = [f32; ENCODER_UNITS];

#[derive(Clone, Debug, PartialEq)]
pub struct Hypernetwork {
    pub encoder: Table<ENCODER_UNITS>,
    /// The bases of the value network's rows, by class, kind and bucket.
    pub network: Table<HIDDEN>,
    /// The bases of a cell's rough value to a seat, by its own bucket, and then by the opponent's.
    pub policy: Table<POLICY_BUCKETS>,
}

/// What the hypernetwork knows of a game, cutter by cutter.
#[derive(Debug)]
pub struct CutterInputs(pub Vec<Description>);

#[derive(Debug)]
pub struct Description {
    pub class: usize,
    /// Each with its row of the encoder.
    pub inputs: Vec<(usize, f32)>,
}

/// One of a game's rows, which blends the bases from `first_basis` on by a cutter's embedding.
pub struct Blend {
    pub row: usize,
    pub cutter: usize,
    pub first_basis: usize,
}

impl Hypernetwork {
    pub fn shipped() -> &'static Hypernetwork {
        static SHIPPED: LazyLock<Hypernetwork> = LazyLock::new(|| Hypernetwork {
            encoder: table::shipped(learned!("encoder.txt"), ENCODER_ROWS),
            network: table::shipped(learned!("network.txt"), NETWORK_ROWS),
            policy: table::shipped(learned!("policy.txt"), POLICY_ROWS),
        });
        &SHIPPED
    }

    pub fn weights(&self, inputs: &CutterInputs) -> Weights {
        let mut weights = Weights::zeros(inputs.features());
        dispatch!(Level::new(), _simd => {
            let embeddings = Vec::from_iter(inputs.0.iter().map(|cutter| self.encode(cutter).1));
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

    /// The encoder's hidden layer and the embedding. A softsign bounds that, so that no cutters get
    /// wild weights.
    #[inline(always)]
    pub fn encode(&self, cutter: &Description) -> (EncoderRow, Embedding) {
        let mut sums = [0.0; _];
        for &(row, input) in &cutter.inputs {
            add(&mut sums, &self.encoder[row], input);
        }
        let hidden = sums.map(|sum| sum.max(LEAK * sum));
        let embedding = array::from_fn(|index| {
            let sum = dot(&self.encoder[cutter.class * EMBEDDING + index], &hidden);
            if index == 0 { 1.0 } else { sum / (1.0 + sum.abs()) }
        });
        (hidden, embedding)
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
        let forms =
            Vec::from_iter(cutters.clone().map(|cutter| measures::of_form(layout.shape(cutter))));
        let describe = |cutter: usize| {
            let shape = layout.shape(cutter);
            let first = OUTPUT_ROWS + class(shape) * INPUTS;
            let own = (forms[cutter].into_iter().chain(measures::pentomino_nestings(shape)))
                .chain(measures::of_outline(shape))
                .chain(measures::of_contact(shape, shape));
            let mut inputs = Vec::from_iter((first..).zip(own));
            for other in cutters.clone().filter(|&other| other != cutter) {
                let another = layout.shape(other);
                let kind = 2 * class(another) + usize::from(seat(other) != seat(cutter));
                let numbers = (forms[other].into_iter().chain(measures::of_pair(shape, another)))
                    .chain(measures::of_contact(shape, another));
                inputs.extend((first + OF_ITSELF + kind * OF_ANOTHER..).zip(numbers));
            }
            inputs.retain(|&(_, input)| input != 0.0);
            Description { class: class(shape), inputs }
        };
        CutterInputs(cutters.clone().map(describe).collect())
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
                let kind = KINDS * self.0[cutter].class + 2 * sort + usize::from(viewer != owner);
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
