//! How good each candidate cutter is for each player, by quick games.
//!
//! A game's lead is taken to be one player's cutter's strength less the other's, so every game
//! informs both. The weaker half of the field is dropped again and again as the budget runs.

use lionshare_core::{Budget, BySeat, Rng, Seat, Seed, map_parallel};

use super::candidates::{nested, slim_cutters};
use super::greedy::trial;
use super::weights::Weights;
use crate::Shape;

const FINALISTS: usize = 5;
/// Every strength starts as this many games at the average, so that one lucky game counts little.
const DOUBT: f64 = 2.0;

/// A round of the draft.
#[derive(Clone, Debug)]
pub struct Round<'a> {
    /// The side of the quick games' dough.
    pub side: usize,
    pub settled: BySeat<&'a [Shape]>,
    /// The sizes of the rounds after it.
    pub later: &'a [usize],
    pub weights: &'a Weights,
}

#[derive(Clone, Debug, Default)]
pub struct Judge {
    pub candidates: Vec<Shape>,
    /// The lead that each candidate brings to each seat, in points of a quick game.
    pub strengths: BySeat<Vec<f64>>,
    /// Seat 0's lead with average candidates.
    pub base: f64,
    /// The candidates that the seats had, and seat 0's lead.
    games: Vec<(BySeat<usize>, f64)>,
}

impl Judge {
    pub fn new(candidates: Vec<Shape>) -> Judge {
        let strengths = BySeat::from_fn(|_| vec![0.0; candidates.len()]);
        Judge { candidates, strengths, ..Judge::default() }
    }

    /// Those of the candidates `among`, from the strongest for `seat`.
    pub fn ranked(&self, seat: Seat, among: &[usize]) -> Vec<usize> {
        let mut ranked = among.to_vec();
        ranked.sort_by(|&a, &b| self.strengths[seat][b].total_cmp(&self.strengths[seat][a]));
        ranked
    }

    /// Plays more games among the candidates `open`, of which there are at least two. A unit of the
    /// budget is a game.
    pub fn study(
        &mut self,
        round: &Round,
        open: &[usize],
        threads: usize,
        budget: &Budget,
        seed: Seed,
    ) {
        let halvings = (open.len() / FINALISTS).max(1).ilog2() + 1;
        let fillers = Vec::from_iter(round.later.iter().map(|&size| slim_cutters(size)));
        while budget.used() < 1.0 {
            let field =
                (open.len() >> (budget.used() * f64::from(halvings + 1)) as u32).max(FINALISTS);
            let ranked = BySeat::from_fn(|seat| self.ranked(seat, open));
            let play = |(): &mut (), index: usize| {
                let mut rng = seed.child("trial", (self.games.len() + index) as u64).rng();
                let (seat, mut picks) = (Seat::BOTH[index % 2], BySeat([0; 2]));
                picks[seat] = ranked[seat][index / 2];
                // The opponent is likely to end with one of its best.
                let rivals = ranked[seat.other()].iter().filter(|&&rival| rival != picks[seat]);
                picks[seat.other()] = **rng.pick(&Vec::from_iter(rivals.take(FINALISTS)))?;
                let cutters =
                    complete(round, picks.map(|pick| self.candidates[pick]), &fillers, &mut rng);
                let cutters = BySeat::from_fn(|seat| &cutters[seat][..]);
                (budget.used() < 1.0)
                    .then(|| (picks, trial(round.side, cutters, round.weights, &mut rng)))
            };
            let games = map_parallel(&mut vec![(); threads], 2 * field.min(open.len()), play);
            budget.spend(games.len() as u64);
            self.games.extend(games);
            self.fit(round.settled[Seat::First].is_empty());
        }
    }

    /// Least squares, a seat at a time. In the first round the seats are alike, and share a fit.
    fn fit(&mut self, is_symmetric: bool) {
        for seat in Seat::BOTH.repeat(3) {
            let error = |&(picks, lead): &(BySeat<usize>, f64)| {
                lead - self.strengths[Seat::First][picks[Seat::First]]
                    + self.strengths[Seat::Second][picks[Seat::Second]]
            };
            self.base = self.games.iter().map(error).sum::<f64>() / self.games.len().max(1) as f64;
            let mut sums = vec![(0.0, DOUBT); self.candidates.len()];
            for &(picks, lead) in &self.games {
                for owner in Seat::BOTH.into_iter().filter(|&owner| is_symmetric || owner == seat) {
                    let lead =
                        if owner == Seat::First { lead - self.base } else { self.base - lead };
                    sums[picks[owner]].0 +=
                        lead + self.strengths[owner.other()][picks[owner.other()]];
                    sums[picks[owner]].1 += 1.0;
                }
            }
            self.strengths[seat] = sums.into_iter().map(|(sum, games)| sum / games).collect();
            if is_symmetric {
                self.strengths[seat.other()] = self.strengths[seat].clone();
            }
        }
    }
}

/// Both seats' cutters, with a guess at the later rounds: something slim, or something that fits in
/// a cutter already chosen. It is never the straight one, which both will want.
fn complete(
    round: &Round,
    picks: BySeat<Shape>,
    fillers: &[Vec<Shape>],
    rng: &mut Rng,
) -> BySeat<Vec<Shape>> {
    let mut cutters = BySeat::from_fn(|seat| [round.settled[seat], &[picks[seat]]].concat());
    for slim in fillers {
        let mut taken = slim[0];
        for seat in Seat::BOTH {
            let whole = cutters[Seat::BOTH[rng.below(2)]][0];
            let related =
                if rng.below(3) == 0 { Vec::new() } else { nested(&whole, slim[0].size()) };
            let free = |shapes: &[Shape]| {
                Vec::from_iter(
                    shapes.iter().copied().filter(|&shape| shape != taken && shape != slim[0]),
                )
            };
            let choices =
                Some(free(&related)).filter(|free| !free.is_empty()).unwrap_or(free(&slim[..4]));
            taken = choices[rng.below(choices.len())];
            cutters[seat].push(taken);
        }
    }
    cutters
}
