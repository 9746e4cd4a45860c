//! What the page needs in order to draw each game. `assets/games/` has the other half.

mod cookies;
mod triangles;

use std::time::Duration;

use lionshare_core::{Game, View};
use serde_json::Value;

/// A game that the page can show.
pub trait Board: Game {
    /// The game clock with which the engine spends under a second on any move.
    const PATIENCE: Duration;

    /// The position and the seat's legal moves.
    fn describe(view: &View<Self>) -> Value;

    /// What on the board stands in the way of a refused move.
    fn obstacle(_error: &Self::MoveError) -> Value {
        Value::Null
    }

    /// Whether no move can affect the other player any more.
    fn is_settled(&self) -> bool {
        false
    }
}
