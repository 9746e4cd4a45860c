//! Planes of bytes that are read and written in SIMD blocks, and whose writes can be undone.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32};

use crate::Cell;
use crate::layout::{BLOCK_ROWS, STRIDE};

pub const LANES: usize = 32;
/// The rectangle of cells that a loop handles at once. Eight 128-bit registers hold them.
pub type Block<S> = [u8x32<S>; BLOCK_ROWS];
/// A bit for each cell of a block.
pub type BlockBits = [u32; BLOCK_ROWS];
/// The distance in a plane from a block's first cell to just after its last.
const BLOCK_LENGTH: usize = (BLOCK_ROWS - 1) * STRIDE + LANES;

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
    journal: Vec<(usize, [[u8; LANES]; BLOCK_ROWS])>,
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
        let bytes = &self.bytes[place..place + BLOCK_LENGTH];
        [
            u8x32::from_slice(simd, &bytes[..LANES]),
            u8x32::from_slice(simd, &bytes[STRIDE..][..LANES]),
            u8x32::from_slice(simd, &bytes[2 * STRIDE..][..LANES]),
            u8x32::from_slice(simd, &bytes[3 * STRIDE..][..LANES]),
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
    pub fn store<S: Simd>(&mut self, simd: S, place: usize, block: Block<S>) -> BlockBits {
        let (old, mut changed) = (self.load(simd, place), [0; _]);
        for row in 0..BLOCK_ROWS {
            changed[row] = block[row].simd_ne(old[row]).to_bitmask() as u32;
        }
        if changed != [0; _] {
            let bytes = self.journaled(place);
            for row in 0..BLOCK_ROWS {
                block[row].store_slice(&mut bytes[row * STRIDE..][..LANES]);
            }
        }
        changed
    }

    /// Stores one byte, and says whether it changed.
    #[inline(always)]
    pub fn store_byte(&mut self, place: usize, byte: u8) -> bool {
        let is_changed = self.bytes[place] != byte;
        if is_changed {
            self.journaled(place)[0] = byte;
        }
        is_changed
    }

    /// The bytes of the block at `place`, after a record is made of them.
    #[inline(always)]
    fn journaled(&mut self, place: usize) -> &mut [u8] {
        let (bytes, mut rows) = (&mut self.bytes[place..place + BLOCK_LENGTH], [[0; LANES]; _]);
        for row in 0..BLOCK_ROWS {
            rows[row].copy_from_slice(&bytes[row * STRIDE..][..LANES]);
        }
        self.journal.push((place, rows));
        bytes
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
        for (place, rows) in self.journal[mark..].iter().rev() {
            let bytes = &mut self.bytes[*place..place + BLOCK_LENGTH];
            for row in 0..BLOCK_ROWS {
                bytes[row * STRIDE..][..LANES].copy_from_slice(&rows[row]);
            }
        }
        self.journal.truncate(mark);
    }

    /// Makes the writes so far final.
    pub fn commit(&mut self) {
        self.journal.clear();
    }
}

/// A rectangle that holds all the cells that changed in a plane. It ends before `bottom` and `right`.
#[derive(Clone, Copy, Debug)]
pub struct Dirty {
    top: u8,
    left: u8,
    bottom: u8,
    right: u8,
}

impl Dirty {
    pub const NONE: Dirty = Dirty { top: u8::MAX, left: u8::MAX, bottom: 0, right: 0 };

    #[inline(always)]
    pub fn of(Cell { row, column }: Cell, height: usize, width: usize) -> Dirty {
        Dirty { top: row, left: column, bottom: row + height as u8, right: column + width as u8 }
    }

    /// Adds the cells that [`Planes::store`] changed in the block at `corner`.
    #[inline(always)]
    pub fn add(&mut self, Cell { row, column }: Cell, changed: BlockBits) {
        let (mut rows, mut columns) = (0u32, 0);
        for (index, bits) in changed.into_iter().enumerate() {
            rows |= u32::from(bits != 0) << index;
            columns |= bits;
        }
        if columns != 0 {
            *self = self.union(Dirty {
                top: row + rows.trailing_zeros() as u8,
                left: column + columns.trailing_zeros() as u8,
                bottom: row + 1 + rows.ilog2() as u8,
                right: column + 1 + columns.ilog2() as u8,
            });
        }
    }

    #[inline(always)]
    pub fn union(self, other: Dirty) -> Dirty {
        Dirty {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    /// The corners at which a box of that height and width overlaps it.
    #[inline(always)]
    pub fn corners(self, height: usize, width: usize) -> Dirty {
        let top = self.top.saturating_sub(height as u8 - 1);
        Dirty { top, left: self.left.saturating_sub(width as u8 - 1), ..self }
    }

    /// The cells of the boxes of that height and width whose corners are in it.
    #[inline(always)]
    pub fn boxes(self, height: usize, width: usize) -> Dirty {
        match self.bottom {
            0 => self,
            _ => Dirty {
                bottom: self.bottom + height as u8 - 1,
                right: self.right + width as u8 - 1,
                ..self
            },
        }
    }

    #[inline(always)]
    pub fn rows(self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }

    /// The corners of blocks that cover it. No block runs on into the next row of its plane.
    #[inline(always)]
    pub fn blocks(self) -> impl Iterator<Item = Cell> {
        let (mut row, mut column) = (self.top, self.left);
        std::iter::from_fn(move || {
            let corner = Cell { row, column: column.min((STRIDE - LANES) as u8) };
            if row >= self.bottom {
                return None;
            }
            column += LANES as u8;
            if column >= self.right {
                (row, column) = (row + BLOCK_ROWS as u8, self.left);
            }
            Some(corner)
        })
    }
}
