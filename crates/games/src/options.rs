//! The rules as a user asks for them.

use lionshare_triangles::{Point, Scoring};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The rule options that a user may give, for either game. What is absent takes its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct RuleOptions {
    /// Cookies: the dough's side.
    pub side: Option<usize>,
    /// Cookies: the cutters' sizes.
    pub sizes: Option<Vec<usize>>,
    /// Triangles: the standard board's number of points. Without it, each board has 12 to 30.
    pub points: Option<usize>,
    /// Triangles: the user's own points, in place of a standard board.
    #[ts(as = "Option<Vec<[i32; 2]>>")]
    pub board: Option<Vec<Point>>,
    /// Triangles: what a triangle is worth.
    #[ts(as = "Option<String>")]
    pub scoring: Option<Scoring>,
    /// Triangles: 5 on a standard board and 0 on the user's own, unless given.
    pub clearance: Option<u32>,
    /// Triangles: whether a capture obliges the player to move again.
    #[ts(as = "Option<bool>")]
    pub extra_move: bool,
}

impl RuleOptions {
    /// The names of those that are given.
    pub fn given(&self) -> impl Iterator<Item = &'static str> + use<> {
        let RuleOptions { side, sizes, points, board, scoring, clearance, extra_move } = self;
        let options = [
            ("side", side.is_some()),
            ("sizes", sizes.is_some()),
            ("points", points.is_some()),
            ("board", board.is_some()),
            ("scoring", scoring.is_some()),
            ("clearance", clearance.is_some()),
            ("extra_move", *extra_move),
        ];
        options.into_iter().filter_map(|(name, is_given)| is_given.then_some(name))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OptionsError {
    #[error("{option} is no option of {game}")]
    OfOtherGame { option: &'static str, game: &'static str },
    #[error("give either a board or a number of points, not both")]
    BoardAndPoints,
    #[error(transparent)]
    Cookies(#[from] lionshare_cookies::RulesError),
    #[error(transparent)]
    Triangles(#[from] lionshare_triangles::RulesError),
}
