//! How much a cut blocks the opponent: their legal cuts that it overlaps, each by its size.

use fearless_simd::{Level, dispatch};
use lionshare_core::{Rng, Seat};

use crate::cutting::Cutting;
use crate::placements::Placements;
use crate::shape::MAX_CELLS;
use crate::{Cell, Cut, Shape};

/// The cut that blocks most. Among equals it is the largest, and then any at random.
pub(super) fn best_cut(cutting: &Cutting, seat: Seat, rng: &mut Rng) -> Option<Cut> {
    let theirs =
        cutting.shapes(seat.other()).iter().map(|shape| Placements::find(&cutting.dough, shape));
    let theirs: Vec<Placements> = theirs.filter(|batch| batch.count > 0).collect();
    let mut scored = Vec::new();
    for own in cutting.placements(seat) {
        let masks: Vec<OverlapMask> =
            theirs.iter().map(|batch| OverlapMask::new(&own.shape, batch)).collect();
        // Dispatched for the processor's own instruction to count bits.
        dispatch!(Level::new(), _simd => for cut in own.cuts() {
            let mut blocked = 0;
            for mask in &masks {
                blocked += mask.blocked(cut.corner);
            }
            scored.push(((blocked, cut.shape.size()), cut));
        });
    }
    rng.best(scored)
}

/// The corners, relative to a cut's own, at which one of the opponent's shapes overlaps that cut.
struct OverlapMask<'a> {
    theirs: &'a Placements,
    /// Moved down and right by the overlapping shape's extent, so that no offset is negative.
    rows: [u64; 2 * MAX_CELLS],
    height: usize,
}

impl<'a> OverlapMask<'a> {
    fn new(own: &Shape, theirs: &'a Placements) -> Self {
        let (height, width) = (theirs.shape.height() as u8, theirs.shape.width() as u8);
        let mut rows = [0; _];
        for cell in own.cells() {
            for other in theirs.shape.cells() {
                let row = cell.row + height - 1 - other.row;
                rows[usize::from(row)] |= 1 << (cell.column + width - 1 - other.column);
            }
        }
        OverlapMask { theirs, rows, height: own.height() + theirs.shape.height() - 1 }
    }

    #[inline(always)]
    fn blocked(&self, corner: Cell) -> usize {
        let Placements { shape, corners, .. } = self.theirs;
        let (top, above) = (usize::from(corner.row), shape.height() - 1);
        let mask_rows = &self.rows[above.saturating_sub(top)..self.height];
        let mut count = 0;
        for (mask, row) in mask_rows.iter().zip(&corners.0[top.saturating_sub(above)..]) {
            // No corner lies within the shape's width of bit 63, so this shift loses none.
            count += (row << (shape.width() - 1) >> corner.column & mask).count_ones();
        }
        count as usize * shape.size()
    }
}
