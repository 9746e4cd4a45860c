//! The choice of a cut: rounds of search, each wider and deeper, until the budget is used.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

use fearless_simd::Level;
use lionshare_core::{Budget, BySeat, Game, Seat, map_parallel};

use super::kit::Kit;
use super::position::Position;
use super::search::{Rated, Reach, Root, Searcher};
use super::weights::Weights;
use crate::{Cookies, Shape};

/// The cuts to try, and how far to look after each. A round costs about four times the one before.
const ROUNDS: [(usize, Reach); 7] = [
    (8, Reach { answers: 1, plies: 3, shortlist: 16 }),
    (16, Reach { answers: 1, plies: 5, shortlist: 24 }),
    (28, Reach { answers: 1, plies: 7, shortlist: 48 }),
    (44, Reach { answers: 2, plies: 7, shortlist: 96 }),
    (72, Reach { answers: 3, plies: 9, shortlist: 192 }),
    (128, Reach { answers: 4, plies: 11, shortlist: 384 }),
    (256, Reach { answers: 6, plies: 13, shortlist: 768 }),
];
/// About what listing a position's cuts takes, which is a budget's unit of work.
const NODE: Duration = Duration::from_micros(60);

#[derive(Debug)]
pub struct Carver {
    pub searchers: Vec<Searcher>,
    pub position: Position,
    seat: Seat,
    side: usize,
    cutters: BySeat<Vec<Shape>>,
}

impl Carver {
    /// For a game whose draft is over. `weights` are for each seat's cutters.
    pub fn new(
        level: Level,
        game: &Cookies,
        seat: Seat,
        weights: BySeat<&Weights>,
        threads: usize,
    ) -> Carver {
        let cutters = BySeat::from_fn(|seat| game.cutters(seat));
        let kit = Arc::new(Kit::new(game.rules().side(), cutters, weights));
        let position = Position::new(level, &kit, game.dough(), game.cuts().next().is_none());
        let searchers = (0..threads.max(1)).map(|_| Searcher::new(level, kit.clone())).collect();
        Carver {
            searchers,
            position,
            seat,
            side: game.rules().side(),
            cutters: cutters.map(<[Shape]>::to_vec),
        }
    }

    pub fn is_for(&self, game: &Cookies, seat: Seat) -> bool {
        (self.seat, self.side, &self.cutters) == (seat, game.rules().side(), &game.draft.cutters)
    }

    pub fn kit(&self) -> &Kit {
        &self.searchers[0].kit
    }

    /// Moves on to another position with the same cutters.
    pub fn follow(&mut self, game: &Cookies) {
        let is_uncut = game.cuts().next().is_none();
        self.position = Position::new(self.searchers[0].level, self.kit(), game.dough(), is_uncut);
    }

    /// The cuts that the last round searched, from the best. The first `wanted` have true values.
    pub fn search(&mut self, wanted: usize, budget: &Budget) -> Vec<Rated> {
        let position = &self.position;
        let is_solitaire = position.contested(self.kit()) == 0;
        // Even with no budget, it packs its own dough with care.
        let fewest = if is_solitaire || wanted > 1 { 32 } else { 2 };
        let count = budget.units(NODE).saturating_mul(3).clamp(fewest, 8000) as usize;
        let list = |searcher: &mut Searcher, index: usize| {
            Some(searcher.cuts(position, Seat::BOTH[index], count, &[]))
        };
        let known =
            BySeat(map_parallel(&mut self.searchers, 2, list).try_into().expect("there are two"));
        let root = Root { known, is_solitaire, budget };

        let (mut cuts, mut searched) = (root.known[self.seat].clone(), wanted);
        for (width, reach) in ROUNDS {
            if cuts.len() <= 1 || budget.used() > 0.7 {
                break;
            }
            let floor = AtomicI32::new(i32::MIN);
            let values = map_parallel(
                &mut self.searchers,
                width.max(wanted).min(cuts.len()),
                |searcher, index| {
                    let known_floor =
                        if wanted > 1 { i32::MIN } else { floor.load(Ordering::Relaxed) };
                    let value = searcher.value(&root, position, cuts[index], reach, known_floor)?;
                    floor.fetch_max(value, Ordering::Relaxed);
                    Some(value)
                },
            );
            // The best so far went first, so an unfinished round can only improve on it.
            if values.len() >= wanted.min(cuts.len()) {
                searched = values.len();
                cuts.iter_mut().zip(values).for_each(|(cut, value)| cut.value = value);
                cuts[..searched].sort_by_key(|cut| -cut.value);
            }
        }
        cuts.truncate(searched);
        cuts
    }
}
