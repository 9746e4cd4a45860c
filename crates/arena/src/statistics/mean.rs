//! A mean and its 95% interval.

/// The mean of some games' figures, or of some pairs'.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    pub mean: f64,
    count: u64,
    sum: f64,
    /// How many of the figures are no repeat of another.
    distinct: f64,
    /// The sum of the figures' squared distances from the mean, by Welford's method.
    squares: f64,
}

impl Mean {
    /// `distinct_part` is the part, from 0 to 1, of the figure's games that are no repeat.
    pub fn add(&mut self, figure: f64, distinct_part: f64) {
        self.count += 1;
        self.distinct += distinct_part;
        let distance = figure - self.mean;
        self.sum += figure;
        self.mean = self.sum / self.count as f64;
        self.squares += distance * (figure - self.mean);
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn distinct(&self) -> u64 {
        self.distinct as u64
    }

    /// Half the width of the interval. Figures that are all alike don't show how much others might
    /// vary, so they give none.
    pub fn error(&self) -> Option<f64> {
        Mean::of_groups(&[*self])?.1.filter(|_| self.squares > 0.0)
    }

    /// The mean of some groups' means, each with the same weight, and half the width of its interval.
    /// The groups are taken to vary alike.
    pub fn of_groups(groups: &[Mean]) -> Option<(f64, Option<f64>)> {
        let sum = |figure: fn(&Mean) -> f64| groups.iter().map(figure).sum::<f64>();
        let degrees: u64 = groups.iter().map(|group| group.distinct().saturating_sub(1)).sum();
        let variance =
            sum(|it| it.squares * it.distinct() as f64 / it.count as f64) / degrees as f64;
        let count = groups.len() as f64;
        let standard_error =
            (variance * sum(|it| 1.0 / it.distinct().max(1) as f64)).sqrt() / count;
        let error = (degrees > 0).then(|| student_t(degrees) * standard_error);
        (!groups.is_empty() && groups.iter().all(|it| it.count > 0))
            .then(|| (sum(|it| it.mean) / count, error))
    }

    /// Of two players, the one whose lead the interval shows, if this is the mean margin of player 0.
    pub fn leader(&self) -> Option<usize> {
        (self.mean.abs() > self.error()?).then_some(usize::from(self.mean < 0.0))
    }
}

/// A mean lead and any error, as every command prints them: `+30.2 ± 4.9`, or `-0.25`.
pub fn lead_text(lead: f64, error: Option<f64>) -> String {
    // A whole triangle is a lot, so a small lead has a second decimal.
    let decimals = if lead.abs() < 10.0 { 2 } else { 1 };
    let error = error.map(|error| format!(" ± {error:.decimals$}"));
    format!("{lead:+.decimals$}{}", error.unwrap_or_default())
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
                let mut margin = Mean::default();
                for _ in 0..pairs {
                    let luck: f64 = (0..12).map(|_| rng.below(1001) as f64 - 500.0).sum();
                    margin.add(300.0 + luck, 1.0);
                }
                margin.error().is_some_and(|error| (margin.mean - 300.0).abs() <= error)
            };
            let coverage = (0..4000).filter(|_| covers()).count() as f64 / 4000.0;
            assert!((0.938..0.962).contains(&coverage), "{pairs} pairs: {coverage}");
        }
    }

    #[test]
    fn repeating_every_pair_changes_nothing() {
        let (mut margin, pairs) = (Mean::default(), [3.0, -1.0, 7.0]);
        pairs.into_iter().for_each(|pair| margin.add(pair, 1.0));
        let error = margin.error().unwrap();
        pairs.repeat(9).into_iter().for_each(|pair| margin.add(pair, 0.0));
        assert!((margin.error().unwrap() - error).abs() < 1e-9);
    }

    #[test]
    fn equal_pairs_give_no_interval() {
        let mut margin = Mean::default();
        [1.0, 1.0].into_iter().for_each(|pair| margin.add(pair, 1.0));
        assert_eq!((margin.mean, margin.error(), margin.leader()), (1.0, None, None));
    }
}
