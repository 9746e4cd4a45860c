use std::time::Duration;

use lionshare_core::Clock;

/// A clock that runs down. It is never stopped: the page ends the whole worker instead.
pub struct Deadline {
    now_ms: fn() -> f64,
    end_ms: f64,
}

impl Deadline {
    pub fn start(allowed: Duration, now_ms: fn() -> f64) -> Deadline {
        Deadline { now_ms, end_ms: now_ms() + 1000.0 * allowed.as_secs_f64() }
    }
}

impl Clock for Deadline {
    fn left(&self) -> Duration {
        Duration::from_micros((1000.0 * (self.end_ms - (self.now_ms)())) as u64)
    }
}
