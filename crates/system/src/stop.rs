use std::sync::atomic::{AtomicBool, Ordering};

/// A signal for work to end early, raised by Ctrl-C, by an error or by a decided test.
#[derive(Debug, Default)]
pub struct StopSignal(AtomicBool);

impl StopSignal {
    pub const fn new() -> StopSignal {
        StopSignal(AtomicBool::new(false))
    }

    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
