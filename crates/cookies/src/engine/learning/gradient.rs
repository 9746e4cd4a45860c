//! The gradients of the squared errors of the network and of the policy.

use std::array;

use fearless_simd::{Level, dispatch};
use lionshare_core::{Rng, Seat};

use super::super::features::BUCKETS;
use super::super::weights::{HIDDEN, Row, Weights, add};
use super::self_play::{CellExample, CutExample, Examples};

/// A game's sample is this many cells for the network, and one position's cuts for the policy.
const CELLS_PER_POSITION: usize = 128;

/// The gradient for a random sample of each of `games`, in the shape of the weights.
pub fn gradient(weights: &Weights, games: &[&Examples], rng: &mut Rng) -> Weights {
    let mut gradient = weights.zeroed();
    dispatch!(Level::new(), _simd => {
        let totals = weights.totals();
        for game in games {
            for _ in 0..CELLS_PER_POSITION {
                if let Some(cell) = rng.pick(&game.cells) {
                    add_cell(&totals, cell, &mut gradient.network);
                }
            }
            if let Some(cuts) = rng.pick(&game.cuts) {
                add_cuts(weights, cuts, &mut gradient);
            }
        }
        // A bucket's row is part of the total of every bucket above it.
        for feature in gradient.network.chunks_exact_mut(2 * BUCKETS) {
            for row in (2..feature.len()).rev() {
                let above = feature[row];
                add(&mut feature[row - 2], &above, 1.0);
            }
        }
    });
    gradient
}

#[inline(always)]
fn add_cell(totals: &[Row], cell: &CellExample, gradient: &mut [Row]) {
    let output = totals.len() - 1;
    let buckets = &cell.buckets[..output / (2 * BUCKETS)];
    let rows = |seat| {
        (0..).zip(buckets).map(move |(feature, &bucket)| Weights::row(feature, bucket.into(), seat))
    };
    let mut hidden = [[0.0; HIDDEN]; 2];
    for seat in Seat::BOTH {
        for row in rows(seat) {
            add(&mut hidden[seat as usize], &totals[row], 1.0);
        }
    }
    let active: Row = array::from_fn(|unit| hidden[0][unit].max(0.0) - hidden[1][unit].max(0.0));
    let value: f32 =
        active.iter().zip(&totals[output]).map(|(active, weight)| active * weight).sum();
    let error = value - cell.value;
    add(&mut gradient[output], &active, error);
    for seat in Seat::BOTH {
        let delta: Row = array::from_fn(|unit| {
            f32::from(hidden[seat as usize][unit] > 0.0) * totals[output][unit]
        });
        for row in rows(seat) {
            add(&mut gradient[row], &delta, seat.sign() as f32 * error);
        }
    }
}

/// An error that all of a position's cuts share changes no choice, so it is left out.
fn add_cuts(weights: &Weights, cuts: &[CutExample], gradient: &mut Weights) {
    let value = |[first, second]: [u8; 2]| weights.policy[usize::from(first)][usize::from(second)];
    let errors = Vec::from_iter(cuts.iter().map(|cut| {
        cut.changes.iter().map(|&[before, after]| value(after) - value(before)).sum::<f32>()
            - cut.gain
    }));
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    for (cut, error) in cuts.iter().zip(errors) {
        for &[before, after] in &cut.changes {
            for ([first, second], delta) in [(after, error - mean), (before, mean - error)] {
                gradient.policy[usize::from(first)][usize::from(second)] += delta;
            }
        }
    }
}
