//! The built-in players.

use lionshare_core::{Clock, Game, Level, Player, RandomPlayer, Rng, Seed, View, cores};

use crate::engine::Engine;
use crate::{Line, Triangles};

/// The built-in player of a level, for one game.
///
/// `Easy` and `Medium` are the opponents of the original phone game. `Easy` makes the largest
/// capture, or else draws a random line. `Medium` also weighs the captures that it leaves open.
pub fn player(level: Level, seed: Seed) -> Box<dyn Player<Triangles>> {
    match level {
        Level::Random => Box::new(RandomPlayer::new(seed)),
        Level::Easy | Level::Medium => Box::new(Greedy { level, rng: seed.rng() }),
        Level::Hard => Box::new(Engine::hard(seed)),
        _ => engine(seed, 1),
    }
}

/// The player at full strength, searching on `threads` threads, or on one for each core if that is
/// fewer. A thread that waited for a core would hold up the move.
pub fn engine(seed: Seed, threads: usize) -> Box<dyn Player<Triangles>> {
    Box::new(Engine::new(seed, threads.min(cores())))
}

/// `Easy` or `Medium`. Both draw the line of highest evaluation, with ties broken at random.
struct Greedy {
    level: Level,
    rng: Rng,
}

impl Player<Triangles> for Greedy {
    fn choose(&mut self, view: &View<Triangles>, _: &dyn Clock) -> Option<Line> {
        let (position, lines) = (&view.position, view.legal_moves(view.seat().into()).into_iter());
        match self.level {
            Level::Easy => self.rng.best(lines.map(|line| (position.gain(line), line))),
            _ => {
                self.rng.best(lines.map(|line| (position.static_exchange(&view.board, line), line)))
            }
        }
    }
}
