//! A rough gain for any cut, far cheaper than the true one, to choose what to evaluate.
//!
//! Each cell keeps a bit for every placement that covers it. One mask then tells which of them a cut
//! nearby would spoil, and a table gives the cell's rough value from each seat's count of the rest.
//! So the policy sees at once when a cut shuts the opponent out of a pocket.

use std::array;
use std::collections::BTreeSet;
use std::sync::Arc;

use fearless_simd::{prelude::*, u8x32};
use lionshare_core::Seat;

use super::network::POINT;
use super::weights::{POLICY_BUCKETS, Weights};
use crate::layout::{Layout, Placement, Rotation, STRIDE};
use crate::shape::MAX_CELLS;

/// A seat's bits for a cell are spread over this many bytes. Its *bucket* there is the number of
/// them that aren't 0, which is close to its number of placements while those are few.
const BYTES: usize = POLICY_BUCKETS - 1;
/// The policy looks at the cells within this many steps of a cut.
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
fn buckets<S: Simd>(cover: u8x32<S>) -> [usize; 2] {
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
    /// A cell's rough value to seat 0, by each seat's count.
    values: [[i32; 32]; POLICY_BUCKETS],
}

#[derive(Clone, Debug)]
pub struct Policy {
    tables: Arc<Tables>,
    covers: Box<[Cover; CELLS]>,
    values: Box<[i32; CELLS]>,
    /// The cells that were changed, and what they held.
    journal: Vec<(usize, Cover, i32)>,
}

impl Policy {
    /// On a whole dough.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, weights: &Weights, layout: &Layout) -> Policy {
        let value = |row: &[f32], bucket: usize| {
            row.get(bucket).map_or(0, |value| (value * POINT as f32) as i32)
        };
        let values =
            array::from_fn(|first| array::from_fn(|second| value(&weights.policy[first], second)));
        let of_a_cell = survivors_of_a_cell(layout);
        let reach = layout.rotations.iter().map(|cut| survivors(&of_a_cell, &cut.offsets));
        let reach = Vec::from_iter(reach);
        let in_halo = |(rotation, reach): (&Rotation, &Survivors)| {
            let halo = halo(&rotation.offsets);
            Vec::from_iter(reach.iter().copied().filter(|(offset, _)| halo.contains(offset)))
        };
        let halo = layout.rotations.iter().zip(&reach).map(in_halo).collect();

        let mut covers = vec![Cover::default(); CELLS];
        for (byte, bit, rotation, cell) in bits(layout) {
            let (shape, side) = (layout.rotations[rotation].shape, layout.side);
            for row in 0..=side - shape.height() {
                let first = layout.span.start + row * STRIDE + cell;
                for cover in &mut covers[first..=first + side - shape.width()] {
                    cover.0[byte] |= bit;
                }
            }
        }
        let tables = Tables { reach, halo, values };
        let mut values = vec![0; CELLS];
        for cell in layout.span.clone() {
            values[cell] = tables.value(covers[cell].vector(simd));
        }
        Policy {
            tables: Arc::new(tables),
            covers: covers.try_into().expect("it has that length"),
            values: values.try_into().expect("it has that length"),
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
                self.journal.push((cell, self.covers[cell], self.values[cell]));
                after.store_slice(&mut self.covers[cell].0);
                self.values[cell] = self.tables.value(after);
            }
        }
        mark
    }

    pub fn undo_to(&mut self, mark: usize) {
        for (cell, cover, value) in self.journal.drain(mark..).rev() {
            (self.covers[cell], self.values[cell]) = (cover, value);
        }
    }

    /// Makes the cuts so far final.
    pub fn commit(&mut self) {
        self.journal.clear();
    }

    /// The rough gain of a legal cut. `values` are the network's, for the cells that it removes.
    #[inline(always)]
    pub fn gain<S: Simd>(
        &self,
        simd: S,
        layout: &Layout,
        values: &[i16],
        placement: Placement,
    ) -> i32 {
        let mut change = 0;
        for (offset, survivors) in &self.tables.halo[usize::from(placement.rotation)] {
            let cell = usize::from(placement.corner).wrapping_add_signed(*offset) % CELLS;
            let after = self.tables.value(self.covers[cell].vector(simd) & survivors.vector(simd));
            change += after - self.values[cell];
        }
        for cell in layout.cells(placement) {
            change -= i32::from(values[cell]);
        }
        let rotation = layout.rotation(placement);
        POINT * rotation.offsets.len() as i32 + rotation.seat.sign() * change
    }

    /// Both seats' buckets before and after a cut, for each cell of its halo.
    pub fn bucket_changes(
        &self,
        level: fearless_simd::Level,
        placement: Placement,
    ) -> Vec<[[u8; 2]; 2]> {
        let mut changes = Vec::new();
        fearless_simd::dispatch!(level, simd => for (offset, survivors) in &self.tables.halo[usize::from(placement.rotation)] {
            let cover = self.covers[usize::from(placement.corner).wrapping_add_signed(*offset)].vector(simd);
            let (before, after) = (buckets(cover), buckets(cover & survivors.vector(simd)));
            if before != after {
                changes.push([before, after].map(|buckets| buckets.map(|bucket| bucket as u8)));
            }
        });
        changes
    }
}

impl Tables {
    #[inline(always)]
    fn value<S: Simd>(&self, cover: u8x32<S>) -> i32 {
        let [first, second] = buckets(cover);
        self.values[first][second]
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

fn survivors_of_a_cell(layout: &Layout) -> Survivors {
    intersection(bits(layout).flat_map(|(byte, bit, rotation, cell)| {
        let mut others = Cover::ALL;
        others.0[byte] &= !bit;
        let overlapping = layout.rotations[rotation].offsets.iter();
        overlapping.map(move |&removed| (cell as isize - removed as isize, others))
    }))
}

fn survivors(of_a_cell: &Survivors, cut: &[usize]) -> Survivors {
    intersection(cut.iter().flat_map(|&removed| {
        of_a_cell.iter().map(move |&(offset, cover)| (removed as isize + offset, cover))
    }))
}

/// For each offset that is listed, the placements that are in all of its covers.
fn intersection(covers: impl Iterator<Item = (isize, Cover)>) -> Survivors {
    const REACH: isize = (MAX_CELLS * STRIDE) as isize;
    let mut common = vec![Cover::ALL; 3 * REACH as usize];
    covers.for_each(|(offset, Cover(bytes))| {
        let common = common[(REACH + offset) as usize].0.iter_mut();
        common.zip(&bytes).for_each(|(common, byte)| *common &= byte);
    });
    (-REACH..).zip(common).filter(|&(_, cover)| cover != Cover::ALL).collect()
}

/// The offsets of the cells near a cut, without its own.
fn halo(cut: &[usize]) -> BTreeSet<isize> {
    let own = BTreeSet::from_iter(cut.iter().map(|&offset| offset as isize));
    let (mut near, stride) = (own.clone(), STRIDE as isize);
    let steps = [-stride, -1, 0, 1, stride];
    for _ in 0..HALO {
        near = near.iter().flat_map(|cell| steps.map(|step| cell + step)).collect();
    }
    &near - &own
}
