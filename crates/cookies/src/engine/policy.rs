//! A rough gain for any cut, far cheaper than the true one, to choose what to evaluate.
//!
//! Each cell keeps a bit for every placement that covers it. One mask then tells which of them a cut
//! nearby would spoil, and a table gives the cell's rough worth from each seat's count of the rest.
//! So the policy sees at once when a cut shuts the opponent out of a pocket.

use std::array;
use std::collections::BTreeSet;
use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};
use lionshare_core::Seat;

use super::layout::{Layout, Placement, Rotation};
use super::network::POINT;
use super::position::sign;
use super::weights::Weights;

/// A seat's bits for a cell are dealt out among so many bytes. Its *grade* there is the number of
/// them that aren't 0, which is close to its number of placements while those are few.
const BYTES: usize = 16;
pub const POLICY_GRADES: usize = BYTES + 1;
/// The policy looks at the cells within so many steps of a cut.
const HALO: usize = 2;

/// For each seat, a set of the placements that cover one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
struct Cover([u8; 2 * BYTES]);

impl Cover {
    const ALL: Cover = Cover([u8::MAX; _]);

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S) -> u8x32<S> {
        u8x32::from_slice(simd, &self.0)
    }
}

#[inline(always)]
fn grades<S: Simd>(cover: u8x32<S>) -> [usize; 2] {
    let used = !cover.simd_eq(0).to_bitmask() as u32;
    [(used as u16).count_ones() as usize, (used >> BYTES).count_ones() as usize]
}

/// Cells by their offset from a cut's corner, each with the placements over it that outlive the cut.
type Survivors = Vec<(isize, Cover)>;

/// More than any plane has. A power of two, so that an index needs no bounds check.
const CELLS: usize = 8192;

#[derive(Debug)]
struct Tables {
    /// For each rotation: all the cells that a cut with it can affect.
    reach: Vec<Survivors>,
    /// Those of them in its halo.
    halo: Vec<Survivors>,
    /// A cell's rough worth to seat 0, by each seat's count.
    worths: [[i32; 32]; POLICY_GRADES],
}

#[derive(Clone, Debug)]
pub struct Policy {
    tables: Arc<Tables>,
    covers: Box<[Cover; CELLS]>,
    worths: Box<[i32; CELLS]>,
    /// The cells that were changed, and what they held.
    journal: Vec<(usize, Cover, i32)>,
}

impl Policy {
    /// On a whole dough.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, weights: &Weights, layout: &Layout) -> Policy {
        let worth = |row: &[f32], grade: usize| {
            row.get(grade).map_or(0, |worth| (worth * POINT as f32) as i32)
        };
        let worths =
            array::from_fn(|first| array::from_fn(|second| worth(&weights.policy[first], second)));
        let reach =
            Vec::from_iter(layout.rotations.iter().map(|cut| survivors(layout, &cut.offsets)));
        let in_halo = |(rotation, reach): (&Rotation, &Survivors)| {
            let halo = halo(layout, &rotation.offsets);
            Vec::from_iter(reach.iter().copied().filter(|(offset, _)| halo.contains(offset)))
        };
        let halo = layout.rotations.iter().zip(&reach).map(in_halo).collect();

