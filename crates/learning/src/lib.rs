//! What the engines share: tables of weights, the arithmetic on them, and the optimisers that learn them.
//!
//! This crate is the inside of the engines, and may change in any release.

mod adam;
pub mod files;
mod matrix;
mod muon;
pub mod sampling;
pub mod table;
mod vector;

pub use adam::Adam;
pub use matrix::Matrix;
pub use muon::Muon;
pub use vector::{Vector, greater};
