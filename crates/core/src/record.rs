use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{BySeat, Forfeit, ForfeitKind, Game, Score, Seat, Seed, Turn};

/// The newest format that this release reads, and the one that it writes.
const FORMAT: u64 = 1;

/// A game as it is stored: its rules and its moves, unchecked until [`Record::replay`].
///
/// ```
/// use lionshare_core::{Game, Record, Seat, Turn};
/// use lionshare_triangles::Triangles;
///
/// let json = r#"{"format": 1, "game": "triangles", "rules": {"points": [[0, 0], [4, 0], [0, 4]]},
///     "moves": ["0-1", "1-2", "0-2"]}"#;
/// let game: Triangles = serde_json::from_str::<Record>(json)?.replay()?;
/// assert_eq!(game.turn(), Turn::Over);
/// assert_eq!(Record::of(&game).winner(), Some(Seat::First));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
#[non_exhaustive]
pub struct Record {
    format: u64,
    /// The game's [name](Game::NAME).
    pub game: String,
    /// The game's [rules](Game::Rules).
    pub rules: Value,
    /// The players' labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<BySeat<String>>,
    /// The moves as text. They may stop before the game ends.
    pub moves: Vec<String>,
    /// The indexes of the moves that the referee made, which no player chose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Vec<usize>>,
    /// The score after the last move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<BySeat<Score>>,
    /// Who lost by forfeit or resignation, whatever the score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    /// The seed that the game was played with. Replaying doesn't need it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// The thinking time used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<BySeat<u64>>,
    /// Whether the game counted for a rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rated: Option<bool>,
    /// What bots printed, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub printouts: Vec<Printout>,
}

/// What a bot printed while it chose a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Printout {
    /// The position that it was asked about, as a number of moves.
    pub step: usize,
    /// The bot's seat.
    pub seat: Seat,
    /// All but its answer.
    pub text: String,
}

