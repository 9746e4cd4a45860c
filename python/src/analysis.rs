//! The engine's opinion of a position and of a player, and the exact solver. `lionshare/_analysis.py` wraps them.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};
use lionshare::review_with_progress;
use lionshare_arena::review::{Games, ReviewSettings};
use lionshare_core::{Budget, Seat};
use lionshare_games::{BeyondSolver, PositionValues, Shortfall, Solution, SolveSettings};
use lionshare_system::options::Spelling;
use lionshare_system::{WallClock, check_engine_allowed};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::any_game::with_any_game;
use crate::arguments::{self, OptionalArgument};
use crate::error::Result;
use crate::game::Game;
use crate::interrupts::interruptible;
use crate::json::to_python;
use crate::records::one_record;

/// Gives the fields of an `Analysis`.
#[pyfunction]
pub fn analyse<'py>(
    game: &Bound<'py, PyAny>,
    work: OptionalArgument,
    time: OptionalArgument,
    count: &Bound<PyAny>,
) -> Result<Bound<'py, PyAny>> {
    check_engine_allowed()?;
    if work.is_some() && time.is_some() {
        Err(anyhow!("give work or time, not both"))?;
    }
    let work = work
        .map(|work| arguments::within("work", work, 1..=PositionValues::MAX_WORK as usize))
        .transpose()?;
    let time = time.map(arguments::time).transpose()?;
    let count = arguments::within("count", count, 0..=PositionValues::MAX_MOVES)?;
    let values = with_any_game!(Game::snapshot(game)?, snapshot => interruptible(game.py(), |stop| {
        let clock = WallClock::start(time.unwrap_or(Duration::MAX), stop);
        let budget = match time {
            Some(_) => Budget::whole(&clock),
            None => Budget::work(&clock, work.map_or(PositionValues::DEFAULT_WORK, |it| it as u64)),
        };
        Ok(PositionValues::of(snapshot.position(), snapshot.mover().unwrap_or(Seat::First), count, &budget))
    }))?;
    to_python(game.py(), &values)
}

/// Gives a review and its text. `games` is a file's path, or a list of records as JSON.
#[pyfunction]
pub fn review<'py>(
    games: &Bound<'py, PyAny>,
    player: Option<String>,
    sample: OptionalArgument,
) -> Result<Bound<'py, PyAny>> {
    check_engine_allowed()?;
    let sample = sample
        .map(|sample| arguments::within("sample", sample, 1..=u32::MAX as usize))
        .transpose()?;
    let source = match games.extract::<PathBuf>() {
        Ok(path) => Games::in_file(&path)?,
        Err(_) => {
            let texts = (1..).zip(games.extract::<Vec<String>>()?);
            let records = texts.map(|(number, text)| {
                one_record(&text).with_context(|| format!("record {number}"))
            });
            Games::Records(records.collect::<anyhow::Result<_>>()?)
        }
    };
    let settings =
        ReviewSettings { player, sample: sample.map(|it| it as u64), spelling: Spelling::Python };
    let review = interruptible(games.py(), |stop| review_with_progress(&source, &settings, stop))?;
    to_python(games.py(), &(&review, review.to_text(source.path())))
}

/// Gives the fields of a `Solution`.
#[pyfunction]
pub fn solve<'py>(
    game: &Bound<'py, PyAny>,
    all: bool,
    winner: bool,
    time: OptionalArgument,
    threads: OptionalArgument,
    memory: OptionalArgument,
) -> Result<Bound<'py, PyAny>> {
    check_engine_allowed()?;
    if all && winner {
        Err(anyhow!("all=True proves the winner too, so it takes no winner=True"))?;
    }
    let megabytes = memory.map_or(Ok(2048), |memory| {
        arguments::within("memory in megabytes", memory, 16..=10_000_000)
    })?;
    let (time, threads) = (time.map(arguments::time).transpose()?, arguments::threads(threads)?);
    let settings = SolveSettings { all, winner, threads, megabytes };
    let solution = with_any_game!(Game::snapshot(game)?, snapshot => interruptible(game.py(), |stop| {
        let clock = WallClock::start(time.unwrap_or(Duration::MAX), stop);
        Ok(lionshare_games::solve(snapshot.position(), settings, &clock, &|_| ()))
    }))?;
    match solution.shortfall.filter(|_| time.is_none()) {
        Some(Shortfall::Limit(limit)) => Err(anyhow!(BeyondSolver("the position".into(), limit)))?,
        Some(Shortfall::Memory) => Err(anyhow!(
            "the position needs more than memory={megabytes}. With a time, you get its bounds"
        ))?,
        Some(Shortfall::Time) | None => {}
    }
    let Solution { lower, upper, nodes, lower_line, winner, lines, offers, .. } = solution;
    let values =
        lines.into_iter().map(|(line, [lower, upper])| (line, (lower == upper).then_some(lower)));
    let lines = all.then(|| Value::from_iter(values));
    let winner = winner.map(|seat| seat.map_or(json!("draw"), |seat| json!(seat)));
    let offers = offers.map(|offers| offers.map(Value::from_iter));
    to_python(game.py(), &(lower, lower_line, upper, nodes, winner, lines, offers))
}
