use std::borrow::Cow;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::ops::Deref;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{BySeat, Rng, Score, Seat};

/// Who makes a move.
///
/// ```
/// use lionshare_core::{Actor, Seat};
///
/// assert_eq!(Actor::from(Seat::First), Actor::Seat(Seat::First));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// A player.
    Seat(Seat),
    /// A random draw.
    Chance,
}

impl Actor {
    /// Its seat, unless it is chance.
    #[doc(hidden)]
    pub fn seat(self) -> Option<Seat> {
        match self {
            Actor::Seat(seat) => Some(seat),
            Actor::Chance => None,
        }
    }
}

impl From<Seat> for Actor {
    fn from(seat: Seat) -> Actor {
        Actor::Seat(seat)
    }
}

/// What a game is waiting for.
///
/// ```
/// use lionshare_core::{Actor, BySeat, Seat, Turn};
///
/// // Seat 0 has sealed its offer, and seat 1 has not.
/// let turn = Turn::Offers(BySeat([false, true]));
/// assert!(!turn.awaits(Seat::First));
/// assert_eq!(turn.next_actor(), Some(Actor::Seat(Seat::Second)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This seat's move, made in the open.
    Seat(Seat),
    /// Sealed offers, in either order, from the seats marked `true`.
    Offers(BySeat<bool>),
    /// A random draw.
    Chance,
    /// Nothing: the game is over.
    Over,
}

impl Turn {
    /// Whether `actor` may move now.
    pub fn awaits(self, actor: impl Into<Actor>) -> bool {
        match (self, actor.into()) {
            (Turn::Seat(mover), Actor::Seat(seat)) => mover == seat,
            (Turn::Offers(awaited), Actor::Seat(seat)) => awaited[seat],
            (turn, actor) => turn == Turn::Chance && actor == Actor::Chance,
        }
    }

    /// The seat that is to move, if one is to move alone and in the open.
    #[doc(hidden)]
    pub fn mover(self) -> Option<Seat> {
        match self {
            Turn::Seat(seat) => Some(seat),
            _ => None,
        }
    }

    /// Who is next in a record's order, which puts seat 0's offer before seat 1's.
    pub fn next_actor(self) -> Option<Actor> {
        let actors = [Seat::First.into(), Seat::Second.into(), Actor::Chance];
        actors.into_iter().find(|&actor| self.awaits(actor))
    }
}

/// A move that was made, and who made it.
///
/// ```
/// use lionshare_core::{Game, Seat, Seed, Step};
/// use lionshare_triangles::{Line, Rules, Triangles};
///
/// let mut game = Triangles::new(Rules::standard(3, Seed(1))?);
/// game.play_text(Seat::First.into(), "0-1")?;
/// assert_eq!(game.history(), [Step { actor: Seat::First.into(), played: Line::new(0, 1) }]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<M> {
    /// Who moved.
    pub actor: Actor,
    /// The move.
    pub played: M,
}

/// A game for two in which the higher score wins: its rules, and the moves made so far.
///
/// ```
/// use lionshare_core::{BySeat, Game, Score, Seed};
/// use lionshare_triangles::{Rules, Triangles};
///
/// /// Plays any game to its end with random moves.
/// fn playout<G: Game>(mut game: G, seed: Seed) -> Result<BySeat<Score>, G::MoveError> {
///     let mut rng = seed.rng();
///     while let Some(actor) = game.turn().next_actor() {
///         let chosen = game.random_move(actor, &mut rng).expect("whoever is awaited has a move");
///         game.play(actor, chosen)?;
///     }
///     Ok(game.score())
/// }
///
/// let BySeat([first, second]) = playout(Triangles::new(Rules::standard(12, Seed(1))?), Seed(2))?;
/// assert!(first + second > Score::whole(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Game: Clone + Debug + Send + Sync + 'static {
    /// The game's name in records and on the command line.
    const NAME: &'static str;

    /// The options of one game. Every value of this type is playable.
    type Rules: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned;
    /// A move. It displays in the spelling that [`Game::parse_move`] reads.
    type Move: Copy + Debug + Display + Eq + Send + Sync;
    /// Why a move is refused.
    type MoveError: Error + Send + Sync + 'static;

    /// Starts a game.
    fn new(rules: Self::Rules) -> Self;

    /// The rules that it started with.
    fn rules(&self) -> &Self::Rules;

    /// What the game is waiting for.
    fn turn(&self) -> Turn;

    /// The points won so far.
    fn score(&self) -> BySeat<Score>;

    /// The moves that both seats know, in a record's order. An offer enters with its partner.
    fn history(&self) -> &[Step<Self::Move>];

    /// The game as `seat` may know it.
    fn view(&self, seat: Seat) -> View<'_, Self>;

    /// Reads `text` as the kind of move that the game is waiting for.
    ///
    /// # Errors
    /// If it doesn't spell such a move. A move that parses may still be illegal.
    fn parse_move(&self, text: &str) -> Result<Self::Move, Self::MoveError>;

    /// Makes a move.
    ///
    /// # Errors
    /// If it breaks a rule. The game is then unchanged.
    fn play(&mut self, actor: Actor, played: Self::Move) -> Result<(), Self::MoveError>;

    /// The distinct moves that `actor` may make now, in a fixed order. Chance's are equally likely.
    fn legal_moves(&self, actor: Actor) -> Vec<Self::Move>;

    /// The length of [`Game::legal_moves`].
    fn count_legal(&self, actor: Actor) -> usize {
        self.legal_moves(actor).len()
    }

    /// One of [`Game::legal_moves`], uniformly at random.
    fn random_move(&self, actor: Actor, rng: &mut Rng) -> Option<Self::Move> {
        rng.pick(&self.legal_moves(actor)).copied()
    }

    /// The position as an SVG document. It shows no sealed offer, and holds no user's text.
    fn picture(&self) -> String;

    /// Reads a move and makes it.
    ///
    /// # Errors
    /// Those of [`Game::parse_move`] and [`Game::play`].
    fn play_text(&mut self, actor: Actor, text: &str) -> Result<(), Self::MoveError> {
        self.play(actor, self.parse_move(text)?)
    }
}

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
