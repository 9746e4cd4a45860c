//! The engine's opinion of a position. `lionshare/_analysis.py` gives it its types.

use std::time::Duration;

use lionshare_core::{Outlook, Seat};
use lionshare_system::{StopSignal, WallClock, check_engine_allowed};
use pyo3::prelude::*;

use crate::any_game::with_any_game;
use crate::arguments;
use crate::encoding::ArrayEncoding;
use crate::error::Result;
use crate::game::Game;
use crate::interrupts::interruptible;
use crate::sequential::SequentialGame;

const MAX_MOVES: usize = 1_000_000;

/// A value and whether it is exact, and then the same for each move.
type Values = (f64, bool, Vec<(String, f64, bool)>);

#[pyfunction]
pub fn analyse(game: &Bound<Game>, time: f64, count: &Bound<PyAny>) -> Result<Values> {
    check_engine_allowed()?;
    let (time, count) = (arguments::time(time)?, arguments::within("count", count, 0..=MAX_MOVES)?);
    with_any_game!(Game::snapshot(game)?, snapshot => {
        Ok(interruptible(game.py(), |stop| Ok(values(&snapshot, count, time, stop)))?)
    })
}

fn values<G: ArrayEncoding>(
    game: &SequentialGame<G>,
    count: usize,
    time: Duration,
    stop: &StopSignal,
) -> Values {
    let view = game.position().view(game.mover().unwrap_or(Seat::First));
    let analysis = G::analyse(&view, count, &WallClock::start(time, stop));
    // A value leaves out the score so far, as the solver's does.
    let value = |outlook: Outlook| outlook.margin - view.score().margin(view.seat()).to_f64();
    let moves = analysis.moves.iter();
    let moves =
        moves.map(|&(played, outlook)| (played.to_string(), value(outlook), outlook.is_exact));
    (value(analysis.outlook), analysis.outlook.is_exact, moves.collect())
}
