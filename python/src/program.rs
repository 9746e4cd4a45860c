//! The `lionshare` program inside Python.

use std::ffi::OsString;
use std::io::{self, Write};

use pyo3::prelude::*;

use crate::cluster::PythonCluster;

/// Runs a command line, and gives its exit status. `connect` makes a cluster from `--dask`.
#[pyfunction]
pub fn run(py: Python, words: Vec<OsString>, connect: Py<PyAny>) -> u8 {
    py.detach(|| {
        let status = lionshare::run_with(words, &|scheduler| {
            let object =
                Python::attach(|py| connect.call1(py, (scheduler,))).map_err(message_of)?;
            Ok(Box::new(PythonCluster { object, convert_error: message_of }))
        });
        // Python's exit knows nothing of Rust's buffer.
        let _ = io::stdout().flush();
        status
    })
}

/// Says how to run the program in another process, as each bot's supervisor.
#[pyfunction]
pub fn set_program_command(words: Vec<OsString>) {
    lionshare_bots::set_program_command(words);
}

/// An exception's message without its class, for the command line.
fn message_of(error: PyErr) -> anyhow::Error {
    anyhow::Error::msg(Python::attach(|py| error.value(py).to_string()))
}
