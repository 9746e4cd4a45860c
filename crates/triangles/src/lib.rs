//! The triangle game: two players take turns to join points with lines that don't cross, and a
//! line that completes an empty triangle captures it. All geometry is exact.
//!
//! ```
//! use lionshare_core::{Game, Score, Seat, Turn};
//! use lionshare_triangles::{Rules, Scoring, Triangles};
//!
//! let points = [[10, 10], [90, 10], [50, 80]].map(Into::into).to_vec();
//! let mut game = Triangles::new(Rules::new(points)?.with_scoring(Scoring::Area));
//! for (seat, line) in [(Seat::First, "0-1"), (Seat::Second, "1-2"), (Seat::First, "2-0")] {
//!     game.play_text(seat.into(), line)?;
//! }
//! assert_eq!(game.turn(), Turn::Over);
//! assert_eq!(game.score()[Seat::First], Score::whole(2800));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod bits;
mod board;
mod engine;
mod game;
mod geometry;
mod line;
mod network;
mod picture;
mod players;
mod position;
mod rules;
mod solver;

pub use engine::analyse;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub use engine::learning;
// These are public for the Lionshare program alone, and may change in any release.
#[doc(hidden)]
pub use engine::{analyse_within, compare};
pub use game::Triangles;
pub use geometry::Point;
pub use line::{Line, MoveError};
pub use players::{engine, player};
pub use position::Capture;
pub use rules::{Rules, RulesError, Scoring};
pub use solver::{Proof, Question, Solver};
