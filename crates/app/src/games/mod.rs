//! What the app needs from each game beyond its rules: its board for the page, and its review.

mod cookies;
mod triangles;

use std::time::Duration;

use lionshare_cookies::BetterOffer;
use lionshare_core::{Actor, Clock, Comparison, Seat, Seed, View};
use lionshare_games::BuiltInGame;
use serde::Serialize;
use ts_rs::TS;

use crate::digits::{DigitReader, DigitWriter};

pub trait AppGame: BuiltInGame {
    /// What the engine's clock shows at each of its moves.
    const ENGINE_CLOCK: Duration;

    /// A record on a line for each step of its lesson. The page has their words.
    const LESSON: &str;

    /// The position, and the seat's legal moves.
    fn board(view: &View<Self>) -> AnyBoard;

    /// Writes its rules in a link. Links are stored data, so this and the next three must never change.
    fn write_rules(rules: &Self::Rules, digits: &mut DigitWriter);

    fn read_rules(digits: &mut DigitReader) -> Option<Self::Rules>;

    /// Writes a move that is legal now.
    fn write_move(&self, actor: Actor, played: Self::Move, digits: &mut DigitWriter) {
        digits.one_of(&played, &self.legal_moves(actor));
    }

    fn read_move(&self, actor: Actor, digits: &mut DigitReader) -> Option<Self::Move> {
        digits.one_of(&self.legal_moves(actor))
    }

    /// The start of a small game, whose ending may have a puzzle. It is past any draft.
    fn puzzle_start(seed: Seed) -> Self;

    /// Compares a legal move (by default the best) with the best. `None` unless one seat is to move.
    fn compare(
        &self,
        played: Option<Self::Move>,
        clock: &dyn Clock,
    ) -> Option<Comparison<Self::Move>>;

    /// Whether an estimated `loss` of `played` against `best` is more than noise.
    fn is_clear_mistake(&self, played: Self::Move, best: Self::Move, loss: f64) -> bool;

    /// How `mover`'s mistake differs from the best move.
    fn explain(&self, mover: Seat, played: &Sequel<Self>, best: &Sequel<Self>) -> Explanation;

    /// The lead that a finished draft gave a seat. `None` with no such draft.
    fn cutters_lead(&self, _: Seat) -> Option<f64> {
        None
    }

    /// A seat's clearly bad offers in a finished draft.
    fn better_offers(&self, _: Seat) -> Vec<BetterOffer> {
        Vec::new()
    }

    /// Skips any draft, with a deal that is fair to both.
    fn deal(&mut self, _: Seed) {}

    /// The rules of an unrated game: the standard ones, with a board that is more pleasant to play.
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

#[derive(Clone, Debug, Serialize, TS)]
#[serde(untagged)]
pub enum AnyBoard {
    Cookies(cookies::CookiesBoard),
    Triangles(triangles::TrianglesBoard),
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Obstacle {
    Line([usize; 2]),
    Point(usize),
}

pub struct Explanation {
    /// A few words that name all mistakes of its kind.
    pub kind: &'static str,
    /// It calls the other player "the opponent", for which the page puts in a name.
    pub sentence: String,
}

/// The position after a move, and after the opponent's best turn in reply.
pub struct Sequel<G> {
    pub moved: G,
    pub answered: G,
}

impl<G: AppGame> Sequel<G> {
    /// `line` has the position after `mover`'s move, and after each of some that follow.
    pub fn of(mover: Seat, line: &[G]) -> Self {
        let answered = line.iter().find(|game| !game.turn().awaits(mover.other())).or(line.last());
        Sequel { moved: line[0].clone(), answered: answered.expect("it has a move").clone() }
    }
}
