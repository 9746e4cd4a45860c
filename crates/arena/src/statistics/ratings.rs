//! A joint Bradley-Terry fit on the Elo scale, with a draw as half a win.

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// A normal prior this wide keeps a perfect score finite, and hardly moves any other.
const PRIOR_ELO: f64 = 800.0;

/// A strength against the field's mean, which is 0.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of its 95% interval.
    pub error: f64,
}

/// `points[a][b]` is what `a` scored against `b`.
pub fn fit(points: &[Vec<f64>]) -> Vec<Rating> {
    let (count, prior) = (points.len(), (ELO_PER_LOGIT / PRIOR_ELO).powi(2));
    let mut logits = vec![0.0; count];
    let mut covariance = Vec::new();
    // Newton's method, with steps short enough not to overshoot.
    for _ in 0..500 {
        let mut slope = Vec::from_iter(logits.iter().map(|logit| -prior * logit));
        let mut information = vec![vec![0.0; count]; count];
        for a in 0..count {
            information[a][a] = prior;
            for b in (0..count).filter(|&b| b != a) {
                let games = points[a][b] + points[b][a];
                if games == 0.0 {
                    continue;
                }
                let expected = 1.0 / (1.0 + f64::exp(logits[b] - logits[a]));
                slope[a] += points[a][b] - games * expected;
                information[a][b] = -games * expected * (1.0 - expected);
                information[a][a] -= information[a][b];
            }
        }
        covariance = inverse(information);
        let times_slope = |row: &Vec<f64>| row.iter().zip(&slope).map(|(x, y)| x * y).sum::<f64>();
        let step = Vec::from_iter(covariance.iter().map(times_slope));
        let longest = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
        for (logit, part) in logits.iter_mut().zip(step) {
            *logit += part / (2.0 * longest).max(1.0);
        }
        if longest < 1e-7 {
            break;
        }
    }
    // Games say nothing of the field's mean, so its variance is the prior's alone and is taken out.
    let variance = |a: usize| (covariance[a][a] - 1.0 / (prior * count as f64)).max(0.0);
    let rating = |a: usize| Rating {
        elo: ELO_PER_LOGIT * logits[a],
        error: 1.96 * ELO_PER_LOGIT * variance(a).sqrt(),
    };
    (0..count).map(rating).collect()
}

/// Gauss-Jordan elimination in place. A positive definite matrix takes its pivots in any order.
/// With the sparsest rows first, most of a gauntlet's rows need no work.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let mut pivots = Vec::from_iter(0..matrix.len());
    pivots.sort_by_cached_key(|&row| matrix[row].iter().filter(|&&entry| entry != 0.0).count());
    for pivot in pivots {
        let mut base = std::mem::take(&mut matrix[pivot]);
        let scale = std::mem::replace(&mut base[pivot], 1.0);
        base.iter_mut().for_each(|entry| *entry /= scale);
        for row in matrix.iter_mut().filter(|row| !row.is_empty() && row[pivot] != 0.0) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&base).for_each(|(entry, base)| *entry -= factor * base);
        }
        matrix[pivot] = base;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use lionshare_core::Seed;

    use super::*;

    #[test]
    fn the_intervals_cover_known_strengths() {
        let strengths = [-300.0, -120.0, -30.0, 40.0, 160.0, 250.0];
        for (games, is_gauntlet) in [(4, false), (40, false), (60, true)] {
            let (mut rng, mut covered) = (Seed(games).rng(), 0);
            for _ in 0..400 {
                let mut points = vec![vec![0.0; 6]; 6];
                let pairs = (0..6).flat_map(|b| (0..b).map(move |a| (a, b)));
                for (a, b) in pairs.filter(|&(a, b)| !is_gauntlet || a == 2 || b == 2) {
                    let chance = 1.0 / (1.0 + 10f64.powf((strengths[b] - strengths[a]) / 400.0));
                    let wins = (0..games).filter(|_| (rng.below(100_000) as f64) < chance * 1e5);
                    points[a][b] = wins.count() as f64;
                    points[b][a] = games as f64 - points[a][b];
                }
                let covers =
                    |(rating, truth): &(Rating, f64)| (rating.elo - truth).abs() <= rating.error;
                covered += fit(&points).into_iter().zip(strengths).filter(covers).count();
            }
            let coverage = covered as f64 / 2400.0;
            assert!((0.935..0.975).contains(&coverage), "{games} games a pair: {coverage}");
        }
    }

    #[test]
    fn three_wins_in_four_are_191_elo_and_a_perfect_score_is_finite() {
        let ratings = fit(&[vec![0.0, 7500.0], vec![2500.0, 0.0]]);
        assert_eq!((ratings[0].elo - ratings[1].elo).round(), 191.0);
        let ratings = fit(&[vec![0.0, 1e6, 0.0], vec![0.0, 0.0, 1e6], vec![0.0; 3]]);
        assert!(ratings.is_sorted_by(|a, b| a.elo > b.elo + 1000.0));
        assert!(ratings.iter().all(|rating| rating.elo.abs() < 3000.0 && rating.error < 2000.0));
    }
}
