//! Competitive cookie cutting: two players draft polyomino cutters by sealed offers, then take
//! turns to cut them out of one dough. The game is Ken Ross's, from Columbia University's course
//! W4444 (2015).
//!
//! ```
//! use lionshare_cookies::{Cookies, Rules, player};
//! use lionshare_core::{Actor, Game, Level, Seed, Unlimited};
//!
//! let mut game = Cookies::new(Rules::new(12, &[6, 4])?);
//! let (mut medium, mut rng) = (player(Level::Medium, Seed(1)), Seed(2).rng());
//! while let Some(actor) = game.turn().next_actor() {
//!     let chosen = match actor {
//!         Actor::Seat(seat) => medium.choose(&game.view(seat), &Unlimited),
//!         Actor::Chance => game.random_move(actor, &mut rng),
//!     };
//!     game.play(actor, chosen.unwrap())?;
//! }
//! assert!(game.dough().count() < 12 * 12 / 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod cell;
mod cutting;
mod draft;
mod engine;
mod error;
mod game;
mod grid;
#[allow(missing_docs, reason = "it is public only to the tuner and the benchmark")]
mod layout;
mod moves;
mod picture;
mod placements;
mod players;
mod rules;
mod shape;
mod slim_cutters;
mod solver;
#[cfg(test)]
mod testing;
mod work;

pub use cell::Cell;
pub use draft::{DraftRound, MAX_CLASHES};
pub use engine::analyse;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub use engine::lab;
// These are public for the Lionshare program alone, and may change in any release.
#[doc(hidden)]
pub use engine::{BetterOffer, analyse_within, better_offers, compare, cutters_lead};
pub use error::MoveError;
pub use game::Cookies;
pub use grid::Grid;
pub use lionshare_solving::Limit;
pub use moves::{Cut, Move};
pub use players::{engine, player};
pub use rules::{Rules, RulesError};
pub use shape::Shape;
pub use solver::{DraftProof, Proof, Question, Solver, solve_draft};
