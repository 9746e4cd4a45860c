use std::time::{Duration, Instant};

use lionshare_core::Clock;

use crate::StopSignal;

/// A player's clock, running down in real time.
#[derive(Debug)]
pub struct WallClock<'a> {
    started: Instant,
    allowed: Duration,
    stop: &'a StopSignal,
}

impl<'a> WallClock<'a> {
    /// Starts a clock with this much time on it.
    pub fn start(allowed: Duration, stop: &'a StopSignal) -> Self {
        WallClock { started: Instant::now(), allowed, stop }
    }

    /// The time since it started.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Clock for WallClock<'_> {
    fn left(&self) -> Duration {
        self.allowed.saturating_sub(self.elapsed())
    }

    fn stopped(&self) -> bool {
        self.stop.is_raised()
    }
}