/// Why a record can't be read or replayed.
///
/// ```
/// use lionshare_core::{Record, RecordError};
///
/// let newer = serde_json::json!({"format": 2});
/// assert_eq!(Record::try_from(newer), Err(RecordError::UnknownFormat(2)));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum RecordError {
    #[error("not a Lionshare record: a record is a JSON object, and a file has one on each line")]
    NotAnObject,
    #[error("not a Lionshare record: it has no \"{0}\"")]
    MissingKey(&'static str),
    #[error("\"{key}\": {reason}")]
    BadValue { key: &'static str, reason: String },
    #[error("it is in format {0}, and this release of Lionshare reads format {FORMAT}")]
    UnknownFormat(u64),
    #[error("it is a game of {found:?}, not of {expected}")]
    OtherGame { expected: &'static str, found: String },
    /// Moves are numbered from 1.
    #[error("move {number} ({text:.80}): {reason}")]
    IllegalMove { number: usize, text: String, reason: String },
    #[error("its score is {} to {}, but its moves make {} to {}", stated.0[0], stated.0[1], actual.0[0], actual.0[1])]
    WrongScore { stated: BySeat<Score>, actual: BySeat<Score> },
}

impl Record {
    /// The record of `game` so far, without any sealed offer.
    pub fn of<G: Game>(game: &G) -> Record {
        Record {
            format: FORMAT,
            game: G::NAME.to_owned(),
            rules: serde_json::to_value(game.rules()).expect("rules are plain data"),
            players: None,
            moves: game.history().iter().map(|step| step.played.to_string()).collect(),
            opening: None,
            score: Some(game.score()),
            forfeit: None,
            seed: None,
            time_ms: None,
            rated: None,
            printouts: Vec::new(),
        }
    }

    /// Checks every move and the score, and gives the last position.
    ///
    /// # Errors
    /// The first thing that is wrong with the record.
    pub fn replay<G: Game>(&self) -> Result<G, RecordError> {
        self.replay_with(|_| ())
    }

    /// As [`Record::replay`], and shows `before_move` the position before each move.
    ///
    /// # Errors
    /// The first thing that is wrong with the record.
    pub fn replay_with<G: Game>(&self, mut before_move: impl FnMut(&G)) -> Result<G, RecordError> {
        if self.game != G::NAME {
            return Err(RecordError::OtherGame { expected: G::NAME, found: self.game.clone() });
        }
        let rules =
            G::Rules::deserialize(&self.rules).map_err(|error| bad_value("rules", error))?;
        let mut game = G::new(rules);
        let refuse = |index: usize, reason: String| {
            let text = self.moves[index].escape_debug().to_string();
            RecordError::IllegalMove { number: index + 1, text, reason }
        };
        for (index, text) in self.moves.iter().enumerate() {
            let actor = game.turn().next_actor();
            let actor = actor.ok_or_else(|| refuse(index, "the game is already over".into()))?;
            before_move(&game);
            game.play_text(actor, text).map_err(|error| refuse(index, error.to_string()))?;
        }
        if game.turn() == Turn::Offers(BySeat([false, true])) {
            let reason = "seat 1's offer is missing: a record holds offers only in pairs";
            return Err(refuse(self.moves.len() - 1, reason.into()));
        }
        match self.score.filter(|&stated| stated != game.score()) {
            Some(stated) => Err(RecordError::WrongScore { stated, actual: game.score() }),
            None => Ok(game),
        }
    }

    /// Whether the referee made the move with this index.
    pub fn is_opening(&self, step: usize) -> bool {
        self.opening.as_ref().is_some_and(|steps| steps.contains(&step))
    }

    /// What kind of forfeit ended the game. It is `None` if there was none, and if the record
    /// comes from another program that didn't say.
    pub fn forfeit_kind(&self) -> Option<ForfeitKind> {
        let forfeit = self.forfeit.as_ref()?;
        forfeit.kind.or_else(|| ForfeitKind::from_first_release(&forfeit.reason))
    }

    /// The illegal move that ended the game, as its forfeit's reason quotes it, if that is in a move's notation.
    pub fn illegal_move(&self) -> Option<&str> {
        let is_notation = |text: &&str| text.bytes().all(|byte| b"0123456789,;- ".contains(&byte));
        let quoted = self.forfeit.as_ref()?.reason.split('"').nth(1).filter(is_notation);
        quoted.filter(|_| self.forfeit_kind() == Some(ForfeitKind::IllegalMove))
    }

    /// The record without what some seats' bots printed, which may show their code or their authors.
    #[must_use]
    pub fn without_logs(mut self, is_hidden: impl Fn(Seat) -> bool) -> Record {
        self.printouts.retain(|printout| !is_hidden(printout.seat));
        // A printed line that begins with "move" is taken for an answer, and quoted.
        let quotes_log =
            self.forfeit_kind() == Some(ForfeitKind::IllegalMove) && self.illegal_move().is_none();
        if let Some(forfeit) = self.forfeit.as_mut().filter(|forfeit| is_hidden(forfeit.seat)) {
            let first_line = forfeit.reason.lines().next().unwrap_or_default();
            forfeit.reason =
                if quotes_log { "gave an answer that is no move" } else { first_line }.to_owned();
        }
        self
    }

    /// The winner of a finished game by its forfeit or its stated score; `None` for a draw.
    pub fn winner(&self) -> Option<Seat> {
        match &self.forfeit {
            Some(forfeit) => Some(forfeit.seat.other()),
            None => self.score?.leader(),
        }
    }
}

/// Reads key by key, so that an error names its key, and a newer format is refused as such.
impl TryFrom<Value> for Record {
    type Error = RecordError;

    fn try_from(json: Value) -> Result<Record, RecordError> {
        let Value::Object(mut keys) = json else { return Err(RecordError::NotAnObject) };
        let keys = &mut keys;
        let format = required(keys, "format")?;
        if format != FORMAT {
            return Err(RecordError::UnknownFormat(format));
        }
        Ok(Record {
            format,
            game: required::<String>(keys, "game")?.to_ascii_lowercase(),
            rules: required(keys, "rules")?,
            players: optional(keys, "players")?,
            moves: required(keys, "moves")?,
            // Earlier releases ignored this key and `printouts`, so no value of them may fail a record.
            opening: optional(keys, "opening").unwrap_or_default(),
            score: optional(keys, "score")?,
            forfeit: optional(keys, "forfeit")?,
            seed: optional(keys, "seed")?,
            time_ms: optional::<BySeat<f64>>(keys, "time_ms")?.map(|used| used.map(|ms| ms as u64)),
            rated: optional(keys, "rated")?,
            printouts: required(keys, "printouts").unwrap_or_default(),
        })
    }
}

type Keys = Map<String, Value>;

fn optional<T: DeserializeOwned>(
    keys: &mut Keys,
    key: &'static str,
) -> Result<Option<T>, RecordError> {
    serde_json::from_value(keys.remove(key).unwrap_or_default())
        .map_err(|error| bad_value(key, error))
}

fn required<T: DeserializeOwned>(keys: &mut Keys, key: &'static str) -> Result<T, RecordError> {
    optional(keys, key)?.ok_or(RecordError::MissingKey(key))
}

fn bad_value(key: &'static str, error: serde_json::Error) -> RecordError {
    RecordError::BadValue { key, reason: error.to_string() }
}
