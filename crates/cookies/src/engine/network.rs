//! The value network. It turns a cell's features into the cell's *value*: the share of it that seat 0
//! will cut, less seat 1's.
//!
//! It has one hidden layer, which is run once for each seat's point of view. Each bucket of each
//! feature adds a row of weights to it. They are quantised to integers for speed, as in NNUE.

use std::array;

use fearless_simd::{i16x16, i32x8, prelude::*};
use lionshare_core::{BySeat, Seat};

use super::features::BUCKETS;
use super::weights::{HIDDEN, Row, Weights};

/// A point of score, in the units of values and gains.
pub const POINT: i32 = 256;
/// The whole numbers that stand for 1 in the hidden layer, and in the output's weights.
const HIDDEN_SCALE: i32 = 1024;
const OUTPUT_SCALE: i32 = 4096;

pub fn points(units: i32) -> f32 {
    units as f32 / POINT as f32
}

/// Both seats' hidden layers, side by side.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Layers([i16; 2 * HIDDEN]);

const VECTORS: usize = 2 * HIDDEN / 16;

impl Layers {
    fn rounded(rows: BySeat<Row>, scale: i32) -> Layers {
        Layers(array::from_fn(|unit| (rows.0.as_flattened()[unit] * scale as f32).round() as i16))
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, index: usize) -> i16x16<S> {
        i16x16::from_slice(simd, &self.0[16 * index..][..16])
    }
}

/// The network for one game's cutters.
#[derive(Debug)]
pub struct Network {
    /// Padded to 16 buckets, so that a lookup needs no bounds check.
    inputs: Vec<[Layers; 16]>,
    output: Layers,
}

impl Network {
    pub fn new(weights: &Weights) -> Network {
        let totals = weights.totals();
        let input = |feature: usize| {
            array::from_fn(|bucket| {
                let row = |seat| totals[Weights::row(feature, bucket.min(BUCKETS - 1), seat)];
                Layers::rounded(BySeat::from_fn(row), HIDDEN_SCALE)
            })
        };
        let output = totals[totals.len() - 1];
        Network {
            inputs: (0..totals.len() / (Seat::BOTH.len() * BUCKETS)).map(input).collect(),
            output: Layers::rounded(BySeat([output, output.map(|weight| -weight)]), OUTPUT_SCALE),
        }
    }

    /// What a cell with these buckets is expected to add to seat 0's lead.
    #[inline(always)]
    pub fn value<S: Simd>(&self, simd: S, buckets: impl Iterator<Item = u8>) -> i16 {
        let (mut hidden, mut any_bucket) = ([i16x16::splat(simd, 0); VECTORS], 0);
        for (input, bucket) in self.inputs.iter().zip(buckets) {
            any_bucket |= bucket;
            for (index, sum) in hidden.iter_mut().enumerate() {
                *sum += input[usize::from(bucket % 16)].vector(simd, index);
            }
        }
        let mut sum = i32x8::splat(simd, 0);
        for (index, hidden) in hidden.into_iter().enumerate() {
            sum += hidden.max(0).pairwise_dot_product(self.output.vector(simd, index));
        }
        let value = sum.reduce_sum() / (HIDDEN_SCALE * OUTPUT_SCALE / POINT);
        // Nobody can cut a cell that nothing covers.
        if any_bucket == 0 { 0 } else { value as i16 }
    }
}
