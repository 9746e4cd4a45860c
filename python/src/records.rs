//! Records and users' files.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Context;
use lionshare_arena::{GameKind, files, with_game};
use lionshare_core::{Record, Seed};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use serde::Serialize;

use crate::arguments::{self, Given};
use crate::error::Result;
use crate::game::Game;
use crate::table::Table;

/// A value as Python's `json` would read it.
pub fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> Result<Bound<'py, PyAny>> {
    Ok(py.import("json")?.call_method1("loads", (serde_json::to_string(value)?,))?)
}

/// Checks a record, given as a dict or as JSON, and gives the game at its last move.
///
/// `seed` decides any draws that are still to come.
#[pyfunction]
#[pyo3(signature = (record, /, *, seed = None))]
pub fn replay(record: &Bound<PyAny>, seed: Given) -> Result<Py<PyAny>> {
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

/// Opens a pickle, so its name and its arguments must stay. Without `dice`, a draw must be played.
#[pyfunction]
pub fn restore(
    py: Python,
    record: &str,
    sealed: Option<&str>,
    dice: Option<u64>,
) -> Result<Py<PyAny>> {
    let mut records = files::parse_records(record.as_bytes());
    let record = records.next().context("the record is empty")??;
    if records.next().is_some() {
        Err(anyhow::anyhow!("there is more than one record; read_records reads a file of them"))?;
    }
    let table = with_game!(record.game.parse::<GameKind>()?, G => Table::<G>::resume(&record, sealed, dice.map(Seed))?.into());
    Ok(Game(table).into_object(py)?)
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
