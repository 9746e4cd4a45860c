//! What the page needs in order to draw each game. Its `games/` folder has the other half.

mod cookies;
mod triangles;

use std::time::Duration;

use lionshare_core::{Seed, View};
use lionshare_games::BuiltInGame;
use serde::Serialize;
use ts_rs::TS;

/// A game that the app can show.
pub trait AppGame: BuiltInGame {
    /// The clock for a whole game with which the engine spends under a second on any move.
    const ENGINE_CLOCK: Duration;

    /// The position, and the seat's legal moves.
    fn board(view: &View<Self>) -> AnyBoard;

    /// The start of a small game, whose ending may have a puzzle. It is past any draft.
    fn puzzle_start(seed: Seed) -> Self;

    /// Skips any draft, with a deal that is fair to both.
    fn deal(&mut self, _: Seed) {}

    /// A random board for an unrated game, in place of these standard rules' own.
    fn casual_rules(standard: Self::Rules, _: Seed) -> Self::Rules {
        standard
    }

    /// What on the board stands in the way of a refused move.
    fn obstacle(_error: &Self::MoveError) -> Option<Obstacle> {
        None
    }

    /// Whether no move can affect the other player any more.
    fn is_uncontested(&self) -> bool {
        false
    }
}

/// The board of any game.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(untagged)]
pub enum AnyBoard {
    Cookies(cookies::CookiesBoard),
    Triangles(triangles::TrianglesBoard),
}

/// What stands in the way of a move: a drawn line, or a point.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Obstacle {
    Line([usize; 2]),
    Point(usize),
}
