//! What the model expects of a round. The rounds are solved backward, so that a cutter is judged by
//! those that will really be drafted after it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use lionshare_core::{Budget, BySeat, Rng, Seat};

use super::model::{DraftWeights, Holdings, Model};
use super::pool::pool;
use crate::slim_cutters::slim_cutters;
use crate::solver::matchups::Matchups;
use crate::work::UNIT;
use crate::{MAX_CLASHES, Rules, Shape};

/// How many cutters a round is solved with. It is enough for all those of size 5.
const CONTENDERS: usize = 18;
/// With fewer than this, there would be little choice after the clashes.
const FEWEST_CONTENDERS: usize = 2 * MAX_CLASHES;
/// The most cutters that the contenders are chosen from. It is enough for all those of size 8.
const LARGEST_POOL: usize = 704;
/// The units of a budget that ranking one cutter takes, and that solving the next round takes.
const RANKING_COST: u64 = 8;
const ROUND_COST: u64 = 40;

#[derive(Clone, Debug)]
pub struct Forecaster<'a> {
    model: Model<'a>,
    rules: Rules,
    /// By size: the cutters that a later round is solved with.
    small_pools: HashMap<usize, Vec<Shape>>,
}

impl<'a> Forecaster<'a> {
    pub fn new(rules: &Rules, weights: &'a DraftWeights) -> Self {
        let model = Model::new(weights, rules.side());
        Forecaster { model, rules: rules.clone(), small_pools: HashMap::new() }
    }

    pub fn with_both(&mut self, holdings: &Holdings, held: BySeat<Shape>) -> Holdings {
        let half = self.model.with(holdings, (Seat::First, held[Seat::First]));
        self.model.with(&half, (Seat::Second, held[Seat::Second]))
    }

    /// The round after `holdings`, with the `known` cutters first, and then the best others that the budget finds.
    pub fn matchups(&mut self, holdings: &Holdings, known: &[Shape], budget: &Budget) -> Matchups {
        let affordable = (budget.units(UNIT) / 2 / RANKING_COST) as usize;
        let pool =
            pool(self.later_sizes(holdings)[0], affordable.clamp(FEWEST_CONTENDERS, LARGEST_POOL));
        let fresh =
            self.ranked(holdings, &pool).into_iter().filter(|cutter| !known.contains(cutter));
        let cutters = Vec::from_iter(known.iter().copied().chain(fresh).take(CONTENDERS));
        self.solved_matchups(holdings, &cutters, budget)
            .unwrap_or_else(|| self.rough_matchups(holdings, cutters))
    }

    /// As many of `cutters` as there is time to solve the next round for, unless those are too few.
    fn solved_matchups(
        &mut self,
        holdings: &Holdings,
        cutters: &[Shape],
        budget: &Budget,
    ) -> Option<Matchups> {
        let (mut leads, mut count) = (HashMap::new(), 1);
        let is_last_round = self.later_sizes(holdings).len() == 1;
        while count < cutters.len()
            && !is_last_round
            && !budget.spend(2 * count as u64 * ROUND_COST)
        {
            for pair in (0..count).flat_map(|earlier| [[earlier, count], [count, earlier]]) {
                let holdings = self.with_both(holdings, BySeat(pair.map(|index| cutters[index])));
                leads.insert(pair, self.next_round(&holdings).value());
            }
            count += 1;
        }
        (count >= FEWEST_CONTENDERS)
            .then(|| Matchups::new(cutters[..count].to_vec(), |held| leads[&held.0]))
    }

    fn rough_matchups(&mut self, holdings: &Holdings, cutters: Vec<Shape>) -> Matchups {
        Matchups::new(cutters.clone(), |held| {
            let holdings = self.with_both(holdings, held.map(|index| cutters[index]));
            self.rough_lead(&holdings)
        })
    }

    fn next_round(&mut self, holdings: &Holdings) -> Matchups {
        let size = self.later_sizes(holdings)[0];
        let pool = self.small_pools.entry(size).or_insert_with(|| pool(size, CONTENDERS)).clone();
        let cutters = self.ranked(holdings, &pool);
        self.rough_matchups(holdings, cutters)
    }

    /// `holdings`, and the cutters that good play gives each seat in the later rounds.
    pub fn play_out(&mut self, mut holdings: Holdings, rng: &mut Rng) -> Holdings {
        while !self.later_sizes(&holdings).is_empty() {
            let round = self.next_round(&holdings);
            let held = round.play_out(0, rng).map(|index| round.cutters[index]);
            holdings = self.with_both(&holdings, held);
        }
        holdings
    }

    /// Sorts a pool for the round after `holdings`, by interleaving the two seats' rankings.
    pub fn ranked(&mut self, holdings: &Holdings, pool: &[Shape]) -> Vec<Shape> {
        let [first, second] = Seat::BOTH.map(|seat| self.ranked_for(seat, holdings, pool));
        let mut seen = HashSet::new();
        let by_turns = first.into_iter().zip(second).flat_map(<[Shape; 2]>::from);
        by_turns.filter(|&cutter| seen.insert(cutter)).collect()
    }

    /// A pool from the best for `seat`, as judged roughly against the two Ls.
    pub fn ranked_for(&mut self, seat: Seat, holdings: &Holdings, pool: &[Shape]) -> Vec<Shape> {
        let mut leads = Vec::from_iter(pool.iter().map(|&cutter| {
            let own = self.model.with(holdings, (seat, cutter));
            let leads = ells(cutter.size()).map(|rival| {
                let both = self.model.with(&own, (seat.other(), rival));
                self.rough_lead(&both)
            });
            (f64::from(seat.sign()) * (leads[0] + leads[1]), cutter)
        }));
        leads.sort_by(|a, b| b.0.total_cmp(&a.0));
        leads.into_iter().map(|(_, cutter)| cutter).collect()
    }

    /// Seat 0's lead if each later round gave each seat an L, averaged over who gets which L.
    pub fn rough_lead(&mut self, holdings: &Holdings) -> f64 {
        if self.later_sizes(holdings).is_empty() {
            return self.model.lead(holdings);
        }
        let leads = [0, 1].map(|first| {
            let mut holdings = holdings.clone();
            while let Some(ells) = self.later_sizes(&holdings).first().copied().map(ells) {
                holdings = self.with_both(&holdings, BySeat([ells[first], ells[1 - first]]));
            }
            self.model.lead(&holdings)
        });
        (leads[0] + leads[1]) / 2.0
    }

    fn later_sizes(&self, holdings: &Holdings) -> &[usize] {
        &self.rules.sizes()[holdings.cutters.len() / 2..]
    }
}

fn ells(size: usize) -> [Shape; 2] {
    static ELLS: LazyLock<Vec<[Shape; 2]>> =
        LazyLock::new(|| Rules::SIZES.map(slim_cutters).map(|slim| [slim[1], slim[2]]).collect());
    ELLS[size - Rules::SIZES.start()]
}
