//! What the evaluation knows of each cell: its coverage and its safety, for each cutter.
//!
//! - A cell's *coverage* is the number of the cutter's placements that cover it.
//! - The *threat* to a seat's use of a cell is its coverage by all the opponent's cutters.
//! - A placement's *safety* falls as the threats to its cells add up. A cell's safety is that of the
//!   safest placement that covers it. It tells a closed pocket from one whose mouth can be cut.
//!
//! Each is a plane. After a cut, each is worked out again only where the one before it changed.

use fearless_simd::{prelude::*, u8x16, u8x32};
use lionshare_core::{Seat, set_bits};

use self::Feature::{Coverage, Safety};
use super::planes::{Block, Dirty, Fold, LANES, Planes};
use crate::Grid;
use crate::layout::{BLOCK, Layout, Placement};

/// Coverage and safety are quantised into this many buckets.
pub const BUCKETS: usize = 10;
const TOP_BUCKET: u8 = BUCKETS as u8 - 1;
const MAX_THREAT: u8 = 15;

#[derive(Clone, Debug)]
pub struct Features {
    planes: Planes,
    starts: Starts,
    /// A bit for each cell whose coverage or safety changed since the last call of `take_changed`.
    changed: Vec<u32>,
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

    /// All ones where there is dough.
    fn dough(self) -> usize {
        self.length * 2 * self.cutters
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
        let mut features = Features { planes, starts, changed: vec![0; starts.length / LANES] };
        features.update(simd, layout, Dirty::of(layout.span.clone()));
        features
    }

    /// Makes a cut, and gives the mark for taking it back.
    #[inline(always)]
    pub fn cut<S: Simd>(&mut self, simd: S, layout: &Layout, placement: Placement) -> usize {
        let mark = self.planes.mark();
        for cell in layout.cells(placement) {
            self.planes.set(self.starts.dough() + cell, 0);
        }
        let (corner, rotation) = (usize::from(placement.corner), layout.rotation(placement));
        let cut = Dirty::of(corner + rotation.offsets[0]..corner + rotation.reach() + 1);
        self.update(simd, layout, cut);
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

    pub fn fits(&self, placement: Placement) -> bool {
        let plane = self.starts.placements(placement.rotation.into(), Coverage);
        self.planes.bytes()[plane + usize::from(placement.corner)] != 0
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

    /// A cell's coverage and safety by the first cutter, then by the second, and so on.
    #[inline(always)]
    pub fn buckets(&self, cell: usize) -> impl Iterator<Item = u8> {
        let planes = &self.planes.bytes()[cell..self.starts.dough()];
        planes.iter().step_by(self.starts.length).copied()
    }

    /// Lists the cells whose buckets have changed since the last call.
    #[inline(always)]
    pub fn take_changed(&mut self, cells: &mut Vec<u16>) {
        for (word, bits) in self.changed.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let [low, high] = std::mem::take(bits).map(u64::from);
            cells.extend(set_bits(high << 32 | low).map(|bit| (64 * word + bit) as u16));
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
            for cutter in layout.cutters_of(seat) {
                self.update_feature(simd, layout, cutter, Safety, threatened);
            }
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
            for corner in dirty.widened(rotation.reach(), 0).blocks(&layout.span) {
                let cells = rotation.offsets.iter().map(|offset| input + corner + offset);
                let mut block =
                    self.planes.fold(simd, over_cells, over_cells.identity(simd), cells);
                if let Safety = feature {
                    block = bucket(block);
                    for vector in &mut block {
                        *vector = u8x32::splat(simd, TOP_BUCKET) - *vector;
                    }
                }
                changed.add(corner, self.planes.store(simd, plane + corner, block));
            }
            affected = affected.union(changed.widened(0, rotation.reach()));
        }

        let mut changed = Dirty::NONE;
        for cell in affected.blocks(&layout.span) {
            let mut block = over_placements.identity(simd);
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
            for (index, bits) in
                self.changed[cell / LANES..][..BLOCK / LANES].iter_mut().enumerate()
            {
                *bits |= (cells >> (index * LANES)) as u32;
            }
            changed.add(cell, cells);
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
        for cell in dirty.blocks(&layout.span) {
            let rivals = layout.cutters_of(seat.other());
            let coverages = rivals.map(|rival| starts.feature(rival, Coverage) + cell);
            let mut threat = self.planes.fold(simd, sum, sum.identity(simd), coverages);
            let dough = self.planes.load(simd, starts.dough() + cell);
            for index in 0..threat.len() {
                threat[index] = threat[index].min(MAX_THREAT) | !dough[index];
            }
            changed.add(cell, self.planes.store(simd, starts.threat(seat) + cell, threat));
        }
        changed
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
