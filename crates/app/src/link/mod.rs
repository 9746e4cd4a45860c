//! Games that travel as links: to be reviewed, as a challenge, or move by move between correspondents.

mod format;
pub mod open;
pub mod share;
#[cfg(test)]
mod tests;
