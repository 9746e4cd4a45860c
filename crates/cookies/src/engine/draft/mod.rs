//! The choice of an offer. A model forecasts the round, and quick games correct the forecast.

pub mod better_offers;
mod book;
mod corrections;
pub mod cutters_lead;
pub mod forecast;
pub mod inputs;
pub mod model;
pub mod pool;
pub mod quick_game;

use lionshare_core::{Budget, BySeat, Game, Rng, Seat, Seed, map_parallel};

use self::corrections::{Corrections, Errors};
use self::forecast::Forecaster;
use self::model::{DraftWeights, Holdings};
use self::quick_game::quick_game;
use super::endgame::solved_round;
use super::hypernetwork::Hypernetwork;
use crate::solver::matchups::{Clashed, Matchups};
use crate::work::UNIT;
use crate::{Cookies, Rules, Shape};

/// In the last round a quick game has the real cutters. Before it, the later ones are guesses.
const LAST_ROUND_ERRORS: Errors = Errors { of_a_cutter: 0.013, of_a_game: 0.018 };
const EARLIER_ERRORS: Errors = Errors { of_a_cutter: 0.008, of_a_game: 0.024 };
/// Offers are chosen under corrections with this many standard errors of noise. Without noise, an
/// opponent could find the cutters that the model misjudges, and bring those to every game.
const SAMPLING_SPREAD: f64 = 0.5;
/// The most of a round's first budget that the solver may take, and that its forecast may.
const SOLVER_PART: f64 = 0.4;
const FORECAST_PART: f64 = 0.5;
/// With fewer units than this, no quick game would be finished.
const UNITS_TO_PLAY: u64 = 2000;
/// More quick games for one offer would add little.
const MAX_GAMES: usize = 400;

/// The engine's estimates for one round of the draft. They are kept through its clashes.
#[derive(Clone, Debug)]
pub struct RoundPlan {
    rules: Rules,
    holdings: Holdings,
    forecast: Matchups,
    corrections: Corrections,
    source: Source,
}

/// Where a round's forecast comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Book,
    Solver,
    Model,
}

impl RoundPlan {
    /// For a game whose draft goes on.
    pub fn new(game: &Cookies, budget: &Budget) -> RoundPlan {
        let (rules, settled) = (game.rules().clone(), settled(game));
        let mut forecaster = Forecaster::new(&rules, DraftWeights::shipped());
        let holdings =
            (0..settled[Seat::First].len()).fold(Holdings::default(), |holdings, round| {
                forecaster.with_both(&holdings, BySeat::from_fn(|seat| settled[seat][round]))
            });
        let book = book::first_round(&rules)
            .filter(|book| holdings.cutters.is_empty() && book.clashed(game.clashes()).is_some());
        let solved = || Some((solved_round(game, &budget.part(SOLVER_PART))?, Source::Solver));
        let known = book.map(|book| (book, Source::Book)).or_else(solved);
        let (forecast, source) = known.unwrap_or_else(|| {
            let clashes = Vec::from_iter(game.clashes().iter().map(Shape::canonical));
            (forecaster.matchups(&holdings, &clashes, &budget.part(FORECAST_PART)), Source::Model)
        });
        let is_last = game.drafting() == rules.sizes().last().copied();
        let errors = if is_last { LAST_ROUND_ERRORS } else { EARLIER_ERRORS };
        let corrections = Corrections::new(forecast.cutters.len(), errors, rules.side());
        RoundPlan { rules, holdings, forecast, corrections, source }
    }

    /// Whether it is the round that `game` is in. The other methods are only for such a game.
    pub fn is_of(&self, game: &Cookies) -> bool {
        self.rules == *game.rules()
            && self.holdings.by_seat() == settled(game)
            && self.forecast.clashed(game.clashes()).is_some()
    }

    /// Plays quick games while the budget lasts. Each has the cutters that good play would give the
    /// seats if some likely corrections were the true ones, which is Thompson sampling.
    pub fn correct(&mut self, game: &Cookies, threads: usize, budget: &Budget, seed: Seed) {
        if self.source != Source::Model || budget.units(UNIT) < UNITS_TO_PLAY {
            return;
        }
        let mut forecasters = vec![Forecaster::new(&self.rules, DraftWeights::shipped()); threads];
        for batch in 0..MAX_GAMES.div_ceil(threads) {
            let games = map_parallel(&mut forecasters, threads, |forecaster, index| {
                let mut rng = seed.child("quick game", (batch * threads + index) as u64).rng();
                self.play(game, forecaster, budget, &mut rng)
            });
            if games.is_empty() {
                return;
            }
            games.into_iter().for_each(|(held, residual)| self.corrections.add(held, residual));
        }
    }

    /// A quick game's cutters from this round, and how far seat 0's lead was above the model's.
    fn play(
        &self,
        game: &Cookies,
        forecaster: &mut Forecaster,
        budget: &Budget,
        rng: &mut Rng,
    ) -> Option<(BySeat<usize>, f64)> {
        if budget.used() >= 1.0 {
            return None;
        }
        let likely = self.corrections.sampled(&self.forecast, 1.0, rng);
        let held = likely.play_out(self.clashed(game), rng);
        let holdings =
            forecaster.with_both(&self.holdings, held.map(|index| likely.cutters[index]));
        let holdings = forecaster.play_out(holdings, rng);
        let cutters = &holdings.by_seat();
        let lead = quick_game(self.rules.side(), cutters, Hypernetwork::shipped(), budget, rng)?;
        Some((held, lead - forecaster.rough_lead(&holdings)))
    }

    pub fn offer(&self, game: &Cookies, seat: Seat, rng: &mut Rng) -> Shape {
        let spread = if self.source == Source::Solver { 0.0 } else { SAMPLING_SPREAD };
        let sampled = self.corrections.sampled(&self.forecast, spread, rng);
        sampled.offer(self.clashed(game), seat, rng)
    }

    /// `seat`'s offers from the best, each with the lead in points that it is expected to bring.
    pub fn rated_offers(&self, game: &Cookies, seat: Seat) -> Vec<(Shape, f64)> {
        self.corrections.applied(&self.forecast).rated_offers(self.clashed(game), seat)
    }

    fn clashed(&self, game: &Cookies) -> Clashed {
        self.forecast.clashed(game.clashes()).expect("it is the game's round")
    }
}

/// Each seat's cutters from the earlier rounds, in their canonical rotations.
fn settled(game: &Cookies) -> BySeat<Vec<Shape>> {
    BySeat::from_fn(|seat| game.cutters(seat).iter().map(Shape::canonical).collect())
}
