//! The queue for searches, which keeps them within the machine's cores.

use std::sync::Arc;

use lionshare_app::AppError;
use lionshare_core::{Level, cores};
use lionshare_system::StopSignal;
use tokio::sync::Semaphore;

/// One search runs for each core, and the rest wait their turn.
#[derive(Debug)]
pub struct SearchQueue {
    long: Arc<Semaphore>,
    /// The levels that answer at once have a queue of their own.
    short: Arc<Semaphore>,
}

struct StopOnDrop(Arc<StopSignal>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl SearchQueue {
    pub fn new() -> SearchQueue {
        SearchQueue { long: Semaphore::new(cores()).into(), short: Semaphore::new(cores()).into() }
    }

    /// Does a search on another thread. It is stopped if the request that waits for it goes away.
    pub async fn run<T: Send + 'static>(
        &self,
        level: Level,
        search: impl FnOnce(&StopSignal) -> Result<T, AppError> + Send + 'static,
    ) -> Result<T, AppError> {
        let queue = if level == Level::Engine { &self.long } else { &self.short };
        let permit = queue.clone().acquire_owned().await.map_err(AppError::internal)?;
        let stop = Arc::new(StopSignal::new());
        let _stop_on_drop = StopOnDrop(stop.clone());
        let task = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            search(&stop)
        });
        task.await.map_err(AppError::internal)?
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn an_abandoned_search_is_stopped() {
        let (searches, (stopped, was_stopped)) = (SearchQueue::new(), std::sync::mpsc::channel());
        let endless = searches.run(Level::Engine, move |stop| {
            while !stop.is_raised() {
                std::thread::yield_now();
            }
            stopped.send(()).map_err(AppError::internal)
        });
        assert!(tokio::time::timeout(Duration::from_millis(20), endless).await.is_err());
        was_stopped.recv_timeout(Duration::from_secs(30)).unwrap();
    }

    #[tokio::test]
    async fn a_search_that_panics_blames_no_game() {
        let failure = SearchQueue::new().run::<()>(Level::Easy, |_| panic!("a fault")).await;
        assert!(failure.unwrap_err().to_string().starts_with("Lionshare itself failed"));
    }
}
