//! Judging a played move, explaining it, and trying it again. Each gives the same answer every time.

use std::time::Duration;

use lionshare_core::{Clock, Comparison, Record, Seat};
use lionshare_games::with_game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::verdict::{AnalysedMove, Outlook, Verdict, legal_move, state_for};
use crate::error::{AppError, Result};
use crate::games::{Explanation, Sequel};
use crate::request::Call;
use crate::{App, AppGame, Storage};

/// A played move beside the best one.
#[derive(Debug, Serialize, TS)]
pub struct Judgement {
    seat: Seat,
    played: AnalysedMove,
    /// It is the played move, unless another is better.
    best: AnalysedMove,
    /// The points that it gave up. It is 0 unless the move is a mistake.
    loss: f64,
    /// Whether the loss is proved.
    exact: bool,
}

/// Another try at a played move.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Retry {
    /// Without it, the person gives up and is shown the best move.
    #[serde(rename = "move")]
    move_text: Option<String>,
}

impl<S: Storage> App<S> {
    pub(crate) fn judge(&self, call: &Call) -> Result<Option<Judgement>> {
        judge_move(
            &self.load_for_study(call.id, call.visitor)?.record,
            call.step,
            &*endless_clock(call),
        )
    }

    pub(crate) fn explain(&self, call: &Call) -> Result<String> {
        explain_move(
            &self.load_for_study(call.id, call.visitor)?.record,
            call.step,
            &*endless_clock(call),
        )
    }

    /// Judges another move in place of a mistake. It stores nothing.
    pub(crate) fn retry(&self, call: &Call) -> Result<Verdict> {
        let Retry { move_text } = call.request.body()?;
        let (stored, clock) = (self.load_for_study(call.id, call.visitor)?, endless_clock(call));
        with_game!(stored.kind()?, G => {
            Judged::<G>::mistake_at(&stored.record, call.step, &*clock)?.retry(move_text.as_deref(), &*clock)
        })
    }
}

/// The engine's opinion of the move at a step. An offer gets none, and nor does the opening.
pub fn judge_move(record: &Record, step: usize, clock: &dyn Clock) -> Result<Option<Judgement>> {
    with_game!(record.game.parse().map_err(AppError::damaged)?, G => {
        Ok(Judged::<G>::at(record, step, clock)?.map(|judged| judged.judgement()))
    })
}

/// A sentence on what a mistake did.
pub fn explain_move(record: &Record, step: usize, clock: &dyn Clock) -> Result<String> {
    with_game!(record.game.parse().map_err(AppError::damaged)?, G => {
        Ok(Judged::<G>::mistake_at(record, step, clock)?.explain(clock)?.sentence)
    })
}

/// These searches are limited by work, so their clock serves only to stop them.
fn endless_clock<'clock>(call: &Call<'_, 'clock>) -> Box<dyn Clock + 'clock> {
    (call.start_clock)(Duration::MAX)
}

/// A move in a position, and its comparison with the best.
pub struct Judged<G: AppGame> {
    position: G,
    mover: Seat,
    played: G::Move,
    comparison: Comparison<G::Move>,
}

impl<G: AppGame> Judged<G> {
    /// Without a move, it takes the best. `None` unless one seat is to move.
    pub fn new(position: G, played: Option<G::Move>, clock: &dyn Clock) -> Result<Option<Self>> {
        let compared = position.turn().mover().zip(position.compare(played, clock));
        if clock.stopped() {
            return Err(AppError::Stopped);
        }
        Ok(compared.map(|(mover, comparison)| Judged {
            position,
            mover,
            played: played.unwrap_or(comparison.best),
            comparison,
        }))
    }

    fn at(record: &Record, step: usize, clock: &dyn Clock) -> Result<Option<Self>> {
        let whole: G = record.replay().map_err(AppError::damaged)?;
        Judged::in_game(record, &whole, step, clock)
    }

