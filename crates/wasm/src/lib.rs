//! `lionshare-app` for a Web Worker. `page/assets/js/offline/` has the page's side of it.
//!
//! This crate is the inside of the offline app, and may change in any release. What is promised is
//! the stored games.

mod exports;

use std::time::Duration;

use lionshare_app::Question;
use lionshare_core::Clock;

/// A clock that runs down. It is never stopped: the page ends the whole worker instead.
struct Deadline {
    now_ms: fn() -> f64,
    end_ms: f64,
}

impl Clock for Deadline {
    fn left(&self) -> Duration {
        Duration::from_micros((1000.0 * (self.end_ms - (self.now_ms)())) as u64)
    }
}

/// Answers a question in JSON. `now_ms` is a steady clock.
pub fn answer(question: &str, now_ms: fn() -> f64) -> serde_json::Result<String> {
    let start_clock = |time: Duration| -> Box<dyn Clock> {
        Box::new(Deadline { now_ms, end_ms: now_ms() + 1000.0 * time.as_secs_f64() })
    };
    serde_json::from_str::<Question>(question)?.answer(&start_clock)
}
