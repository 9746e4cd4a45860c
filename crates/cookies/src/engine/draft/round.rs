//! One round of the draft as the game that it is: sealed offers, clashes, and the draw.

use std::collections::HashMap;

use lionshare_core::{BySeat, Seat};

use super::matrix_game::{self, Equilibrium};
use crate::MAX_CLASHES;
use crate::grid::columns;

/// A set of a round's cutters, by their indexes.
pub type Clashed = u64;
pub const MAX_CUTTERS: usize = Clashed::BITS as usize;

/// `outcome` is seat 0's payoff when the round ends with each seat holding a different cutter.
pub struct Round<F> {
    cutters: usize,
    outcome: F,
    outcomes: Vec<Option<f64>>,
    values: HashMap<Clashed, f64>,
}

impl<F: FnMut(BySeat<usize>) -> f64> Round<F> {
    /// It is solved fastest if the best cutters come first. There must be enough for the draw.
    pub fn new(cutters: usize, outcome: F) -> Self {
        Round { cutters, outcome, outcomes: vec![None; cutters * cutters], values: HashMap::new() }
    }

    pub fn solve(&mut self, clashed: Clashed) -> Equilibrium {
        let open = Vec::from_iter((0..self.cutters).filter(|cutter| clashed >> cutter & 1 == 0));
        matrix_game::solve(&open, |offers| self.payoff(clashed, offers))
    }

    /// Seat 0's payoff for two offers, with best play after a clash.
    pub fn payoff(&mut self, clashed: Clashed, offers: BySeat<usize>) -> f64 {
        if offers[Seat::First] == offers[Seat::Second] {
            self.value(clashed | 1 << offers[Seat::First])
        } else {
            self.outcome(offers)
        }
    }

    pub fn value(&mut self, clashed: Clashed) -> f64 {
        if let Some(&value) = self.values.get(&clashed) {
            return value;
        }
        let value = if clashed.count_ones() as usize == MAX_CLASHES {
            let pairs = columns(clashed)
                .flat_map(|first| columns(clashed ^ 1 << first).map(move |second| [first, second]));
            let total: f64 = pairs.map(|pair| self.outcome(BySeat(pair))).sum();
            total / (MAX_CLASHES * (MAX_CLASHES - 1)) as f64
        } else {
            self.solve(clashed).value
        };
        self.values.insert(clashed, value);
        value
    }

    fn outcome(&mut self, held: BySeat<usize>) -> f64 {
        let known = &mut self.outcomes[held[Seat::First] * self.cutters + held[Seat::Second]];
        *known.get_or_insert_with(|| (self.outcome)(held))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_strongest_cutter_is_offered_so_that_the_opponent_does_not_get_it() {
        let strengths = [1.0, 9.0, 90.0, 3.0, 2.0, 0.0];
        let mut round =
            Round::new(6, |BySeat([first, second])| strengths[first] - strengths[second]);
        assert_eq!(round.solve(0).mixtures[Seat::Second][0].0, 2);
        assert_eq!(round.solve(1 << 2).mixtures[Seat::First][0].0, 1);
    }

    #[test]
    fn the_draw_is_worth_the_mean_of_its_outcomes() {
        // Only seat 0 has a use for cutter 0, and the draw gives it that one time in five.
        let mut round =
            Round::new(5, |held: BySeat<usize>| if held[Seat::First] == 0 { 100.0 } else { 0.0 });
        assert!((round.value(0b01111) - 20.0).abs() < 1e-6);
    }
}
