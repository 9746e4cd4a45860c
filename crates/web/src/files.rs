//! The routes that give and take whole files. A file passes through a temporary one, so that its
//! size costs no memory, and a slow connection holds nothing up.

use std::fs::File;
use std::io::{BufWriter, Seek};

use axum::Json;
use axum::body::Body;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use lionshare_app::{App, AppError, Imported, MAX_IMPORT_BYTES};
use lionshare_core::Level;
use lionshare_system::now_us;
use tempfile::tempfile;
use tokio::io::AsyncWriteExt;
use tokio_util::io::ReaderStream;

use crate::Store;
use crate::error::ApiError;
use crate::server::{Server, ServerState};

pub async fn back_up(server: ServerState) -> Result<Response, ApiError> {
    send(&server, App::back_up).await
}

pub async fn export(server: ServerState) -> Result<Response, ApiError> {
    send(&server, App::export).await
}

pub async fn restore(server: ServerState, request: Request) -> Result<Json<Imported>, ApiError> {
    let file = receive(request).await?;
    Ok(Json(server.search(Level::Engine, move |app, _| app.import(file, now_us())).await?))
}

pub async fn import(server: ServerState, request: Request) -> Result<Json<Vec<String>>, ApiError> {
    Ok(Json(restore(server, request).await?.0.ids))
}

async fn send(
    server: &Server,
    write: fn(&App<Store>, &mut BufWriter<File>) -> Result<(), AppError>,
) -> Result<Response, ApiError> {
    let written = server.call(move |app| {
        let mut output = BufWriter::new(tempfile().map_err(temporary_file_error)?);
        write(app, &mut output)?;
        let length = output.stream_position().map_err(temporary_file_error)?;
        // Seeking has flushed it.
        output.rewind().map_err(temporary_file_error)?;
        Ok((output.into_parts().0, length))
    });
    let (file, length) = written.await?;
    let headers =
        [(CONTENT_TYPE, "text/plain; charset=utf-8"), (CONTENT_LENGTH, &length.to_string())];
    Ok((headers, Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file))))
        .into_response())
}

async fn receive(request: Request) -> Result<File, ApiError> {
    let length = request.headers().get(CONTENT_LENGTH);
    let announced = length.and_then(|length| length.to_str().ok()?.parse().ok()).unwrap_or(0);
    let mut file = tokio::fs::File::from_std(tempfile().map_err(temporary_file_error)?);
    let (mut body, mut received) = (request.into_body(), 0);
    while u64::max(announced, received) <= MAX_IMPORT_BYTES {
        let Some(frame) = body.frame().await else {
            file.flush().await.map_err(temporary_file_error)?;
            let mut file = file.into_std().await;
            file.rewind().map_err(temporary_file_error)?;
            return Ok(file);
        };
        let frame = frame
            .map_err(|_| ApiError::new(StatusCode::BAD_REQUEST, "the file did not arrive whole"))?;
        let bytes = frame.into_data().unwrap_or_default();
        received += bytes.len() as u64;
        file.write_all(&bytes).await.map_err(temporary_file_error)?;
    }
    let cause = format!("the file is larger than the limit of {} MB", MAX_IMPORT_BYTES / 1_000_000);
    Err(ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
}

fn temporary_file_error(error: std::io::Error) -> AppError {
    AppError::internal(format!("a temporary file can't be written: {error}"))
}
