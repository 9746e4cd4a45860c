use std::fmt;
use std::str::FromStr;

/// A move: the line between two points, written `3-7`.
///
/// ```
/// use lionshare_triangles::Line;
///
/// assert_eq!("7-3".parse(), Ok(Line::new(3, 7)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line([u8; 2]);

impl Line {
    /// The line between the points with these indexes, in either order.
    pub fn new(a: u8, b: u8) -> Line {
        Line([a.min(b), a.max(b)])
    }

    #[inline]
    pub(crate) fn between(a: usize, b: usize) -> Line {
        Line::new(a as u8, b as u8)
    }

    /// Its points' indexes, the lower first.
    #[inline]
    pub fn ends(self) -> [usize; 2] {
        self.0.map(usize::from)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[1])
    }
}

impl FromStr for Line {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Line, MoveError> {
        let end = |index: &str| {
            let index: usize = index.trim().parse().map_err(|_| MoveError::NotALine)?;
            u8::try_from(index).map_err(|_| MoveError::NoSuchPoint(index))
        };
        let (a, b) = text.split_once('-').ok_or(MoveError::NotALine)?;
        Ok(Line::new(end(a)?, end(b)?))
    }
}

/// Why a move is refused.
///
/// ```
/// use lionshare_core::{Game, Seat};
/// use lionshare_triangles::{Line, MoveError, Rules, Triangles};
///
/// let mut game = Triangles::new(Rules::new([[0, 0], [4, 0], [0, 4], [4, 4]].map(Into::into).to_vec())?);
/// game.play_text(Seat::First.into(), "0-3")?;
/// assert_eq!(game.play_text(Seat::Second.into(), "1-2"), Err(MoveError::Crosses(Line::new(0, 3))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum MoveError {
    #[error("not a line: write its two points' indexes from 0, as in 3-7")]
    NotALine,
    #[error("it is not this player's turn")]
    OutOfTurn,
    #[error("there is no point {0}; points are numbered from 0")]
    NoSuchPoint(usize),
    #[error("a line joins two different points")]
    SamePoint,
    #[error("the line is already drawn")]
    Repeated,
    #[error("the line crosses the line {0}")]
    Crosses(Line),
    #[error("the line runs through point {0}")]
    ThroughPoint(usize),
    #[error("the line passes too near point {point}: the clearance is {clearance}")]
    TooNear { point: usize, clearance: u32 },
}
