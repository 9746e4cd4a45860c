use lionshare_core::{BySeat, Game, Record, Seat, Seed};
use lionshare_games::GameKind;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::error::Result;
use crate::{AppError, Role, Visitor};

/// A game as it is stored: its record, and beside it what a record must not show.
#[derive(Clone, Debug)]
pub struct StoredGame {
    /// Its name in requests.
    pub id: String,
    /// What may be exported.
    pub record: Record,
    /// This follows from the record, but lists and ladders need it without a replay.
    pub is_over: bool,
    /// What may not be exported.
    pub private: PrivateState,
}

/// What a game has beside its record. It is stored as JSON, so its fields keep their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PrivateState {
    pub(crate) players: BySeat<Role>,
    /// It decides the draws.
    pub(crate) seed: Seed,
    /// It grows with each change that both seats can see, so that a request can say which position
    /// it means. A sealed offer leaves it as it is.
    pub(crate) revision: u64,
    /// Offers that still wait for the opponent's.
    pub(crate) sealed: BySeat<Option<String>>,
    /// The moves that were taken back, in order.
    pub(crate) undone: Vec<String>,
    /// The secret in a friend's link.
    pub(crate) invite: Option<String>,
    /// After each of a bot's moves: the number of moves, and the milliseconds used so far. Undo
    /// sets the clocks back with these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) time_used: Vec<(usize, BySeat<u64>)>,
}

impl PrivateState {
    pub(crate) fn new(players: BySeat<Role>, seed: Seed) -> PrivateState {
        let (sealed, undone, invite, time_used) = Default::default();
        PrivateState { players, seed, revision: 0, sealed, undone, invite, time_used }
    }
}

impl StoredGame {
    /// Which game it is.
    ///
    /// # Errors
    /// If its record names none.
    pub fn kind(&self) -> Result<GameKind> {
        self.record.game.parse().map_err(AppError::damaged)
    }

    /// Whether it counts for the owner's rating. An imported record of a rated game does not.
    pub fn is_rated(&self) -> bool {
        self.record.rated == Some(true) && self.has(&Role::Human)
    }

    pub(crate) fn has(&self, role: &Role) -> bool {
        self.private.players.0.contains(role)
    }

    pub(crate) fn has_sealed_offer(&self) -> bool {
        self.private.sealed != BySeat::default()
    }

    /// Whether nothing is at stake, so that undo and hints are fair.
    pub(crate) fn is_casual(&self) -> bool {
        !self.is_rated() && !self.has(&Role::Friend)
    }

    /// Replays the record, and shows `before_move` the position before each move.
    pub(crate) fn replay_with<G: Game>(&self, before_move: impl FnMut(&G)) -> Result<G> {
        self.record.replay_with(before_move).map_err(AppError::damaged)
    }

    /// Replaces the record with one of the same game, which keeps its players and whether it is rated.
    pub(crate) fn set_record(&mut self, mut record: Record) {
        (record.players, record.rated) = (self.record.players.take(), self.record.rated);
        self.record = record;
    }

    pub(crate) fn check_access(&self, visitor: &Visitor) -> Result<()> {
        let has_access = match (visitor, &self.private.invite) {
            (Visitor::Owner, _) => true,
            (Visitor::Friend(claim), Some(invite)) => {
                claim.as_bytes().ct_eq(invite.as_bytes()).into()
            }
            (Visitor::Friend(_), None) => false,
        };
        has_access.then_some(()).ok_or(AppError::NoSuchGame)
    }

    pub(crate) fn check_seat(&self, visitor: &Visitor, seat: Seat) -> Result<()> {
        (self.private.players[seat] == visitor.role()).then_some(()).ok_or(AppError::NotYourSeat)
    }

    pub(crate) fn check_revision(&self, requested: u64) -> Result<()> {
        let current = self.private.revision;
        (current == requested).then_some(()).ok_or(AppError::OtherRevision { current, requested })
    }

    /// The engine's help would be unfair while something is at stake.
    pub(crate) fn check_open_to_study(&self) -> Result<()> {
        (self.is_casual() || self.is_over).then_some(()).ok_or(AppError::NotOpenToStudy)
    }
}
