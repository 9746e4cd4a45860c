//! Records and users' files.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Context;
use lionshare_core::{Record, Referee, Seed};
use lionshare_games::{GameKind, with_game};
use lionshare_system::files;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::{self, OptionalArgument};
use crate::error::Result;
use crate::game::Game;
use crate::json::to_python;
use crate::turns;

/// Checks a record, given as a dict or as JSON, and gives the game at its last move.
///
/// `seed` decides any draws that are still to come.
#[pyfunction]
#[pyo3(signature = (record, /, *, seed = None))]
pub fn replay(record: &Bound<PyAny>, seed: OptionalArgument) -> Result<Py<PyAny>> {
    let text = match record.cast::<PyString>() {
        Ok(text) if text.to_str()?.contains('{') => text.to_string(),
        _ if record.is_instance_of::<PyDict>() => {
            record.py().import("json")?.call_method1("dumps", (record,))?.to_string()
        }
        _ => Err(PyTypeError::new_err(
            "a record is a dict or its JSON; read_records reads a file of them",
        ))?,
    };
    restore(record.py(), &text, None, Some(arguments::seed(seed)?.0))
}

/// Opens a pickle, so its name and the order of its arguments must stay. Without a `seed`, a draw must be played.
#[pyfunction]
pub fn restore(
    py: Python,
    record: &str,
    sealed: Option<&str>,
    seed: Option<u64>,
) -> Result<Py<PyAny>> {
    let mut records = lionshare_games::read_records(record.as_bytes());
    let record = records.next().context("the record is empty")??;
    if records.next().is_some() {
        Err(anyhow::anyhow!("there is more than one record; read_records reads a file of them"))?;
    }
    let referee = with_game!(record.game.parse::<GameKind>()?, G => {
        let mut referee = Referee::<G>::from_position(record.replay()?, seed.map(Seed));
        if let Some(offer) = sealed {
            turns::play_text(&mut referee, offer)?;
        }
        referee.into()
    });
    Ok(Game(referee).into_object(py)?)
}

/// A file's records as dicts, one at a time. `replay` checks their moves.
#[pyfunction]
pub fn read_records(path: PathBuf) -> Result<Records> {
    Ok(Records { records: Mutex::new(Box::new(files::read_records(&path)?)), count: 0, path })
}

#[pyclass(module = "lionshare")]
pub struct Records {
    /// The lock is never taken, and only lets threads share the class.
    records: Mutex<Box<dyn Iterator<Item = anyhow::Result<Record>> + Send>>,
    count: u64,
    path: PathBuf,
}

#[pymethods]
impl Records {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        py.check_signals()?;
        let Some(record) = self.records.get_mut().expect("it is never locked").next() else {
            return Ok(None);
        };
        self.count += 1;
        let record =
            record.with_context(|| format!("{}, record {}", self.path.display(), self.count))?;
        to_python(py, &record).map(Some)
    }
}

/// The points of a table of x and y, or of a grid of 0 and 1.
#[pyfunction]
pub fn read_points(path: PathBuf) -> Result<Vec<(i32, i32)>> {
    Ok(files::read_points(&path)?.iter().map(|point| (point.x, point.y)).collect())
}
