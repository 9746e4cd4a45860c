use std::time::Duration;

use lionshare_core::{BySeat, Game, Level, Record, Score, Seat, Seed, Turn};
use lionshare_games::{GameKind, ReadError, with_game};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use ts_rs::TS;

use crate::error::Result;
use crate::{AppError, Role, Visitor};

/// A game as it is stored: its record, and beside it what a record must not show. Backups and
/// browsers hold it as JSON, so its fields keep their names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredGame {
    pub id: String,
    pub started_us: i64,
    /// This follows from the record, but lists need it without a replay.
    pub is_over: bool,
    /// What only a backup may show.
    pub private: PrivateState,
    /// What may be exported.
    pub record: Record,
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
    /// Each bot's clock for the whole game, for the page to show.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) clocks_ms: Option<BySeat<Option<u64>>>,
    /// The step at which a seat asked for its remaining moves to be made for it.
    #[serde(default)]
    pub(crate) finish_step: BySeat<Option<usize>>,
    #[serde(default)]
    pub(crate) has_own_board: bool,
    /// The number of first moves that a deal made.
    #[serde(default)]
    pub(crate) dealt_moves: usize,
    /// The id of the next game with the same friend.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rematch: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_rematch: bool,
    /// The challenge that the game answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) challenge: Option<Challenge>,
    /// The number of moves in a correspondent's last link.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) received_moves: Option<usize>,
}

/// What someone else scored from the same start, in the same seat and against the same level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Challenge {
    /// It may be empty.
    pub(crate) name: String,
    pub(crate) margin: Score,
}

impl PrivateState {
    pub(crate) fn new(players: BySeat<Role>, seed: Seed) -> PrivateState {
        PrivateState {
            players,
            seed,
            revision: 0,
            sealed: BySeat::default(),
            undone: Vec::new(),
            invite: None,
            time_used: Vec::new(),
            clocks_ms: None,
            finish_step: BySeat::default(),
            has_own_board: false,
            dealt_moves: 0,
            rematch: None,
            is_rematch: false,
            challenge: None,
            received_moves: None,
        }
    }

    /// Whether the move at `step` is made for `seat`, because it asked to finish earlier.
    pub(crate) fn is_finishing(&self, seat: Seat, step: usize) -> bool {
        self.finish_step[seat].is_some_and(|asked| asked < step)
    }
}

/// A short hash of a text. Databases hold it, so it must never change.
pub fn digest(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..12])
}

/// An id is a part of the page's addresses.
pub fn is_valid_id(id: &str) -> bool {
    (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

impl StoredGame {
    /// A game that was or is refereed elsewhere, with no id yet.
    pub fn from_outside(mut record: Record, started_us: i64) -> Result<StoredGame, ReadError> {
        let (score, turn) = with_game!(record.game.parse::<GameKind>()?, G => {
            let game: G = record.replay()?;
            (game.score(), game.turn())
        });
        record.score = Some(score);
        let is_over = turn == Turn::Over || record.forfeit.is_some();
        let mut private = PrivateState::new(BySeat::from_fn(|_| Role::Outside), Seed(0));
        private.revision = record.moves.len() as u64 + u64::from(is_over);
        Ok(StoredGame { id: String::new(), started_us, is_over, private, record })
    }

    pub fn set_clocks(&mut self, clocks: BySeat<Option<Duration>>) {
        let clocks_ms = clocks.map(|clock| clock.map(|it| it.as_millis() as u64));
        self.private.clocks_ms = Some(clocks_ms).filter(|it| *it != BySeat::default());
    }

    pub fn digest(&self) -> String {
        digest(&serde_json::to_string(&self.record).expect("a record is plain data"))
    }

    /// The id of its copy, where its record has been imported.
    pub(crate) fn id_as_record(&self) -> String {
        format!("i{}", self.digest())
    }

    /// The id of its copy, where a link to its review has been opened. The copy may have other names.
    pub(crate) fn id_as_link(&self) -> String {
        let Record { rules, moves, forfeit, .. } = &self.record;
        let loser = forfeit.as_ref().map(|forfeit| forfeit.seat);
        format!("l{}", digest(&serde_json::json!([self.id, rules, moves, loser]).to_string()))
    }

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

    /// The number of first moves that were dealt or played on from. They can't be undone, and no review shows them.
    pub(crate) fn start(&self) -> usize {
        let is_given = |step: &usize| !self.has(&Role::Outside) && self.record.is_opening(*step);
        self.private.dealt_moves + (self.private.dealt_moves..).take_while(is_given).count()
    }

    pub(crate) fn has_sealed_offer(&self) -> bool {
        self.private.sealed != BySeat::default()
    }

    /// Whether nothing is at stake, so that undo and hints are fair.
    pub(crate) fn is_casual(&self) -> bool {
        !self.is_rated() && !self.has_friend() && self.private.challenge.is_none()
    }

    pub(crate) fn can_be_studied(&self) -> bool {
        self.is_casual() || self.is_over
    }

    /// Whether a person on another device plays in it.
    pub(crate) fn has_friend(&self) -> bool {
        self.has(&Role::Friend) || self.has(&Role::Correspondent)
    }

    pub(crate) fn seat_of(&self, role: &Role) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.private.players[seat] == *role)
    }

    /// The person's seat and their opponent, if the game was played to its end against a level that is the same on any device.
    pub(crate) fn challenge_terms(&self) -> Option<(Seat, Level)> {
        let is_played_out = self.is_over && self.record.forfeit.is_none();
        let seat = self.seat_of(&Role::Human).filter(|_| is_played_out)?;
        match self.private.players[seat.other()] {
            Role::Computer(level) if level != Level::Engine => Some((seat, level)),
            _ => None,
        }
    }

    /// Whether a finished game ended on this device, and not in a link from the correspondent in seat `theirs`.
    pub(crate) fn has_unsent_ending(&self, theirs: Seat) -> bool {
        match &self.record.forfeit {
            Some(forfeit) => forfeit.seat != theirs,
            None => self.private.received_moves != Some(self.record.moves.len()),
        }
    }

    /// Replays the record, and shows `before_move` the position before each move.
    pub(crate) fn replay_with<G: Game>(&self, before_move: impl FnMut(&G)) -> Result<G> {
        self.record.replay_with(before_move).map_err(AppError::damaged)
    }

    /// Replaces the record with one of the same game, which keeps its players, its opening and whether it is rated.
    pub(crate) fn set_record(&mut self, mut record: Record) {
        (record.players, record.rated) = (self.record.players.take(), self.record.rated);
        record.opening = self.record.opening.take();
        record.opening.iter_mut().for_each(|steps| steps.retain(|&step| step < record.moves.len()));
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
}
