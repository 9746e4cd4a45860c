//! A game of the engine against itself at one ply, and the examples that are drawn from it.
//!
//! The network learns by temporal differences, cell by cell: a cell's target is its value after its
//! next change, and in the end 1 for whoever cuts it. So one game gives thousands of examples, where
//! its result would give one.

use lionshare_core::{Budget, Rng, Seat, Unlimited};

use super::super::board::{Board, Candidate};
use super::super::network::{POINT, points};
use crate::Rules;
use crate::layout::Placement;
use crate::solver::{find_regions, pack};

const SHORTLIST: usize = 8;
/// Play is ε-greedy: one cut in this many is a random one of the shortlist, as are the first two.
const CUTS_PER_RANDOM_CUT: usize = 10;
/// How much of a cell's target comes from its later changes, and not from its next value: TD(λ)'s λ.
const LAMBDA: f32 = 0.4;
/// A cut uses up a turn that would have gained something elsewhere. Its cells are charged this part
/// of the usual gain, which favours dough that is won without spending a turn on it.
const TEMPO_CHARGE: f32 = 0.3;

/// A cell's buckets, and the value that the network should give them.
#[derive(Clone, Copy, Debug)]
pub struct CellExample {
    pub buckets: [u8; 4 * Rules::MAX_CUTTERS],
    pub value: f32,
}

/// A cut's changes to the policy's buckets, and the part of its true gain that they should explain.
#[derive(Debug)]
pub struct CutExample {
    pub changes: Vec<[[u8; 2]; 2]>,
    pub gain: f32,
}

#[derive(Debug, Default)]
pub struct Examples {
    pub cells: Vec<CellExample>,
    /// By position.
    pub cuts: Vec<Vec<CutExample>>,
}

struct Ply {
    cut: Placement,
    best_gain: f32,
    /// The cells that the cut changed, as they were after it.
    changed: Vec<(usize, CellExample)>,
}

/// Plays on a whole dough until nothing is contested. Gives `None` if the budget runs out first.
pub fn self_play(mut board: Board, budget: &Budget, rng: &mut Rng) -> Option<Examples> {
    let (mut plies, mut examples, mut seat) = (Vec::new(), Examples::default(), Seat::First);
    while board.contested() > 0 {
        let cuts = board.best_cuts(seat, SHORTLIST);
        // The policy takes about as long as the evaluations.
        if budget.spend(2 * SHORTLIST as u64) {
            return None;
        }
        examples.cuts.push(cuts.iter().map(|cut| cut_example(&board, cut)).collect());
        let explores = plies.len() < 2 || rng.below(CUTS_PER_RANDOM_CUT) == 0;
        let cut = cuts[if explores { rng.below(cuts.len()) } else { 0 }].placement;
        board.cut(cut);
        let changed =
            board.changed.iter().map(|&cell| (cell.into(), cell_example(&board, cell.into())));
        plies.push(Ply { cut, best_gain: points(cuts[0].gain), changed: changed.collect() });
        board.commit();
        seat = seat.other();
    }

    let mut targets = final_values(&board);
    for (index, ply) in plies.iter().enumerate().rev() {
        for &(cell, example) in &ply.changed {
            if example.buckets != [0; _] {
                examples.cells.push(CellExample { value: targets[cell], ..example });
            }
            targets[cell] = LAMBDA * targets[cell] + (1.0 - LAMBDA) * example.value;
        }
        let around = &plies[index.saturating_sub(4)..plies.len().min(index + 4)];
        let usual_gain = around.iter().map(|ply| ply.best_gain).sum::<f32>() / around.len() as f32;
        let rotation = board.layout.rotation(ply.cut);
        let value = 1.0 - TEMPO_CHARGE * usual_gain / rotation.offsets.len() as f32;
        for cell in board.layout.cells(ply.cut) {
            targets[cell] = rotation.seat.sign() as f32 * value;
        }
    }
    Some(examples)
}

fn cell_example(board: &Board, cell: usize) -> CellExample {
    let mut buckets = [0; _];
    for (slot, bucket) in buckets.iter_mut().zip(board.features.buckets(cell)) {
        *slot = bucket;
    }
    CellExample { buckets, value: points(board.values[cell].into()) }
}

fn cut_example(board: &Board, cut: &Candidate) -> CutExample {
    let (layout, rotation) = (&board.layout, board.layout.rotation(cut.placement));
    let removed: i32 = layout.cells(cut.placement).map(|cell| i32::from(board.values[cell])).sum();
    let change = rotation.seat.sign() * (cut.gain - POINT * rotation.offsets.len() as i32);
    CutExample {
        changes: board.policy.bucket_changes(board.level, cut.placement),
        gain: points(change + removed),
    }
}

/// Once nothing is contested, each region's packing is shared out among its cells.
fn final_values(board: &Board) -> Vec<f32> {
    let layout = &board.layout;
    let mut values = vec![0.0; layout.plane_length()];
    for region in find_regions(layout, &board.dough) {
        let cells = &region.cells;
        let packing = pack(layout, &region, &Budget::work(&Unlimited, 0));
        let lead = region.owner.map_or(0, Seat::sign) * packing.points.lower as i32;
        cells.iter().for_each(|&cell| values[cell] = lead as f32 / cells.len() as f32);
    }
    values
}
