use lionshare_core::{BySeat, Level, Record, Seat, Seed};
use serde::{Deserialize, Serialize};

use crate::access::{Visitor, is_same_secret};
use crate::error::ApiError;

/// A game as it is stored: its record, and beside it what a record must not show.
#[derive(Clone, Debug)]
pub struct Saved {
    pub record: Record,
    pub is_over: bool,
    pub backstage: Backstage,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Backstage {
    pub players: BySeat<Occupant>,
    pub seed: Seed,
    /// It grows whenever the record changes, so that a request can say which position it means.
    pub revision: u64,
    /// Offers that still wait for their partner.
    pub sealed: BySeat<Option<String>>,
    /// The moves that were taken back, in order.
    pub undone: Vec<String>,
    /// The secret in a friend's link.
    pub invite: Option<String>,
}

impl Backstage {
    pub fn new(players: BySeat<Occupant>, seed: Seed) -> Backstage {
        Backstage {
            players,
            seed,
            revision: 0,
            sealed: BySeat::default(),
            undone: Vec::new(),
            invite: None,
        }
    }
}

impl Saved {
    /// A game that was or is refereed elsewhere.
    pub fn outside(record: Record, is_over: bool) -> Saved {
        let mut backstage = Backstage::new(BySeat::from_fn(|_| Occupant::Outside), Seed(0));
        backstage.revision = record.moves.len() as u64 + u64::from(is_over);
        Saved { record, is_over, backstage }
    }

    pub fn has(&self, occupant: &Occupant) -> bool {
        self.backstage.players.0.contains(occupant)
    }

    pub fn is_rated(&self) -> bool {
        self.record.rated == Some(true) && self.has(&Occupant::Human)
    }

    /// Whether nothing is at stake, so that undo and hints are fair.
    pub fn is_casual(&self) -> bool {
        !self.is_rated() && !self.has(&Occupant::Friend)
    }

    /// Who a visitor is in this game.
    pub fn role_of(&self, visitor: &Visitor) -> Result<Occupant, ApiError> {
        match (visitor, &self.backstage.invite) {
            (Visitor::Owner, _) => Ok(Occupant::Human),
            (Visitor::Friend(claim), Some(invite)) if is_same_secret(claim, invite) => {
                Ok(Occupant::Friend)
            }
            _ => Err(ApiError::NotFound("game")),
        }
    }

    pub fn check_seat(&self, visitor: &Visitor, seat: Seat) -> Result<(), ApiError> {
        match self.backstage.players[seat] == self.role_of(visitor)? {
            true => Ok(()),
            false => Err(ApiError::Forbidden("that seat is not yours")),
        }
    }

    pub fn check_revision(&self, revision: u64) -> Result<(), ApiError> {
        match self.backstage.revision {
            current if current == revision => Ok(()),
            current => {
                Err(ApiError::Stale(format!("the game is at revision {current}, not {revision}")))
            }
        }
    }

    /// The game as it was after `step` moves. Replaying it tells whether there is such a position.
    pub fn rewound(&self, step: usize) -> Result<Saved, ApiError> {
        let mut earlier = self.clone();
        earlier.backstage.sealed = BySeat::default();
        if step > self.record.moves.len() {
            return Err(ApiError::NotFound("step"));
        } else if step < self.record.moves.len() {
            earlier.record.moves.truncate(step);
            (earlier.record.score, earlier.record.forfeit, earlier.is_over) = (None, None, false);
        }
        Ok(earlier)
    }
}

/// Who plays a seat. JSON writes it as a word, which can never be a command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Occupant {
    /// The owner, or whoever shares the owner's device.
    Human,
    Friend,
    Computer(Level),
    /// The name of a player given to `--bot`.
    Bot(String),
    /// A player in a game that the page only shows.
    Outside,
}

impl Occupant {
    pub fn is_person(&self) -> bool {
        matches!(self, Occupant::Human | Occupant::Friend)
    }

    /// Its name in a record.
    pub fn label(self) -> String {
        match self {
            Occupant::Bot(name) => name,
            other => other.into(),
        }
    }
}

impl From<Occupant> for String {
    fn from(occupant: Occupant) -> String {
        match occupant {
            Occupant::Human => "human".to_owned(),
            Occupant::Friend => "friend".to_owned(),
            Occupant::Outside => "outside".to_owned(),
            Occupant::Computer(level) => level.to_string(),
            Occupant::Bot(name) => format!("bot:{name}"),
        }
    }
}

impl TryFrom<String> for Occupant {
    type Error = String;

    fn try_from(word: String) -> Result<Occupant, String> {
        match (word.as_str(), word.strip_prefix("bot:")) {
            (_, Some(name)) => Ok(Occupant::Bot(name.to_owned())),
            ("human", _) => Ok(Occupant::Human),
            ("friend", _) => Ok(Occupant::Friend),
            ("outside", _) => Ok(Occupant::Outside),
            (level, _) => level.parse().map(Occupant::Computer),
        }
    }
}
