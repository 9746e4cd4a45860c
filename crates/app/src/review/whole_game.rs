//! Judging all that one seat did in a game.

use lionshare_cookies::BetterOffer;
use lionshare_core::{Clock, Record, Seat, Turn};
use lionshare_games::with_game;
use serde::Serialize;

use super::judgement::Judged;
use crate::error::{AppError, Result};
use crate::games::{AppGame, Explanation};

pub struct GameReview {
    /// The seat's final lead, if the game was played to its end.
    pub margin: Option<f64>,
    /// The part of any lead that the cutters explain.
    pub draft: f64,
    pub offers: Vec<BetterOffer>,
    /// In the order of the game.
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Mistake {
    /// The number of moves before it.
    pub step: usize,
    #[serde(rename = "move")]
    pub played: String,
    pub best: String,
    pub loss: f64,
    /// Whether the loss is proved.
    pub exact: bool,
    pub stage: Stage,
    pub kind: &'static str,
    pub explanation: String,
}

/// A third of a game's cuts or lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Early,
    Middle,
    Late,
}

impl Stage {
    pub const ALL: [Stage; 3] = [Stage::Early, Stage::Middle, Stage::Late];
}

/// The same record always gets the same review.
pub fn review_game(record: &Record, seat: Seat, clock: &dyn Clock) -> Result<GameReview> {
    with_game!(record.game.parse().map_err(AppError::invalid)?, G => review::<G>(record, seat, clock))
}

/// The lead that a record's cutters give seat 0, if it has a finished draft.
pub fn judge_cutters(record: &Record) -> Result<Option<f64>> {
    with_game!(record.game.parse().map_err(AppError::invalid)?, G => {
        Ok(record.replay::<G>().map_err(AppError::invalid)?.cutters_lead(Seat::First))
    })
}

fn review<G: AppGame>(record: &Record, seat: Seat, clock: &dyn Clock) -> Result<GameReview> {
    let mut open_moves = Vec::new();
    let note =
        |game: &G| open_moves.extend(game.turn().mover().map(|it| (it, game.history().len())));
    let whole = record.replay_with(note).map_err(AppError::invalid)?;

    let mut mistakes = Vec::new();
    for (index, &(_, step)) in open_moves.iter().enumerate().filter(|(_, it)| it.0 == seat) {
        let judged = Judged::in_game(record, &whole, step, clock)?;
        let Some(judged) = judged.filter(|judged| judged.loss() > 0.0) else { continue };
        let Explanation { kind, sentence } = judged.explain(clock)?;
        mistakes.push(Mistake {
            step,
            played: record.moves[step].clone(),
            best: judged.best().to_string(),
            loss: judged.loss(),
            exact: judged.is_proved(),
            stage: Stage::ALL[Stage::ALL.len() * index / open_moves.len()],
            kind,
            explanation: sentence,
        });
    }
    let (draft, mut offers) = (whole.cutters_lead(seat).unwrap_or(0.0), whole.better_offers(seat));
    offers.retain(|offer| !record.is_opening(offer.step));
    let is_played_out = whole.turn() == Turn::Over && record.forfeit.is_none();
    let margin = is_played_out.then(|| whole.score().margin(seat).to_f64());
    Ok(GameReview { margin, draft, offers, mistakes })
}
