//! One thread's copy of the dough, which follows a line of cuts and lists the good cuts at its end.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use lionshare_core::{Seat, set_bits};

use super::features::Features;
use super::hypernetwork::{CutterInputs, Hypernetwork};
use super::network::{Network, POINT};
use super::policy::Policy;
use super::weights::Weights;
use crate::layout::{Layout, Placement};
use crate::{Cell, Grid, Rules, Shape};

/// A cut and an edge more than this many steps apart seldom close anything off between them.
const NEAR: usize = 3;
const ROWS_PER_VECTOR: usize = 4;
/// Equal gains nearly always mean one pattern in several places, as along an edge. Two are kept,
/// because the opponent can spoil only one.
const MAX_EQUAL: usize = 2;

#[derive(Clone, Debug)]
pub struct Board {
    pub level: Level,
    pub layout: Arc<Layout>,
    pub dough: Grid,
    pub features: Features,
    pub policy: Policy,
    network: Arc<Network>,
    /// What each cell is expected to add to seat 0's lead.
    pub values: Vec<i16>,
    /// The cells whose features were changed by the cuts that can be taken back, and their old values.
    pub changed: Vec<u16>,
    old_values: Vec<i16>,
    /// The cuts that can be taken back, each with the policy's mark.
    line: Vec<(Undo, usize)>,
}

/// A cut, and the lengths of the evaluation's journals before it.
#[derive(Clone, Copy, Debug)]
struct Undo {
    placement: Placement,
    features_mark: usize,
    values_mark: usize,
}

impl Board {
    /// On a whole dough.
    pub fn new(level: Level, layout: Layout, hypernetwork: &Hypernetwork) -> Board {
        let weights = hypernetwork.weights(&CutterInputs::of(&layout));
        Board::with_weights(level, layout, &weights)
    }

    pub fn with_weights(level: Level, layout: Layout, weights: &Weights) -> Board {
        let dough = Grid::square(layout.side);
        let mut board = Board {
            level,
            features: dispatch!(level, simd => Features::new(simd, &layout, &dough)),
            policy: dispatch!(level, simd => Policy::new(simd, weights, &layout)),
            network: Arc::new(Network::new(weights)),
            values: vec![0; layout.plane_length()],
            changed: Vec::new(),
            old_values: Vec::new(),
            line: Vec::new(),
            layout: Arc::new(layout),
            dough,
        };
        dispatch!(level, simd => board.update_values(simd));
        board.commit();
        board
    }

    /// The number of cells that both seats can still cut.
    pub fn contested(&self) -> usize {
        self.features.contested(&self.layout)
    }

    /// What the remaining dough is expected to add to `seat`'s lead.
    pub fn evaluation(&self, seat: Seat) -> i32 {
        seat.sign() * self.values.iter().map(|&value| i32::from(value)).sum::<i32>()
    }

    /// Makes a cut that can be taken back, and gives its *gain*: its score and its change to the
    /// evaluation, for its maker.
    pub fn cut(&mut self, placement: Placement) -> i32 {
        let policy_mark = dispatch!(self.level, simd => self.policy.cut(simd, placement));
        let (gain, undo) = self.update_evaluation(placement);
        self.line.push((undo, policy_mark));
        self.dough.remove(&self.layout.cut(placement));
        gain
    }

    /// Takes back cuts until `depth` are left.
    pub fn undo_to(&mut self, depth: usize) {
        while self.line.len() > depth
            && let Some((undo, policy_mark)) = self.line.pop()
        {
            self.policy.undo_to(policy_mark);
            self.undo_evaluation(undo);
            self.dough.insert(&self.layout.cut(undo.placement));
        }
    }

    /// Makes a cut in the features and the values alone, which is enough to find its gain.
    fn update_evaluation(&mut self, placement: Placement) -> (i32, Undo) {
        let values_mark = self.changed.len();
        let (features_mark, change) = dispatch!(self.level, simd => {
            (self.features.cut(simd, &self.layout, placement), self.update_values(simd))
        });
        let rotation = self.layout.rotation(placement);
        let gain = POINT * rotation.offsets.len() as i32 + rotation.seat.sign() * change;
        (gain, Undo { placement, features_mark, values_mark })
    }

    fn undo_evaluation(&mut self, Undo { placement, features_mark, values_mark }: Undo) {
        dispatch!(self.level, _simd => self.features.undo(&self.layout, placement, features_mark));
        let cells = self.changed.drain(values_mark..);
        for (cell, value) in cells.zip(self.old_values.drain(values_mark..)) {
            self.values[usize::from(cell)] = value;
        }
    }

    /// Runs the network on the cells whose features changed, and gives the change in their sum.
    #[inline(always)]
    fn update_values<S: Simd>(&mut self, simd: S) -> i32 {
        self.features.take_changed(&self.layout, &mut self.changed);
        let mut change = 0;
        for &cell in &self.changed[self.old_values.len()..] {
            let value = self.network.value(simd, self.features.buckets(cell.into()));
            let old = std::mem::replace(&mut self.values[usize::from(cell)], value);
            self.old_values.push(old);
            change += i32::from(value) - i32::from(old);
        }
        change
    }

    /// Goes to the end of another line, by way of the cuts that the two share.
    pub fn follow(&mut self, line: &[Placement]) {
        let made = self.line.iter().map(|(undo, _)| &undo.placement);
        let shared = made.zip(line).take_while(|(made, next)| made == next).count();
        self.undo_to(shared);
        for &placement in &line[shared..] {
            self.cut(placement);
        }
    }

    /// Makes a cut for good.
    pub fn play(&mut self, placement: Placement) {
        self.undo_to(0);
        self.cut(placement);
        self.commit();
    }

