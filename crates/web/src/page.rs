//! Serving the page's files.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::Uri;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use lionshare_app::AppError;
use lionshare_page::SitePages;

use crate::error::ApiError;

/// Any other address is one of the page's screens, and the page says if it has no such screen. A site
/// takes the place of the history.
pub fn routes(site: Option<SitePages>) -> Router {
    site.map_or_else(Router::new, site_routes)
        .route("/assets/{*path}", get(async |uri: Uri| asset(uri.path())))
        .fallback_service(get(async || asset("/assets/index.html")))
}

fn site_routes(site: SitePages) -> Router {
    let file = async |site: State<Arc<SitePages>>, Path(path): Path<String>| {
        response(&path, site.get(&path).cloned())
    };
    Router::new()
        .route("/history", get(async || Redirect::to("/site/index.html")))
        .route("/site/{*path}", get(file))
        .with_state(Arc::new(site))
}

fn asset(path: &str) -> Result<Response, ApiError> {
    response(path, lionshare_page::file(&path[1..]))
}

fn response(path: &str, body: Option<impl IntoResponse>) -> Result<Response, ApiError> {
    let headers = [
        (CONTENT_TYPE, mime_guess::from_path(path).first_raw().unwrap_or("text/plain")),
        (
            CONTENT_SECURITY_POLICY,
            "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'",
        ),
        // An address may hold a key.
        (REFERRER_POLICY, "same-origin"),
        // A newer release on the same port must not run with an older one's scripts.
        (CACHE_CONTROL, "no-cache"),
    ];
    Ok((headers, body.ok_or(AppError::NoSuch("file"))?).into_response())
}
