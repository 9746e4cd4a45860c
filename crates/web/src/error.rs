use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use lionshare_app::{AppError, Reply};

/// Why a request failed: for one of the app's reasons, or for one of HTTP's. It is sent as JSON.
pub struct ApiError(Reply);

impl ApiError {
    pub fn new(status: StatusCode, cause: impl Into<String>) -> ApiError {
        ApiError(Reply::error(status.as_u16(), cause.into()))
    }
}

impl From<AppError> for ApiError {
    fn from(error: AppError) -> ApiError {
        ApiError(error.into())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        response(self.0)
    }
}

pub fn response(Reply { status, media_type, body }: Reply) -> Response {
    let status = StatusCode::from_u16(status).expect("it is a status");
    (status, [(CONTENT_TYPE, media_type)], body).into_response()
}
