//! Records and users' files.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, ensure};
use lionshare_core::{Record, Seat, Seed};
use lionshare_games::{GameKind, with_game};
use lionshare_system::files;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::any_game::{AnyGame, with_any_game};
use crate::arguments::{self, OptionalArgument};
use crate::error::Result;
use crate::game::Game;
use crate::json::to_python;
use crate::sequential::SequentialGame;

/// Checks a record, given as a dict or as JSON, and gives the game after `step` moves, or else all.
///
/// `seed` decides any draws that are still to come.
#[pyfunction]
#[pyo3(signature = (record, /, step = None, *, seed = None))]
pub fn replay(
    record: &Bound<PyAny>,
    step: OptionalArgument,
    seed: OptionalArgument,
) -> Result<Py<PyAny>> {
    let text = match record.cast::<PyString>() {
        Ok(text) if text.to_str()?.contains('{') => text.to_string(),
        _ if record.is_instance_of::<PyDict>() => {
            record.py().import("json")?.call_method1("dumps", (record,))?.to_string()
        }
        _ => Err(PyTypeError::new_err(
            "a record is a dict or its JSON; read_records reads a file of them",
        ))?,
    };
    let (py, record) = (record.py(), one_record(&text)?);
    let mut game = replayed(&record, Some(arguments::seed(seed)?), Seat::First)?;
    if let Some(step) = step {
        let step = arguments::within("step", step, 0..=record.moves.len())?;
        with_any_game!(&mut game, game => game.rewind(step));
    }
    Ok(Game(game).into_object(py)?)
}

/// Opens a pickle, so its name and the order of its arguments must stay. Without a `seed`, a draw must be played.
#[pyfunction]
#[pyo3(signature = (record, sealed, seed, first_to_offer = 0))]
pub fn restore(
    py: Python,
    record: &str,
    sealed: Option<&str>,
    seed: Option<u64>,
    first_to_offer: u8,
) -> Result<Py<PyAny>> {
    let first_to_offer = Seat::try_from(first_to_offer).map_err(anyhow::Error::msg)?;
    let mut game = replayed(&one_record(record)?, seed.map(Seed), first_to_offer)?;
    if let Some(offer) = sealed {
        with_any_game!(&mut game, game => game.play_text(offer))?;
    }
    Ok(Game(game).into_object(py)?)
}

pub fn one_record(json: &str) -> anyhow::Result<Record> {
    let mut records = lionshare_games::read_records(json.as_bytes());
    let record = records.next().context("the record is empty")??;
    ensure!(
        records.next().is_none(),
        "there is more than one record; read_records reads a file of them"
    );
    Ok(record)
}

fn replayed(record: &Record, seed: Option<Seed>, first_to_offer: Seat) -> anyhow::Result<AnyGame> {
    with_game!(record.game.parse::<GameKind>()?, G => {
        Ok(SequentialGame::<G>::new(record.replay()?, seed, first_to_offer).into())
    })
}

/// A file's records as dicts, one at a time. `replay` checks their moves.
#[pyfunction]
pub fn read_records(path: PathBuf) -> Result<Records> {
    let records = files::read_records(&path)?.zip(1_u64..).map(move |(record, number)| {
        record.with_context(|| format!("{}, record {number}", path.display()))
    });
    Ok(Records(Mutex::new(Box::new(records))))
}

// The lock is never taken, and only lets threads share the class.
#[pyclass(module = "lionshare")]
pub struct Records(Mutex<Box<dyn Iterator<Item = anyhow::Result<Record>> + Send>>);

#[pymethods]
impl Records {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        py.check_signals()?;
        let record = self.0.get_mut().expect("it is never locked").next();
        record.map(|record| to_python(py, &record?)).transpose()
    }
}

/// The points of a table of x and y, or of a grid of 0 and 1.
#[pyfunction]
pub fn read_points(path: PathBuf) -> Result<Vec<(i32, i32)>> {
    Ok(files::read_points(&path)?.iter().map(|point| (point.x, point.y)).collect())
}