    /// Makes the cuts so far final.
    pub fn commit(&mut self) {
        self.features.commit();
        self.changed.clear();
        self.old_values.clear();
        self.policy.commit();
        self.line.clear();
    }

    /// The cells where some cuts may have made new chances.
    pub fn near(&self, cuts: &[Placement]) -> Grid {
        let mut cells = Grid::EMPTY;
        cuts.iter().for_each(|&placement| cells.insert(&self.layout.cut(placement)));
        cells.dilated(NEAR)
    }

    /// The policy's best `count` of `seat`'s legal cuts that touch `area`, with their rough gains.
    /// There are none only if no legal cut touches it.
    pub fn shortlist(&self, seat: Seat, area: &Grid, count: usize) -> Vec<Candidate> {
        // A cut in open dough closes nothing off, and there are thousands of them.
        let by_an_edge = self.shortlist_in(seat, area, &self.dough.surroundings(NEAR), count);
        if by_an_edge.is_empty() {
            self.shortlist_in(seat, area, &self.dough, count)
        } else {
            by_an_edge
        }
    }

    /// The same for only the cuts that have at least four cells in `band`.
    fn shortlist_in(&self, seat: Seat, area: &Grid, band: &Grid, count: usize) -> Vec<Candidate> {
        let layout = &*self.layout;
        let rotations = layout.allowed_rotations(seat, &self.dough);
        let mut shortlist = Shortlist::new(count);
        dispatch!(self.level, simd => for rotation in rotations.rev() {
            let corners = self.corners(&layout.rotations[rotation].shape, area, band);
            for (row, &bits) in corners.iter().enumerate() {
                for column in set_bits(bits) {
                    let corner = layout.index(Cell::new(row, column)) as u16;
                    let placement = Placement { rotation: rotation as u8, corner };
                    let gain = self.policy.gain(simd, layout, &self.values, placement);
                    shortlist.consider(Candidate { placement, gain });
                }
            }
        });
        shortlist.candidates
    }

    /// A legal cut's true gain.
    pub fn gain(&mut self, placement: Placement) -> i32 {
        let (gain, undo) = self.update_evaluation(placement);
        self.undo_evaluation(undo);
        gain
    }

    /// Gives legal cuts their true gains, and sorts them from the greatest.
    pub fn evaluate(&mut self, candidates: &mut [Candidate]) {
        for candidate in candidates.iter_mut() {
            candidate.gain = self.gain(candidate.placement);
        }
        candidates.sort_by_key(|candidate| -candidate.gain);
    }

    /// The policy's best `count` of all of `seat`'s legal cuts, from the greatest true gain.
    pub fn best_cuts(&mut self, seat: Seat, count: usize) -> Vec<Candidate> {
        let mut candidates = self.shortlist(seat, &self.dough, count);
        self.evaluate(&mut candidates);
        candidates
    }

    /// The corners at which `shape` fits, touches `area`, and has at least four cells in `band`.
    #[inline(always)]
    fn corners(&self, shape: &Shape, area: &Grid, band: &Grid) -> [u64; Rules::MAX_SIDE] {
        let mut corners = [0; _];
        for top in (0..self.layout.side).step_by(ROWS_PER_VECTOR) {
            if area.0[top..][..ROWS_PER_VECTOR + shape.height() - 1].iter().all(|&row| row == 0) {
                continue;
            }
            let (mut fits, mut touches) = ([u64::MAX; ROWS_PER_VECTOR], [0; ROWS_PER_VECTOR]);
            // `in_band[n]` marks the corners with more than n cells in the band so far.
            let mut in_band = [[0; ROWS_PER_VECTOR]; 4];
            for &cell in shape.cells() {
                let (dough, area, band) =
                    (under(&self.dough, top, cell), under(area, top, cell), under(band, top, cell));
                for row in 0..ROWS_PER_VECTOR {
                    fits[row] &= dough[row];
                    touches[row] |= area[row];
                    for count in (1..4).rev() {
                        in_band[count][row] |= in_band[count - 1][row] & band[row];
                    }
                    in_band[0][row] |= band[row];
                }
            }
            for row in 0..ROWS_PER_VECTOR {
                corners[top + row] = fits[row] & touches[row] & in_band[3][row];
            }
        }
        corners
    }
}

/// For the corners in the rows from `top`: whether a shape's `cell` would lie in `grid`.
#[inline(always)]
fn under(grid: &Grid, top: usize, cell: Cell) -> [u64; ROWS_PER_VECTOR] {
    let rows = &grid.0[top + usize::from(cell.row)..][..ROWS_PER_VECTOR];
    std::array::from_fn(|row| rows[row] >> cell.column)
}

/// A cut, and what it gains for its maker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub placement: Placement,
    pub gain: i32,
}

/// Keeps the candidates with the greatest gains, from the greatest.
#[derive(Debug)]
struct Shortlist {
    candidates: Vec<Candidate>,
    length: usize,
    /// The gain that a candidate must beat.
    threshold: i32,
}

impl Shortlist {
    fn new(length: usize) -> Shortlist {
        Shortlist { candidates: Vec::new(), length, threshold: i32::MIN }
    }

    #[inline(always)]
    fn consider(&mut self, candidate: Candidate) {
        if candidate.gain > self.threshold {
            self.insert(candidate);
        }
    }

    fn insert(&mut self, candidate: Candidate) {
        let place = self.candidates.partition_point(|kept| kept.gain >= candidate.gain);
        if place >= MAX_EQUAL && self.candidates[place - MAX_EQUAL].gain == candidate.gain {
            return;
        }
        self.candidates.insert(place, candidate);
        self.candidates.truncate(self.length);
        if self.candidates.len() == self.length {
            self.threshold = self.candidates[self.length - 1].gain;
        }
    }
}
