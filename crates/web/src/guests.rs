//! Serving guests, who have come by a shared link and have no key. Their games stay in their own
//! browsers. The server does for them what the offline app's worker does, and opens no storage.

use axum::Json;
use axum::body::{Bytes, to_bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use lionshare_app::{AppError, Question, for_each_batch};
use lionshare_system::{WallClock, now_us};

use crate::error::ApiError;
use crate::server::ServerState;

/// It has room for a batch of 200 full games of cookies, as they are restored.
const MAX_BODY_BYTES: usize = 8_000_000;

pub async fn answer(server: ServerState, request: Request) -> Result<String, ApiError> {
    let _place = server.guests.acquire().await;
    let body = receive(request).await?;
    let answer = server.search_for_guest(move |stop| {
        let question: Question = serde_json::from_slice(&body).map_err(AppError::invalid)?;
        question.answer(&|time| Box::new(WallClock::start(time, stop))).map_err(AppError::internal)
    });
    Ok(answer.await?)
}

/// Checks a backup or a file of records, and gives its batches.
pub async fn read_file(
    server: ServerState,
    request: Request,
) -> Result<Json<Vec<String>>, ApiError> {
    let _place = server.guests.acquire().await;
    let file = receive(request).await?;
    let batches = server.search_for_guest(move |_| {
        let mut batches = Vec::new();
        for_each_batch(&file[..], now_us(), |batch| {
            batches.push(serde_json::to_string(&batch).map_err(AppError::internal)?);
            Ok(())
        })?;
        Ok(Json(batches))
    });
    Ok(batches.await?)
}

async fn receive(request: Request) -> Result<Bytes, ApiError> {
    let cause = format!("a guest may send at most {} MB", MAX_BODY_BYTES / 1_000_000);
    let body = to_bytes(request.into_body(), MAX_BODY_BYTES).await;
    body.map_err(|_| ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
}
