//! A mean margin over pairs of games. The luck of a board or a draft cancels within a pair.

/// The first player's mean lead in a game, with each pair as one observation.
#[derive(Clone, Copy, Debug, Default)]
pub struct PairedMargin {
    /// The mean of the pairs' margins.
    pub mean: f64,
    pairs: u64,
    distinct_games: u64,
    /// The sum of the margins' squared distances from the mean, by Welford's method.
    squares: f64,
}

impl PairedMargin {
    pub(crate) fn add_pair(&mut self, margin: f64, distinct_games: u64) {
        self.pairs += 1;
        self.distinct_games += distinct_games;
        let distance = margin - self.mean;
        self.mean += distance / self.pairs as f64;
        self.squares += distance * (margin - self.mean);
    }

    /// How many pairs the distinct games make.
    pub fn distinct_pairs(&self) -> u64 {
        self.distinct_games / 2
    }

    /// Half the width of the mean's 95% interval. Pairs that are all alike don't show how much
    /// others might vary, so they give none.
    pub fn error(&self) -> Option<f64> {
        let degrees = self.distinct_pairs().saturating_sub(1);
        let standard_error = (self.squares / self.pairs as f64 / degrees as f64).sqrt();
        (self.squares > 0.0 && degrees > 0).then(|| student_t(degrees) * standard_error)
    }

    /// The player, 0 or 1, whose lead the interval shows.
    pub fn leader(&self) -> Option<usize> {
        (self.mean.abs() > self.error()?).then_some(usize::from(self.mean < 0.0))
    }
}

/// The 97.5th percentile of Student's t. From five degrees of freedom, the Cornish-Fisher series is
/// within 0.2% of it.
fn student_t(degrees: u64) -> f64 {
    let inverse = 1.0 / degrees as f64;
    let series = 1.96 + inverse * (2.372 + inverse * (2.823 + inverse * 2.556));
    [12.706, 4.303, 3.182, 2.776].get(degrees as usize - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use lionshare_core::Seed;

    use super::*;

    #[test]
    fn the_interval_covers_a_known_margin() {
        for pairs in [2, 4, 6, 12, 100] {
            let mut rng = Seed(pairs).rng();
            let mut covers = || {
                let mut margin = PairedMargin::default();
                for _ in 0..pairs {
                    let luck: f64 = (0..12).map(|_| rng.below(1001) as f64 - 500.0).sum();
                    margin.add_pair(300.0 + luck, 2);
                }
                margin.error().is_some_and(|error| (margin.mean - 300.0).abs() <= error)
            };
            let coverage = (0..4000).filter(|_| covers()).count() as f64 / 4000.0;
            assert!((0.938..0.962).contains(&coverage), "{pairs} pairs: {coverage}");
        }
    }

    #[test]
    fn repeating_every_pair_changes_nothing() {
        let (mut margin, pairs) = (PairedMargin::default(), [3.0, -1.0, 7.0]);
        pairs.into_iter().for_each(|pair| margin.add_pair(pair, 2));
        let error = margin.error().unwrap();
        pairs.repeat(9).into_iter().for_each(|pair| margin.add_pair(pair, 0));
        assert!((margin.error().unwrap() - error).abs() < 1e-9);
    }

    #[test]
    fn equal_pairs_give_no_interval() {
        let mut margin = PairedMargin::default();
        [1.0, 1.0].into_iter().for_each(|pair| margin.add_pair(pair, 2));
        assert_eq!((margin.mean, margin.error(), margin.leader()), (1.0, None, None));
    }
}
