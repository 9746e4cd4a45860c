use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::middleware::from_fn_with_state;
use lionshare_app::{App, AppError};
use lionshare_core::Level;
use lionshare_system::StopSignal;

use crate::access::check_access;
use crate::error::ApiError;
use crate::own_players::OwnPlayers;
use crate::search_queue::SearchQueue;
use crate::{OwnPlayer, Sharing, SitePages, Store, connections, page, routes};

pub type ServerState = State<Arc<Server>>;

/// What all requests share.
#[derive(Debug)]
pub struct Server {
    pub app: Arc<App<Store>>,
    pub bots: OwnPlayers,
    searches: SearchQueue,
}

/// Serves the app until the process ends. With `sharing`, it answers other machines too, and
/// requires the key.
///
/// # Errors
/// If the system won't let it start.
pub fn serve(
    listener: TcpListener,
    store: Store,
    sharing: Option<Sharing>,
    players: Vec<OwnPlayer>,
) -> io::Result<()> {
    serve_pages(listener, store, sharing, players, page::routes(None))
}

/// As [`serve`] for this machine alone, with a site in place of the history.
///
/// # Errors
/// If the system won't let it start.
pub fn serve_with_site(
    listener: TcpListener,
    store: Store,
    players: Vec<OwnPlayer>,
    site: SitePages,
) -> io::Result<()> {
    serve_pages(listener, store, None, players, page::routes(Some(site)))
}

fn serve_pages(
    listener: TcpListener,
    store: Store,
    sharing: Option<Sharing>,
    players: Vec<OwnPlayer>,
    pages: Router,
) -> io::Result<()> {
    let app = App {
        storage: store,
        bots: players.iter().map(OwnPlayer::listing).collect(),
        shared_origin: sharing.as_ref().map(|sharing| sharing.origin.clone()),
    };
    let server =
        Server { app: app.into(), bots: OwnPlayers::new(players), searches: SearchQueue::new() };
    let routes = pages
        .nest("/api", routes::api(server.into()))
        .fallback(async || ApiError::NotFound("route"))
        .method_not_allowed_fallback(async || ApiError::App(AppError::WrongMethod))
        .layer(from_fn_with_state(sharing, check_access));
    // One thread answers requests and outlives the bots that it starts. All slow work is handed on.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(connections::accept_forever(listener, routes))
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
