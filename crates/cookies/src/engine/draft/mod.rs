//! The choice of an offer. The rounds are solved backward, so that a cutter is judged by those that
//! will really be drafted after it.

pub mod book;
pub mod inputs;
mod matrix_game;
pub mod model;
pub mod pool;
mod round;

use std::collections::{HashMap, HashSet};

use lionshare_core::{Budget, BySeat, Rng, Seat};

use self::book::Book;
use self::model::{DraftWeights, Holdings, LEARNED_SIDE, Model};
use self::pool::{pool, slim_cutters};
use self::round::{MAX_CUTTERS, Round};
use super::UNIT;
use super::position::sign;
use crate::{Cookies, MAX_CLASHES, Rules, Shape};

/// The cutters of the next round that are looked at. They are all those of size 5.
const NEXT_ROUND_POOL: usize = 18;
/// The most cutters of this round that are looked at. They are all those of size 8.
const LARGEST_POOL: usize = 704;
/// The units of a budget that ranking one cutter takes, and that solving the next round takes.
const RANKING_COST: u64 = 8;
const ROUND_COST: u64 = 40;

/// An offer, how often to make it, and the lead in points that it is expected to bring.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub cutter: Shape,
    pub chance: f64,
    pub lead: f64,
}

/// One of `offers`, by their chances.
pub fn sample(offers: &[Offer], rng: &mut Rng) -> Option<Shape> {
    let mut luck = rng.below(1 << 20) as f64 / f64::from(1 << 20);
    let drawn = offers.iter().find(|offer| {
        luck -= offer.chance;
        luck < 0.0
    });
    drawn.or(offers.first()).map(|offer| offer.cutter)
}

#[derive(Debug)]
pub struct Drafter<'a> {
    pub model: Model<'a>,
    book: Option<&'a Book>,
    pub rules: Rules,
    /// For each round: the first cutters of its pool, once they are needed.
    small_pools: Vec<Option<Vec<Shape>>>,
    /// Seat 0's lead after the next round, for the sets of cutters for which that was solved.
    solved: HashMap<Vec<inputs::Held>, f64>,
}

