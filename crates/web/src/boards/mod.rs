//! What the page needs in order to draw each game. `assets/games/` has the other half.

mod cookies;
mod triangles;

use lionshare_core::{Game, View};
use serde_json::Value;

/// A game that the page can show.
pub trait Board: Game {
    /// The position and the seat's legal moves.
    fn describe(view: &View<Self>) -> Value;
}
