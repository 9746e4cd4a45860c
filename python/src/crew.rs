//! The threads of a batch.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{mem, process, thread};

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder, Yield};

/// Waking a thread can take as long as a whole step, so an idle one stays awake for this long.
const WAKEFULNESS: Duration = Duration::from_micros(200);

/// The caller's thread, and a pool for the rest.
pub struct Crew {
    threads: usize,
    /// With the process that it belongs to, since threads don't survive a fork.
    pool: Option<(u32, ThreadPool)>,
}

impl Crew {
    pub fn new(threads: usize) -> Crew {
        Crew { threads, pool: None }
    }

    /// Does `work` for each share. A thread starts at the same place each time, where its cache
    /// holds the games, and then goes round to help the others.
    pub fn share_out<T: Send>(
        &mut self,
        shares: impl Iterator<Item = T>,
        work: impl Fn(T) -> Result<()> + Sync,
    ) -> Result<()> {
        let shares = Vec::from_iter(shares.map(|share| Mutex::new(Some(share))));
        let (threads, mut failure) = (self.threads, OnceLock::new());
        let go_round = |place: usize| {
            let (earlier, later) = shares.split_at(place * shares.len() / threads);
            let mut free =
                later.iter().chain(earlier).filter_map(|share| share.try_lock().ok()?.take());
            let _ = free.try_for_each(&work).map_err(|error| failure.set(error));
        };
        let helpers = threads.min(shares.len()) - 1;
        if helpers == 0 {
            go_round(0);
        } else {
            let busy = AtomicUsize::new(helpers);
            self.pool()?.in_place_scope(|scope| {
                for _ in 0..helpers {
                    scope.spawn(|_| {
                        go_round(rayon::current_thread_index().map_or(0, |index| index + 1));
                        rayon::spawn(|| stay_awake(|| rayon::yield_now() == Some(Yield::Executed)));
                        busy.fetch_sub(1, Ordering::Relaxed);
                    });
                }
                go_round(0);
                stay_awake(|| busy.load(Ordering::Relaxed) == 0);
            });
        }
        failure.take().map_or(Ok(()), Err)
    }

    fn pool(&mut self) -> Result<&ThreadPool> {
        mem::forget(self.pool.take_if(|(owner, _)| *owner != process::id()));
        let pool = match self.pool.take() {
            Some(pool) => pool,
            None => {
                (process::id(), ThreadPoolBuilder::new().num_threads(self.threads - 1).build()?)
            }
        };
        Ok(&self.pool.insert(pool).1)
    }
}

fn stay_awake(is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < WAKEFULNESS {
        thread::yield_now();
    }
}
