use axum::Json;
use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use lionshare_app::{AppError, ErrorReply};

/// Why a request failed: for one of the app's reasons, or for one of HTTP's.
#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error(transparent)]
    App(#[from] AppError),
    #[error("Lionshare answers only its own page")]
    CrossOrigin,
    #[error("this needs the link with the access key, which Lionshare printed when it started")]
    NoKey,
    #[error("an invitation is to one game, and nothing more")]
    OwnerOnly,
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("this route doesn't take that method")]
    WrongMethod,
    #[error("{1}")]
    Malformed(StatusCode, String),
}

impl ApiError {
    fn status(&self) -> StatusCode {
        match self {
            ApiError::App(error) => {
                StatusCode::from_u16(error.kind().status()).expect("it is a status")
            }
            ApiError::CrossOrigin | ApiError::OwnerOnly => StatusCode::FORBIDDEN,
            ApiError::NoKey => StatusCode::UNAUTHORIZED,
            ApiError::NotFound(_) => StatusCode::NOT_FOUND,
            ApiError::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            ApiError::Malformed(status, _) => *status,
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status(), Json(ErrorReply { error: self.to_string() })).into_response()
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
malformed!(JsonRejection, QueryRejection);

impl From<PathRejection> for ApiError {
    fn from(_: PathRejection) -> ApiError {
        AppError::NoSuchGame.into()
    }
}