        let mut covers = vec![Cover::default(); CELLS];
        for (byte, bit, rotation, cell) in bits(layout) {
            let (shape, side) = (layout.rotations[rotation].shape, layout.side);
            for row in 0..=side - shape.height() {
                let first = layout.span.start + row * layout.stride + cell;
                for cover in &mut covers[first..=first + side - shape.width()] {
                    cover.0[byte] |= bit;
                }
            }
        }
        let tables = Tables { reach, halo, worths };
        let mut worths = vec![0; CELLS];
        for cell in layout.span.clone() {
            worths[cell] = tables.worth(covers[cell].vector(simd));
        }
        Policy {
            tables: Arc::new(tables),
            covers: covers.try_into().expect("it has that length"),
            worths: worths.try_into().expect("it has that length"),
            journal: Vec::new(),
        }
    }

    /// Makes a cut, and gives the mark for taking it back.
    #[inline(always)]
    pub fn cut<S: Simd>(&mut self, simd: S, placement: Placement) -> usize {
        let mark = self.journal.len();
        for (offset, survivors) in &self.tables.reach[usize::from(placement.rotation)] {
            let cell = usize::from(placement.corner).wrapping_add_signed(*offset) % CELLS;
            let before = self.covers[cell].vector(simd);
            let after = before & survivors.vector(simd);
            if after.simd_ne(before).any_true() {
                self.journal.push((cell, self.covers[cell], self.worths[cell]));
                after.store_slice(&mut self.covers[cell].0);
                self.worths[cell] = self.tables.worth(after);
            }
        }
        mark
    }

    pub fn undo_to(&mut self, mark: usize) {
        for (cell, cover, worth) in self.journal.drain(mark..).rev() {
            (self.covers[cell], self.worths[cell]) = (cover, worth);
        }
    }

    /// Makes the cuts so far final.
    pub fn forget(&mut self) {
        self.journal.clear();
    }

    /// The rough gain of a legal cut. `worths` are the network's, for the cells that it removes.
    #[inline(always)]
    pub fn gain<S: Simd>(
        &self,
        simd: S,
        layout: &Layout,
        worths: &[i16],
        placement: Placement,
    ) -> i32 {
        let mut change = 0;
        for (offset, survivors) in &self.tables.halo[usize::from(placement.rotation)] {
            let cell = usize::from(placement.corner).wrapping_add_signed(*offset) % CELLS;
            let after = self.tables.worth(self.covers[cell].vector(simd) & survivors.vector(simd));
            change += after - self.worths[cell];
        }
        for cell in layout.cells(placement) {
            change -= i32::from(worths[cell]);
        }
        let rotation = layout.rotation(placement);
        POINT * rotation.offsets.len() as i32 + sign(rotation.seat) * change
    }

    /// Both seats' grades before and after a cut, for each cell of its halo.
    pub fn grade_changes(&self, level: Level, placement: Placement) -> Vec<[[u8; 2]; 2]> {
        let mut changes = Vec::new();
        dispatch!(level, simd => for (offset, survivors) in &self.tables.halo[usize::from(placement.rotation)] {
            let cover = self.covers[usize::from(placement.corner).wrapping_add_signed(*offset)].vector(simd);
            let (before, after) = (grades(cover), grades(cover & survivors.vector(simd)));
            if before != after {
                changes.push([before, after].map(|grades| grades.map(|grade| grade as u8)));
            }
        });
        changes
    }
}

impl Tables {
    #[inline(always)]
    fn worth<S: Simd>(&self, cover: u8x32<S>) -> i32 {
        let [first, second] = grades(cover);
        self.worths[first][second]
    }
}

/// A cover's bits, as a byte and a mask, and what each stands for: a rotation, and the offset of its
/// cell that lies on the covered one. If a seat has too many, its largest cutters are left out.
fn bits(layout: &Layout) -> impl Iterator<Item = (usize, u8, usize, usize)> {
    Seat::BOTH.into_iter().flat_map(move |seat| {
        let cells = layout.rotations_of(seat).flat_map(move |rotation| {
            layout.rotations[rotation].offsets.iter().map(move |&cell| (rotation, cell))
        });
        (0..8 * BYTES).zip(cells).map(move |(number, (rotation, cell))| {
            (seat as usize * BYTES + number % BYTES, 1 << (number / BYTES), rotation, cell)
        })
    })
}

fn survivors(layout: &Layout, cut: &[usize]) -> Survivors {
    let (all, origin) = (Cover::ALL, layout.span.start);
    let mut masks = vec![all; 3 * origin];
    for (byte, bit, rotation, cell) in bits(layout) {
        for overlapping in &layout.rotations[rotation].offsets {
            for removed in cut {
                masks[origin + removed + cell - overlapping].0[byte] &= !bit;
            }
        }
    }
    (-(origin as isize)..).zip(masks).filter(|&(_, mask)| mask != all).collect()
}

/// The offsets of the cells near a cut, without its own.
fn halo(layout: &Layout, cut: &[usize]) -> BTreeSet<isize> {
    let own = BTreeSet::from_iter(cut.iter().map(|&offset| offset as isize));
    let (mut near, stride) = (own.clone(), layout.stride as isize);
    for _ in 0..HALO {
        near = near
            .iter()
            .flat_map(|cell| [-stride, -1, 0, 1, stride].map(|step| cell + step))
            .collect();
    }
    &near - &own
}
