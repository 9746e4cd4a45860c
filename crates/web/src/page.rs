//! The page's files, embedded in the program.

use axum::Router;
use axum::http::Uri;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use crate::error::ApiError;

#[derive(rust_embed::Embed)]
#[folder = "assets"]
#[prefix = "/assets/"]
struct Assets;

pub fn routes() -> Router {
    let index = get(async || file("/assets/index.html"));
    Router::new()
        .route("/", index.clone())
        .route("/history", index.clone())
        .route("/puzzles/{date}", index.clone())
        .route("/lessons/{game}/{step}", index.clone())
        .route("/editor", index.clone())
        .route("/games/{id}/review", index.clone())
        .route("/games/{id}", index)
        .route("/assets/{*path}", get(async |uri: Uri| file(uri.path())))
}

fn file(path: &str) -> Result<Response, ApiError> {
    let file = Assets::get(path).ok_or(ApiError::NotFound("file"))?;
    let headers = [
        (CONTENT_TYPE, file.metadata.mimetype()),
        (
            CONTENT_SECURITY_POLICY,
            "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'",
        ),
        // An address may hold a key.
        (REFERRER_POLICY, "same-origin"),
        // A newer release on the same port must not run with an older one's scripts.
        (CACHE_CONTROL, "no-cache"),
    ];
    Ok((headers, file.data).into_response())
}
