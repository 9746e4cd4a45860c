//! What the page is told about a move that was judged, in a review or an exercise.

use lionshare_core::{BySeat, Game, Record, Score, Seat, Seed};
use serde::Serialize;
use ts_rs::TS;

use crate::error::{AppError, Result};
use crate::{AppGame, GameState, PrivateState, ReplayedGame, Role, StoredGame, Visitor};

/// What a try at an exercise, or a retry of a mistake, leads to.
#[derive(Debug, Serialize, TS)]
pub struct Verdict {
    /// The move that was tried, or else the answer.
    #[serde(rename = "move")]
    pub move_text: String,
    /// A puzzle takes any move that wins, a lesson any of the best, and a retry a better one.
    pub solved: bool,
    /// How the game ends after the move.
    pub outlook: Outlook,
    /// How the move falls short, if it does.
    pub explanation: Option<String>,
    /// The position after the move, and after each move of the best play that follows.
    pub line: Vec<GameState>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct AnalysedMove {
    #[serde(rename = "move")]
    move_text: String,
    outlook: Outlook,
}

/// How the game is expected to end.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Outlook {
    /// Seat 0's final lead.
    margin: f64,
    /// Whether that is proved, and not an estimate.
    exact: bool,
}

impl Outlook {
    /// Converts an engine's outlook, which is from the view of `seat`.
    pub fn new(seat: Seat, outlook: lionshare_core::Outlook) -> Outlook {
        // A plain negation would turn 0 into -0.
        let margin = if seat == Seat::First { outlook.margin } else { 0.0 - outlook.margin };
        Outlook { margin, exact: outlook.is_exact }
    }

    /// Of a game that ends with this score.
    pub fn proved(score: BySeat<Score>) -> Outlook {
        Outlook { margin: score.margin(Seat::First).to_f64(), exact: true }
    }
}

impl AnalysedMove {
    pub fn new(
        seat: Seat,
        played: impl ToString,
        outlook: lionshare_core::Outlook,
    ) -> AnalysedMove {
        AnalysedMove { move_text: played.to_string(), outlook: Outlook::new(seat, outlook) }
    }
}

pub fn legal_move<G: Game>(game: &G, seat: Seat, text: &str) -> Result<G::Move> {
    let played = game.parse_move(text).map_err(AppError::invalid)?;
    game.clone().play(seat.into(), played).map(|_| played).map_err(AppError::invalid)
}

/// The position as the person in `seat` sees it. It belongs to no stored game.
pub fn state_for<G: AppGame>(seat: Seat, game: G) -> GameState {
    let players = BySeat::from_fn(|own| if own == seat { Role::Human } else { Role::Outside });
    let mut record = Record::of(&game);
    record.players =
        Some(BySeat::from_fn(|own| if own == seat { "human" } else { "Opponent" }.into()));
    let private =
        PrivateState { dealt_moves: record.moves.len(), ..PrivateState::new(players, Seed(0)) };
    let stored = StoredGame { id: String::new(), started_us: 0, is_over: false, private, record };
    ReplayedGame::at_position(stored, game).state(&Visitor::Owner)
}
