//! The referee, and matches between players.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release. The
//! libraries for users are `lionshare-core`, `lionshare-cookies` and `lionshare-triangles`.

mod entrant;
pub mod files;
mod games;
mod parallel;
mod play;
mod referee;
mod schedule;
mod tally;

pub use entrant::{Entrant, Kind};
pub use games::{Cookies, GameKind, Hosted, RuleOptions, Triangles};
pub use parallel::{Stop, for_each_parallel, in_order};
pub use play::{Deadline, play};
pub use referee::Referee;
pub use schedule::{Fixture, Setup};
pub use tally::Tally;
