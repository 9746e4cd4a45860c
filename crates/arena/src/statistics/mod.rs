//! What finished games show about their players.

mod distinct;
mod margin;
mod match_score;
pub mod ratings;
mod sprt;
mod tally;

pub use distinct::DistinctGames;
pub use margin::PairedMargin;
pub use match_score::{MatchScore, Scorer};
pub use sprt::{Sprt, Verdict};
pub use tally::{Tally, percent};
