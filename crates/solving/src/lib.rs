//! What both exact solvers share: questions, proofs, limits, threads and the transposition table.
//!
//! The games' crates publish [`Solver`], [`Question`] and [`Proof`]. The rest is the inside of the
//! solvers, and may change in any release.

mod bounds;
mod hashing;
mod solver;
mod table;
mod team;

pub use bounds::Bounds;
pub use hashing::hash;
pub use solver::{Answer, Limit, Problem, Proof, Prover, Question, Resources, Solvable, Solver};
pub use table::{Cache, Memory, Table};
pub use team::Team;
