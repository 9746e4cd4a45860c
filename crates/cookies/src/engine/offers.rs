//! One round of the draft as the simultaneous game that it is, with its clashes and its draw.

use std::collections::HashMap;

use crate::draft::MAX_CLASHES;

const ITERATIONS: usize = 150;

/// A few cutters, of which the first `clashes` have clashed.
#[derive(Debug)]
pub struct Offers {
    /// The lead that each cutter brings to us.
    pub ours: Vec<f64>,
    /// The lead that each brings to the opponent.
    pub theirs: Vec<f64>,
    /// How likely each is as an offer made by habit, in proportion to the others still open.
    pub habit: Vec<f64>,
    /// The chance that the opponent offers by habit. Otherwise it is taken to know our mixture and
    /// to answer it best (Johanson, Zinkevich and Bowling's restricted Nash response).
    pub trust: f64,
    pub clashes: usize,
}

impl Offers {
    /// How often to offer each cutter, and what offering each is worth.
    pub fn solve(&self) -> Vec<(f64, f64)> {
        self.solve_after((1 << self.clashes) - 1, &mut HashMap::new())
    }

    fn value_after(&self, clashed: u32, values: &mut HashMap<u32, f64>) -> f64 {
        if let Some(&value) = values.get(&clashed) {
            return value;
        }
        let value = if clashed.count_ones() as usize == MAX_CLASHES {
            let drawn = crate::grid::columns(clashed.into());
            drawn.map(|cutter| self.ours[cutter] - self.theirs[cutter]).sum::<f64>()
                / MAX_CLASHES as f64
        } else {
            self.solve_after(clashed, values).iter().map(|(chance, worth)| chance * worth).sum()
        };
        values.insert(clashed, value);
        value
    }

    /// By regret matching+, with the later iterations counting for more.
    fn solve_after(&self, clashed: u32, values: &mut HashMap<u32, f64>) -> Vec<(f64, f64)> {
        let open = Vec::from_iter((0..self.ours.len()).filter(|cutter| clashed >> cutter & 1 == 0));
        let mut payoff = |ours: usize, theirs: usize| match ours == theirs {
            true => self.value_after(clashed | 1 << ours, values),
            false => self.ours[ours] - self.theirs[theirs],
        };
        let matrix = Vec::from_iter(
            open.iter()
                .map(|&ours| Vec::from_iter(open.iter().map(|&theirs| payoff(ours, theirs)))),
        );
        let habit = mixture(&Vec::from_iter(open.iter().map(|&cutter| self.habit[cutter])));

        let mut regrets = [vec![0.0; open.len()], vec![0.0; open.len()]];
        let mut solution = vec![(0.0, 0.0); self.ours.len()];
        for iteration in 1..=ITERATIONS {
            let free = mixture(&regrets[1]);
            let theirs = Vec::from_iter(
                free.iter().zip(&habit).map(|(free, habit)| free + self.trust * (habit - free)),
            );
            let worths = Vec::from_iter(matrix.iter().map(|row| dot(row.iter().copied(), &theirs)));
            regret(&mut regrets[0], &worths);
            let ours = mixture(&regrets[0]);
            let answers =
                (0..open.len()).map(|column| -dot(matrix.iter().map(|row| row[column]), &ours));
            regret(&mut regrets[1], &Vec::from_iter(answers));
            let weight = (2 * iteration) as f64 / (ITERATIONS * (ITERATIONS + 1)) as f64;
            for ((&cutter, chance), worth) in open.iter().zip(ours).zip(worths) {
                solution[cutter].0 += weight * chance;
                solution[cutter].1 += weight * worth;
            }
        }
        solution
    }
}

fn dot(values: impl Iterator<Item = f64>, chances: &[f64]) -> f64 {
    values.zip(chances).map(|(value, chance)| value * chance).sum()
}

fn mixture(weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights
        .iter()
        .map(|weight| if total > 0.0 { weight / total } else { 1.0 / weights.len() as f64 })
        .collect()
}

fn regret(regrets: &mut [f64], worths: &[f64]) {
    let expected = dot(worths.iter().copied(), &mixture(regrets));
    for (regret, worth) in regrets.iter_mut().zip(worths) {
        *regret = (*regret + worth - expected).max(0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chances(ours: [f64; 6], theirs: [f64; 6], trust: f64) -> Vec<f64> {
        let habit = vec![1.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        let offers = Offers { ours: ours.into(), theirs: theirs.into(), habit, trust, clashes: 0 };
        offers.solve().into_iter().map(|(chance, _)| chance).collect()
    }

    #[test]
    fn it_denies_a_habit_and_mixes_against_an_opponent_who_knows_it() {
        let (ours, theirs) = ([0.0, 0.0, 10.0, 0.0, 0.0, 0.0], [90.0, 90.0, 0.0, 0.0, 0.0, 0.0]);
        let mixed = chances(ours, theirs, 0.0);
        assert!((mixed[0] - mixed[1]).abs() < 0.05 && mixed[0] < 0.6, "{mixed:?}");
        let denying = chances(ours, [90.0, 0.0, 0.0, 0.0, 0.0, 0.0], 1.0);
        assert!(denying[0] > 0.95, "{denying:?}");
    }
}
