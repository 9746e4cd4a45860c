use std::fmt;
use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize, Serializer};

use crate::{BySeat, Seat};

/// An exact score or margin. Areas can end in a half, so it counts halves.
///
/// ```
/// use lionshare_core::Score;
///
/// assert_eq!((Score::whole(2) - Score::from_halves(5)).to_string(), "-0.5");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "f64")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number"))]
pub struct Score(i64);

impl Score {
    /// A whole number of points.
    pub const fn whole(points: i64) -> Score {
        Score(2 * points)
    }

    /// A number of half points.
    pub const fn from_halves(halves: i64) -> Score {
        Score(halves)
    }

    /// Twice the score.
    pub const fn halves(self) -> i64 {
        self.0
    }

    /// The score as a float, which is exact for every score that a game can reach.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 2.0
    }
}

impl BySeat<Score> {
    /// By how much `seat` is ahead.
    pub fn margin(&self, seat: Seat) -> Score {
        self[seat] - self[seat.other()]
    }

    /// The seat that is ahead, unless the scores are equal.
    pub fn leader(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self[seat] > self[seat.other()])
    }
}

impl TryFrom<f64> for Score {
    type Error = String;

    fn try_from(points: f64) -> Result<Score, String> {
        let score = Score((2.0 * points) as i64);
        if score.to_f64() == points && points.abs() < 1e15 {
            Ok(score)
        } else {
            Err(format!("no game has a score of {points}"))
        }
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 2 {
            0 => serializer.serialize_i64(self.0 / 2),
            _ => serializer.serialize_f64(self.to_f64()),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

impl Add for Score {
    type Output = Score;

    fn add(self, other: Score) -> Score {
        Score(self.0 + other.0)
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        self.0 += other.0;
    }
}

impl Sub for Score {
    type Output = Score;

    fn sub(self, other: Score) -> Score {
        Score(self.0 - other.0)
    }
}
