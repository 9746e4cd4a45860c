//! Looking back at one game. All of it comes from the record, which holds no sealed offer.

pub mod judgement;
#[cfg(test)]
mod tests;
pub mod verdict;
pub mod whole_game;

use std::time::Duration;

use lionshare_core::{Budget, Game, Seat};
use lionshare_games::{BuiltInGame, with_game};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::verdict::{AnalysedMove, Outlook};
use crate::error::{AppError, Result};
use crate::replayed_game::is_step;
use crate::request::Call;
use crate::{App, GameState, ReplayedGame, Reply, Storage};

const MAX_ANALYSIS_MS: u64 = 2000;
const MAX_ANALYSED_MOVES: usize = 100;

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

impl<S: Storage> App<S> {
    /// The numbers of moves at which a game has a position to show, from its start.
    pub(crate) fn steps(&self, call: &Call) -> Result<Vec<usize>> {
        let (stored, mut steps) = (self.load(call.id, call.visitor)?, Vec::new());
        with_game!(stored.kind()?, G => {
            let note = |position: &G| steps.extend(is_step(position).then(|| position.history().len()));
            stored.replay_with(note)?;
        });
        steps.drain(..steps.partition_point(|&step| step < stored.start()));
        steps.push(stored.record.moves.len());
        Ok(steps)
    }

    pub(crate) fn state_at(&self, call: &Call) -> Result<GameState> {
        let stored = self.load(call.id, call.visitor)?;
        with_game!(stored.kind()?, G => {
            Ok(ReplayedGame::<G>::at_step(stored, Some(call.step))?.state(call.visitor))
        })
    }

    pub(crate) fn picture(&self, call: &Call) -> Result<Reply> {
        let (step, stored) = (call.query()?.step, self.load(call.id, call.visitor)?);
        with_game!(stored.kind()?, G => {
            let body = ReplayedGame::<G>::at_step(stored, step)?.referee.game().picture();
            Ok(Reply { status: 200, media_type: "image/svg+xml", body })
        })
    }

    pub(crate) fn analyse(&self, call: &Call) -> Result<Analysis> {
        let AnalysisRequest { step, seat, moves, ms } = call.request.query()?;
        let stored = self.load_for_study(call.id, call.visitor)?;
        let (count, ms) = (moves.unwrap_or(3), ms.unwrap_or(500));
        if ms > MAX_ANALYSIS_MS || count > MAX_ANALYSED_MOVES {
            return Err(AppError::Invalid(format!(
                "an analysis has at most {MAX_ANALYSIS_MS} ms and {MAX_ANALYSED_MOVES} moves"
            )));
        }
        with_game!(stored.kind()?, G => {
            let referee = ReplayedGame::<G>::at_step(stored, step)?.referee;
            let seat = seat.or(referee.awaited()).unwrap_or(Seat::First);
            let clock = (call.start_clock)(Duration::from_millis(ms));
            let analysis = G::analyse(&referee.view(seat), count, &Budget::whole(&*clock));
            let analysed = |(played, outlook)| AnalysedMove::new(seat, played, outlook);
            let moves = analysis.moves.into_iter().map(analysed).collect();
            Ok(Analysis { seat, outlook: Outlook::new(seat, analysis.outlook), moves })
        })
    }
}
