//! What the evaluation knows of each cell: its coverage and its safety for each cutter, and its
//! fill for each seat.
//!
//! - A cell's *coverage* is the number of the cutter's placements that cover it.
//! - The *threat* to a seat's use of a cell is its coverage by all the opponent's cutters.
//! - A placement's *safety* falls as the threats to its cells add up. A cell's safety is that of the
//!   safest placement that covers it. It tells a closed pocket from one whose mouth can be cut.
//! - A *pocket* is a connected set of a seat's wholly safe cells. Their *fill* is the part of it that
//!   the seat can cut.
//!
//! Each is a plane. After a cut, each is worked out again only where the one before it changed.

use fearless_simd::{prelude::*, u8x16, u8x32};
use lionshare_core::{Seat, set_bits};

use self::Feature::{Coverage, Safety};
use super::planes::{Block, Dirty, Fold, LANES, Planes};
use super::pockets::Pockets;
use crate::layout::{Layout, Placement};
use crate::{Cell, Cut, Grid};

/// Each feature is quantised into this many buckets.
pub const BUCKETS: usize = 10;
pub const TOP_BUCKET: u8 = BUCKETS as u8 - 1;
const MAX_THREAT: u8 = 15;

#[derive(Clone, Debug)]
pub struct Features {
    planes: Planes,
    starts: Starts,
    pockets: Pockets,
    /// The cells whose buckets changed since the last call of `take_changed`.
    changed: Grid,
}

#[derive(Clone, Copy)]
enum Feature {
    Coverage,
    Safety,
}

/// Where each plane starts.
#[derive(Clone, Copy, Debug)]
struct Starts {
    length: usize,
    cutters: usize,
}

impl Starts {
    /// Each cutter's coverage and safety come first, in the order that the network reads them.
    fn feature(self, cutter: usize, feature: Feature) -> usize {
        self.length * (2 * cutter + feature as usize)
    }

    /// Each seat's fill follows them.
    fn fill(self, seat: Seat) -> usize {
        self.length * (2 * self.cutters + seat as usize)
    }

    /// All ones where there is dough.
    fn dough(self) -> usize {
        self.fill(Seat::Second) + self.length
    }

    /// All ones where there is no dough, so that a placement that doesn't fit has no safety.
    fn threat(self, seat: Seat) -> usize {
        self.dough() + self.length * (1 + seat as usize)
    }

    /// A number for the rotation's placement at each corner. For coverage, it is all ones if the
    /// placement fits. For safety, it is the placement's own safety.
    fn placements(self, rotation: usize, feature: Feature) -> usize {
        self.dough() + self.length * (3 + 2 * rotation + feature as usize)
    }
}

