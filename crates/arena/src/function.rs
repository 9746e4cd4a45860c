//! A player that is a function of the program that runs the match.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use lionshare_bots::{Fingerprint, ProtocolGame, submit_move};
use lionshare_core::{ForfeitKind, Record, Referee, Seat, Seed};

/// What a function is told when it is to move, which is what a bot knows.
#[derive(Debug)]
pub struct Question {
    /// The game so far, without any sealed offer.
    pub record: Record,
    pub seat: Seat,
    /// For its own randomness.
    pub seed: Seed,
    /// What remains on its clock.
    pub time_left: Duration,
}

#[derive(Debug)]
pub struct Answer {
    /// Its move as text. Or its fault, with the rest of a sentence that begins "It".
    pub chosen: Result<String, (ForfeitKind, String)>,
    /// The time to charge.
    pub took: Duration,
}

/// A function that plays. An error from either method ends the run.
pub trait Function: Send + Sync {
    /// Asks for its move.
    ///
    /// # Errors
    /// If the run is interrupted. The function's own fault is part of the answer.
    fn ask(&self, question: Question) -> Result<Answer>;

    /// What it is made of now.
    fn fingerprint(&self) -> Result<Fingerprint>;
}

/// A function as a player. Only its clones are equal to it.
#[derive(Clone)]
pub struct PlayerFunction(pub Arc<dyn Function>);

impl Question {
    pub(crate) fn new<G: ProtocolGame>(referee: &Referee<G>, seat: Seat) -> Question {
        let (seed, time_left) = (referee.player_seed(seat), referee.time_left(seat));
        Question { record: Record::of(referee.game()), seat, seed, time_left }
    }
}

impl Answer {
    /// Charges its time, and makes its move or forfeits.
    pub(crate) fn submit<G: ProtocolGame>(self, referee: &mut Referee<G>, seat: Seat) {
        referee.charge(seat, self.took);
        let is_illegal = |reason| (ForfeitKind::IllegalMove, reason);
        let played =
            self.chosen.and_then(|text| submit_move(referee, seat, &text).map_err(is_illegal));
        if let Err((kind, reason)) = played {
            referee.forfeit(seat, kind, reason);
        }
    }
}

impl PartialEq for PlayerFunction {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for PlayerFunction {}

impl Hash for PlayerFunction {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).cast::<()>().hash(state);
    }
}

impl fmt::Debug for PlayerFunction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("PlayerFunction")
    }
}
