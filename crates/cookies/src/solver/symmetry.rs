//! Keys that are equal for regions of the same form, wherever they lie and however they are turned.

use std::sync::LazyLock;

use lionshare_core::Seat;
use lionshare_solving::hash;

use crate::layout::Layout;
use crate::{Cell, Rules};

type Zobrist = [[u128; Rules::MAX_SIDE]; Rules::MAX_SIDE];

/// The symmetries of one game's cutters.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    /// Whether each cutter is its own mirror image. Every cutter may be rotated.
    has_mirror: bool,
    zobrist: &'static Zobrist,
}

impl Symmetry {
    pub fn of(layout: &Layout) -> Symmetry {
        static ZOBRIST: LazyLock<Zobrist> = LazyLock::new(|| {
            std::array::from_fn(|row| {
                std::array::from_fn(|column| hash([row as u64, column as u64]))
            })
        });
        let mut cutters = Seat::BOTH.into_iter().flat_map(|seat| layout.cutters_of(seat));
        let is_symmetric =
            |cutter| layout.shape(cutter).is_rotation_of(&layout.shape(cutter).mirrored());
        Symmetry { has_mirror: cutters.all(is_symmetric), zobrist: &ZOBRIST }
    }

    /// The least of the hashes of the cells' images. A region holds every placement that fits in its
    /// cells, so those decide its game.
    pub fn key(self, cells: impl Iterator<Item = Cell> + Clone) -> u128 {
        let (mut top, mut bottom, mut left, mut right) = (u8::MAX, 0, u8::MAX, 0);
        for Cell { row, column } in cells.clone() {
            (top, bottom, left, right) =
                (top.min(row), bottom.max(row), left.min(column), right.max(column));
        }
        let mut hashes = [0; 8];
        let term =
            |row: u8, column: u8| self.zobrist[usize::from(row % 64)][usize::from(column % 64)];
        for Cell { row, column } in cells {
            let (down, up, across, back) = (row - top, bottom - row, column - left, right - column);
            hashes[0] ^= term(down, across);
            hashes[1] ^= term(across, up);
            hashes[2] ^= term(up, back);
            hashes[3] ^= term(back, down);
            if self.has_mirror {
                hashes[4] ^= term(down, back);
                hashes[5] ^= term(back, up);
                hashes[6] ^= term(up, across);
                hashes[7] ^= term(across, down);
            }
        }
        let least =
            hashes[..if self.has_mirror { 8 } else { 4 }].iter().fold(u128::MAX, |a, &b| a.min(b));
        // The least of several hashes is no longer uniform, and would crowd a table.
        hash([least as u64, (least >> 64) as u64])
    }
}
