//! What all requests share, and running their slow work on other threads.

use std::sync::Arc;

use axum::extract::State;
use lionshare_app::{App, AppError};
use lionshare_core::{Level, cores};
use lionshare_system::StopSignal;
use tokio::sync::Semaphore;

use crate::own_players::OwnPlayers;
use crate::{OwnPlayer, Store};

const MAX_GUESTS_REQUESTS: usize = 16;

pub type ServerState = State<Arc<Server>>;

#[derive(Debug)]
pub struct Server {
    pub app: Arc<App<Store>>,
    pub bots: OwnPlayers,
    /// One of the engine's searches runs on each core, and the rest wait their turn.
    long_searches: Arc<Semaphore>,
    /// The levels that answer at once have a queue of their own.
    short_searches: Arc<Semaphore>,
    /// So do guests, so that they can't keep the owner waiting.
    guests_searches: Arc<Semaphore>,
    /// Only so many guests' requests are held in memory at once.
    pub guests: Semaphore,
}

struct StopOnDrop(Arc<StopSignal>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Server {
    pub fn new(storage: Store, shared_origin: Option<String>, players: Vec<OwnPlayer>) -> Server {
        let bots = players.iter().map(OwnPlayer::listing).collect();
        Server {
            app: App { storage, bots, shared_origin }.into(),
            bots: OwnPlayers::new(players),
            long_searches: Semaphore::new(cores()).into(),
            short_searches: Semaphore::new(cores()).into(),
            guests_searches: Semaphore::new(cores()).into(),
            guests: Semaphore::new(MAX_GUESTS_REQUESTS),
        }
    }

    /// Calls the app on another thread, since SQLite and replaying both block.
    pub async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&App<Store>) -> Result<T, AppError> + Send + 'static,
    ) -> Result<T, AppError> {
        let app = self.app.clone();
        tokio::task::spawn_blocking(move || work(&app)).await.map_err(AppError::internal)?
    }

    /// As [`Server::call`], for a search at `level`, which first waits for a free core. Its signal is
    /// raised if the request goes away.
    pub async fn search<T: Send + 'static>(
        &self,
        level: Level,
        work: impl FnOnce(&App<Store>, &StopSignal) -> Result<T, AppError> + Send + 'static,
    ) -> Result<T, AppError> {
        let queue = if level == Level::Engine { &self.long_searches } else { &self.short_searches };
        self.queued(queue, work).await
    }

    pub async fn search_for_guest<T: Send + 'static>(
        &self,
        work: impl FnOnce(&StopSignal) -> Result<T, AppError> + Send + 'static,
    ) -> Result<T, AppError> {
        self.queued(&self.guests_searches, |_, stop| work(stop)).await
    }

    async fn queued<T: Send + 'static>(
        &self,
        queue: &Arc<Semaphore>,
        work: impl FnOnce(&App<Store>, &StopSignal) -> Result<T, AppError> + Send + 'static,
    ) -> Result<T, AppError> {
        let permit = queue.clone().acquire_owned().await.map_err(AppError::internal)?;
        let stop = Arc::new(StopSignal::new());
        let _stop_on_drop = StopOnDrop(stop.clone());
        let search = self.call(move |app| {
            let _permit = permit;
            work(app, &stop)
        });
        search.await
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn server() -> Server {
        Server::new(Store::temporary().unwrap(), None, Vec::new())
    }

    #[tokio::test]
    async fn an_abandoned_search_is_stopped() {
        let (server, (stopped, was_stopped)) = (server(), std::sync::mpsc::channel());
        let endless = server.search(Level::Engine, move |_, stop| {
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
        let failure = server().search::<()>(Level::Easy, |_, _| panic!("a fault")).await;
        assert!(failure.unwrap_err().to_string().starts_with("Lionshare itself failed"));
    }
}
