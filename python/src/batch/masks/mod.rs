//! Keeping a game's row of masks up to date, with a byte or a bit for each action.

mod packed_cookies;

use std::ops::Range;

use anyhow::Result;
use lionshare_core::{Rng, Seat};
use lionshare_triangles::Triangles;

use crate::encoding::ArrayEncoding;
use crate::encoding::bits::pack;

/// It rewrites one game's row after each move, and may keep state between moves.
pub trait MaskWriter<G: ArrayEncoding>: Default + Send + Sync + 'static {
    /// `is_new` says that the row is of another game.
    fn write(&mut self, position: &G, mover: Seat, is_new: bool, row: &mut [u8]);

    /// As [`ArrayEncoding::decode`], in the position that was last written.
    fn decode(&self, position: &G, mover: Seat, action: usize) -> Result<G::Move> {
        position.decode(mover, action)
    }

    /// The action of the game's own random move, in the position that was last written to the row.
    fn random_action(
        &self,
        position: &G,
        mover: Seat,
        _row: &[u8],
        rng: &mut Rng,
    ) -> Option<usize> {
        random_action(position, mover, rng)
    }
}

fn random_action<G: ArrayEncoding>(position: &G, mover: Seat, rng: &mut Rng) -> Option<usize> {
    position.encode(mover, position.random_move(mover.into(), rng)?)
}

/// A game with a writer of masks as bits, from the lowest bit of each byte.
pub trait Packable: ArrayEncoding {
    type PackedMask: MaskWriter<Self>;
}

impl Packable for Triangles {
    type PackedMask = PackedTriangles;
}

#[derive(Default)]
pub struct ByteMask {
    /// Outside this, the row is known to be zeros.
    nonzero: Range<usize>,
}

impl<G: ArrayEncoding> MaskWriter<G> for ByteMask {
    fn write(&mut self, position: &G, mover: Seat, _: bool, row: &mut [u8]) {
        let candidates = position.candidate_actions();
        if self.nonzero != candidates {
            row[std::mem::replace(&mut self.nonzero, candidates.clone())].fill(0);
        }
        position.write_mask(mover, &mut row[candidates]);
    }
}

#[derive(Default)]
pub struct PackedTriangles;

impl MaskWriter<Triangles> for PackedTriangles {
    fn write(&mut self, position: &Triangles, _: Seat, _: bool, row: &mut [u8]) {
        let lower_ends = position.legal_ends().iter().zip(0..);
        pack(lower_ends.map(|(ends, high)| (ends & ((1 << high) - 1), high)), row);
    }
}
