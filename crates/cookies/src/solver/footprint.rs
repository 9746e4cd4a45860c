//! The memory that one thread's summaries take. A cache doesn't bound it, because a summary lives
//! on in every summary that it is an option of.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Debug, Default)]
pub struct Footprint(Arc<AtomicU64>);

/// Bytes that count towards a footprint until this is dropped.
#[derive(Debug)]
pub struct Charge(Arc<AtomicU64>, u64);

impl Footprint {
    pub fn bytes(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub fn charge(&self, bytes: u64) -> Charge {
        self.0.fetch_add(bytes, Relaxed);
        Charge(self.0.clone(), bytes)
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.0.fetch_sub(self.1, Relaxed);
    }
}
