use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::{Game, Rng, Seed, View};

/// Something that plays one seat of one game.
pub trait Player<G: Game>: Send {
    /// A legal move for the view's seat, or `None` if the game isn't waiting for that seat.
    fn choose(&mut self, view: &View<G>, clock: &dyn Clock) -> Option<G::Move>;
}

/// The caller's hold on a thinking player. Players read no clock of their own.
pub trait Clock: Sync {
    /// The time that the player has left, right now, for the rest of its game.
    fn left(&self) -> Duration;

    /// Whether the caller wants an answer at once.
    fn stopped(&self) -> bool {
        false
    }
}

/// A clock that never runs out, for players that do a fixed amount of work.
#[derive(Clone, Copy, Debug)]
pub struct Unlimited;

impl Clock for Unlimited {
    fn left(&self) -> Duration {
        Duration::MAX
    }
}

/// The built-in players that every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// A uniformly random legal move.
    Random,
    /// Looks at its own move only.
    Easy,
    /// Looks at what its move leaves to the opponent.
    Medium,
    /// The engine, on a small fixed amount of work.
    Hard,
    /// Full strength within its clock. Unlike the others, it plays better on a faster machine.
    Engine,
}

impl Level {
    /// Every level, from the weakest.
    pub const ALL: &[Level] =
        &[Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Engine];

    /// Its name on the command line and in records.
    pub fn name(self) -> &'static str {
        match self {
            Level::Random => "random",
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
            Level::Engine => "engine",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(name: &str) -> Result<Level, String> {
        let level = Level::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(name));
        level.copied().ok_or_else(|| {
            let names: Vec<_> = Level::ALL.iter().map(|level| level.name()).collect();
            format!("there is no level {name:?}; the levels are {}", names.join(", "))
        })
    }
}

/// Plays a uniformly random legal move, in any game.
#[derive(Clone, Debug)]
pub struct RandomPlayer(Rng);

impl RandomPlayer {
    /// A player whose moves follow from `seed`.
    pub fn new(seed: Seed) -> Self {
        RandomPlayer(seed.rng())
    }
}

impl<G: Game> Player<G> for RandomPlayer {
    fn choose(&mut self, view: &View<G>, _: &dyn Clock) -> Option<G::Move> {
        view.random_move(view.seat().into(), &mut self.0)
    }
}
