//! Long work, during which Python's other threads run and Ctrl-C is heard.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use anyhow::{Context, Result};
use lionshare_bots::REFEREE_THREAD;
use lionshare_system::StopSignal;
use pyo3::prelude::*;

const CHECK_INTERVAL: Duration = Duration::from_millis(50);
const FIRST_PAUSE: Duration = Duration::from_millis(1);

/// Does `work` without the GIL. An exception from a signal's handler stops it, and is raised.
pub fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(&StopSignal) -> Result<T> + Send,
) -> Result<T> {
    WaitingThread::new().wait_for(py, work)
}

enum Message {
    Call(Box<dyn FnOnce(Python) -> PyResult<()> + Send>),
    WorkEnded,
}

/// The thread that called from Python. While another does the work, it takes calls from that work.
///
/// So a user's function runs where Ctrl-C reaches it, and with the user's thread-local state.
pub struct WaitingThread {
    sender: Sender<Message>,
    messages: Receiver<Message>,
}

/// Calls Python on a [`WaitingThread`].
pub struct Caller(Sender<Message>);

impl Caller {
    /// An exception from `function` stops the work, and is raised. Meanwhile `watch` is called again
    /// and again, and each time gives the pause until the next.
    pub fn call<T: Send + 'static>(
        &self,
        function: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
        watch: impl Fn() -> Duration,
    ) -> Result<T> {
        let (sender, reply) = mpsc::channel();
        let call = move |py: Python| function(py).map(|value| _ = sender.send(value));
        let _ = self.0.send(Message::Call(Box::new(call)));
        let mut pause = FIRST_PAUSE;
        loop {
            match reply.recv_timeout(pause) {
                Err(RecvTimeoutError::Timeout) => pause = watch(),
                received => return received.ok().context("interrupted"),
            }
        }
    }
}

impl WaitingThread {
    pub fn new() -> WaitingThread {
        let (sender, messages) = mpsc::channel();
        WaitingThread { sender, messages }
    }

    pub fn caller(&self) -> Caller {
        Caller(self.sender.clone())
    }

    pub fn wait_for<T: Send>(
        self,
        py: Python,
        work: impl FnOnce(&StopSignal) -> Result<T> + Send,
    ) -> Result<T> {
        self.wait_checking(py, |py| py.check_signals(), work)
    }

    /// Does `work` on another thread, and stops it if `check` raises on this one.
    pub fn wait_checking<T: Send>(
        self,
        py: Python,
        check: impl Fn(Python) -> PyResult<()> + Send,
        work: impl FnOnce(&StopSignal) -> Result<T> + Send,
    ) -> Result<T> {
        let stop = &StopSignal::new();
        py.detach(move || {
            thread::scope(move |scope| {
                // Dropping `messages` frees any caller, which the scope then waits for.
                let WaitingThread { sender, messages } = self;
                let worker = thread::Builder::new().name(REFEREE_THREAD.into()).spawn_scoped(
                    scope,
                    move || {
                        let outcome = work(stop);
                        let _ = sender.send(Message::WorkEnded);
                        outcome
                    },
                )?;
                while !worker.is_finished() {
                    match messages.recv_timeout(CHECK_INTERVAL) {
                        Ok(Message::WorkEnded) => break,
                        Ok(Message::Call(call)) => {
                            Python::attach(|py| check(py).and_then(|()| call(py)))
                        }
                        Err(_) => Python::attach(&check),
                    }
                    .inspect_err(|_| stop.raise())?;
                }
                worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
            })
        })
    }
}
