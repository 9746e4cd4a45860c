//! Planes of bytes that are read and written in SIMD blocks, and whose writes can be undone.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32};

use crate::layout::BLOCK;

pub const LANES: usize = 32;
/// The cells that a loop handles at once. Eight 128-bit registers hold them.
pub type Block<S> = [u8x32<S>; BLOCK / LANES];

/// How [`Planes::fold`] combines blocks, cell by cell.
#[derive(Clone, Copy)]
pub enum Fold {
    /// All ones where every block has all ones.
    All,
    /// The number of blocks that have all ones.
    Count,
    SaturatingSum,
    Max,
}

impl Fold {
    /// The result for no blocks.
    #[inline(always)]
    pub fn identity<S: Simd>(self, simd: S) -> Block<S> {
        [u8x32::splat(simd, if matches!(self, Fold::All) { u8::MAX } else { 0 }); _]
    }
}

/// Many planes, end to end. A place is a plane's start plus a cell's index.
#[derive(Clone, Debug)]
pub struct Planes {
    bytes: Vec<u8>,
    /// The blocks that were overwritten, and their places.
    journal: Vec<(usize, [u8; BLOCK])>,
}

impl Planes {
    pub fn new(length: usize) -> Planes {
        Planes { bytes: vec![0; length], journal: Vec::new() }
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, place: usize) -> Block<S> {
        let (vectors, _) = self.bytes[place..place + BLOCK].as_chunks::<LANES>();
        [
            u8x32::from_slice(simd, &vectors[0]),
            u8x32::from_slice(simd, &vectors[1]),
            u8x32::from_slice(simd, &vectors[2]),
            u8x32::from_slice(simd, &vectors[3]),
        ]
    }

    /// Combines `total` with the block at each of `places`.
    #[inline(always)]
    pub fn fold<S: Simd>(
        &self,
        simd: S,
        fold: Fold,
        mut total: Block<S>,
        places: impl Iterator<Item = usize>,
    ) -> Block<S> {
        for place in places {
            let block = self.load(simd, place);
            for index in 0..total.len() {
                total[index] = match fold {
                    Fold::All => total[index] & block[index],
                    // All ones is -1.
                    Fold::Count => total[index] - block[index],
                    Fold::SaturatingSum => total[index].saturating_add(block[index]),
                    Fold::Max => total[index].max(block[index]),
                };
            }
        }
        total
    }

    /// Stores a block, and gives a bit for each of its cells that changed.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, simd: S, place: usize, block: Block<S>) -> u128 {
        let (old, mut changed) = (self.load(simd, place), 0);
        for index in 0..block.len() {
            changed |= u128::from(block[index].simd_ne(old[index]).to_bitmask()) << (index * LANES);
        }
        if changed != 0 {
            let bytes = &mut self.bytes[place..place + BLOCK];
            self.journal.push((place, bytes.try_into().expect("it is a block long")));
            for index in 0..block.len() {
                block[index].store_slice(&mut bytes[index * LANES..][..LANES]);
            }
        }
        changed
    }

    /// Stores one byte, with no record for [`Planes::undo_to`].
    #[inline(always)]
    pub fn set(&mut self, place: usize, byte: u8) {
        self.bytes[place] = byte;
    }

    /// A moment that [`Planes::undo_to`] can return to.
    pub fn mark(&self) -> usize {
        self.journal.len()
    }

    #[inline(always)]
    pub fn undo_to(&mut self, mark: usize) {
        for (place, bytes) in self.journal[mark..].iter().rev() {
            self.bytes[*place..place + BLOCK].copy_from_slice(bytes);
        }
        self.journal.truncate(mark);
    }

    /// Makes the writes so far final.
    pub fn commit(&mut self) {
        self.journal.clear();
    }
}

/// A run of cells that holds all those that changed in a plane.
#[derive(Clone, Copy, Debug)]
pub struct Dirty {
    start: usize,
    end: usize,
}

impl Dirty {
    pub const NONE: Dirty = Dirty { start: usize::MAX, end: 0 };

    #[inline(always)]
    pub fn of(cells: Range<usize>) -> Dirty {
        Dirty { start: cells.start, end: cells.end }
    }

    /// Adds the cells that [`Planes::store`] changed in the block from `cell`.
    #[inline(always)]
    pub fn add(&mut self, cell: usize, changed: u128) {
        if changed != 0 {
            let (before, after) = (changed.trailing_zeros(), changed.leading_zeros());
            *self = self.union(Dirty::of(cell + before as usize..cell + BLOCK - after as usize));
        }
    }

    #[inline(always)]
    pub fn union(self, other: Dirty) -> Dirty {
        Dirty { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    #[inline(always)]
    pub fn widened(self, before: usize, after: usize) -> Dirty {
        if self.end == 0 { self } else { Dirty::of(self.start - before..self.end + after) }
    }

    /// The first cells of blocks that cover its part of `span`.
    #[inline(always)]
    pub fn blocks(self, span: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
        (self.start.max(span.start) / LANES * LANES..self.end.min(span.end)).step_by(BLOCK)
    }
}
