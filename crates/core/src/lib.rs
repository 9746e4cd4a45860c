//! What every Lionshare game shares: two [`Seat`]s, the [`Game`] and [`Player`] traits, seeded
//! randomness, and [`Record`]s.
//!
//! Nothing here does I/O or reads a clock.

#![warn(missing_docs)]

mod analysis;
mod budget;
mod forfeit;
mod game;
mod parallel;
mod player;
mod printout;
mod random;
mod record;
mod referee;
mod score;
mod seat;
mod view;

pub use analysis::{Analysis, Outlook};
pub use forfeit::{Forfeit, ForfeitKind};
pub use game::{Actor, Game, Step, Turn};
pub use player::{Clock, Level, Player, RandomPlayer, UnknownLevel, Unlimited};
pub use printout::Printout;
pub use random::{Rng, Seed};
pub use record::{Record, RecordError};
pub use score::Score;
pub use seat::{BySeat, Seat};
pub use view::View;

// These are public for Lionshare's other crates alone, and may change in any release.
#[doc(hidden)]
pub use crate::{
    analysis::Comparison,
    budget::Budget,
    parallel::{cores, for_each_parallel, map_parallel},
    referee::Referee,
};
