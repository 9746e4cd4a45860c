//! Long work, during which Python's other threads run and Ctrl-C is heard.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use lionshare_arena::Stop;
use pyo3::prelude::*;

const PATIENCE: Duration = Duration::from_millis(50);

/// Does `work` without the GIL. An exception from a signal's handler stops it, and is raised.
pub fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(&Stop) -> Result<T> + Send,
) -> Result<T> {
    watched(py, |py| py.check_signals(), work)
}

/// Does `work` on another thread, and stops it if `watch` raises on this one.
pub fn watched<T: Send>(
    py: Python,
    watch: impl Fn(Python) -> PyResult<()> + Send,
    work: impl FnOnce(&Stop) -> Result<T> + Send,
) -> Result<T> {
    let stop = &Stop::new();
    py.detach(move || {
        thread::scope(|scope| {
            let (sender, done) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || _ = sender.send(work(stop)))?;
            loop {
                match done.recv_timeout(PATIENCE) {
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(&watch).inspect_err(|_| stop.raise())?;
                    }
                    outcome => return outcome?,
                }
            }
        })
    })
}
