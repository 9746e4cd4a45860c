//! Choosing a game at run time.

use std::fmt;
use std::str::FromStr;

use lionshare_core::Game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    /// Competitive cookie cutting.
    Cookies,
    /// Joining points to capture triangles.
    Triangles,
}

impl GameKind {
    pub const ALL: [GameKind; 2] = [GameKind::Cookies, GameKind::Triangles];

    /// Its name in records and on the command line.
    pub fn name(self) -> &'static str {
        crate::with_game!(self, G => G::NAME)
    }
}

/// Evaluates an expression with a name bound to the type of a [`GameKind`]'s game.
///
/// ```
/// use lionshare_core::Game;
/// use lionshare_games::{GameKind, with_game};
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
        f.pad(self.name())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no game {0:?}; the games are {names}", names = GameKind::ALL.map(GameKind::name).join(" and "))]
pub struct UnknownGame(String);

impl FromStr for GameKind {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<GameKind, UnknownGame> {
        let kind = GameKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
        kind.ok_or_else(|| UnknownGame(name.to_owned()))
    }
}
