use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::Seat;

/// A loss by a fault or by resignation.
///
/// ```
/// use lionshare_core::{Forfeit, Game, Record, Seat};
/// use lionshare_cookies::{Cookies, Rules};
///
/// let mut record = Record::of(&Cookies::new(Rules::default()));
/// record.forfeit = Some(Forfeit { seat: Seat::First, reason: "left the room".to_owned(), kind: None });
/// assert_eq!(record.winner(), Some(Seat::Second));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Forfeit {
    /// The loser.
    pub seat: Seat,
    /// What happened, in words.
    #[serde(default)]
    pub reason: String,
    /// It is absent if the program that wrote the record didn't say.
    #[serde(default, deserialize_with = "known_kind", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub kind: Option<ForfeitKind>,
}

/// A kind that a later release adds is ignored, like any unknown key.
fn known_kind<'de, D: Deserializer<'de>>(kind: D) -> Result<Option<ForfeitKind>, D::Error> {
    Ok(ForfeitKind::deserialize(Value::deserialize(kind)?).ok())
}

/// What kind of fault a [`Forfeit`] was for. JSON writes it in snake case, as in `out_of_time`.
///
/// ```
/// use lionshare_core::{ForfeitKind, Record};
///
/// let json = r#"{"format": 1, "game": "cookies", "rules": {}, "moves": [],
///     "forfeit": {"seat": 0, "reason": "was too slow", "kind": "out_of_time"}}"#;
/// let record: Record = serde_json::from_str(json)?;
/// assert_eq!(record.forfeit_kind(), Some(ForfeitKind::OutOfTime));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ForfeitKind {
    /// The player gave up.
    Resignation,
    /// Its clock ran out.
    OutOfTime,
    /// Its answer was malformed, or broke a rule.
    IllegalMove,
    /// A bot ended, or closed a pipe, without answering.
    Crash,
    /// A bot passed its memory limit.
    OutOfMemory,
    /// A bot didn't answer `ready` in its start-up time.
    NotReady,
}

impl ForfeitKind {
    /// The first release stored no kind, but its reasons always begin with one of these phrases.
    pub(crate) fn from_first_release(reason: &str) -> Option<ForfeitKind> {
        let phrases = [
            ("resigned", ForfeitKind::Resignation),
            ("ran out of time", ForfeitKind::OutOfTime),
            ("made the illegal move", ForfeitKind::IllegalMove),
            ("crashed with", ForfeitKind::Crash),
            ("exited without answering", ForfeitKind::Crash),
            ("closed its stdin or stdout", ForfeitKind::Crash),
            ("used more than its", ForfeitKind::OutOfMemory),
            ("did not answer \"ready\"", ForfeitKind::NotReady),
        ];
        phrases.into_iter().find_map(|(phrase, kind)| reason.starts_with(phrase).then_some(kind))
    }
}
