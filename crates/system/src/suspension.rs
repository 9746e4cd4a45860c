//! Noticing that this process was suspended, so that no player is charged for that time.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

const HEARTBEAT: Duration = Duration::from_millis(20);
/// A longer gap between two heartbeats is a suspension, and not just a busy machine.
const LONGEST_GAP: Duration = Duration::from_millis(120);

/// Measures the time in which this process doesn't run, as after Ctrl-Z.
///
/// SIGSTOP and a frozen container give no notice, so a thread looks at the clock again and again,
/// and a gap shows a suspension. That thread ends when the last clone is dropped.
#[derive(Clone, Debug)]
pub struct SuspensionWatch(Arc<Mutex<Observed>>);

#[derive(Debug)]
struct Observed {
    last_running: Instant,
    suspended: Duration,
}

impl SuspensionWatch {
    /// # Errors
    /// If the system won't start a thread.
    pub fn start() -> io::Result<SuspensionWatch> {
        let observed = Observed { last_running: Instant::now(), suspended: Duration::ZERO };
        let watch = SuspensionWatch(Arc::new(Mutex::new(observed)));
        let observed = Arc::downgrade(&watch.0);
        thread::Builder::new().spawn(move || {
            while observed.upgrade().map(|observed| SuspensionWatch(observed).now()).is_some() {
                thread::sleep(HEARTBEAT);
            }
        })?;
        Ok(watch)
    }

    /// The time on a clock that stands still during a suspension. Compare it only with another
    /// time from the same watch.
    pub fn now(&self) -> Instant {
        // Every caller checks for a gap, since it may wake before the heartbeat does.
        let mut observed = self.0.lock().expect("nothing panics while it holds the watch");
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut observed.last_running, now);
        if gap > LONGEST_GAP {
            observed.suspended += gap;
        }
        now - observed.suspended
    }
}
