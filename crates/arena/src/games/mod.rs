//! The list of games, and what the arena needs from each beyond its rules.

mod cookies;
mod triangles;

use std::fmt;
use std::str::FromStr;

use anyhow::Result;
pub use lionshare_cookies::Cookies;
use lionshare_core::{Analysis, Clock, Game, Level, Player, Seed, View};
pub use lionshare_triangles::Triangles;
use lionshare_triangles::{Point, Scoring};
use serde::{Deserialize, Serialize};

pub use self::triangles::{check_reach, solver_within};
use crate::bots::Spoken;

/// One of the games, chosen at run time. [`with_game!`](crate::with_game) turns it into a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    /// [`Cookies`].
    Cookies,
    /// [`Triangles`].
    Triangles,
}

impl GameKind {
    /// Every game.
    pub const ALL: [GameKind; 2] = [GameKind::Cookies, GameKind::Triangles];
}

/// Evaluates an expression with a name bound to the type of a [`GameKind`]'s game.
///
/// ```
/// use lionshare_arena::{GameKind, with_game};
/// use lionshare_core::Game;
///
/// assert_eq!(with_game!(GameKind::Cookies, G => G::NAME), "cookies");
/// ```
#[macro_export]
macro_rules! with_game {
    ($kind:expr, $G:ident => $body:expr) => {
        match $kind {
            $crate::GameKind::Cookies => {
                type $G = $crate::Cookies;
                $body
            }
            $crate::GameKind::Triangles => {
                type $G = $crate::Triangles;
                $body
            }
        }
    };
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(with_game!(self, G => G::NAME))
    }
}

impl FromStr for GameKind {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<GameKind> {
        let names = GameKind::ALL.map(|kind| kind.to_string());
        match names.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(index) => Ok(GameKind::ALL[index]),
            None => {
                anyhow::bail!("there is no game {name:?}; the games are {}", names.join(" and "))
            }
        }
    }
}

/// The rule options that a user may give, for either game. What is absent takes its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RuleOptions {
    /// Cookies: the dough's side.
    pub side: Option<usize>,
    /// Cookies: the cutters' sizes.
    pub sizes: Option<Vec<usize>>,
    /// Triangles: the standard board's number of points. Without it, each board has 12 to 30.
    pub points: Option<usize>,
    /// Triangles: the user's own points, in place of a standard board.
    pub board: Option<Vec<Point>>,
    /// Triangles: what a triangle is worth.
    pub scoring: Option<Scoring>,
    /// Triangles: 5 on a standard board and 0 on the user's own, unless given.
    pub clearance: Option<u32>,
    /// Triangles: whether a capture obliges the player to move again.
    pub extra_move: bool,
}

/// A game that the arena can host.
pub trait Hosted: Spoken {
    /// The rules that `options` ask for. `board` seeds whatever they leave to chance.
    ///
    /// # Errors
    /// If the options make no game, or belong to another.
    fn rules_for(options: &RuleOptions, board: Seed) -> Result<Self::Rules>;

    /// A built-in player, for one game. Only the engine uses more than one thread.
    fn player(level: Level, seed: Seed, threads: usize) -> Box<dyn Player<Self>>;

    /// The engine's opinion of a position, with up to `count` moves, within `clock`.
    fn analyse(view: &View<Self>, count: usize, clock: &dyn Clock) -> Analysis<Self::Move>;
}
