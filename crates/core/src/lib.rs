//! What every Lionshare game shares: two [`Seat`]s, the [`Game`] and [`Player`] traits, seeded
//! randomness, and [`Record`]s.
//!
//! Nothing here does I/O or reads a clock.

mod analysis;
mod budget;
mod game;
mod player;
mod random;
mod record;
mod score;
mod seat;
mod view;

pub use analysis::{Analysis, Outlook};
#[doc(hidden)]
pub use budget::{Budget, in_parallel};
pub use game::{Actor, Game, Step, Turn};
pub use player::{Clock, Level, Player, RandomPlayer, Unlimited};
pub use random::{Rng, Seed};
pub use record::{Forfeit, Record, RecordError};
pub use score::Score;
pub use seat::{BySeat, Seat};
pub use view::View;
