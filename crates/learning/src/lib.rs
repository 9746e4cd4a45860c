//! What both engines share: tables of weights, and the optimiser that learns them.
//!
//! This crate is the inside of the engines, and may change in any release.

mod adam;
pub mod files;
pub mod table;

pub use adam::Adam;
