//! What every Lionshare game shares: two [`Seat`]s, the [`Game`] and [`Player`] traits, seeded
//! randomness, and [`Record`]s.
//!
//! Nothing here does I/O or reads a clock.

#![warn(missing_docs)]

mod analysis;
mod bits;
mod budget;
mod forfeit;
mod game;
mod parallel;
mod player;
mod random;
mod record;
mod referee;
mod score;
mod seat;

pub use analysis::{Analysis, Outlook};
pub use forfeit::{Forfeit, ForfeitKind};
pub use game::{Actor, Game, Step, Turn, View};
pub use player::{Clock, Level, Player, RandomPlayer, UnknownLevel, Unlimited};
pub use random::{Rng, Seed};
pub use record::{Printout, Record, RecordError};
pub use score::Score;
pub use seat::{BySeat, Seat};

// These are public for Lionshare's other crates alone, and may change in any release.
#[doc(hidden)]
pub use crate::{
    analysis::Comparison,
    bits::{nth_set_bit, set_bits},
    budget::Budget,
    parallel::{cores, for_each_parallel, map_parallel},
    referee::Referee,
};
