//! Learning from self-play, for the tuner.

pub mod descent;
mod gradient;
pub mod self_play;
#[cfg(test)]
mod tests;
