use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The dough's side and the cutters' sizes. The default is the course's: 50, with 11, 8 and 5.
///
/// ```
/// use lionshare_cookies::{Rules, RulesError};
///
/// assert_eq!(Rules::new(50, &[11, 8, 5]), Ok(Rules::default()));
/// assert_eq!(Rules::new(20, &[5, 5]), Err(RulesError::RepeatedSize(5)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rules {
    side: usize,
    sizes: Vec<usize>,
}

#[derive(Deserialize)]
struct Unchecked {
    side: Option<usize>,
    sizes: Option<Vec<usize>>,
}

/// Why a side and some sizes make no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum RulesError {
    #[error("a game has 1 to 5 sizes of cutter, not {0}")]
    SizeCount(usize),
    #[error("a cutter has 4 to 12 cells, not {0}")]
    Size(usize),
    #[error("the size {0} is given twice")]
    RepeatedSize(usize),
    #[error("the side must be from {largest} (the largest size) to 64, not {side}")]
    Side { side: usize, largest: usize },
}

impl Rules {
    /// The sizes that a cutter can have.
    pub const SIZES: RangeInclusive<usize> = 4..=12;
    /// The longest side: a row of dough is one machine word.
    pub const MAX_SIDE: usize = 64;
    /// The most cutters that a seat has.
    pub const MAX_CUTTERS: usize = 5;

    /// Rules for a square dough, with cutters drafted in the order of `sizes`.
    ///
    /// # Errors
    /// Unless there are 1 to 5 different sizes, all in [`Rules::SIZES`] and none above the side.
    pub fn new(side: usize, sizes: &[usize]) -> Result<Rules, RulesError> {
        if !(1..=Rules::MAX_CUTTERS).contains(&sizes.len()) {
            return Err(RulesError::SizeCount(sizes.len()));
        }
        let mut largest = 0;
        for (index, &size) in sizes.iter().enumerate() {
            if !Rules::SIZES.contains(&size) {
                return Err(RulesError::Size(size));
            } else if sizes[..index].contains(&size) {
                return Err(RulesError::RepeatedSize(size));
            }
            largest = largest.max(size);
        }
        if !(largest..=Rules::MAX_SIDE).contains(&side) {
            return Err(RulesError::Side { side, largest });
        }
        Ok(Rules { side, sizes: sizes.to_vec() })
    }

    /// The number of rows, and of columns.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The cutters' sizes, in the order of the draft.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules { side: 50, sizes: vec![11, 8, 5] }
    }
}

impl TryFrom<Unchecked> for Rules {
    type Error = RulesError;

    fn try_from(given: Unchecked) -> Result<Rules, RulesError> {
        let standard = Rules::default();
        Rules::new(given.side.unwrap_or(standard.side), &given.sizes.unwrap_or(standard.sizes))
    }
}
