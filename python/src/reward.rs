use std::str::FromStr;

use anyhow::{Result, bail};
use lionshare_core::{Game, Score, Seat, Turn};

/// What an agent is paid for.
#[derive(Clone, Copy, Debug)]
pub enum Reward {
    Win,
    Margin,
}

impl Reward {
    /// The sum of seat 0's rewards so far. Seat 1's is its negative.
    pub fn total(self, game: &impl Game) -> Score {
        let margin = game.score().margin(Seat::First);
        match self {
            Reward::Margin => margin,
            Reward::Win if game.turn() == Turn::Over => Score::whole(margin.halves().signum()),
            Reward::Win => Score::default(),
        }
    }
}

impl FromStr for Reward {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Reward> {
        match name {
            "win" => Ok(Reward::Win),
            "margin" => Ok(Reward::Margin),
            _ => bail!("reward is \"win\" or \"margin\", not {name:?}"),
        }
    }
}
