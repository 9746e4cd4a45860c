use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of a game's two places. Text and JSON write them as 0 and 1.
///
/// ```
/// use lionshare_core::Seat;
///
/// assert_eq!(Seat::First.other().to_string(), "1");
/// assert_eq!(Seat::try_from(0), Ok(Seat::First));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "0 | 1"))]
pub enum Seat {
    /// Seat 0, which moves first.
    First,
    /// Seat 1.
    Second,
}

impl Seat {
    /// Both seats, in order.
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    /// The opponent's seat.
    pub const fn other(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }

    /// The factor that turns seat 0's lead into this seat's.
    #[doc(hidden)]
    #[inline]
    pub fn sign(self) -> i32 {
        if self == Seat::First { 1 } else { -1 }
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> u8 {
        seat as u8
    }
}

impl TryFrom<u8> for Seat {
    type Error = String;

    fn try_from(number: u8) -> Result<Seat, String> {
        let seat = Seat::BOTH.get(usize::from(number)).copied();
        seat.ok_or_else(|| format!("a seat is 0 or 1, not {number}"))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        u8::from(*self).fmt(f)
    }
}

/// A value for each seat. JSON writes it as a list of two.
///
/// ```
/// use lionshare_core::{BySeat, Seat};
///
/// let mut cuts = BySeat([0, 0]);
/// cuts[Seat::Second] += 1;
/// assert_eq!(cuts, BySeat([0, 1]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BySeat<T>(pub [T; 2]);

impl<T> BySeat<T> {
    /// Makes seat 0's value, then seat 1's.
    pub fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        BySeat(Seat::BOTH.map(value))
    }

    /// Converts both values.
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> BySeat<U> {
        BySeat(self.0.map(convert))
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}