impl<'a> Drafter<'a> {
    pub fn shipped(rules: &Rules) -> Drafter<'static> {
        let is_standard = rules.sizes() == Rules::default().sizes() && rules.side() >= LEARNED_SIDE;
        Drafter::new(rules, DraftWeights::shipped(), is_standard.then(Book::shipped))
    }

    pub fn new(rules: &Rules, weights: &'a DraftWeights, book: Option<&'a Book>) -> Self {
        let (model, small_pools) =
            (Model::new(weights, rules.side()), vec![None; rules.sizes().len()]);
        Drafter { model, book, rules: rules.clone(), small_pools, solved: HashMap::new() }
    }

    /// `seat`'s offers for the size being drafted, from the likeliest and then from the best.
    pub fn offers(&mut self, game: &Cookies, seat: Seat, budget: &Budget) -> Vec<Offer> {
        let mut holdings = Holdings::default();
        for round in game.draft_rounds().filter_map(|round| round.cutters) {
            holdings = self.with_both(&holdings, round.map(|cutter| cutter.canonical()));
        }
        let clashes = Vec::from_iter(game.clashes().iter().map(Shape::canonical));
        let fresh = self
            .contenders(&holdings, budget)
            .into_iter()
            .filter(|cutter| !clashes.contains(cutter));
        let cutters = Vec::from_iter(clashes.iter().copied().chain(fresh).take(MAX_CUTTERS));

        let clashed = (1 << clashes.len()) - 1;
        let outcome =
            |held: BySeat<usize>| self.outcome(&holdings, held.map(|index| cutters[index]), budget);
        let mut round = Round::new(cutters.len(), outcome);
        let mixtures = round.solve(clashed).mixtures;
        let mut offers = Vec::from_iter((clashes.len()..cutters.len()).map(|index| {
            let chance =
                mixtures[seat].iter().find(|entry| entry.0 == index).map_or(0.0, |entry| entry.1);
            let lead = matrix_game::against(seat, index, &mixtures[seat.other()], |offers| {
                round.payoff(clashed, offers)
            });
            Offer { cutter: cutters[index], chance, lead: f64::from(sign(seat)) * lead }
        }));
        offers.sort_by(|a, b| b.chance.total_cmp(&a.chance).then(b.lead.total_cmp(&a.lead)));
        offers
    }

    /// Seat 0's lead when both draft as well as they can from here.
    #[cfg(feature = "lab")]
    pub fn lead(&mut self, holdings: &Holdings, budget: &Budget) -> f64 {
        let cutters = self.contenders(holdings, budget);
        let outcome =
            |held: BySeat<usize>| self.outcome(holdings, held.map(|index| cutters[index]), budget);
        Round::new(cutters.len(), outcome).value(0)
    }

    pub fn with_both(&mut self, holdings: &Holdings, held: BySeat<Shape>) -> Holdings {
        let half = self.model.with(holdings, (Seat::First, held[Seat::First]));
        self.model.with(&half, (Seat::Second, held[Seat::Second]))
    }

    /// The cutters that the round after `holdings` is solved with: as many as the budget allows.
    fn contenders(&mut self, holdings: &Holdings, budget: &Budget) -> Vec<Shape> {
        if let Some(book) = self.book.filter(|_| holdings.cutters.is_empty()) {
            return book.cutters.clone();
        }
        let (units, size) = (budget.units(UNIT), self.later_sizes(holdings)[0]);
        let considered =
            (units / 3 / RANKING_COST).clamp(2 * MAX_CLASHES as u64, LARGEST_POOL as u64);
        // Each contender is tried against about sixteen others.
        let count = (units / 2 / ROUND_COST / 16).clamp(NEXT_ROUND_POOL as u64, 40);
        self.ranked(holdings, &pool(size, considered as usize), count as usize)
    }

    /// Seat 0's lead if this round ends with `held`. The next round is solved while the budget lasts.
    fn outcome(&mut self, holdings: &Holdings, held: BySeat<Shape>, budget: &Budget) -> f64 {
        if let Some(lead) = self.book.and_then(|book| book.lead(held, self.rules.side())) {
            return lead;
        }
        let holdings = self.with_both(holdings, held);
        let Some(&size) = self.later_sizes(&holdings).first() else {
            return self.model.lead(&holdings);
        };
        if let Some(&lead) = self.solved.get(&holdings.cutters) {
            return lead;
        } else if budget.spend(ROUND_COST) {
            return self.rough_lead(&holdings);
        }
        let small_pool = self.small_pools[holdings.cutters.len() / 2]
            .get_or_insert_with(|| pool(size, NEXT_ROUND_POOL))
            .clone();
        let cutters = self.ranked(&holdings, &small_pool, NEXT_ROUND_POOL);
        let outcome = |held: BySeat<usize>| {
            let holdings = self.with_both(&holdings, held.map(|index| cutters[index]));
            self.rough_lead(&holdings)
        };
        let lead = Round::new(cutters.len(), outcome).value(0);
        self.solved.insert(holdings.cutters, lead);
        lead
    }

    /// The best `count` of a pool for the round after `holdings`, by turns for each seat.
    pub fn ranked(&mut self, holdings: &Holdings, pool: &[Shape], count: usize) -> Vec<Shape> {
        let [first, second] = Seat::BOTH.map(|seat| self.ranked_for(seat, holdings, pool));
        let mut seen = HashSet::new();
        let by_turns = first.into_iter().zip(second).flat_map(<[Shape; 2]>::from);
        by_turns.filter(|&cutter| seen.insert(cutter)).take(count).collect()
    }

    /// A pool from the best for `seat`, as judged roughly against the two Ls.
    pub fn ranked_for(&mut self, seat: Seat, holdings: &Holdings, pool: &[Shape]) -> Vec<Shape> {
        let mut leads = Vec::from_iter(pool.iter().map(|&cutter| {
            let own = self.model.with(holdings, (seat, cutter));
            let leads = ells(cutter.size()).map(|rival| {
                let both = self.model.with(&own, (seat.other(), rival));
                self.rough_lead(&both)
            });
            (f64::from(sign(seat)) * (leads[0] + leads[1]), cutter)
        }));
        leads.sort_by(|a, b| b.0.total_cmp(&a.0));
        leads.into_iter().map(|(_, cutter)| cutter).collect()
    }

    /// Seat 0's lead if each later round gave each seat an L, as a mean of the two ways round.
    fn rough_lead(&mut self, holdings: &Holdings) -> f64 {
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
    static ELLS: std::sync::LazyLock<Vec<[Shape; 2]>> = std::sync::LazyLock::new(|| {
        Rules::SIZES.map(slim_cutters).map(|slim| [slim[1], slim[2]]).collect()
    });
    ELLS[size - Rules::SIZES.start()]
}
