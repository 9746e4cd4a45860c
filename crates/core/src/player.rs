use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::{Game, Rng, Seed, View};

/// Something that plays one seat of one game.
///
/// ```
/// use lionshare_core::{Clock, Game, Player, Seat, Seed, Unlimited, View};
/// use lionshare_triangles::{Line, Rules, Triangles};
///
/// struct FirstLegalMove;
///
/// impl<G: Game> Player<G> for FirstLegalMove {
///     fn choose(&mut self, view: &View<G>, _: &dyn Clock) -> Option<G::Move> {
///         view.legal_moves(view.seat().into()).first().copied()
///     }
/// }
///
/// let game = Triangles::new(Rules::standard(3, Seed(1))?);
/// assert_eq!(FirstLegalMove.choose(&game.view(Seat::First), &Unlimited), Some(Line::new(0, 1)));
/// assert_eq!(FirstLegalMove.choose(&game.view(Seat::Second), &Unlimited), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Player<G: Game>: Send {
    /// A legal move for the view's seat, or `None` if the game isn't waiting for that seat.
    fn choose(&mut self, view: &View<G>, clock: &dyn Clock) -> Option<G::Move>;
}

/// A thinking player's time, and a way to stop it. Players read no clock of their own.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// use lionshare_core::{Clock, Game, Seat, Seed};
/// use lionshare_triangles::{Rules, Triangles, engine};
///
/// struct Deadline(Instant);
///
/// impl Clock for Deadline {
///     fn left(&self) -> Duration {
///         self.0.saturating_duration_since(Instant::now())
///     }
/// }
///
/// let game = Triangles::new(Rules::standard(20, Seed(1))?);
/// let clock = Deadline(Instant::now() + Duration::from_secs(1));
/// assert!(engine(Seed(1), 1).choose(&game.view(Seat::First), &clock).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Clock: Sync {
    /// The time that the player has left, right now, for the rest of its game.
    fn left(&self) -> Duration;

    /// The most that a player should think about one move, however much is left.
    fn longest_move(&self) -> Duration {
        Duration::MAX
    }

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
///
/// ```
/// use lionshare_core::Level;
///
/// assert_eq!("Medium".parse(), Ok(Level::Medium));
/// assert!(Level::Easy < Level::Hard);
/// ```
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

/// A name that no [`Level`] has.
///
/// ```
/// let error = "best".parse::<lionshare_core::Level>().unwrap_err();
/// assert!(error.to_string().ends_with("hard, engine"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {0:?}; the levels are {levels}", levels = Vec::from_iter(Level::ALL.iter().map(|it| it.name())).join(", "))]
pub struct UnknownLevel(String);

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Level, UnknownLevel> {
        let level = Level::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(name));
        level.copied().ok_or_else(|| UnknownLevel(name.to_owned()))
    }
}

/// Plays a uniformly random legal move, in any game.
///
/// ```
/// use lionshare_cookies::{Cookies, Rules};
/// use lionshare_core::{Game, Player, RandomPlayer, Seat, Seed, Unlimited};
///
/// let mut game = Cookies::new(Rules::default());
/// let offer = RandomPlayer::new(Seed(1)).choose(&game.view(Seat::First), &Unlimited).unwrap();
/// game.play(Seat::First.into(), offer)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
