//! The referee, bots, matches and tournaments.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release. The
//! libraries for users are `lionshare-core`, `lionshare-cookies` and `lionshare-triangles`.

mod arena;
pub mod bots;
mod bout;
mod deadline;
mod entrant;
pub mod files;
mod games;
mod parallel;
mod referee;
mod roster;
mod schedule;
mod sprt;
mod tally;
pub mod tournament;

pub use arena::{Arena, Observer, try_out};
pub use deadline::Deadline;
pub use entrant::{Entrant, Kind, seconds};
pub use games::{Cookies, GameKind, Hosted, RuleOptions, Triangles, check_reach, solver_within};
pub use parallel::{Stop, cores, for_each_parallel, in_order};
pub use referee::{ILLEGAL_MOVE, OUT_OF_TIME, Referee, draw_if_due, illegal_move_reason};
pub use roster::read_roster;
pub use schedule::{Fixture, Setup, board_seed, random_seed};
pub use sprt::{Sprt, Verdict};
pub use tally::Tally;
