//! One thread's copy of the dough, which follows a line of cuts and lists the good cuts at its end.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use lionshare_core::{BySeat, Seat};

use super::layout::{Layout, Placement};
use super::network::Network;
use super::policy::Policy;
use super::position::Position;
use super::shortlist::{Candidate, Shortlist};
use super::weights::Weights;
use crate::grid::columns;
use crate::{Cell, Grid, Rules, Shape};

/// A cut and an edge more than this many steps apart seldom close anything off between them.
const NEAR: usize = 3;
const ROWS_A_VECTOR: usize = 4;

#[derive(Clone, Debug)]
pub struct Board {
    pub position: Position,
    pub policy: Policy,
    pub dough: Grid,
    /// The cuts that can be taken back, each with the policy's mark.
    line: Vec<(Placement, usize)>,
}

impl Board {
    /// On a whole dough.
    pub fn new(level: Level, side: usize, cutters: BySeat<&[Shape]>, weights: &Weights) -> Board {
        let (layout, dough) = (Arc::new(Layout::new(side, cutters)), Grid::square(side));
        let (network, policy) =
            (Network::new(weights), dispatch!(level, simd => Policy::new(simd, weights, &layout)));
        Board {
            position: Position::new(level, layout, network, &dough),
            policy,
            dough,
            line: Vec::new(),
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.position.layout
    }

    /// The number of cells that both seats can still cut.
    pub fn contested(&self) -> usize {
        self.position.features.contested(self.layout())
    }

    /// Makes a cut that can be taken back, and gives its gain.
    pub fn cut(&mut self, placement: Placement) -> i32 {
        let mark = dispatch!(self.position.level, simd => self.policy.cut(simd, placement));
        self.line.push((placement, mark));
        self.dough.remove(&self.layout().cut(placement));
        self.position.cut(placement)
    }

    /// Takes back cuts until `depth` are left.
    pub fn undo_to(&mut self, depth: usize) {
        while self.line.len() > depth
            && let Some((placement, mark)) = self.line.pop()
        {
            self.policy.undo_to(mark);
            self.position.undo();
            self.dough.insert(&self.layout().cut(placement));
        }
    }

    /// Goes to the end of another line, by way of the cuts that the two share.
    pub fn follow(&mut self, line: &[Placement]) {
        let shared = self.line.iter().zip(line).take_while(|(made, next)| made.0 == **next).count();
        self.undo_to(shared);
        for &placement in &line[shared..] {
            self.cut(placement);
        }
    }

    /// Makes a cut for good.
    pub fn play(&mut self, placement: Placement) {
        self.undo_to(0);
        self.cut(placement);
        self.forget();
    }

    /// Makes the cuts so far final.
    pub fn forget(&mut self) {
        self.position.forget();
        self.policy.forget();
        self.line.clear();
    }

    pub fn is_legal(&self, placement: Placement) -> bool {
        self.position.features.fits(placement)
    }

    /// The cells where some cuts may have made new chances.
    pub fn near(&self, cuts: &[Placement]) -> Grid {
        let mut cells = Grid::EMPTY;
        cuts.iter().for_each(|&placement| cells.insert(&self.layout().cut(placement)));
        cells.dilated(NEAR)
    }

    pub fn touches(&self, placement: Placement, area: &Grid) -> bool {
        self.layout().cut(placement).cells().any(|cell| area.contains(cell))
    }

    /// The policy's best `count` of `seat`'s legal cuts that touch `area`, with their rough gains.
    /// There are none only if no legal cut touches it.
    pub fn shortlist(&self, seat: Seat, area: &Grid, count: usize) -> Vec<Candidate> {
        // A cut in open dough closes nothing off, and there are thousands of them.
        let by_an_edge = self.shortlist_along(seat, area, &self.dough.surroundings(NEAR), count);
        if by_an_edge.is_empty() {
            self.shortlist_along(seat, area, &self.dough, count)
        } else {
            by_an_edge
        }
    }

    /// The same for only the cuts that have at least four cells in `band`.
    fn shortlist_along(
        &self,
        seat: Seat,
        area: &Grid,
        band: &Grid,
        count: usize,
    ) -> Vec<Candidate> {
        let layout = self.layout();
        let rotations = layout.allowed_rotations(seat, &self.dough);
        let mut shortlist = Shortlist::new(count);
        dispatch!(self.position.level, simd => for rotation in rotations.rev() {
            let corners = self.corners(&layout.rotations[rotation].shape, area, band);
            for (row, &bits) in corners.iter().enumerate() {
                for column in columns(bits) {
                    let corner = layout.index(Cell::new(row, column)) as u16;
                    let placement = Placement { rotation: rotation as u8, corner };
                    let gain = self.policy.gain(simd, layout, &self.position.worths, placement);
                    shortlist.consider(Candidate { placement, gain });
                }
            }
        });
        shortlist.candidates
    }

    /// Gives legal cuts their true gains, and sorts them from the greatest.
    pub fn evaluate(&mut self, candidates: &mut [Candidate]) {
        for candidate in candidates.iter_mut() {
            candidate.gain = self.position.gain(candidate.placement);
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
        for top in (0..self.layout().side).step_by(ROWS_A_VECTOR) {
            let (mut fits, mut touches) = ([u64::MAX; ROWS_A_VECTOR], [0; ROWS_A_VECTOR]);
            // `in_band[n]` marks the corners with more than n cells in the band so far.
            let mut in_band = [[0; ROWS_A_VECTOR]; 4];
            for &cell in shape.cells() {
                let (dough, area, band) =
                    (under(&self.dough, top, cell), under(area, top, cell), under(band, top, cell));
                for row in 0..ROWS_A_VECTOR {
                    fits[row] &= dough[row];
                    touches[row] |= area[row];
                    for count in (1..4).rev() {
                        in_band[count][row] |= in_band[count - 1][row] & band[row];
                    }
                    in_band[0][row] |= band[row];
                }
            }
            for row in 0..ROWS_A_VECTOR {
                corners[top + row] = fits[row] & touches[row] & in_band[3][row];
            }
        }
        corners
    }
}

/// For the corners in the rows from `top`: whether a shape's `cell` would lie in `grid`.
#[inline(always)]
fn under(grid: &Grid, top: usize, cell: Cell) -> [u64; ROWS_A_VECTOR] {
    let rows = &grid.0[top + usize::from(cell.row)..][..ROWS_A_VECTOR];
    std::array::from_fn(|row| rows[row] >> cell.column)
}
