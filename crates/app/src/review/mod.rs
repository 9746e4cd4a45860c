//! Looking back at one game. All of it comes from the record, which holds no sealed offer.

mod cookies;
mod judgement;
#[cfg(test)]
mod tests;
mod triangles;

use std::time::Duration;

use lionshare_core::{BySeat, Clock, Game, Score, Seat, Turn};
use lionshare_games::with_game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::judgement::{Judgement, Retry};
pub(crate) use self::judgement::{ReviewedGame, Sequel};
use crate::error::Result;
use crate::{
    App, AppError, AppGame, GameState, ReplayedGame, StartClock, Storage, StoredGame, Visitor,
};

const MAX_ANALYSIS_MS: u64 = 2000;
const MAX_ANALYSED_MOVES: usize = 100;

/// What to analyse.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct AnalysisRequest {
    /// The position, as a number of moves. Without it, the last.
    step: Option<usize>,
    /// Whose moves to list. Without it, the mover's.
    seat: Option<Seat>,
    /// How many moves to list. Without it, 3.
    moves: Option<usize>,
    /// How long to search. Without it, 500.
    ms: Option<u64>,
}

/// The engine's opinion of a position.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Analysis {
    /// Whose moves are listed.
    seat: Seat,
    outlook: Outlook,
    /// From the best.
    moves: Vec<AnalysedMove>,
}

#[derive(Clone, Debug, Serialize, TS)]
struct AnalysedMove {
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
    /// From an engine's, which is for `seat`.
    pub fn new(
        seat: Seat,
        lionshare_core::Outlook { margin, is_exact }: lionshare_core::Outlook,
    ) -> Outlook {
        // A plain negation would turn 0 into -0.
        Outlook { margin: if seat == Seat::First { margin } else { 0.0 - margin }, exact: is_exact }
    }

    /// Of a game that ends with this score.
    pub fn proved(score: BySeat<Score>) -> Outlook {
        Outlook { margin: score.margin(Seat::First).to_f64(), exact: true }
    }
}

impl AnalysedMove {
    fn new(seat: Seat, played: impl ToString, outlook: lionshare_core::Outlook) -> AnalysedMove {
        AnalysedMove { move_text: played.to_string(), outlook: Outlook::new(seat, outlook) }
    }
}

impl<S: Storage> App<S> {
    /// The numbers of moves at which a game has a position to show, from the end of any deal to all of them.
    ///
    /// # Errors
    /// If the visitor has no such game.
    pub fn steps(&self, id: &str, visitor: &Visitor) -> Result<Vec<usize>> {
        let (stored, mut steps) = (self.load(id, visitor)?, Vec::new());
        with_game!(stored.kind()?, G => {
            let note = |position: &G| steps.extend(is_step(position).then(|| position.history().len()));
            stored.replay_with(note)?;
        });
        steps.retain(|&step| step >= stored.private.dealt_moves);
        steps.push(stored.record.moves.len());
        Ok(steps)
    }

    /// A game as it was at one of its [steps](App::steps).
    ///
    /// # Errors
    /// If the visitor has no such game, or it has no such step.
    pub fn state_at(&self, id: &str, visitor: &Visitor, step: usize) -> Result<GameState> {
        let stored = self.load(id, visitor)?;
        with_game!(stored.kind()?, G => Ok(replay_to::<G>(stored, Some(step))?.state(visitor)))
    }

    /// The position at a step, or else the last, as an SVG document.
    ///
    /// # Errors
    /// If the visitor has no such game, or it has no such step.
    pub fn picture(&self, id: &str, visitor: &Visitor, step: Option<usize>) -> Result<String> {
        let stored = self.load(id, visitor)?;
        with_game!(stored.kind()?, G => Ok(replay_to::<G>(stored, step)?.referee.game().picture()))
    }

    /// The engine's opinion, for the owner.
    ///
    /// # Errors
    /// If there is no such position, something is still at stake, or the request is too large.
    pub fn analyse(
        &self,
        id: &str,
        AnalysisRequest { step, seat, moves, ms }: AnalysisRequest,
        start_clock: StartClock,
    ) -> Result<Analysis> {
        let stored = self.load_for_study(id)?;
        let (count, ms) = (moves.unwrap_or(3), ms.unwrap_or(500));
        if ms > MAX_ANALYSIS_MS || count > MAX_ANALYSED_MOVES {
            return Err(AppError::AnalysisTooLarge {
                ms: MAX_ANALYSIS_MS,
                moves: MAX_ANALYSED_MOVES,
            });
        }
        with_game!(stored.kind()?, G => {
            let game = replay_to::<G>(stored, step)?;
            Ok(game.analyse(seat, count, &*start_clock(Duration::from_millis(ms))))
        })
    }
}

impl<G: AppGame> ReplayedGame<G> {
    fn analyse(&self, seat: Option<Seat>, count: usize, clock: &dyn Clock) -> Analysis {
        let seat = seat.or(self.referee.awaited()).unwrap_or(Seat::First);
        let analysis = G::analyse(&self.referee.view(seat), count, clock);
        let moves = analysis
            .moves
            .iter()
            .map(|&(played, outlook)| AnalysedMove::new(seat, played, outlook));
        Analysis { seat, outlook: Outlook::new(seat, analysis.outlook), moves: moves.collect() }
    }
}

/// Whether a review stops at a position. It doesn't between two offers, or before chance's move.
pub fn is_step(position: &impl Game) -> bool {
    matches!(position.turn(), Turn::Seat(_) | Turn::Offers(BySeat([true, true])))
}

/// A game as it was at a step, or else at its last, and without any sealed offer.
pub fn replay_to<G: AppGame>(
    mut stored: StoredGame,
    step: Option<usize>,
) -> Result<ReplayedGame<G>> {
    let Some(step) = step.filter(|&step| step != stored.record.moves.len()) else {
        stored.private.sealed = BySeat::default();
        return ReplayedGame::new(stored);
    };
    let mut found = None;
    stored.replay_with(|position: &G| {
        if position.history().len() == step && is_step(position) {
            found = Some(position.clone());
        }
    })?;
    Ok(ReplayedGame::at_position(stored, found.ok_or(AppError::NoSuchStep)?))
}
