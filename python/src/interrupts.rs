//! Long work, during which Python's other threads run and Ctrl-C is heard.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use lionshare_system::StopSignal;
use pyo3::prelude::*;

const CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// Does `work` without the GIL. An exception from a signal's handler stops it, and is raised.
pub fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(&StopSignal) -> Result<T> + Send,
) -> Result<T> {
    interruptible_by(py, |py| py.check_signals(), work)
}

/// Does `work` on another thread, and stops it if `check` raises on this one.
pub fn interruptible_by<T: Send>(
    py: Python,
    check: impl Fn(Python) -> PyResult<()> + Send,
    work: impl FnOnce(&StopSignal) -> Result<T> + Send,
) -> Result<T> {
    let stop = &StopSignal::new();
    py.detach(move || {
        thread::scope(|scope| {
            let (sender, done) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || _ = sender.send(work(stop)))?;
            loop {
                match done.recv_timeout(CHECK_INTERVAL) {
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(&check).inspect_err(|_| stop.raise())?;
                    }
                    outcome => return outcome?,
                }
            }
        })
    })
}
