//! Learning from self-play: beforehand for all cutters, and during a game for its own.

#[cfg(any(test, feature = "lab"))]
pub mod descent;
pub mod fine_tuning;
mod gradient;
pub mod self_play;
#[cfg(test)]
mod tests;
