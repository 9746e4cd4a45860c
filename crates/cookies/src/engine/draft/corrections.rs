//! How far the model misjudges each cutter of a round for each seat, as estimated from quick games.
//!
//! Most of the model's error in a round is a bias for each cutter: given the settled cutters, it is
//! better or worse than the model thinks against every rival.

use lionshare_core::{BySeat, Rng, Seat};

use crate::solver::matchups::Matchups;

/// Standard deviations, as parts of the dough's area.
#[derive(Clone, Copy, Debug)]
pub struct Errors {
    /// Of the model's error on one cutter.
    pub of_a_cutter: f64,
    /// Of the remaining noise in a quick game's result.
    pub of_a_game: f64,
}

#[derive(Clone, Debug)]
pub struct Corrections {
    errors: Errors,
    area: f64,
    /// Each game's cutters, and how far seat 0's lead was above the model's.
    games: Vec<(BySeat<usize>, f64)>,
    /// What a seat's holding each cutter adds to seat 0's lead.
    means: BySeat<Vec<f64>>,
    /// The model's error on the settled cutters, which all of the games share.
    shared: f64,
}

impl Corrections {
    pub fn new(cutters: usize, errors: Errors, side: usize) -> Corrections {
        let means = BySeat::from_fn(|_| vec![0.0; cutters]);
        Corrections { errors, area: (side * side) as f64, games: Vec::new(), means, shared: 0.0 }
    }

    /// Adds a game, and takes one step of ridge regression by backfitting.
    pub fn add(&mut self, held: BySeat<usize>, residual: f64) {
        self.games.push((held, residual));
        for seat in Seat::BOTH {
            for cutter in 0..self.means[seat].len() {
                let unexplained = self.games_with(seat, cutter).map(|game| self.unexplained(game));
                let gradient =
                    unexplained.sum::<f64>() - self.prior_games() * self.means[seat][cutter];
                self.means[seat][cutter] += gradient / self.weight(seat, cutter);
            }
        }
        let unexplained: f64 = self.games.iter().map(|game| self.unexplained(game)).sum();
        let weight = self.prior_games() + self.games.len() as f64;
        self.shared += (unexplained - self.prior_games() * self.shared) / weight;
    }

    /// `matchups`, with the likeliest corrections.
    pub fn applied(&self, matchups: &Matchups) -> Matchups {
        Matchups::new(matchups.cutters.clone(), |held| matchups.lead(held) + self.correction(held))
    }

    /// `matchups`, with corrections drawn from their posterior, whose deviation is scaled by `spread`.
    pub fn sampled(&self, matchups: &Matchups, spread: f64, rng: &mut Rng) -> Matchups {
        let mut drawn = self.clone();
        for seat in Seat::BOTH {
            for (cutter, mean) in drawn.means[seat].iter_mut().enumerate() {
                let standard_error =
                    self.errors.of_a_game * self.area / self.weight(seat, cutter).sqrt();
                *mean += spread * standard_error * nearly_normal(rng);
            }
        }
        drawn.applied(matchups)
    }

    fn correction(&self, held: BySeat<usize>) -> f64 {
        self.shared + Seat::BOTH.map(|seat| self.means[seat][held[seat]]).iter().sum::<f64>()
    }

    fn unexplained(&self, &(held, residual): &(BySeat<usize>, f64)) -> f64 {
        residual - self.correction(held)
    }

    fn games_with(&self, seat: Seat, cutter: usize) -> impl Iterator<Item = &(BySeat<usize>, f64)> {
        self.games.iter().filter(move |(held, _)| held[seat] == cutter)
    }

    /// The weight of the prior, as a number of games.
    fn prior_games(&self) -> f64 {
        (self.errors.of_a_game / self.errors.of_a_cutter).powi(2)
    }

    fn weight(&self, seat: Seat, cutter: usize) -> f64 {
        self.prior_games() + self.games_with(seat, cutter).count() as f64
    }
}

/// A number with a mean of 0 and a standard deviation of 1.
fn nearly_normal(rng: &mut Rng) -> f64 {
    (0..3).map(|_| rng.below(2001) as f64 / 1000.0 - 1.0).sum()
}

#[cfg(test)]
mod tests {
    use lionshare_core::Seed;

    use super::*;
    use crate::Shape;

    #[test]
    fn noisy_games_reveal_what_each_cutter_adds_for_each_seat() {
        let truth = |BySeat([row, column]): BySeat<usize>| {
            25.0 + [0.0, 60.0, 0.0, -30.0, 0.0][row] + [0.0, 0.0, 40.0, 0.0, -50.0][column]
        };
        let errors = Errors { of_a_cutter: 0.02, of_a_game: 0.02 };
        let (mut corrections, mut rng) = (Corrections::new(5, errors, 50), Seed(1).rng());
        for _ in 0..1000 {
            let held = BySeat([rng.below(5), rng.below(5)]);
            corrections.add(held, truth(held) + 50.0 * nearly_normal(&mut rng));
        }
        let cutters = Shape::all(5)[..5].to_vec();
        let found = corrections.applied(&Matchups::new(cutters.clone(), |_| 0.0)).leads.concat();
        let expected = Matchups::new(cutters, truth).leads.concat();
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 15.0), "{found:?}");
    }
}
