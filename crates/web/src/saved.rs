use lionshare_core::{BySeat, Level, Record, Seat, Seed};
use serde::{Deserialize, Serialize};

use crate::error::ApiError;

/// A game as it is stored: its record, and beside it what a record must not show.
#[derive(Debug)]
pub struct Saved {
    pub record: Record,
    pub players: BySeat<Occupant>,
    pub seed: Seed,
    /// Offers that still wait for their partner.
    pub sealed: BySeat<Option<String>>,
}

impl Saved {
    /// The number of moves that both seats know.
    pub fn step(&self) -> usize {
        self.record.moves.len()
    }

    /// The seat whose view is shown unless another is asked for.
    pub fn first_human(&self) -> Seat {
        let is_human = |&seat: &Seat| self.players[seat] == Occupant::Human;
        Seat::BOTH.into_iter().find(is_human).unwrap_or(Seat::First)
    }

    /// This game, if a person may act for `seat` in it.
    pub fn played_from(self, seat: Seat) -> Result<Saved, ApiError> {
        match self.players[seat] {
            Occupant::Human => Ok(self),
            other => Err(ApiError::Refused(format!("{} plays seat {seat}", String::from(other)))),
        }
    }
}

/// Who plays a seat. JSON writes it as `human` or a level's name, so it can never be a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Occupant {
    Human,
    Computer(Level),
    /// A player in a game that another referee runs, and that the page only shows.
    Outside,
}

impl From<Occupant> for String {
    fn from(occupant: Occupant) -> String {
        match occupant {
            Occupant::Human => "human".to_owned(),
            Occupant::Outside => "outside".to_owned(),
            Occupant::Computer(level) => level.to_string(),
        }
    }
}

impl TryFrom<String> for Occupant {
    type Error = String;

    fn try_from(name: String) -> Result<Occupant, String> {
        match name.as_str() {
            "human" => Ok(Occupant::Human),
            "outside" => Ok(Occupant::Outside),
            level => level.parse().map(Occupant::Computer),
        }
    }
}
