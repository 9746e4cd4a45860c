//! Starting the server.

use std::io;
use std::net::TcpListener;

use axum::Router;
use axum::middleware::from_fn_with_state;
use lionshare_app::AppError;
use lionshare_page::SitePages;

use crate::access::check_access;
use crate::error::ApiError;
use crate::server::Server;
use crate::{OwnPlayer, Sharing, Store, connections, page, routes};

/// Serves the app until the process ends. With `sharing`, it answers other machines too, and
/// requires the key.
pub fn serve(
    listener: TcpListener,
    store: Store,
    sharing: Option<Sharing>,
    players: Vec<OwnPlayer>,
) -> io::Result<()> {
    serve_pages(listener, store, sharing, players, page::routes(None))
}

/// As [`serve`] for this machine alone, with a site in place of the history.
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
    let origin = sharing.as_ref().map(|sharing| sharing.origin.clone());
    let server = Server::new(store, origin, players);
    let routes = pages
        .nest("/api", routes::api(server.into()))
        .method_not_allowed_fallback(async || ApiError::from(AppError::WrongMethod))
        .layer(from_fn_with_state(sharing, check_access));
    // One thread answers requests and outlives the bots that it starts. All slow work is handed on.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(connections::accept_forever(listener, routes))
}
