//! A game of the engine against itself, and the examples that are drawn from it.
//!
//! The network learns by temporal differences, cell by cell: a cell's target is its value after its
//! next change, and in the end 1 for whoever cuts it. So one game gives thousands of examples, where
//! its result would give one. It also learns from search: a cut's gain should be what its tree finds.

use lionshare_core::{Budget, Rng, Seat, Unlimited};

use super::super::board::{Board, Candidate};
use super::super::cache::Cache;
use super::super::network::{POINT, points};
use super::super::tree::{Descent, Inherited, Node};
use crate::Rules;
use crate::layout::Placement;
use crate::solver::{find_regions, pack};

const SHORTLIST: usize = 8;
/// Play is ε-greedy: one cut in this many is a random one of the shortlist, as are the first two.
const CUTS_PER_RANDOM_CUT: usize = 10;
/// One position in this many is searched. Its best cuts then get this many visits each.
const CUTS_PER_SEARCH: usize = 14;
const VISITS: usize = 7;
/// The cuts of each seat that the trees inherit.
const INHERITED: usize = 24;
/// How much of a cell's target comes from its later changes, and not from its next value: TD(λ)'s λ.
const LAMBDA: f32 = 0.4;
/// A cut uses up a turn that would have gained something elsewhere. Its cells are charged this part
/// of the usual gain, which favours dough that is won without spending a turn on it.
const TEMPO_CHARGE: f32 = 0.3;

pub type Buckets = [u8; 4 * Rules::MAX_CUTTERS + 2];

/// A cell's buckets, and the value that the network should give them.
#[derive(Clone, Copy, Debug)]
pub struct CellExample {
    pub buckets: Buckets,
    pub value: f32,
}

/// A cut's changes to the policy's buckets, and the part of its true gain that they should explain.
#[derive(Debug)]
pub struct CutExample {
    pub changes: Vec<[[u8; 2]; 2]>,
    pub gain: f32,
}

/// A searched cut, by the cells that it changes, and the change in their sum that the search found.
#[derive(Debug)]
pub struct SearchExample {
    pub before: Vec<Buckets>,
    pub after: Vec<Buckets>,
    pub change: f32,
}

#[derive(Debug, Default)]
pub struct Examples {
    pub cells: Vec<CellExample>,
    /// By position.
    pub cuts: Vec<Vec<CutExample>>,
    /// By position.
    pub searches: Vec<Vec<SearchExample>>,
}

struct Ply {
    cut: Placement,
    best_gain: f32,
    /// The cells that the cut changed, as they were after it.
    changed: Vec<(usize, CellExample)>,
}

/// Plays on a whole dough until nothing is contested. Cuts are chosen at one ply, or if the game
/// `is_searched` some are by search.
pub fn self_play(mut board: Board, is_searched: bool, rng: &mut Rng) -> Examples {
    let (mut examples, cache) = (Examples::default(), Cache::default());
    let (mut plies, mut seat) = (Vec::new(), Seat::First);
    while board.contested() > 0 {
        let cuts = board.best_cuts(seat, SHORTLIST);
        examples.cuts.push(cuts.iter().map(|cut| cut_example(&board, cut)).collect());
        let explores = plies.len() < 2 || rng.below(CUTS_PER_RANDOM_CUT) == 0;
        let mut cut = cuts[if explores { rng.below(cuts.len()) } else { 0 }].placement;
        if is_searched && rng.below(CUTS_PER_SEARCH) == 0 {
            let nodes = searched_cuts(&mut board, &cache, seat);
            examples
                .searches
                .push(nodes.iter().map(|node| search_example(&mut board, node)).collect());
            cut = nodes[0].placement;
        }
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
    examples
}

fn cell_example(board: &Board, cell: usize) -> CellExample {
    let mut buckets = [0; _];
    for (slot, bucket) in buckets.iter_mut().zip(board.features.buckets(cell)) {
        *slot = bucket;
    }
    CellExample { buckets, value: points(board.values[cell].into()) }
}

/// `seat`'s best few cuts with trees of one size, from the best.
fn searched_cuts(board: &mut Board, cache: &Cache, seat: Seat) -> Vec<Node> {
    let [own, other] = [seat, seat.other()]
        .map(|seat| Vec::from_iter(board.best_cuts(seat, INHERITED).iter().map(Node::new)));
    let (dough, mut nodes) = (board.dough.clone(), own[..own.len().min(SHORTLIST)].to_vec());
    let mut descent = Descent::new(board, cache, &dough);
    for node in &mut nodes {
        for _ in 0..VISITS {
            node.visit(&mut descent, Inherited { own: &own, other: &other });
        }
    }
    board.undo_to(0);
    nodes.sort_by(|a, b| b.value.total_cmp(&a.value));
    nodes
}

fn search_example(board: &mut Board, node: &Node) -> SearchExample {
    board.cut(node.placement);
    let changed = board.changed.clone();
    let live = |board: &Board| {
        let buckets = changed.iter().map(|&cell| cell_example(board, cell.into()).buckets);
        Vec::from_iter(buckets.filter(|&buckets| buckets != [0; _]))
    };
    let after = live(board);
    board.undo_to(0);
    let rotation = board.layout.rotation(node.placement);
    let change = rotation.seat.sign() as f32 * (node.value - rotation.offsets.len() as f32);
    SearchExample { before: live(board), after, change }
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
