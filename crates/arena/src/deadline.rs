use std::time::{Duration, Instant};

use lionshare_core::Clock;

use crate::Stop;

/// A player's clock as it runs.
#[derive(Debug)]
pub struct Deadline<'a> {
    asked: Instant,
    left: Duration,
    stop: &'a Stop,
}

impl<'a> Deadline<'a> {
    /// Starts a clock with this much time on it.
    pub fn start(left: Duration, stop: &'a Stop) -> Self {
        Deadline { asked: Instant::now(), left, stop }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.asked.elapsed()
    }
}

impl Clock for Deadline<'_> {
    fn left(&self) -> Duration {
        self.left.saturating_sub(self.asked.elapsed())
    }

    fn stopped(&self) -> bool {
        self.stop.is_raised()
    }
}
