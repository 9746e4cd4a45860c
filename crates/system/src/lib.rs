//! What the portable crates leave to their caller: the wall clock, randomness and files.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release.

mod clock;
pub mod files;
mod random;
mod stop;

pub use clock::WallClock;
pub use random::{random_id, random_seed, secret_seed};
pub use stop::StopSignal;
