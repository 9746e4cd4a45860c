//! The web app: an HTTP API over stored games, and the page that plays them.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release. What is
//! promised is the routes and the stored games.

mod access;
mod api;
mod boards;
mod bots;
mod computer;
mod error;
mod ladder;
mod page;
mod saved;
mod store;
mod table;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::middleware::from_fn_with_state;

pub use crate::access::Sharing;
use crate::bots::Bots;
pub use crate::bots::OwnPlayer;
use crate::computer::Searches;
use crate::error::ApiError;
pub use crate::store::{OpenError, Store};

/// What the server has.
#[derive(Debug)]
struct App {
    store: Arc<Store>,
    sharing: Option<Sharing>,
    searches: Searches,
    bots: Bots,
}

/// Serves the app until the process ends. With `sharing`, it answers other machines too, and
/// requires the key.
///
/// # Errors
/// If the system won't let it start.
pub fn serve(
    listener: TcpListener,
    store: Arc<Store>,
    sharing: Option<Sharing>,
    players: Vec<OwnPlayer>,
) -> io::Result<()> {
    let app = Arc::new(App { store, sharing, searches: Searches::new(), bots: Bots::new(players) });
    let routes = page::routes()
        .nest("/api", api::routes(app.clone()))
        .fallback(async || ApiError::NotFound("route"))
        .method_not_allowed_fallback(async || ApiError::WrongMethod)
        .layer(from_fn_with_state(app, access::admit));
    listener.set_nonblocking(true)?;
    // One thread answers requests and outlives the bots that it starts. All slow work is handed on.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

/// SQLite and replaying both block, which the thread that answers requests must not.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    tokio::task::spawn_blocking(work).await?
}
