//! The value network. It turns a cell's features into the cell's *value*: the share of it that seat 0
//! will cut, less seat 1's.
//!
//! It has one hidden layer, which is run once for each seat's point of view. Each bucket of each
//! feature adds a row of weights to it. They are quantised to integers for speed, as in NNUE.

use std::array;

use fearless_simd::{i16x16, i32x8, prelude::*};
use lionshare_core::BySeat;

use super::features::BUCKETS;
use super::weights::{HIDDEN, OUTPUT_WEIGHT, Row, Weights};

/// A point of score, in the units of values and gains.
pub const POINT: i32 = 256;

pub fn points(units: i32) -> f32 {
    units as f32 / POINT as f32
}

/// Both seats' hidden layers, side by side.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Layers([i16; 2 * HIDDEN]);

const VECTORS: usize = 2 * HIDDEN / 16;

impl Layers {
    fn rounded(rows: BySeat<Row>, scale: f32) -> Layers {
        Layers(array::from_fn(|unit| (rows.0.as_flattened()[unit] * scale).round() as i16))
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
    /// What 1 in the hidden layer adds to a value.
    output: f32,
}

impl Network {
    pub fn new(weights: &Weights) -> Network {
        let totals = weights.totals();
        // The hidden layer is scaled so that no buckets can overflow it.
        let mut bounds = [1.0f32; HIDDEN];
        for feature in totals.chunks(2 * BUCKETS) {
            for (unit, bound) in bounds.iter_mut().enumerate() {
                *bound += feature.iter().map(|row| row[unit].abs()).fold(0.0, f32::max);
            }
        }
        let scale = f32::from(i16::MAX - 100) / bounds.into_iter().fold(0.0, f32::max);
        let input = |feature: usize| {
            array::from_fn(|bucket| {
                let row = |seat| totals[Weights::row(feature, bucket.min(BUCKETS - 1), seat)];
                Layers::rounded(BySeat::from_fn(row), scale)
            })
        };
        Network {
            inputs: (0..totals.len() / (2 * BUCKETS)).map(input).collect(),
            output: OUTPUT_WEIGHT * POINT as f32 / scale,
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
        for index in 0..VECTORS / 2 {
            let lead = hidden[index].max(0) - hidden[VECTORS / 2 + index].max(0);
            sum += lead.pairwise_dot_product(i16x16::splat(simd, 1));
        }
        let value = sum.reduce_sum() as f32 * self.output;
        // Nobody can cut a cell that nothing covers.
        if any_bucket == 0 { 0 } else { value as i16 }
    }
}
