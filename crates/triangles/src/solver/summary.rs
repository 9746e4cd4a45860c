//! What a region adds to the value of any position that it is in.
//!
//! Regions' values can't simply be added, since one region may change who must move in another. But
//! a region of even length can be *followed*: each move in it is answered there, and the rest of the
//! game goes on as if it were absent. That gives bounds. `docs/triangles.md` has the argument.

use lionshare_solving::{Bounds, Table};

use super::parity::Parity;
use super::subgame::{StandIns, Subgame};

#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// Lone moves that make its length even. As equal ones cancel, the core gets them too.
    pub stand_ins: StandIns,
    /// What it is worth with them, to whoever makes the game's last move.
    pub worth: Bounds,
    /// What the two players together score in one game of it.
    pub total: i64,
}

impl Summary {
    /// By area, stand-ins that matched each gain would make cores differ, and so miss in the table.
    /// There the stand-in gains nothing, and the bounds allow for the real gain.
    #[inline(always)]
    pub fn of_lone_move<const L: usize, const T: usize>(game: &Subgame<L, T>, gain: i64) -> Self {
        let (triangles, unmatched) = match game.has_equal_worths {
            true => (usize::from(gain > 0) + usize::from(gain > game.mean_worth), 0),
            false => (0, gain),
        };
        Summary {
            stand_ins: StandIns::of(triangles),
            worth: Bounds::within(unmatched),
            total: gain,
        }
    }

    pub fn width(&self) -> i64 {
        self.worth.upper - self.worth.lower
    }
}

/// A position as its *core*, and bounds on what the rest adds. The core is the largest region, with
/// the stand-ins of the others' summaries, and any region that has no summary.
#[derive(Clone, Copy, Debug)]
pub struct Reduction {
    pub hash: u128,
    pub left: i64,
    pub core_hash: u128,
    pub core_left: i64,
    /// The position's value less the core's.
    pub rest: Bounds,
    pub parity: Parity,
    /// The number of lines in the largest region that is not a lone move.
    pub largest: usize,
}

impl Reduction {
    /// What is known of the position's value without a search.
    #[inline(always)]
    pub fn known(&self, table: &Table) -> Bounds {
        let own = table.probe(self.hash).intersect(Bounds::within(self.left));
        match self.hash {
            0 => Bounds::exactly(0),
            hash if hash == self.core_hash => own,
            _ => {
                let core = table.probe(self.core_hash).intersect(Bounds::within(self.core_left));
                own.intersect(core + self.rest)
            }
        }
    }
}
