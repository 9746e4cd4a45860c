//! Carries the requests under `/api` to the app. Only whole files, the long poll and guests are the server's own.

use std::sync::Arc;

use axum::extract::rejection::{PathRejection, StringRejection};
use axum::extract::{DefaultBodyLimit, Path, Query};
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, Uri};
use axum::middleware::map_request;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use lionshare_app::{App, AppError, FreshValues, GameState, Request, Visitor};
use lionshare_system::{StopSignal, WallClock, now_us, random_id, secret_seed};

use crate::access::{Access, require_owner, require_visitor};
use crate::error::{ApiError, response};
use crate::server::{Server, ServerState};
use crate::{Store, files, guests, long_poll};

/// Many times the largest real request, which is a board of 64 points.
const MAX_BODY_BYTES: usize = 16 * 1024;

pub fn api(server: Arc<Server>) -> Router {
    Router::new()
        .route("/records", get(files::export).post(files::import))
        .route("/backup", get(files::back_up).post(files::restore))
        .route_layer(map_request(require_owner))
        .route("/games/{id}", get(state).fallback(carry))
        .fallback(carry)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(map_request(require_visitor))
        .route("/access", get(async |Extension(access): Extension<Access>| Json(access)))
        .route("/guest", post(guests::answer))
        .route("/guest/file", post(guests::read_file))
        .with_state(server)
}

// Handlers take their extractors' failures too, so that those are sent as JSON like any other.
async fn carry(
    server: ServerState,
    Extension(visitor): Extension<Visitor>,
    Parts { method, uri, headers, .. }: Parts,
    body: Result<String, StringRejection>,
) -> Result<Response, ApiError> {
    let body = body.map_err(|refusal| ApiError::new(refusal.status(), refusal.body_text()))?;
    let media_type = headers.get(CONTENT_TYPE).map(|it| it.as_bytes()).unwrap_or_default();
    if !body.is_empty() && !media_type.to_ascii_lowercase().starts_with(b"application/json") {
        let cause = "a body needs Content-Type: application/json";
        return Err(ApiError::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, cause));
    }
    let request = Request {
        method: if method == Method::HEAD { Method::GET } else { method }.to_string(),
        path: uri.path().trim_start_matches('/').to_owned(),
        query: uri.query().unwrap_or_default().to_owned(),
        body,
    };
    let level = server.app.search_level(&request);
    let answer = move |app: &App<Store>, stop: &StopSignal| {
        let fresh = FreshValues {
            id: random_id(),
            invite: random_id(),
            seed: secret_seed(),
            now_us: now_us(),
        };
        Ok(app.answer(&request, &visitor, &fresh, &|time| Box::new(WallClock::start(time, stop))))
    };
    Ok(response(match level {
        Some(level) => server.search(level, answer).await?,
        None => server.call(move |app| answer(app, &StopSignal::new())).await?,
    }))
}

async fn state(
    server: ServerState,
    visitor: Extension<Visitor>,
    id: Result<Path<String>, PathRejection>,
    uri: Uri,
) -> Result<Json<GameState>, ApiError> {
    let id = id.map_err(|_| AppError::NoSuchGame)?;
    let query = Query::<lionshare_app::Query>::try_from_uri(&uri);
    let after = query.map_err(|refusal| AppError::Malformed(refusal.body_text()))?.after;
    Ok(Json(long_poll::state_after(&server, &id, &visitor, after).await?))
}
