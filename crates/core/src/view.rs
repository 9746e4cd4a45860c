use std::borrow::Cow;
use std::ops::Deref;

use crate::{Game, Seat};

/// A game as one seat may know it: without the opponent's sealed offer, or any sign of one.
///
/// Players, bots and pages are given views and never the game itself.
///
/// ```
/// use lionshare_cookies::{Cookies, Rules};
/// use lionshare_core::{Game, Seat};
///
/// let mut game = Cookies::new(Rules::new(10, &[4])?);
/// game.play_text(Seat::First.into(), "0,0;0,1;0,2;0,3")?;
/// assert!(game.view(Seat::First).sealed_offer(Seat::First).is_some());
/// assert!(game.view(Seat::Second).sealed_offer(Seat::First).is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
