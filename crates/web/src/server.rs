use std::sync::Arc;

use axum::extract::State;
use lionshare_app::{App, AppError};
use lionshare_core::Level;
use lionshare_system::StopSignal;

use crate::Store;
use crate::own_players::OwnPlayers;
use crate::search_queue::SearchQueue;

pub type ServerState = State<Arc<Server>>;

/// What all requests share.
#[derive(Debug)]
pub struct Server {
    pub app: Arc<App<Store>>,
    pub bots: OwnPlayers,
    pub searches: SearchQueue,
}

impl Server {
    /// Calls the app on another thread, since SQLite and replaying both block.
    pub async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&App<Store>) -> Result<T, AppError> + Send + 'static,
    ) -> Result<T, AppError> {
        let app = self.app.clone();
        tokio::task::spawn_blocking(move || work(&app)).await.map_err(AppError::internal)?
    }

    /// As [`Server::call`], for work that takes as long as a search at `level`, and so waits for a
    /// core. Its signal is raised if the request goes away.
    pub async fn search<T: Send + 'static>(
        &self,
        level: Level,
        work: impl FnOnce(&App<Store>, &StopSignal) -> Result<T, AppError> + Send + 'static,
    ) -> Result<T, AppError> {
        let app = self.app.clone();
        self.searches.run(level, move |stop| work(&app, stop)).await
    }
}
