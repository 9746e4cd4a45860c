//! Playing many games at once.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::Result;

/// A signal for work to end early, raised by Ctrl-C, by an error or by a decided test.
#[derive(Debug, Default)]
pub struct Stop(AtomicBool);

impl Stop {
    /// A signal that is not raised.
    pub const fn new() -> Stop {
        Stop(AtomicBool::new(false))
    }

    /// Asks all work to end.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether work should end.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Does `work`, unless the signal is raised first.
    pub(crate) async fn cancels<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let raised = async {
            while !self.is_raised() {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        tokio::select! { biased; done = work => Some(done), () = raised => None }
    }
}

/// The cores that this process may use.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, Into::into)
}

/// Does the tasks on `jobs` threads, and hands each result to `collect`, one at a time, as it
/// comes. `work` gives `None` when it is stopped.
///
/// # Errors
/// The first error of `work` or `collect`, which raises `stop`.
pub fn for_each_parallel<T: Copy, R>(
    jobs: usize,
    stop: &Stop,
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<Option<R>> + Sync,
    collect: impl FnMut(T, R) -> Result<()> + Send,
) -> Result<()> {
    let (tasks, collect) = (Mutex::new(tasks), Mutex::new(collect));
    let next = || tasks.lock().expect("no job panics").next().filter(|_| !stop.is_raised());
    let job = || -> Result<()> {
        while let Some(task) = next() {
            if let Some(result) = work(task)? {
                collect.lock().expect("no job panics")(task, result)?;
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let spawn =
            |_| thread::Builder::new().spawn_scoped(scope, || job().inspect_err(|_| stop.raise()));
        let threads =
            (0..jobs).map(spawn).collect::<Result<Vec<_>, _>>().inspect_err(|_| stop.raise())?;
        threads.into_iter().try_for_each(|thread| thread.join().expect("no job panics"))
    })
}

/// Wraps `collect` so that it sees results numbered 0, 1, 2… in that order, however they arrive.
pub fn in_order<R>(
    mut collect: impl FnMut(u64, R) -> Result<()>,
) -> impl FnMut(u64, R) -> Result<()> {
    let (mut early, mut next) = (BTreeMap::new(), 0);
    move |number, result| {
        early.insert(number, result);
        while let Some(result) = early.remove(&next) {
            collect(next, result)?;
            next += 1;
        }
        Ok(())
    }
}
