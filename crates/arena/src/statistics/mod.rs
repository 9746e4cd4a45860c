//! What finished games show about their players.

mod distinct;
mod match_score;
mod mean;
pub mod ratings;
mod sprt;
mod tally;

pub use distinct::DistinctGames;
pub use match_score::{MatchScore, Scorer};
pub use mean::{Mean, lead_text};
pub use sprt::{Sprt, Verdict};
pub use tally::{Tally, percent, rounded};
