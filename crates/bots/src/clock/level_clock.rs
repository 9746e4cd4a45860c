use std::sync::Mutex;
use std::time::Duration;

use lionshare_core::Clock;
use lionshare_system::StopSignal;

use super::Stopwatch;

/// The clock that a built-in player reads during one turn. Reading it takes the samples.
#[derive(Debug)]
pub struct LevelClock<'a> {
    stopwatch: Mutex<&'a mut Stopwatch>,
    allowed: Duration,
    stop: &'a StopSignal,
}

impl<'a> LevelClock<'a> {
    /// Begins a turn, with this much time left.
    pub fn start(stopwatch: &'a mut Stopwatch, allowed: Duration, stop: &'a StopSignal) -> Self {
        stopwatch.start();
        LevelClock { stopwatch: Mutex::new(stopwatch), allowed, stop }
    }

    /// Ends the turn, and gives its charge.
    pub fn stop(self) -> Duration {
        self.stopwatch.into_inner().expect("sampling doesn't panic").stop()
    }
}

impl Clock for LevelClock<'_> {
    fn left(&self) -> Duration {
        self.allowed
            .saturating_sub(self.stopwatch.lock().expect("sampling doesn't panic").estimate())
    }

    fn stopped(&self) -> bool {
        self.stop.is_raised()
    }
}
