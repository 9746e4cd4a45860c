use std::ops::{Add, Neg};

/// A lower and an upper bound on a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i64,
    pub upper: i64,
}

impl Bounds {
    #[inline(always)]
    pub fn exactly(value: i64) -> Bounds {
        Bounds { lower: value, upper: value }
    }

    /// Up to `most` either way.
    #[inline(always)]
    pub fn within(most: i64) -> Bounds {
        Bounds { lower: -most, upper: most }
    }

    /// What a null-window search at `beta` proves by giving `bound`, with at most `left` to score.
    #[inline(always)]
    pub fn of_test(bound: i64, beta: i64, left: i64) -> Bounds {
        match bound >= beta {
            true => Bounds { lower: bound, upper: left },
            false => Bounds { lower: -left, upper: bound },
        }
    }

    /// What two bounds on one value show together.
    #[inline(always)]
    pub fn intersect(self, other: Bounds) -> Bounds {
        Bounds { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// Bounds on the greater of two values.
    #[inline(always)]
    pub fn max(self, other: Bounds) -> Bounds {
        Bounds { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    /// The bound that shows whether the value is at least `beta`, if either does.
    #[inline(always)]
    pub fn cutoff(self, beta: i64) -> Option<i64> {
        (self.lower >= beta).then_some(self.lower).or((self.upper < beta).then_some(self.upper))
    }
}

impl Add for Bounds {
    type Output = Bounds;

    #[inline(always)]
    fn add(self, other: Bounds) -> Bounds {
        Bounds { lower: self.lower + other.lower, upper: self.upper + other.upper }
    }
}

impl Neg for Bounds {
    type Output = Bounds;

    #[inline(always)]
    fn neg(self) -> Bounds {
        Bounds { lower: -self.upper, upper: -self.lower }
    }
}
