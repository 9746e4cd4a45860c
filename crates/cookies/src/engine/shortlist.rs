//! The best few of many cuts.

use super::layout::Placement;

/// Equal gains nearly always mean one pattern in several places, as along an edge. Two are kept,
/// because the opponent can spoil only one.
const MAX_EQUAL: usize = 2;

/// A cut, and what it gains for its maker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub placement: Placement,
    pub gain: i32,
}

/// Keeps the candidates with the greatest gains, from the greatest.
#[derive(Debug)]
pub struct Shortlist {
    pub candidates: Vec<Candidate>,
    length: usize,
    /// The gain that a candidate must beat.
    bar: i32,
}

impl Shortlist {
    pub fn new(length: usize) -> Shortlist {
        Shortlist { candidates: Vec::new(), length, bar: i32::MIN }
    }

    #[inline(always)]
    pub fn consider(&mut self, candidate: Candidate) {
        if candidate.gain > self.bar {
            self.insert(candidate);
        }
    }

    fn insert(&mut self, candidate: Candidate) {
        let place = self.candidates.partition_point(|kept| kept.gain >= candidate.gain);
        if place >= MAX_EQUAL && self.candidates[place - MAX_EQUAL].gain == candidate.gain {
            return;
        }
        self.candidates.insert(place, candidate);
        self.candidates.truncate(self.length);
        if self.candidates.len() == self.length {
            self.bar = self.candidates[self.length - 1].gain;
        }
    }
}
