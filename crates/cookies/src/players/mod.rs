//! The built-in players.

mod blocking;

use lionshare_core::{Clock, Level, Player, RandomPlayer, Rng, Seed, View, cores};

use crate::engine::Engine;
use crate::game::Request;
use crate::slim_cutters::slim_cutters;
use crate::{Cookies, Move};

/// The built-in player of a level, for one game.
///
/// `Easy` cuts its largest cutter that fits, at a random place. `Medium` takes the cut that blocks
/// most of the opponent's legal cuts.
pub fn player(level: Level, seed: Seed) -> Box<dyn Player<Cookies>> {
    match level {
        Level::Random => Box::new(RandomPlayer::new(seed)),
        Level::Easy | Level::Medium => Box::new(Greedy { level, rng: seed.rng() }),
        Level::Hard => Box::new(Engine::hard(seed)),
        _ => engine(seed, 1),
    }
}

/// The player at full strength, searching on `threads` threads, or on one for each core if that is
/// fewer. A thread that waited for a core would hold up the move.
pub fn engine(seed: Seed, threads: usize) -> Box<dyn Player<Cookies>> {
    Box::new(Engine::new(seed, threads.min(cores())))
}

/// `Easy` or `Medium`. Both offer slim cutters, and look no further than their own cut.
struct Greedy {
    level: Level,
    rng: Rng,
}

impl Player<Cookies> for Greedy {
    fn choose(&mut self, view: &View<Cookies>, _: &dyn Clock) -> Option<Move> {
        let (seat, is_easy, rng) = (view.seat(), self.level == Level::Easy, &mut self.rng);
        match view.request(seat.into())? {
            Request::Offer { size, .. } => {
                let mut offers = slim_cutters(size);
                offers.retain(|offer| !view.draft.has_clashed(offer));
                let offer = if is_easy { rng.pick(&offers) } else { offers.first() };
                offer.copied().map(Move::Offer)
            }
            _ if is_easy => view.cutting.random_largest_cut(seat, rng).map(Move::Cut),
            _ => blocking::best_cut(&view.cutting, seat, rng).map(Move::Cut),
        }
    }
}
