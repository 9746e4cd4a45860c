use std::time::{Duration, Instant, UNIX_EPOCH};

use lionshare_core::Clock;

use crate::StopSignal;

/// The time, in microseconds since 1970.
pub fn now_us() -> i64 {
    UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as i64)
}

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
}

impl Clock for WallClock<'_> {
    fn left(&self) -> Duration {
        self.allowed.saturating_sub(self.started.elapsed())
    }

    fn stopped(&self) -> bool {
        self.stop.is_raised()
    }
}
