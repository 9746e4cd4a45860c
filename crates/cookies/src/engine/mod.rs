//! The engine. `docs/cookies.md` explains it.

#![allow(
    missing_docs,
    reason = "what is public here is public only to the tuner and the benchmark"
)]

mod candidates;
mod carver;
mod drafter;
mod gain;
mod greedy;
mod judge;
mod kit;
mod offers;
mod policy;
mod position;
mod search;
#[cfg(test)]
mod tests;
mod vectors;
mod weights;

/// The engine's insides.
#[cfg(feature = "lab")]
pub mod lab {
    pub use super::candidates::{nested, slim_cutters, staircase};
    pub use super::carver::Carver;
    pub use super::greedy::{Greedy, trial};
    pub use super::judge::{Judge, Round};
    pub use super::kit::Spot;
    pub use super::weights::Weights;
}

use fearless_simd::Level;
use lionshare_core::{
    Analysis, Budget, BySeat, Clock, Game, Outlook, Player, Seat, Seed, Turn, View,
};

use self::carver::Carver;
use self::drafter::Drafter;
use self::weights::{POINT, Weights};
use crate::{Cookies, Move};

/// The quick games that `hard` plays for an offer. It takes the better of the policy's first two
/// cuts: with 32 of them, it won three games in ten from the engine.
const HARD_TRIALS: u64 = 20;

#[derive(Debug)]
pub(crate) struct Engine {
    seed: Seed,
    threads: usize,
    is_timed: bool,
    drafter: Drafter,
    carver: Option<Carver>,
}

impl Engine {
    pub fn new(seed: Seed, threads: usize) -> Engine {
        Engine {
            seed,
            threads: threads.max(1),
            is_timed: true,
            drafter: Drafter::default(),
            carver: None,
        }
    }

    pub fn hard(seed: Seed) -> Engine {
        Engine { is_timed: false, ..Engine::new(seed, 1) }
    }

    fn offer(&mut self, view: &View<Cookies>, clock: &dyn Clock, seed: Seed) -> Option<Move> {
        // A clash leaves most of what was learnt standing.
        let part = [0.36, 0.24, 0.12, 0.06, 0.06][view.clashes().len()]
            / view.rules().sizes().len().max(3) as f64;
        let budget = if self.is_timed {
            Budget::share(clock, part)
        } else {
            Budget::work(clock, HARD_TRIALS)
        };
        let offers = self.drafter.offers(view, view.seat(), self.threads, &budget, seed);
        let mut luck = seed.child("offer", 0).rng().below(1 << 20) as f64 / f64::from(1 << 20);
        let drawn = offers.iter().find(|offer| {
            luck -= offer.chance;
            luck < 0.0
        });
        drawn.or(offers.first()).map(|offer| Move::Offer(offer.cutter))
    }

    fn cut(&mut self, view: &View<Cookies>, clock: &dyn Clock, seed: Seed) -> Option<Move> {
        let (seat, [own, other]) = (view.seat(), Weights::shipped());
        let weights = BySeat::from_fn(|owner| if owner == seat { own } else { other });
        let is_same_game = |carver: &Carver| carver.is_for(view, seat);
        let kept = self.carver.take().filter(is_same_game);
        let carver = self.carver.insert(
            kept.unwrap_or_else(|| Carver::new(Level::new(), view, seat, weights, self.threads)),
        );
        carver.follow(view);
        if carver.position.is_uncut {
            // Openings are much alike, and a random one keeps two games from being the same.
            let cuts = carver.search(12, &Budget::work(clock, 0));
            return seed.rng().pick(&cuts).map(|cut| Move::Cut(carver.kit().cut(cut.spot)));
        }
        let part = match carver.position.contested(carver.kit()) {
            0 => 0.005,
            // A pair of cuts settles about 30 cells early on, and fewer later.
            contested => 1.0 / (8.0 + contested as f64 / 32.0),
        };
        let budget =
            if self.is_timed { Budget::share(clock, part) } else { Budget::work(clock, 0) };
        carver.search(1, &budget).first().map(|cut| Move::Cut(carver.kit().cut(cut.spot)))
    }
}

impl Player<Cookies> for Engine {
    fn choose(&mut self, view: &View<Cookies>, clock: &dyn Clock) -> Option<Move> {
        let seed = self.seed.child("step", view.history().len() as u64);
        match view.turn() {
            turn if !turn.awaits(view.seat()) => None,
            Turn::Offers(_) => self.offer(view, clock, seed),
            _ => self.cut(view, clock, seed),
        }
    }
}

/// The engine's estimate of a position, and up to `count` of the seat's best moves. It may use all
/// of `clock`, and answers at once when that is stopped.
///
/// ```
/// use lionshare_cookies::{Cookies, Rules, analyse};
/// use lionshare_core::{Game, Seat, Unlimited};
///
/// let game = Cookies::new(Rules::default());
/// let analysis = analyse(&game.view(Seat::First), 3, &Unlimited);
/// assert_eq!(analysis.moves.len(), 3);
/// assert!(!analysis.outlook.is_exact);
/// ```
pub fn analyse(view: &View<Cookies>, count: usize, clock: &dyn Clock) -> Analysis<Move> {
    let lead = view.score().margin(view.seat()).to_f64();
    let (mover, mut moves) = match view.turn() {
        Turn::Over => {
            return Analysis {
                outlook: Outlook { margin: lead, is_exact: true },
                moves: Vec::new(),
            };
        }
        Turn::Chance => (view.seat(), Vec::new()),
        Turn::Offers(_) => (view.seat(), rated_offers(view, clock)),
        Turn::Seat(mover) => (mover, rated_cuts(view, mover, count, clock)),
    };
    let estimate = |rest: f64| Outlook {
        margin: if mover == view.seat() { lead + rest } else { lead - rest },
        is_exact: false,
    };
    let outlook = estimate(moves.first().map_or(0.0, |&(_, rest)| rest));
    moves.truncate(if view.turn().awaits(view.seat()) { count } else { 0 });
    Analysis {
        outlook,
        moves: moves.into_iter().map(|(played, rest)| (played, estimate(rest))).collect(),
    }
}

fn rated_offers(view: &View<Cookies>, clock: &dyn Clock) -> Vec<(Move, f64)> {
    let budget = if clock.left().as_secs() > 60 {
        Budget::work(clock, 10_000)
    } else {
        Budget::whole(clock)
    };
    let mut offers = Drafter::default().offers(view, view.seat(), 1, &budget, Seed(0));
    offers.sort_by(|a, b| b.lead.total_cmp(&a.lead));
    offers.into_iter().map(|offer| (Move::Offer(offer.cutter), offer.lead)).collect()
}

/// Cuts, and the lead that `mover` is expected to gain from here on with each.
fn rated_cuts(game: &Cookies, mover: Seat, count: usize, clock: &dyn Clock) -> Vec<(Move, f64)> {
    // The same weights for both seats, so that the estimate favours neither.
    let mut carver = Carver::new(Level::new(), game, mover, BySeat([&Weights::shipped()[0]; 2]), 1);
    let prospect = carver.position.prospect() * if mover == Seat::First { 1 } else { -1 };
    let cuts = carver.search(count.max(1), &Budget::whole(clock));
    let points = |value: i32| f64::from(prospect + value) / f64::from(POINT);
    cuts.iter().map(|cut| (Move::Cut(carver.kit().cut(cut.spot)), points(cut.value))).collect()
}
