//! Equilibria of zero-sum games in which both seats choose at once.

use lionshare_core::{BySeat, Rng, Seat};

/// A reply must gain this much to count as better, so that rounding can't keep a loop going.
const TOLERANCE: f64 = 1e-6;

/// A mixed strategy: actions, each with its probability.
pub type Strategy = Vec<(usize, f64)>;

#[derive(Clone, Debug)]
pub struct Equilibrium {
    pub strategies: BySeat<Strategy>,
    /// To seat 0.
    pub value: f64,
}

/// Solves a game in which both seats have `actions`, and seat 0 gains `payoff`.
///
/// Payoffs are costly, so few are asked for: this is the double oracle method, which starts from the
/// first action and adds each seat's best reply until neither has a better one.
pub fn solve(actions: &[usize], mut payoff: impl FnMut(BySeat<usize>) -> f64) -> Equilibrium {
    let mut used = BySeat::from_fn(|_| vec![actions[0]]);
    loop {
        let row = |&row: &usize| {
            Vec::from_iter(used[Seat::Second].iter().map(|&column| payoff(BySeat([row, column]))))
        };
        let (probabilities, value) = simplex(&Vec::from_iter(used[Seat::First].iter().map(row)));
        let strategies = BySeat::from_fn(|seat| {
            let all = used[seat].iter().copied().zip(probabilities[seat].iter().copied());
            Strategy::from_iter(all.filter(|&(_, probability)| probability > TOLERANCE))
        });
        let mut is_stable = true;
        for seat in Seat::BOTH {
            let unused = actions.iter().copied().filter(|action| !used[seat].contains(action));
            let gains = unused.map(|action| {
                let mean = against(seat, action, &strategies[seat.other()], &mut payoff);
                (action, f64::from(seat.sign()) * (mean - value))
            });
            if let Some((reply, gain)) = gains.max_by(|a, b| a.1.total_cmp(&b.1))
                && gain > TOLERANCE
            {
                used[seat].push(reply);
                is_stable = false;
            }
        }
        if is_stable {
            return Equilibrium { strategies, value };
        }
    }
}

/// Seat 0's mean payoff when `seat` takes `action` and its opponent mixes.
pub fn against(
    seat: Seat,
    action: usize,
    strategy: &Strategy,
    mut payoff: impl FnMut(BySeat<usize>) -> f64,
) -> f64 {
    let pair = |other: usize| BySeat::from_fn(|actor| if actor == seat { action } else { other });
    strategy.iter().map(|&(other, probability)| probability * payoff(pair(other))).sum()
}

/// One of a strategy's actions, by their probabilities.
pub fn sample(strategy: &Strategy, rng: &mut Rng) -> usize {
    let mut remaining = rng.below(1 << 20) as f64 / f64::from(1 << 20);
    let drawn = strategy.iter().find(|(_, probability)| {
        remaining -= probability;
        remaining < 0.0
    });
    drawn.unwrap_or(&strategy[0]).0
}

/// The probabilities of the rows and of the columns, and the value to the rows' player.
fn simplex(payoffs: &[Vec<f64>]) -> (BySeat<Vec<f64>>, f64) {
    let (rows, columns) = (payoffs.len(), payoffs[0].len());
    // With all payoffs positive, the columns' player maximises the sum of y, where payoffs × y ≤ 1.
    let shift = 1.0 - payoffs.iter().flatten().copied().fold(f64::INFINITY, f64::min);
    let constraint = |(index, row): (usize, &Vec<f64>)| {
        let slacks = (0..rows).map(|slack| f64::from(slack == index));
        Vec::from_iter(row.iter().map(|payoff| payoff + shift).chain(slacks).chain([1.0]))
    };
    let mut tableau = Vec::from_iter(payoffs.iter().enumerate().map(constraint));
    let mut objective = [vec![-1.0; columns], vec![0.0; rows + 1]].concat();
    let (mut basis, last) = (Vec::from_iter(columns..columns + rows), columns + rows);
    // Bland's rule, the lowest variable first, never cycles.
    while let Some(entering) = objective[..last].iter().position(|&cost| cost < -1e-12) {
        let ratio = |row: usize| tableau[row][last] / tableau[row][entering];
        let limiting = (0..rows).filter(|&row| tableau[row][entering] > 1e-12);
        let leaving =
            limiting.min_by(|&a, &b| ratio(a).total_cmp(&ratio(b)).then(basis[a].cmp(&basis[b])));
        let Some(leaving) = leaving else { break };
        let pivot =
            Vec::from_iter(tableau[leaving].iter().map(|term| term / tableau[leaving][entering]));
        for row in tableau.iter_mut().chain([&mut objective]) {
            let factor = row[entering];
            row.iter_mut().zip(&pivot).for_each(|(term, pivot)| *term -= factor * pivot);
        }
        (tableau[leaving], basis[leaving]) = (pivot, entering);
    }
    let total = objective[last];
    let of_rows = objective[columns..last].iter().map(|price| price / total).collect();
    let of_column = |column| {
        let row = basis.iter().position(|&basic| basic == column);
        row.map_or(0.0, |row| tableau[row][last] / total)
    };
    (BySeat([of_rows, (0..columns).map(of_column).collect()]), 1.0 / total - shift)
}

#[cfg(test)]
mod tests {
    use lionshare_core::Seed;

    use super::*;

    #[test]
    fn neither_seat_can_gain_by_leaving_an_equilibrium() {
        let mut rng = Seed(1).rng();
        for _ in 0..300 {
            // Few different payoffs make the ties that trouble the simplex method.
            let (size, spread) = (1 + rng.below(12), [2, 3, 1000][rng.below(3)]);
            let payoffs = Vec::from_iter((0..size * size).map(|_| rng.below(spread) as f64 - 1.0));
            let payoff = |BySeat([row, column]): BySeat<usize>| payoffs[row * size + column];
            let Equilibrium { strategies, value } = solve(&Vec::from_iter(0..size), payoff);
            for strategy in &strategies.0 {
                assert!(
                    (strategy.iter().map(|(_, probability)| probability).sum::<f64>() - 1.0).abs()
                        < 1e-5
                );
            }
            for action in 0..size {
                assert!(
                    against(Seat::First, action, &strategies[Seat::Second], payoff) < value + 1e-3
                );
                assert!(
                    against(Seat::Second, action, &strategies[Seat::First], payoff) > value - 1e-3
                );
            }
        }
    }
}
