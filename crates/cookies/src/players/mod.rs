//! The built-in players.

mod blocking;
pub(crate) mod slim_cutters;

use lionshare_core::{Clock, Level, Player, RandomPlayer, Rng, Seed, View, cores};

use crate::engine::Engine;
use crate::game::Request;
use crate::{Cookies, Move};

/// The built-in player of a level, for one game.
///
/// `Easy` cuts its largest cutter that fits, at a random place. `Medium` takes the cut that blocks
/// most of the opponent's legal cuts.
pub fn player(level: Level, seed: Seed) -> Box<dyn Player<Cookies>> {
    match level {
        Level::Random => Box::new(RandomPlayer::new(seed)),
        Level::Easy => Box::new(Easy(seed.rng())),
        Level::Medium => Box::new(Medium(seed.rng())),
        Level::Hard => Box::new(Engine::hard(seed)),
        _ => engine(seed, 1),
    }
}

/// The player at full strength, searching on `threads` threads, or on one for each core if that is
/// fewer. A thread that waited for a core would hold up the move.
pub fn engine(seed: Seed, threads: usize) -> Box<dyn Player<Cookies>> {
    Box::new(Engine::new(seed, threads.min(cores())))
}

struct Easy(Rng);

impl Player<Cookies> for Easy {
    fn choose(&mut self, view: &View<Cookies>, _: &dyn Clock) -> Option<Move> {
        match view.request(view.seat().into())? {
            Request::Offer { size, .. } => {
                self.0.pick(&slim_cutters::unclashed(view, size)).copied().map(Move::Offer)
            }
            _ => {
                let by_size =
                    view.cutting.allowed_shapes(view.seat()).chunk_by(|a, b| a.size() == b.size());
                by_size
                    .rev()
                    .find_map(|shapes| view.cutting.random_cut(shapes, &mut self.0))
                    .map(Move::Cut)
            }
        }
    }
}

struct Medium(Rng);

impl Player<Cookies> for Medium {
    fn choose(&mut self, view: &View<Cookies>, _: &dyn Clock) -> Option<Move> {
        match view.request(view.seat().into())? {
            Request::Offer { size, .. } => {
                slim_cutters::unclashed(view, size).first().copied().map(Move::Offer)
            }
            _ => blocking::best_cut(&view.cutting, view.seat(), &mut self.0).map(Move::Cut),
        }
    }
}
