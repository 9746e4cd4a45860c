use std::str::FromStr;
use std::time::Duration;

use anyhow::{Error, Result, ensure};
use lionshare_core::Level;

/// A player as the user names it: `medium`, or `mine=medium`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    /// Its name in results: the label if it has one, or else what the user typed.
    pub label: String,
    /// What plays.
    pub kind: Kind,
    /// Its time for a whole game.
    pub clock: Duration,
}

/// What an entrant is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A built-in player.
    Level(Level),
}

impl Entrant {
    /// Whether it plays the same on any machine for the same seed.
    pub fn is_repeatable(&self) -> bool {
        matches!(self.kind, Kind::Level(_))
    }
}

impl FromStr for Entrant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Entrant> {
        let (label, name) = text.rsplit_once('=').unwrap_or((text, text));
        ensure!(!label.is_empty(), "the label before = is empty");
        let kind = Kind::Level(name.parse().map_err(Error::msg)?);
        Ok(Entrant { label: label.to_owned(), kind, clock: Duration::from_secs(300) })
    }
}
