//! What the evaluation knows of each cell: its coverage and its safety, for each cutter.
//!
//! - A cell's *coverage* is the number of the cutter's placements that cover it.
//! - The *threat* to a seat's use of a cell is its coverage by all the opponent's cutters.
//! - A placement's *safety* falls as the threats to its cells add up. A cell's safety is that of the
//!   safest placement that covers it. It tells a closed pocket from one whose mouth can be cut.
//!
//! Each is a plane. After a cut, each is worked out again only where the one before it changed.

use fearless_simd::{prelude::*, u8x16, u8x32};
use lionshare_core::Seat;

use super::layout::{Layout, Placement};
use super::planes::{BLOCK, Block, Dirty, LANES, Planes};
use crate::Grid;

/// Coverage and safety are kept as grades below this.
pub const GRADES: usize = 10;
const TOP_GRADE: u8 = GRADES as u8 - 1;
const MAX_THREAT: u8 = 15;

#[derive(Clone, Debug)]
pub struct Features {
    planes: Planes,
    starts: Starts,
    /// A bit for each cell whose coverage or safety changed since the last call of `take_changed`.
    changed: Vec<u32>,
}

/// Where each plane starts.
#[derive(Clone, Copy, Debug)]
struct Starts {
    length: usize,
    cutters: usize,
}

impl Starts {
    /// Each cutter's coverage and safety come first, in the order that the network reads them.
    fn coverage(self, cutter: usize) -> usize {
        self.length * 2 * cutter
    }

    fn safety(self, cutter: usize) -> usize {
        self.length * (2 * cutter + 1)
    }

    /// All ones where there is dough.
    fn dough(self) -> usize {
        self.length * 2 * self.cutters
    }

    /// All ones where there is no dough, so that a placement that doesn't fit has no safety.
    fn threat(self, seat: Seat) -> usize {
        self.dough() + self.length * (1 + seat as usize)
    }

    /// All ones at the corners where the rotation fits.
    fn fits(self, rotation: usize) -> usize {
        self.dough() + self.length * (3 + 2 * rotation)
    }

    /// The safety of the rotation's placement at each corner.
    fn placement_safety(self, rotation: usize) -> usize {
        self.fits(rotation) + self.length
    }
}

impl Features {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, layout: &Layout, dough: &Grid) -> Features {
        let starts = Starts { length: layout.plane_length(), cutters: layout.cutters.len() };
        let mut planes = Planes::new(starts.fits(layout.rotations.len()));
        for cell in dough.cells() {
            planes.set(starts.dough() + layout.index(cell), u8::MAX);
        }
        for place in starts.threat(Seat::First)..starts.fits(0) {
            planes.set(place, u8::MAX);
        }
        let mut features = Features { planes, starts, changed: vec![0; starts.length / LANES] };
        features.update(simd, layout, Dirty::of(layout.span.clone()));
        features.planes.forget();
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
    pub fn forget(&mut self) {
        self.planes.forget();
    }

    pub fn fits(&self, placement: Placement) -> bool {
        let plane = self.starts.fits(placement.rotation.into());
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
    pub fn grades(&self, cell: usize) -> impl Iterator<Item = u8> {
        let planes = &self.planes.bytes()[cell..self.starts.dough()];
        planes.iter().step_by(self.starts.length).copied()
    }

    /// Lists the cells whose grades have changed since the last call.
    #[inline(always)]
    pub fn take_changed(&mut self, cells: &mut Vec<u16>) {
        for (word, bits) in self.changed.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let [low, high] = std::mem::take(bits).map(u64::from);
            cells
                .extend(crate::grid::columns(high << 32 | low).map(|bit| (64 * word + bit) as u16));
        }
    }

    #[inline(always)]
    fn update<S: Simd>(&mut self, simd: S, layout: &Layout, cut: Dirty) {
        for seat in Seat::BOTH {
            let mut threatened = cut;
            for cutter in layout.cutters_of(seat.other()) {
                threatened = threatened.union(self.update_coverage(simd, layout, cutter, cut));
            }
            let threatened = self.update_threat(simd, layout, seat, threatened);
            for cutter in layout.cutters_of(seat) {
                self.update_safety(simd, layout, cutter, threatened);
            }
        }
    }

