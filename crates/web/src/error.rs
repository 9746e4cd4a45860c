use axum::extract::rejection::{PathRejection, QueryRejection, StringRejection};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use lionshare_app::{AppError, Reply};

/// Why a request failed: for one of the app's reasons, or for one of HTTP's.
#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error(transparent)]
    App(#[from] AppError),
    #[error("Lionshare answers only its own page")]
    CrossOrigin,
    #[error("this needs the link with the access key, which Lionshare printed when it started")]
    NoKey,
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("{1}")]
    Malformed(StatusCode, String),
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = match &self {
            ApiError::App(error) => error.status(),
            ApiError::NoKey => 401,
            ApiError::CrossOrigin => 403,
            ApiError::NotFound(_) => 404,
            ApiError::Malformed(status, _) => status.as_u16(),
        };
        response(Reply::error(status, self.to_string()))
    }
}

pub fn response(Reply { status, media_type, body }: Reply) -> Response {
    let status = StatusCode::from_u16(status).expect("it is a status");
    (status, [(CONTENT_TYPE, media_type)], body).into_response()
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
malformed!(StringRejection, QueryRejection);

impl From<PathRejection> for ApiError {
    fn from(_: PathRejection) -> ApiError {
        AppError::NoSuchGame.into()
    }
}
