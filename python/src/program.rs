//! The `lionshare` program inside Python: its command line, matches, tournaments and workers.

use std::ffi::OsString;
use std::io::{self, Write};

use lionshare_arena::bots::set_own_command;
use lionshare_arena::tournament::{self, Cluster};
use pyo3::prelude::*;

use crate::error::Result;
use crate::records::to_python;
use crate::waiting::{interruptible, watched};

/// A cluster that Python drives: `lionshare._dask.Cluster`.
struct Foreign {
    cluster: Py<PyAny>,
    /// What becomes of its exceptions.
    convert: fn(PyErr) -> anyhow::Error,
}

impl Cluster for Foreign {
    fn submit(&mut self, brief: &str, task: &str) -> anyhow::Result<()> {
        Python::attach(|py| self.cluster.call_method1(py, "submit", (brief, task)).map(drop))
            .map_err(self.convert)
    }

    fn outcome(&mut self) -> anyhow::Result<Option<String>> {
        Python::attach(|py| self.cluster.call_method0(py, "outcome")?.extract(py))
            .map_err(self.convert)
    }
}

/// An exception's message without its class, for the command line.
fn message_of(error: PyErr) -> anyhow::Error {
    anyhow::Error::msg(Python::attach(|py| error.value(py).to_string()))
}

/// Runs a command line, and gives its exit status. `connect` makes a cluster from `--dask`.
#[pyfunction]
pub fn run(py: Python, words: Vec<OsString>, connect: Py<PyAny>) -> u8 {
    py.detach(|| {
        let status = lionshare::run_with(words, &|scheduler| {
            let cluster =
                Python::attach(|py| connect.call1(py, (scheduler,))).map_err(message_of)?;
            Ok(Box::new(Foreign { cluster, convert: message_of }))
        });
        // Python's exit knows nothing of Rust's buffer.
        let _ = io::stdout().flush();
        status
    })
}

/// Says how to run the program in another process, which each bot needs to guard it.
#[pyfunction]
pub fn guard_bots_with(words: Vec<OsString>) {
    set_own_command(words);
}

#[pyfunction]
pub fn play_match(py: Python<'_>, words: Vec<OsString>) -> Result<Bound<'_, PyAny>> {
    to_python(py, &interruptible(py, |stop| lionshare::play_match(words, stop))?)
}

#[pyfunction]
pub fn play_tournament(
    py: Python<'_>,
    words: Vec<OsString>,
    cluster: Option<Py<PyAny>>,
) -> Result<Bound<'_, PyAny>> {
    let mut cluster = cluster.map(|cluster| Foreign { cluster, convert: Into::into });
    let cluster = cluster.as_mut().map(|cluster| cluster as &mut dyn Cluster);
    to_python(py, &interruptible(py, |stop| lionshare::play_tournament(words, cluster, stop))?.rows)
}

/// A worker's side of a tournament.
#[pyclass(frozen, module = "lionshare._native")]
pub struct Venue(tournament::Venue);

#[pymethods]
impl Venue {
    #[new]
    fn new(py: Python, brief: &str) -> Result<Venue> {
        Ok(Venue(interruptible(py, |stop| tournament::Venue::open(brief, stop))?))
    }

    /// Does a task, and gives its outcome. `watch` is called meanwhile, and stops it by raising.
    fn work(&self, py: Python, task: &str, watch: Py<PyAny>) -> Result<String> {
        Ok(watched(py, |py| watch.call0(py).map(drop), |stop| self.0.work(task, stop))?)
    }
}
