use std::fmt::Display;

use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection, PathRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

/// Why a request failed. It is sent as `{"error": cause}`.
#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error("Lionshare answers only its own page")]
    Foreign,
    #[error("this needs the link with the access key, which Lionshare printed when it started")]
    NoKey,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("this route doesn't take that method")]
    WrongMethod,
    #[error("{1}")]
    Malformed(StatusCode, String),
    /// The request was made for a position that has passed.
    #[error("{0}")]
    Stale(String),
    /// The request is well formed, but against the rules.
    #[error("{0}")]
    Refused(String),
    #[error("the stored game is damaged: {0}")]
    Damaged(String),
    #[error("the database failed: {0}")]
    Database(#[from] rusqlite::Error),
    #[error("the server failed: {0}")]
    Task(#[from] tokio::task::JoinError),
}

impl ApiError {
    pub fn refused(cause: impl Display) -> ApiError {
        ApiError::Refused(cause.to_string())
    }

    pub fn damaged(cause: impl Display) -> ApiError {
        ApiError::Damaged(cause.to_string())
    }

    fn status(&self) -> StatusCode {
        match self {
            ApiError::Foreign | ApiError::Forbidden(_) => StatusCode::FORBIDDEN,
            ApiError::NoKey => StatusCode::UNAUTHORIZED,
            ApiError::NotFound(_) => StatusCode::NOT_FOUND,
            ApiError::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            ApiError::Malformed(status, _) => *status,
            ApiError::Stale(_) => StatusCode::CONFLICT,
            ApiError::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
            ApiError::Damaged(_) | ApiError::Database(_) | ApiError::Task(_) => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status(), Json(json!({ "error": self.to_string() }))).into_response()
    }
}

macro_rules! malformed {
    ($($rejection:ty),*) => {$(
        impl From<$rejection> for ApiError {
            fn from(rejection: $rejection) -> ApiError {
                ApiError::Malformed(rejection.status(), rejection.body_text())
            }
        }
    )*};
}
malformed!(BytesRejection, JsonRejection, QueryRejection);

impl From<PathRejection> for ApiError {
    fn from(_: PathRejection) -> ApiError {
        ApiError::NotFound("game")
    }
}
