//! A game of the engine against itself at one ply, and the examples that are drawn from it.
//!
//! The network learns by temporal differences, cell by cell: a cell should be worth what it is worth
//! after its next change, and in the end it is won by whoever cuts it. So one game gives thousands
//! of examples, where its result would give one.

use lionshare_core::{Budget, Rng, Seat, Unlimited};

use super::super::board::Board;
use super::super::layout::Placement;
use super::super::network::{POINT, points};
use super::super::packing::pack;
use super::super::position::sign;
use super::super::regions::regions;
use super::super::shortlist::Candidate;
use crate::Rules;

const SHORTLIST: usize = 8;
/// One cut in so many is picked at random from the shortlist, as are a game's first two.
const EXPLORATION: usize = 10;
/// How much of a cell's target comes from its later changes, and not from its next worth: TD(λ)'s λ.
const LAMBDA: f32 = 0.4;
/// A cut uses up a turn that would have gained something elsewhere. Its cells are charged this part
/// of the usual gain, which favours dough that is won without spending a turn on it.
const TEMPO_CHARGE: f32 = 0.3;

/// A cell's grades, and the worth that the network should give them.
#[derive(Clone, Copy, Debug)]
pub struct CellExample {
    pub grades: [u8; 4 * Rules::MAX_CUTTERS],
    pub worth: f32,
}

/// A cut's changes to the policy's grades, and the part of its true gain that they should explain.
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
        let explores = plies.len() < 2 || rng.below(EXPLORATION) == 0;
        let cut = cuts[if explores { rng.below(cuts.len()) } else { 0 }].placement;
        board.cut(cut);
        let changed = board
            .position
            .changed()
            .iter()
            .map(|&cell| (cell.into(), cell_example(&board, cell.into())));
        plies.push(Ply { cut, best_gain: points(cuts[0].gain), changed: changed.collect() });
        board.forget();
        seat = seat.other();
    }

    let mut targets = final_worths(&board);
    for (index, ply) in plies.iter().enumerate().rev() {
        for &(cell, example) in &ply.changed {
            if example.grades != [0; _] {
                examples.cells.push(CellExample { worth: targets[cell], ..example });
            }
            targets[cell] = LAMBDA * targets[cell] + (1.0 - LAMBDA) * example.worth;
        }
        let around = &plies[index.saturating_sub(4)..plies.len().min(index + 4)];
        let usual_gain = around.iter().map(|ply| ply.best_gain).sum::<f32>() / around.len() as f32;
        let rotation = board.layout().rotation(ply.cut);
        let worth = 1.0 - TEMPO_CHARGE * usual_gain / rotation.offsets.len() as f32;
        board
            .layout()
            .cells(ply.cut)
            .for_each(|cell| targets[cell] = sign(rotation.seat) as f32 * worth);
    }
    Some(examples)
}

fn cell_example(board: &Board, cell: usize) -> CellExample {
    let mut grades = [0; _];
    grades
        .iter_mut()
        .zip(board.position.features.grades(cell))
        .for_each(|(slot, grade)| *slot = grade);
    CellExample { grades, worth: points(board.position.worths[cell].into()) }
}

fn cut_example(board: &Board, cut: &Candidate) -> CutExample {
    let (layout, rotation) = (board.layout(), board.layout().rotation(cut.placement));
    let removed: i32 =
        layout.cells(cut.placement).map(|cell| i32::from(board.position.worths[cell])).sum();
    let change = sign(rotation.seat) * (cut.gain - POINT * rotation.offsets.len() as i32);
    CutExample {
        changes: board.policy.grade_changes(board.position.level, cut.placement),
        gain: points(change + removed),
    }
}

/// Once nothing is contested, each region's packing is shared out among its cells.
fn final_worths(board: &Board) -> Vec<f32> {
    let layout = board.layout();
    let mut worths = vec![0.0; layout.plane_length()];
    for region in regions(layout, &board.dough) {
        let cells = region.cells(layout);
        let packing = pack(layout, &region, &Budget::work(&Unlimited, 0));
        let lead = region.owner.map_or(0, sign) * packing.points;
        cells.iter().for_each(|&cell| worths[cell] = lead as f32 / cells.len() as f32);
    }
    worths
}
