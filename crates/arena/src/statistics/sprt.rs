//! Which of two players is better, as soon as their games show it.
//!
//! This is a mixture sequential probability ratio test in its betting form (Waudby-Smith and
//! Ramdas, "Estimating means of bounded random variables by betting"). A gambler who bets against
//! a true claim ever multiplies their stake by 1/α with a chance of at most α. So the error rates
//! hold at any moment of stopping, whatever the draws and however much a pair's games are alike.

/// The chance of naming a better player where there is none, and of missing one beyond the margin.
const ERROR_RATE: f64 = 0.05;
/// The parts of their wealth that the gamblers risk on each pair. Small ones find small leads.
const STAKES: [f64; 6] = [0.03, 0.07, 0.15, 0.3, 0.6, 0.9];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The player with this index, 0 or 1, is better.
    Better(usize),
    /// Neither is better by as much as the margin.
    Close,
}

/// A sequential test over pairs of games.
#[derive(Clone, Debug)]
pub struct Sprt {
    /// For each player, against "it scores at most a half".
    leads: [Bet; 2],
    /// For each player, against "it trails by the margin or more".
    keeps_up: [Bet; 2],
}

impl Sprt {
    /// A test to which differences below `margin_elo` don't matter.
    pub fn new(margin_elo: f64) -> Sprt {
        let trailing = 1.0 / (1.0 + 10f64.powf(margin_elo / 400.0));
        Sprt { leads: [Bet::against(0.5); 2], keeps_up: [Bet::against(trailing); 2] }
    }

    /// Counts a pair of games in which the first player made `points`, from 0 to 2.
    ///
    /// `distinct_part` is the part of all games so far that were no repeats. The evidence is scaled
    /// by it, which can only delay a verdict, and so keeps the error rates.
    pub fn add_pair(&mut self, points: f64, distinct_part: f64) -> Option<Verdict> {
        for (player, score) in [points / 2.0, 1.0 - points / 2.0].into_iter().enumerate() {
            self.leads[player].settle(score, distinct_part);
            self.keeps_up[player].settle(score, distinct_part);
        }
        let better = self.leads.iter().position(|bet| bet.peak >= 2.0 / ERROR_RATE);
        let close = self.keeps_up.iter().all(|bet| bet.peak >= 1.0 / ERROR_RATE);
        better.map(Verdict::Better).or(close.then_some(Verdict::Close))
    }
}

/// Gamblers who bet that a mean score is above `claim`.
#[derive(Clone, Copy, Debug)]
struct Bet {
    claim: f64,
    log_wealth: [f64; STAKES.len()],
    /// The greatest mean wealth that they have had.
    peak: f64,
}

impl Bet {
    fn against(claim: f64) -> Bet {
        Bet { claim, log_wealth: [0.0; _], peak: 1.0 }
    }

    fn settle(&mut self, score: f64, distinct_part: f64) {
        for (log_wealth, stake) in self.log_wealth.iter_mut().zip(STAKES) {
            *log_wealth += (stake * (score / self.claim - 1.0)).ln_1p();
        }
        let total: f64 = self.log_wealth.iter().map(|log| (distinct_part * log).exp()).sum();
        self.peak = self.peak.max(total / STAKES.len() as f64);
    }
}

#[cfg(test)]
mod tests {
    use lionshare_core::Seed;

    use super::*;

    /// The share of tests that end in each way: first better, second better, close.
    fn outcomes(elo: f64, seat_edge: f64, draw_rate: f64) -> [f64; 3] {
        let (mut rng, mut counts) = (Seed(elo.to_bits()).rng(), [0.0; 3]);
        let mut chance = || rng.below(1 << 30) as f64 / f64::from(1 << 30);
        let expected = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
        for _ in 0..500 {
            let mut test = Sprt::new(50.0);
            let verdict = std::iter::repeat_with(|| {
                let game = |edge: f64| match chance() - (expected + edge) {
                    luck if luck.abs() < draw_rate / 2.0 => 0.5,
                    luck => f64::from(u8::from(luck < 0.0)),
                };
                test.add_pair([seat_edge, -seat_edge].map(game).iter().sum(), 1.0)
            });
            counts[match verdict.flatten().next() {
                Some(Verdict::Better(player)) => player,
                _ => 2,
            }] += 1.0 / 500.0;
        }
        counts
    }

    #[test]
    fn the_error_rates_hold_for_known_strengths() {
        for (seat_edge, draw_rate) in [(0.0, 0.0), (0.25, 0.2)] {
            let [.., close] = outcomes(0.0, seat_edge, draw_rate);
            assert!(close >= 0.95, "equal players were called close {close} of the time");
            let [right, ..] = outcomes(50.0, seat_edge, draw_rate);
            assert!(right >= 0.95, "a lead of the margin was found {right} of the time");
            let [wrong, ..] = outcomes(-10.0, seat_edge, draw_rate);
            assert!(wrong <= 0.025, "the weaker player was called better {wrong} of the time");
        }
    }

    #[test]
    fn a_rout_is_decided_in_a_few_pairs() {
        let mut test = Sprt::new(30.0);
        assert_eq!((0..9).find_map(|_| test.add_pair(0.0, 1.0)), Some(Verdict::Better(1)));
    }
}
