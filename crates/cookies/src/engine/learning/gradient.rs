//! The gradients of the squared errors of the network and of the policy.

use std::array;

use fearless_simd::{Level, dispatch};
use lionshare_core::{Rng, Seat};

use super::super::features::GRADES;
use super::super::position::sign;
use super::super::weights::{HIDDEN, Row, Weights, add};
use super::self_play::{CellExample, CutExample, Examples};

/// So many cells are drawn for each position whose cuts are.
const CELLS_A_POSITION: usize = 128;

/// The gradient for a random sample of each of `games`, in the shape of the weights.
pub fn gradient(weights: &Weights, games: &[&Examples], rng: &mut Rng) -> Weights {
    let (network, policy) =
        (vec![[0.0; _]; weights.network.len()], vec![[0.0; _]; weights.policy.len()]);
    let mut gradient = Weights { network, policy };
    dispatch!(Level::new(), _simd => {
        let totals = weights.totals();
        for game in games {
            for _ in 0..CELLS_A_POSITION {
                if let Some(cell) = rng.pick(&game.cells) {
                    add_cell(&totals, cell, &mut gradient.network);
                }
            }
            if let Some(cuts) = rng.pick(&game.cuts) {
                add_cuts(weights, cuts, &mut gradient);
            }
        }
        // A grade's row is part of the total of every grade above it.
        for feature in gradient.network.chunks_exact_mut(2 * GRADES) {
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
    let grades = &cell.grades[..output / (2 * GRADES)];
    let rows = |seat| {
        grades
            .iter()
            .enumerate()
            .map(move |(feature, &grade)| Weights::row(feature, grade.into(), seat))
    };
    let mut hidden = [[0.0; HIDDEN]; 2];
    for seat in Seat::BOTH {
        for row in rows(seat) {
            add(&mut hidden[seat as usize], &totals[row], 1.0);
        }
    }
    let active: Row = array::from_fn(|unit| hidden[0][unit].max(0.0) - hidden[1][unit].max(0.0));
    let worth: f32 =
        active.iter().zip(&totals[output]).map(|(active, weight)| active * weight).sum();
    let error = worth - cell.worth;
    add(&mut gradient[output], &active, error);
    for seat in Seat::BOTH {
        let slope: Row = array::from_fn(|unit| {
            f32::from(hidden[seat as usize][unit] > 0.0) * totals[output][unit]
        });
        for row in rows(seat) {
            add(&mut gradient[row], &slope, sign(seat) as f32 * error);
        }
    }
}

/// An error that all of a position's cuts share changes no choice, so it is left out.
fn add_cuts(weights: &Weights, cuts: &[CutExample], gradient: &mut Weights) {
    let worth = |[first, second]: [u8; 2]| weights.policy[usize::from(first)][usize::from(second)];
    let errors = Vec::from_iter(cuts.iter().map(|cut| {
        cut.changes.iter().map(|&[before, after]| worth(after) - worth(before)).sum::<f32>()
            - cut.gain
    }));
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    for (cut, error) in cuts.iter().zip(errors) {
        for &[before, after] in &cut.changes {
            for ([first, second], slope) in [(after, error - mean), (before, mean - error)] {
                gradient.policy[usize::from(first)][usize::from(second)] += slope;
            }
        }
    }
}
