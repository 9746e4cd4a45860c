//! Keeps other sites' pages away from the server, which any page in the user's browser can reach.

use axum::extract::Request;
use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;

use crate::error::ApiError;

pub async fn refuse_foreign(request: Request) -> Result<Request, ApiError> {
    let headers = request.headers();
    let host = loopback_host(headers).ok_or(ApiError::Foreign)?;
    match headers.get(ORIGIN) {
        Some(origin) if *origin != format!("http://{host}") => Err(ApiError::Foreign),
        _ => Ok(request),
    }
}

/// Any other name may be a site's own, rebound to this machine.
fn loopback_host(headers: &HeaderMap) -> Option<Authority> {
    let host = Authority::try_from(headers.get(HOST)?.as_bytes()).ok()?;
    matches!(host.host(), "127.0.0.1" | "localhost").then_some(host)
}