impl Features {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, layout: &Layout, dough: &Grid) -> Features {
        let starts = Starts { length: layout.plane_length(), cutters: layout.cutters.len() };
        let mut planes = Planes::new(starts.placements(layout.rotations.len(), Coverage));
        for cell in dough.cells() {
            planes.set(starts.dough() + layout.index(cell), u8::MAX);
        }
        for place in starts.threat(Seat::First)..starts.placements(0, Coverage) {
            planes.set(place, u8::MAX);
        }
        let mut features =
            Features { planes, starts, pockets: Pockets::default(), changed: Grid::EMPTY };
        features.update(simd, layout, Dirty::of(Cell::new(0, 0), layout.side, layout.side));
        features
    }

    /// Makes a cut, and gives the mark for taking it back.
    #[inline(always)]
    pub fn cut<S: Simd>(&mut self, simd: S, layout: &Layout, placement: Placement) -> usize {
        let mark = self.planes.mark();
        for cell in layout.cells(placement) {
            self.planes.set(self.starts.dough() + cell, 0);
        }
        let Cut { shape, corner } = layout.cut(placement);
        self.update(simd, layout, Dirty::of(corner, shape.height(), shape.width()));
        mark
    }

    #[inline(always)]
    pub fn undo(&mut self, layout: &Layout, placement: Placement, mark: usize) {
        self.planes.undo_to(mark);
        for cell in layout.cells(placement) {
            self.planes.set(self.starts.dough() + cell, u8::MAX);
        }
    }

    /// Makes the cuts so far final.
    pub fn commit(&mut self) {
        self.planes.commit();
    }

    /// The number of cells that both seats can still cut.
    pub fn contested(&self, layout: &Layout) -> usize {
        let threats = |seat| &self.planes.bytes()[self.starts.threat(seat)..][layout.span.clone()];
        let is_covered = |threat: u8| (1..=MAX_THREAT).contains(&threat);
        let both = threats(Seat::First).iter().zip(threats(Seat::Second));
        both.map(|(&first, &second)| u16::from(is_covered(first) & is_covered(second)))
            .sum::<u16>()
            .into()
    }

    /// A cell's coverage and safety by the first cutter, then by the second, and so on, and last its fills.
    #[inline(always)]
    pub fn buckets(&self, cell: usize) -> impl Iterator<Item = u8> {
        let planes = &self.planes.bytes()[cell..self.starts.dough()];
        planes.iter().step_by(self.starts.length).copied()
    }

    /// Lists the cells whose buckets have changed since the last call.
    #[inline(always)]
    pub fn take_changed(&mut self, layout: &Layout, cells: &mut Vec<u16>) {
        for (row, bits) in self.changed.0[..layout.side].iter_mut().enumerate() {
            let columns = set_bits(std::mem::take(bits));
            cells.extend(columns.map(|column| layout.index(Cell::new(row, column)) as u16));
        }
    }

    #[inline(always)]
    fn update<S: Simd>(&mut self, simd: S, layout: &Layout, cut: Dirty) {
        for seat in Seat::BOTH {
            let mut threatened = cut;
            for cutter in layout.cutters_of(seat.other()) {
                let changed = self.update_feature(simd, layout, cutter, Coverage, cut);
                threatened = threatened.union(changed);
            }
            let threatened = self.update_threat(simd, layout, seat, threatened);
            let mut safer = Dirty::NONE;
            for cutter in layout.cutters_of(seat) {
                safer = safer.union(self.update_feature(simd, layout, cutter, Safety, threatened));
            }
            self.update_fill(simd, layout, seat, safer);
        }
    }

    /// Both features take two passes: each placement gets a number from its cells, and then each cell
    /// gets one from the placements that cover it. `dirty` is where the first pass's input changed.
    #[inline(always)]
    fn update_feature<S: Simd>(
        &mut self,
        simd: S,
        layout: &Layout,
        cutter: usize,
        feature: Feature,
        dirty: Dirty,
    ) -> Dirty {
        let (starts, rotations) = (self.starts, layout.cutters[cutter].clone());
        let threat = starts.threat(layout.rotations[rotations.start].seat);
        let (input, over_cells, over_placements) = match feature {
            Coverage => (starts.dough(), Fold::All, Fold::Count),
            Safety => (threat, Fold::SaturatingSum, Fold::Max),
        };

        let mut affected = Dirty::NONE;
        for index in rotations.clone() {
            let (rotation, mut changed) = (&layout.rotations[index], Dirty::NONE);
            let plane = starts.placements(index, feature);
            let (height, width) = (rotation.shape.height(), rotation.shape.width());
            for corner in dirty.corners(height, width).blocks() {
                let first = layout.index(corner);
                let cells = rotation.offsets.iter().map(|offset| input + first + offset);
                let mut block =
                    self.planes.fold(simd, over_cells, over_cells.identity(simd), cells);
                if let Safety = feature {
                    block = bucket(block);
                    for vector in &mut block {
                        *vector = u8x32::splat(simd, TOP_BUCKET) - *vector;
                    }
                }
                changed.add(corner, self.planes.store(simd, plane + first, block));
            }
            affected = affected.union(changed.boxes(height, width));
        }

        let mut changed = Dirty::NONE;
        for corner in affected.blocks() {
            let (cell, mut block) = (layout.index(corner), over_placements.identity(simd));
            for index in rotations.clone() {
                let offsets = layout.rotations[index].offsets.iter();
                let corners =
                    offsets.map(|offset| starts.placements(index, feature) + cell - offset);
                block = self.planes.fold(simd, over_placements, block, corners);
            }
            if let Coverage = feature {
                block = bucket(block);
            }
            let cells = self.planes.store(simd, starts.feature(cutter, feature) + cell, block);
            for (row, bits) in self.changed.0[corner.row.into()..].iter_mut().zip(cells) {
                *row |= u64::from(bits) << corner.column;
            }
            changed.add(corner, cells);
        }
        changed
    }

    #[inline(always)]
    fn update_threat<S: Simd>(
        &mut self,
        simd: S,
        layout: &Layout,
        seat: Seat,
        dirty: Dirty,
    ) -> Dirty {
        let (starts, sum, mut changed) = (self.starts, Fold::SaturatingSum, Dirty::NONE);
        for corner in dirty.blocks() {
            let (cell, rivals) = (layout.index(corner), layout.cutters_of(seat.other()));
            let coverages = rivals.map(|rival| starts.feature(rival, Coverage) + cell);
            let mut threat = self.planes.fold(simd, sum, sum.identity(simd), coverages);
            let dough = self.planes.load(simd, starts.dough() + cell);
            for index in 0..threat.len() {
                threat[index] = threat[index].min(MAX_THREAT) | !dough[index];
            }
            changed.add(corner, self.planes.store(simd, starts.threat(seat) + cell, threat));
        }
        changed
    }

    /// Finds the fills of the pockets that gained or lost a cell. `dirty` is where a safety changed.
    #[inline(always)]
    fn update_fill<S: Simd>(&mut self, simd: S, layout: &Layout, seat: Seat, dirty: Dirty) {
        let (plane, mut toggled) = (self.starts.fill(seat), Grid::EMPTY);
        let mut is_unchanged = true;
        for row in dirty.rows() {
            let was_safe = !self.row_equal_to(simd, layout, plane, row, 0);
            toggled.0[row] = was_safe ^ self.safe_row(simd, layout, seat, row);
            is_unchanged &= toggled.0[row] == 0;
        }
        if is_unchanged {
            return;
        }
        let mut safe = Grid::EMPTY;
        for row in 0..layout.side {
            safe.0[row] = self.safe_row(simd, layout, seat, row);
        }
        let mut store = |row: usize, columns: u64, fill: u8| {
            for column in set_bits(columns) {
                let place = plane + layout.index(Cell::new(row, column));
                self.changed.0[row] |= u64::from(self.planes.store_byte(place, fill)) << column;
            }
        };
        dirty.rows().for_each(|row| store(row, toggled.0[row] & !safe.0[row], 0));
        self.pockets.for_each_touching(layout, seat, safe, &toggled.dilated(1), store);
    }

    /// The cells of a row that one of `seat`'s cutters covers with no threat.
    #[inline(always)]
    fn safe_row<S: Simd>(&self, simd: S, layout: &Layout, seat: Seat, row: usize) -> u64 {
        let mut safe = 0;
        for cutter in layout.cutters_of(seat) {
            let plane = self.starts.feature(cutter, Safety);
            safe |= self.row_equal_to(simd, layout, plane, row, TOP_BUCKET);
        }
        safe
    }

    /// The cells of a row that have `byte` in a plane.
    #[inline(always)]
    fn row_equal_to<S: Simd>(
        &self,
        simd: S,
        layout: &Layout,
        plane: usize,
        row: usize,
        byte: u8,
    ) -> u64 {
        let bytes = &self.planes.bytes()[plane + layout.index(Cell::new(row, 0))..][..2 * LANES];
        let left = u8x32::from_slice(simd, &bytes[..LANES]).simd_eq(byte).to_bitmask();
        let right = u8x32::from_slice(simd, &bytes[LANES..]).simd_eq(byte).to_bitmask();
        left | right << LANES
    }
}

/// Quantises counts. Each up to 4 has its own bucket, and the others start at 5, 9, 13, 21 and 33.
#[inline(always)]
fn bucket<S: Simd>(mut counts: Block<S>) -> Block<S> {
    const BY_FOURS: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 8, 9, 9, 9, 9];
    let table = u8x32::block_splat(u8x16::from_slice(counts[0].simd, &BY_FOURS));
    for count in &mut counts {
        *count = table.swizzle_dyn_within_blocks((*count).min(((*count).min(45) + 15) >> 2));
    }
    counts
}
