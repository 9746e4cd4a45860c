use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use lionshare_core::Seed;
use serde::{Deserialize, Serialize};

use crate::Point;
use crate::geometry::distance_squared;

/// What a triangle is worth.
///
/// ```
/// use lionshare_triangles::Scoring;
///
/// assert_eq!("area".parse(), Ok(Scoring::Area));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// One point.
    #[default]
    Count,
    /// Its area.
    Area,
}

impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Scoring {
    type Err = String;

    fn from_str(name: &str) -> Result<Scoring, String> {
        let mut kinds = [Scoring::Count, Scoring::Area].into_iter();
        let scoring = kinds.find(|kind| kind.to_string().eq_ignore_ascii_case(name));
        scoring.ok_or_else(|| format!("scoring is count or area, not {name:?}"))
    }
}

/// The points and the options of one game.
///
/// ```
/// use lionshare_core::Seed;
/// use lionshare_triangles::{Rules, RulesError, Scoring};
///
/// let rules = Rules::standard(20, Seed(7))?.with_scoring(Scoring::Area).with_extra_move(true);
/// assert_eq!((rules.points().len(), rules.clearance()), (20, 5));
/// assert_eq!(Rules::new(vec![[0, 0].into()]), Err(RulesError::TooFewPoints(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rules {
    points: Vec<Point>,
    scoring: Scoring,
    clearance: u32,
    extra_move: bool,
}

#[derive(Deserialize)]
struct Unchecked {
    points: Vec<[f64; 2]>,
    #[serde(default)]
    scoring: Scoring,
    #[serde(default)]
    clearance: u32,
    #[serde(default)]
    extra_move: bool,
}

/// Why some points make no board. Points are numbered from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum RulesError {
    #[error("too few points: there are {0}, and a board has 3 to 64")]
    TooFewPoints(usize),
    #[error("too many points: there are {0}, and a board has 3 to 64")]
    TooManyPoints(usize),
    #[error("duplicate points: {first} and {second} are both at {place}")]
    Duplicate { first: usize, second: usize, place: Point },
    #[error("point {index} has the fractional coordinate {value}; coordinates are whole numbers")]
    Fractional { index: usize, value: f64 },
    #[error("point {index} has the coordinate {value}; coordinates are within ±1,000,000")]
    OutOfRange { index: usize, value: f64 },
}

impl Rules {
    /// How many points a board can have.
    pub const POINTS: RangeInclusive<usize> = 3..=64;
    /// How many points a standard board has.
    pub const STANDARD_POINTS: RangeInclusive<usize> = 12..=30;

    /// A game on one's own points: by count, with no clearance and no extra move.
    ///
    /// # Errors
    /// Unless there are 3 to 64 different points with coordinates within ±1,000,000.
    pub fn new(points: Vec<Point>) -> Result<Rules, RulesError> {
        check_count(points.len())?;
        for (second, &place) in points.iter().enumerate() {
            Point::checked(second, [place.x.into(), place.y.into()])?;
            if let Some(first) = points[..second].iter().position(|&earlier| earlier == place) {
                return Err(RulesError::Duplicate { first, second, place });
            }
        }
        Ok(Rules { points, scoring: Scoring::Count, clearance: 0, extra_move: false })
    }

    /// A standard board: 300 by 400 with a margin of 10, `count` random points at least 16 apart,
    /// and a clearance of 5.
    ///
    /// # Errors
    /// Unless `count` is in [`Rules::POINTS`].
    pub fn standard(count: usize, seed: Seed) -> Result<Rules, RulesError> {
        check_count(count)?;
        let (mut rng, mut points) = (seed.rng(), Vec::new());
        while points.len() < count {
            let point = Point { x: 10 + rng.below(281) as i32, y: 10 + rng.below(381) as i32 };
            if points.iter().all(|&other| distance_squared(point, other) >= 16 * 16) {
                points.push(point);
            }
        }
        Ok(Rules::new(points)?.with_clearance(5))
    }

    /// Sets what a triangle is worth.
    #[must_use]
    pub fn with_scoring(self, scoring: Scoring) -> Rules {
        Rules { scoring, ..self }
    }

    /// Sets how close a line may come to a point that isn't one of its ends.
    #[must_use]
    pub fn with_clearance(self, clearance: u32) -> Rules {
        Rules { clearance, ..self }
    }

    /// Sets whether a capture obliges the player to move again.
    #[must_use]
    pub fn with_extra_move(self, extra_move: bool) -> Rules {
        Rules { extra_move, ..self }
    }

    /// The points, in the order that moves number them.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// What a triangle is worth.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// How close a line may come to a point that isn't one of its ends.
    pub fn clearance(&self) -> u32 {
        self.clearance
    }

    /// Whether a capture obliges the player to move again.
    pub fn extra_move(&self) -> bool {
        self.extra_move
    }
}

fn check_count(count: usize) -> Result<(), RulesError> {
    match count {
        _ if Rules::POINTS.contains(&count) => Ok(()),
        _ if count < *Rules::POINTS.start() => Err(RulesError::TooFewPoints(count)),
        _ => Err(RulesError::TooManyPoints(count)),
    }
}

impl Point {
    /// The point with this index on a board, if its coordinates are whole and in range. The limit keeps
    /// every product of coordinates within 64 bits, and every area exact as a float.
    #[doc(hidden)]
    pub fn checked(index: usize, coordinates: [f64; 2]) -> Result<Point, RulesError> {
        let [x, y] = coordinates.map(|value| match value {
            _ if !(-1e6..=1e6).contains(&value) => Err(RulesError::OutOfRange { index, value }),
            _ if value.fract() != 0.0 => Err(RulesError::Fractional { index, value }),
            _ => Ok(value as i32),
        });
        Ok(Point { x: x?, y: y? })
    }
}

impl TryFrom<Unchecked> for Rules {
    type Error = RulesError;

    fn try_from(given: Unchecked) -> Result<Rules, RulesError> {
        let Unchecked { points, scoring, clearance, extra_move } = given;
        let points =
            points.into_iter().enumerate().map(|(index, pair)| Point::checked(index, pair));
        Ok(Rules {
            scoring,
            clearance,
            extra_move,
            ..Rules::new(points.collect::<Result<_, _>>()?)?
        })
    }
}