    /// The move at a step of a record, whose last position is `whole`. `None` if no player chose it in the open.
    pub fn in_game(
        record: &Record,
        whole: &G,
        step: usize,
        clock: &dyn Clock,
    ) -> Result<Option<Self>> {
        let played = whole.history().get(step).ok_or(AppError::NoSuch("step"))?.played;
        if record.is_opening(step) {
            return Ok(None);
        }
        let mut position = G::new(whole.rules().clone());
        for earlier in &whole.history()[..step] {
            position.play(earlier.actor, earlier.played).map_err(AppError::internal)?;
        }
        Judged::new(position, Some(played), clock)
    }

    fn mistake_at(record: &Record, step: usize, clock: &dyn Clock) -> Result<Self> {
        Judged::at(record, step, clock)?
            .filter(|judged| judged.loss() > 0.0)
            .ok_or(AppError::NoSuchMistake)
    }

    pub fn best(&self) -> G::Move {
        self.comparison.best
    }

    pub fn is_proved(&self) -> bool {
        self.comparison.best_outlook.is_exact && self.comparison.played_outlook.is_exact
    }

    pub fn loss(&self) -> f64 {
        let Comparison { best, best_outlook, played_outlook } = self.comparison;
        let loss = best_outlook.margin - played_outlook.margin;
        let counts = self.is_proved() || self.position.is_clear_mistake(self.played, best, loss);
        if counts { loss } else { 0.0 }
    }

    fn judgement(&self) -> Judgement {
        let (seat, Comparison { best, best_outlook, played_outlook }) =
            (self.mover, self.comparison);
        Judgement {
            seat,
            played: AnalysedMove::new(seat, self.played, played_outlook),
            best: AnalysedMove::new(seat, best, best_outlook),
            loss: self.loss(),
            exact: self.is_proved(),
        }
    }

    pub fn explain(&self, clock: &dyn Clock) -> Result<Explanation> {
        self.explain_line(&self.line(self.played, clock)?, clock)
    }

    fn explain_line(&self, line: &[G], clock: &dyn Clock) -> Result<Explanation> {
        let best = Sequel::of(self.mover, &self.line(self.comparison.best, clock)?);
        Ok(self.position.explain(self.mover, &Sequel::of(self.mover, line), &best))
    }

    /// The position after a move, and after each move of the opponent's best turn in reply.
    fn line(&self, first: G::Move, clock: &dyn Clock) -> Result<Vec<G>> {
        let (mut game, mut line, mut next) =
            (self.position.clone(), Vec::new(), Some((self.mover, first)));
        while let Some((seat, played)) = next {
            game.play(seat.into(), played).map_err(AppError::internal)?;
            line.push(game.clone());
            if !game.turn().awaits(self.mover.other()) {
                break;
            }
            next = Judged::new(game.clone(), None, clock)?.map(|reply| (reply.mover, reply.played));
        }
        Ok(line)
    }

    fn retry(&self, move_text: Option<&str>, clock: &dyn Clock) -> Result<Verdict> {
        let tried = match move_text {
            Some(text) => legal_move(&self.position, self.mover, text)?,
            None => self.comparison.best,
        };
        let retried = match tried == self.comparison.best {
            true => None,
            false => Judged::new(self.position.clone(), Some(tried), clock)?,
        };
        let is_mended = retried.as_ref().is_none_or(|retried| self.is_mended_by(retried));
        let falls_short = retried.as_ref().is_some_and(|retried| retried.loss() > 0.0);
        let outlook =
            retried.map_or(self.comparison.best_outlook, |it| it.comparison.played_outlook);
        let line = self.line(tried, clock)?;
        Ok(Verdict {
            move_text: tried.to_string(),
            solved: is_mended && move_text.is_some(),
            outlook: Outlook::new(self.mover, outlook),
            explanation: (falls_short || !is_mended)
                .then(|| self.explain_line(&line, clock))
                .transpose()?
                .map(|it| it.sentence),
            line: line.into_iter().map(|game| state_for(self.mover, game)).collect(),
        })
    }

    /// Where both moves' outcomes are proved, the retry's must be better. Otherwise it must cut the loss to a third.
    fn is_mended_by(&self, retried: &Self) -> bool {
        let [played, tried] = [self, retried].map(|judged| judged.comparison.played_outlook);
        match played.is_exact && tried.is_exact {
            true => tried.margin > played.margin,
            false => retried.loss() <= self.loss() / 3.0,
        }
    }
}
