//! The weights of the value network and of the policy, for one game's cutters.

use lionshare_core::Seat;
use lionshare_learning::table::Table;

use super::features::BUCKETS;

/// The units of a hidden layer.
pub const HIDDEN: usize = 32;
/// What each hidden unit adds to a cell's value. It is fixed, since a unit's own weights can scale it.
pub const OUTPUT_WEIGHT: f32 = 0.125;
/// The policy quantises a seat's placements over a cell into this many buckets.
pub const POLICY_BUCKETS: usize = 17;

pub type Row = [f32; HIDDEN];

#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// What each bucket of each feature adds to each seat's hidden layer, beyond the bucket below it,
    /// so that rare buckets learn from common ones.
    pub network: Table<HIDDEN>,
    /// A cell's rough value to seat 0, by each seat's bucket.
    pub policy: Table<POLICY_BUCKETS>,
}

impl Weights {
    pub fn zeros(features: usize) -> Weights {
        let network = vec![[0.0; _]; Weights::row(features, 0, Seat::First)];
        Weights { network, policy: vec![[0.0; _]; POLICY_BUCKETS] }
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

/// Adds a multiple of one row to another.
#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += factor * row[index];
    }
}

#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
