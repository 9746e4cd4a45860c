//! What finished games show about their players.

pub mod ratings;
mod sprt;
mod tally;

pub use sprt::{Sprt, Verdict};
pub use tally::Tally;
