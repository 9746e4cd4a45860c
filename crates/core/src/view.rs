use std::borrow::Cow;
use std::ops::Deref;

use crate::{Game, Seat};

/// A game as one seat may know it: without the opponent's sealed offer, or any sign of one.
///
/// Players, bots and pages are given views and never the game itself.
#[derive(Clone, Debug)]
pub struct View<'a, G: Game> {
    game: Cow<'a, G>,
    seat: Seat,
}

impl<'a, G: Game> View<'a, G> {
    /// For implementing [`Game::view`]: `game` must hold nothing that `seat` may not know.
    pub fn new(game: Cow<'a, G>, seat: Seat) -> Self {
        View { game, seat }
    }

    /// Whose view it is.
    pub fn seat(&self) -> Seat {
        self.seat
    }
}

impl<G: Game> Deref for View<'_, G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}
