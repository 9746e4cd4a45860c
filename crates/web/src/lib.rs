//! The web app: an HTTP API over stored games, and the page that plays them.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release. What is
//! promised is the routes and the stored games.

mod api;
mod boards;
mod error;
mod guard;
mod page;
mod saved;
mod store;
mod table;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::middleware::map_request;

use crate::error::ApiError;
pub use crate::store::{OpenError, Store};

/// Many times the largest real request, which is a board of 64 points.
const MAX_BODY_BYTES: usize = 16 * 1024;

/// Serves the app until the process ends.
///
/// # Errors
/// If the system won't let it start.
pub fn serve(listener: TcpListener, store: Arc<Store>) -> io::Result<()> {
    let app = page::routes()
        .nest("/api", api::routes(store))
        .fallback(async || ApiError::NotFound("route"))
        .method_not_allowed_fallback(async || ApiError::WrongMethod)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(map_request(guard::refuse_foreign));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await })
}
