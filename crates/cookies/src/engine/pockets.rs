//! How much of a pocket its owner can cut. A cell's other features don't tell a pocket that packs
//! well from one that wastes a third of its dough.

use std::ops::Range;

use lionshare_core::Seat;
use lionshare_solving::{Cache, hash};

use super::features::TOP_BUCKET;
use crate::Grid;
use crate::layout::{Layout, Rotation};

/// A larger pocket is not packed, as that is slow. It gets a middling fill.
const LARGEST_PACKED: u32 = 64;
const LARGE_POCKET_FILL: u8 = TOP_BUCKET - 2;
/// The fill falls by a bucket for each part of a pocket, out of this many, that is wasted.
const PARTS: u32 = 16;
/// The search for a packing gives its best so far after this many steps.
const MAX_STEPS: u32 = 250;
const CACHED_POCKETS: usize = 8192;

/// Finds pockets and their fills. It remembers the fills, since the same shapes keep coming up.
#[derive(Clone, Debug)]
pub struct Pockets(Cache<u8>);

impl Default for Pockets {
    fn default() -> Pockets {
        Pockets(Cache::new(CACHED_POCKETS))
    }
}

impl Pockets {
    /// For each row of each pocket that touches `area`, calls `found` with the row, the pocket's
    /// cells in it, and the pocket's fill. `safe` has the cells of all of `seat`'s pockets.
    pub fn for_each_touching(
        &mut self,
        layout: &Layout,
        seat: Seat,
        mut safe: Grid,
        area: &Grid,
        mut found: impl FnMut(usize, u64, u8),
    ) {
        for row in 0..layout.side {
            while safe.0[row] & area.0[row] != 0 {
                let column = (safe.0[row] & area.0[row]).trailing_zeros();
                let (pocket, rows) = connected(&safe, row, column);
                let fill = self.fill(layout, seat, &pocket, rows.clone());
                for row in rows {
                    safe.0[row] &= !pocket.0[row];
                    found(row, pocket.0[row], fill);
                }
            }
        }
    }

    fn fill(&mut self, layout: &Layout, seat: Seat, pocket: &Grid, rows: Range<usize>) -> u8 {
        let words = &pocket.0[rows.clone()];
        let size = words.iter().map(|row| row.count_ones()).sum();
        if size > LARGEST_PACKED {
            return LARGE_POCKET_FILL;
        }
        let left = words.iter().fold(0, |columns, row| columns | row).trailing_zeros();
        let key = hash(words.iter().map(|row| row >> left).chain([seat as u64]));
        self.0.probe(key).unwrap_or_else(|| {
            let rotations = &layout.rotations[layout.rotations_of(seat)];
            let mut packer =
                Packer { rotations, free: pocket.clone(), least_waste: size, steps: 0 };
            packer.search(rows, 0);
            let wasted_parts = (PARTS * packer.least_waste + size / 2) / size;
            self.0.store(key, TOP_BUCKET.saturating_sub(wasted_parts as u8).max(1))
        })
    }
}

/// The cells of `grid` that are connected to one of them, and the rows that they are in.
fn connected(grid: &Grid, row: usize, column: u32) -> (Grid, Range<usize>) {
    let (mut found, mut rows, mut is_growing) = (Grid::EMPTY, row..row + 1, true);
    found.0[row] = 1 << column;
    while std::mem::take(&mut is_growing) {
        for row in rows.start.saturating_sub(1)..=rows.end {
            let mut bits = found.0[row.saturating_sub(1)] | found.0[row] | found.0[row + 1];
            bits &= grid.0[row];
            while (bits << 1 | bits >> 1) & grid.0[row] & !bits != 0 {
                bits |= (bits << 1 | bits >> 1) & grid.0[row];
            }
            if bits != found.0[row] {
                (found.0[row], is_growing) = (bits, true);
                rows = rows.start.min(row)..rows.end.max(row + 1);
            }
        }
    }
    (found, rows)
}

/// Branch and bound, for the packing that wastes the fewest cells. The solver's packing needs a
/// region's placements listed first, and this works on the rows of bits that the features have.
struct Packer<'a> {
    /// From the smallest.
    rotations: &'a [Rotation],
    free: Grid,
    least_waste: u32,
    steps: u32,
}

impl Packer<'_> {
    /// Covers the first free cell in each way, and then wastes it.
    fn search(&mut self, rows: Range<usize>, waste: u32) {
        self.steps += 1;
        if waste >= self.least_waste || self.steps > MAX_STEPS {
            return;
        }
        let Some(top) = rows.clone().find(|&row| self.free.0[row] != 0) else {
            self.least_waste = waste;
            return;
        };
        let column = self.free.0[top].trailing_zeros();
        for Rotation { rows: cells, .. } in self.rotations.iter().rev() {
            let Some(left) = column.checked_sub(cells[0].trailing_zeros()) else { continue };
            if cells
                .iter()
                .zip(&self.free.0[top..])
                .all(|(cells, free)| cells & !(free >> left) == 0)
            {
                self.toggle(cells, top, left);
                self.search(top..rows.end, waste);
                self.toggle(cells, top, left);
            }
        }
        self.toggle(&[1], top, column);
        self.search(top..rows.end, waste + 1);
        self.toggle(&[1], top, column);
    }

    fn toggle(&mut self, cells: &[u64], top: usize, left: u32) {
        self.free.0[top..].iter_mut().zip(cells).for_each(|(free, cells)| *free ^= cells << left);
    }
}
