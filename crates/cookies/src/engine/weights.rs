//! The learned weights of the network and of the policy, for all cutters and for one game's.

use std::sync::LazyLock;

use lionshare_core::Seat;
use lionshare_learning::Adam;
use lionshare_learning::table::{self, Table};

use super::features::BUCKETS;
use crate::Shape;
use crate::layout::Layout;

/// The units of the network's hidden layer.
pub const HIDDEN: usize = 32;
/// The policy quantises a seat's placements over a cell into this many buckets.
pub const POLICY_BUCKETS: usize = 17;
/// A feature is coverage or safety, by one's own cutter or by the opponent's.
const KINDS: usize = 4;
pub const DESCRIPTORS: usize = 7;

pub type Row = [f32; HIDDEN];

/// The weights for one game's cutters.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// What each bucket of each feature adds to each seat's hidden layer, beyond the bucket below it,
    /// so that rare buckets learn from common ones. The last row is the output's.
    pub network: Table<HIDDEN>,
    /// A cell's rough value to seat 0, by each seat's bucket.
    pub policy: Table<POLICY_BUCKETS>,
}

impl Weights {
    /// Zeros in the same shape, in which to sum a gradient.
    pub fn zeroed(&self) -> Weights {
        Weights {
            network: vec![[0.0; _]; self.network.len()],
            policy: vec![[0.0; _]; POLICY_BUCKETS],
        }
    }

    #[inline(always)]
    pub fn row(feature: usize, bucket: usize, seat: Seat) -> usize {
        (feature * BUCKETS + bucket) * 2 + seat as usize
    }

    /// The network's rows, with each bucket's added to all those above it.
    #[inline(always)]
    pub fn totals(&self) -> Vec<Row> {
        let mut totals = self.network.clone();
        for feature in totals.chunks_exact_mut(2 * BUCKETS) {
            for row in 2..feature.len() {
                let below = feature[row - 2];
                add(&mut feature[row], &below, 1.0);
            }
        }
        totals
    }
}

/// Gradient descent on [`Weights`].
#[derive(Debug, Default)]
pub struct Optimiser {
    network: Adam,
    policy: Adam,
}

impl Optimiser {
    pub fn step(&mut self, weights: &mut Weights, gradient: &Weights, rate: f32) {
        let Weights { network, policy } = weights;
        self.network.step(network.as_flattened_mut(), gradient.network.as_flattened(), rate);
        self.policy.step(policy.as_flattened_mut(), gradient.policy.as_flattened(), 2.0 * rate);
    }
}

/// The weights for any cutters of any sizes. Their network has a row for each kind of feature,
/// bucket and descriptor, and last the output's. Each row of a game's network is a blend of several
/// of these, by the descriptors of its cutter.
#[derive(Debug)]
pub struct GeneralWeights(pub Weights);

/// A row of a game's network gets this share of a general row.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub row: usize,
    pub general_row: usize,
    pub share: f32,
}

impl GeneralWeights {
    pub const ROWS: usize = KINDS * BUCKETS * DESCRIPTORS + 1;

    pub fn shipped() -> &'static GeneralWeights {
        static SHIPPED: LazyLock<GeneralWeights> = LazyLock::new(|| {
            GeneralWeights(Weights {
                network: table::shipped(include_str!("learned/network.txt"), GeneralWeights::ROWS),
                policy: table::shipped(include_str!("learned/policy.txt"), POLICY_BUCKETS),
            })
        });
        &SHIPPED
    }

    pub fn for_game(&self, layout: &Layout) -> Weights {
        self.blend(&GeneralWeights::terms(layout))
    }

    pub fn blend(&self, terms: &[Term]) -> Weights {
        let mut network = vec![[0.0; HIDDEN]; terms[terms.len() - 1].row + 1];
        for term in terms {
            add(&mut network[term.row], &self.0.network[term.general_row], term.share);
        }
        Weights { network, policy: self.0.policy.clone() }
    }

    /// The last is the output's.
    pub fn terms(layout: &Layout) -> Vec<Term> {
        let (mut terms, features) = (Vec::new(), 2 * layout.cutters.len());
        for feature in 0..features {
            let descriptors = descriptors(layout.shape(feature / 2));
            for seat in Seat::BOTH {
                let is_own = layout.cutters_of(seat).contains(&(feature / 2));
                let kind = 2 * usize::from(!is_own) + feature % 2;
                for bucket in 0..BUCKETS {
                    let row = Weights::row(feature, bucket, seat);
                    for (general_row, share) in
                        ((kind * BUCKETS + bucket) * DESCRIPTORS..).zip(descriptors)
                    {
                        terms.extend((share != 0.0).then_some(Term { row, general_row, share }));
                    }
                }
            }
        }
        let row = Weights::row(features, 0, Seat::First);
        terms.push(Term { row, general_row: GeneralWeights::ROWS - 1, share: 1.0 });
        terms
    }
}

/// Adds a multiple of one row to another.
#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += factor * row[index];
    }
}

/// A few numbers that describe a cutter of any size, as inputs to what is learned.
/// Each is from about -1 to 1, and near 0 for an ordinary cutter of 8 cells, except the first.
pub fn descriptors(shape: &Shape) -> [f32; DESCRIPTORS] {
    let (size, height, width) = (shape.size() as f32, shape.height() as f32, shape.width() as f32);
    let smallness = (8.0 - size).max(0.0) / 3.0;
    let largeness = (size - 8.0).max(0.0) / 3.0;
    let length = 2.0 * height.max(width) / size - 1.3;
    let spread = 3.0 * (height + width) / (size + 1.0) - 2.6;
    let straightness = f32::from(height.min(width) == 1.0);
    let symmetry = f32::from(shape.rotations().count() < 4);
    [1.0, smallness, largeness, length, spread, straightness * smallness, symmetry]
}
