//! The threads of one search. All search the same position, and share the table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use lionshare_core::map_parallel;

const SLOTS_PER_HELPER: usize = 4096;

#[derive(Debug)]
pub struct Team {
    /// The positions that threads are in, by their hashes. A thread leaves such a move for last, by
    /// when the table often has its answer (Weill's ABDADA). It is empty for a single thread.
    busy: Vec<AtomicU64>,
    has_answer: AtomicBool,
}

/// A position is busy until this is dropped.
#[derive(Debug)]
pub struct Visit<'a>(&'a AtomicU64);

impl Team {
    pub fn new(threads: usize) -> Team {
        let busy = (0..SLOTS_PER_HELPER * (threads - 1)).map(|_| AtomicU64::new(0)).collect();
        Team { busy, has_answer: AtomicBool::new(false) }
    }

    /// Runs `search` on a thread for each of `threads`. When one ends, the others are to stop.
    pub fn first_answer<T: Send, A: Send>(
        &self,
        threads: &mut [T],
        search: impl Fn(&mut T) -> Option<A> + Sync,
    ) -> Option<A> {
        self.has_answer.store(false, Relaxed);
        let answers = map_parallel(threads, threads.len(), |thread, _| {
            let answer = if self.has_answer() { None } else { search(thread) };
            self.has_answer.store(true, Relaxed);
            Some(answer)
        });
        answers.into_iter().flatten().next()
    }

    #[inline(always)]
    pub fn has_answer(&self) -> bool {
        self.has_answer.load(Relaxed)
    }

    /// Only a team with helpers has busy positions.
    #[inline(always)]
    pub fn has_helpers(&self) -> bool {
        !self.busy.is_empty()
    }

    #[inline(always)]
    pub fn is_busy(&self, hash: u128) -> bool {
        self.slot(hash).load(Relaxed) == hash as u64
    }

    #[inline(always)]
    pub fn visit(&self, hash: u128) -> Visit<'_> {
        self.slot(hash).store(hash as u64, Relaxed);
        Visit(self.slot(hash))
    }

    #[inline(always)]
    fn slot(&self, hash: u128) -> &AtomicU64 {
        &self.busy[hash as usize % self.busy.len()]
    }
}

impl Drop for Visit<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