    #[inline(always)]
    fn update_coverage<S: Simd>(
        &mut self,
        simd: S,
        layout: &Layout,
        cutter: usize,
        cut: Dirty,
    ) -> Dirty {
        let (starts, rotations) = (self.starts, layout.cutters[cutter].rotations.clone());
        let mut uncovered = Dirty::NONE;
        for index in rotations.clone() {
            let (rotation, mut spoilt) = (&layout.rotations[index], Dirty::NONE);
            for corner in cut.widened(rotation.reach(), 0).blocks(&layout.span) {
                let cells = rotation.offsets.iter().map(|offset| starts.dough() + corner + offset);
                let fits = self.planes.fold(
                    simd,
                    splat(simd, u8::MAX),
                    cells,
                    #[inline(always)]
                    |a, b| a & b,
                );
                spoilt.add(corner, self.planes.store(simd, starts.fits(index) + corner, fits));
            }
            uncovered = uncovered.union(spoilt.widened(0, rotation.reach()));
        }
        let mut changed = Dirty::NONE;
        for cell in uncovered.blocks(&layout.span) {
            let mut count = splat(simd, 0);
            for index in rotations.clone() {
                let offsets = layout.rotations[index].offsets.iter();
                let corners = offsets.map(|offset| starts.fits(index) + cell - offset);
                // All ones is -1.
                count = self.planes.fold(
                    simd,
                    count,
                    corners,
                    #[inline(always)]
                    |a, b| a - b,
                );
            }
            changed.add(cell, self.store_grades(simd, starts.coverage(cutter), cell, grade(count)));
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
        let (starts, mut changed) = (self.starts, Dirty::NONE);
        for cell in dirty.blocks(&layout.span) {
            let rivals = layout.cutters_of(seat.other()).map(|rival| starts.coverage(rival) + cell);
            let mut threat = self.planes.fold(
                simd,
                splat(simd, 0),
                rivals,
                #[inline(always)]
                |a, b| a + b,
            );
            let dough = self.planes.load(simd, starts.dough() + cell);
            for index in 0..threat.len() {
                threat[index] = threat[index].min(MAX_THREAT) | !dough[index];
            }
            changed.add(cell, self.planes.store(simd, starts.threat(seat) + cell, threat));
        }
        changed
    }

    #[inline(always)]
    fn update_safety<S: Simd>(&mut self, simd: S, layout: &Layout, cutter: usize, dirty: Dirty) {
        let (starts, rotations) = (self.starts, layout.cutters[cutter].rotations.clone());
        let mut affected = Dirty::NONE;
        for index in rotations.clone() {
            let (rotation, mut changed) = (&layout.rotations[index], Dirty::NONE);
            let (threat, plane) = (starts.threat(rotation.seat), starts.placement_safety(index));
            for corner in dirty.widened(rotation.reach(), 0).blocks(&layout.span) {
                let cells = rotation.offsets.iter().map(|offset| threat + corner + offset);
                let threats = self.planes.fold(
                    simd,
                    splat(simd, 0),
                    cells,
                    #[inline(always)]
                    |a, b| a.saturating_add(b),
                );
                let mut safety = grade(threats);
                for vector in &mut safety {
                    *vector = u8x32::splat(simd, TOP_GRADE) - *vector;
                }
                changed.add(corner, self.planes.store(simd, plane + corner, safety));
            }
            affected = affected.union(changed.widened(0, rotation.reach()));
        }
        for cell in affected.blocks(&layout.span) {
            let mut safest = splat(simd, 0);
            for index in rotations.clone() {
                let offsets = layout.rotations[index].offsets.iter();
                let corners = offsets.map(|offset| starts.placement_safety(index) + cell - offset);
                safest = self.planes.fold(
                    simd,
                    safest,
                    corners,
                    #[inline(always)]
                    |a, b| a.max(b),
                );
            }
            self.store_grades(simd, starts.safety(cutter), cell, safest);
        }
    }

    #[inline(always)]
    fn store_grades<S: Simd>(
        &mut self,
        simd: S,
        plane: usize,
        cell: usize,
        grades: Block<S>,
    ) -> u128 {
        let changed = self.planes.store(simd, plane + cell, grades);
        for (index, bits) in self.changed[cell / LANES..][..BLOCK / LANES].iter_mut().enumerate() {
            *bits |= (changed >> (index * LANES)) as u32;
        }
        changed
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, byte: u8) -> Block<S> {
    [u8x32::splat(simd, byte); _]
}

/// The grades of counts: exact up to 4, and then from 5, 9, 13, 21 and 33.
#[inline(always)]
fn grade<S: Simd>(mut counts: Block<S>) -> Block<S> {
    const BY_FOURS: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 8, 9, 9, 9, 9];
    let table = u8x32::block_splat(u8x16::from_slice(counts[0].simd, &BY_FOURS));
    for count in &mut counts {
        *count = table.swizzle_dyn_within_blocks((*count).min(((*count).min(45) + 15) >> 2));
    }
    counts
}
