//! One round of the draft as the game that it is: sealed offers, clashes, and the draw.

use std::collections::HashMap;

use lionshare_core::{BySeat, Rng, Seat, set_bits};

use super::matrix_game::{self, Equilibrium};
use crate::{MAX_CLASHES, Shape};

/// A set of a round's cutters, by their indexes.
pub type Clashed = u64;

/// The cutters that a round is played with: enough for the draw, and at most 64. It is solved
/// fastest if the best come first.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchups {
    /// In their canonical rotations.
    pub cutters: Vec<Shape>,
    /// Seat 0's lead in points if the round ends with it holding a row's cutter, and seat 1 a column's.
    pub leads: Vec<Vec<f64>>,
}

impl Matchups {
    pub fn new(cutters: Vec<Shape>, mut lead: impl FnMut(BySeat<usize>) -> f64) -> Matchups {
        let indexes = 0..cutters.len();
        let row = |row| {
            let entry = |column| if row == column { 0.0 } else { lead(BySeat([row, column])) };
            indexes.clone().map(entry).collect()
        };
        Matchups { leads: indexes.clone().map(row).collect(), cutters }
    }

    pub fn lead(&self, BySeat([row, column]): BySeat<usize>) -> f64 {
        self.leads[row][column]
    }

    /// These cutters as a set, if it has them all.
    pub fn clashed(&self, clashes: &[Shape]) -> Option<Clashed> {
        let index = |clash| self.cutters.iter().position(|listed| listed.is_rotation_of(clash));
        clashes.iter().map(|clash| Some(1 << index(clash)?)).sum()
    }

    /// Seat 0's lead with best play from the round's start.
    pub fn value(&self) -> f64 {
        Solver::new(self).value(0)
    }

    /// Seat 0's lead with best play after these clashes, and each seat's offers with their
    /// probabilities, from the likeliest.
    pub fn equilibrium(&self, clashes: &[Shape]) -> (f64, BySeat<Vec<(Shape, f64)>>) {
        let (mut solver, clashed) =
            (Solver::new(self), self.clashed(clashes).expect("it has them"));
        if clashes.len() == MAX_CLASHES {
            return (solver.value(clashed), BySeat::default());
        }
        let Equilibrium { strategies, value } = solver.solve(clashed);
        let offers = strategies.map(|mut strategy| {
            strategy.sort_by(|a, b| b.1.total_cmp(&a.1));
            strategy
                .iter()
                .map(|&(index, probability)| (self.cutters[index], probability))
                .collect()
        });
        (value, offers)
    }

    /// An offer by `seat` from the equilibrium.
    pub fn offer(&self, clashed: Clashed, seat: Seat, rng: &mut Rng) -> Shape {
        self.cutters[matrix_game::sample(&Solver::new(self).solve(clashed).strategies[seat], rng)]
    }

    /// `seat`'s offers from the best, each with its lead against best play.
    pub fn rated_offers(&self, clashed: Clashed, seat: Seat) -> Vec<(Shape, f64)> {
        let mut solver = Solver::new(self);
        let replies = &solver.solve(clashed).strategies[seat.other()];
        let mut offers = Vec::from_iter(self.open(clashed).into_iter().map(|index| {
            let lead =
                matrix_game::against(seat, index, replies, |offers| solver.payoff(clashed, offers));
            (self.cutters[index], f64::from(seat.sign()) * lead)
        }));
        offers.sort_by(|a, b| b.1.total_cmp(&a.1));
        offers
    }

    /// The cutters that the seats hold after playing the rest of the round as well as they can.
    pub fn play_out(&self, mut clashed: Clashed, rng: &mut Rng) -> BySeat<usize> {
        let mut solver = Solver::new(self);
        while (clashed.count_ones() as usize) < MAX_CLASHES {
            let offers = solver.solve(clashed).strategies.map(|own| matrix_game::sample(&own, rng));
            if offers[Seat::First] != offers[Seat::Second] {
                return offers;
            }
            clashed |= 1 << offers[Seat::First];
        }
        let draws = draws(clashed);
        draws[rng.below(draws.len())]
    }

    fn open(&self, clashed: Clashed) -> Vec<usize> {
        (0..self.cutters.len()).filter(|cutter| clashed >> cutter & 1 == 0).collect()
    }
}

/// The ways in which the draw can deal two of the cutters that clashed.
fn draws(clashed: Clashed) -> Vec<BySeat<usize>> {
    let seconds = |first: usize| set_bits(clashed ^ 1 << first).map(move |second| [first, second]);
    set_bits(clashed).flat_map(seconds).map(BySeat).collect()
}

struct Solver<'a> {
    matchups: &'a Matchups,
    values: HashMap<Clashed, f64>,
}

impl<'a> Solver<'a> {
    fn new(matchups: &'a Matchups) -> Self {
        Solver { matchups, values: HashMap::new() }
    }

    fn solve(&mut self, clashed: Clashed) -> Equilibrium {
        matrix_game::solve(&self.matchups.open(clashed), |offers| self.payoff(clashed, offers))
    }

    /// Seat 0's lead after two offers, with best play after a clash.
    fn payoff(&mut self, clashed: Clashed, offers: BySeat<usize>) -> f64 {
        if offers[Seat::First] == offers[Seat::Second] {
            self.value(clashed | 1 << offers[Seat::First])
        } else {
            self.matchups.lead(offers)
        }
    }

    fn value(&mut self, clashed: Clashed) -> f64 {
        if let Some(&value) = self.values.get(&clashed) {
            return value;
        }
        let value = if clashed.count_ones() as usize == MAX_CLASHES {
            let draws = draws(clashed);
            draws.iter().map(|&held| self.matchups.lead(held)).sum::<f64>() / draws.len() as f64
        } else {
            self.solve(clashed).value
        };
        self.values.insert(clashed, value);
        value
    }
}

#[cfg(test)]
mod tests {
    use lionshare_core::Seed;

    use super::*;

    #[test]
    fn the_strongest_cutter_is_offered_so_that_the_opponent_does_not_get_it() {
        let (cutters, strengths) = (&Shape::all(5)[..6], [1.0, 9.0, 90.0, 3.0, 2.0, 0.0]);
        let matchups = Matchups::new(cutters.to_vec(), |BySeat([first, second])| {
            strengths[first] - strengths[second]
        });
        let mut rng = Seed(1).rng();
        assert_eq!(matchups.offer(0, Seat::Second, &mut rng), cutters[2]);
        assert_eq!(matchups.offer(1 << 2, Seat::First, &mut rng), cutters[1]);
        // So the five strongest clash, and the draw deals two of them.
        assert!((0..20).all(|_| !matchups.play_out(0, &mut rng).0.contains(&5)));
    }

    #[test]
    fn the_draw_is_worth_the_mean_of_its_outcomes() {
        // Only seat 0 has a use for cutter 0, and the draw gives it that one time in five.
        let lead = |held: BySeat<usize>| if held[Seat::First] == 0 { 100.0 } else { 0.0 };
        let matchups = Matchups::new(Shape::all(5)[..5].to_vec(), lead);
        assert!((Solver::new(&matchups).value(0b01111) - 20.0).abs() < 1e-6);
    }
}
