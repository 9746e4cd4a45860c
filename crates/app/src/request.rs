//! A request and its reply, as the server and the worker carry them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{AppError, ErrorReply, Result};

/// A request to one of the routes that `docs/web.md` lists.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Request {
    /// `GET`, `POST` or `DELETE`.
    pub method: String,
    /// Such as `games/ID/moves`.
    pub path: String,
    /// Such as `step=4&seat=0`.
    pub query: String,
    /// It is JSON.
    pub body: String,
}

/// The answer to a [`Request`].
#[derive(Debug, Serialize)]
pub struct Reply {
    /// As in HTTP.
    pub status: u16,
    /// The body's.
    pub media_type: &'static str,
    /// JSON, or a picture.
    pub body: String,
}

impl Request {
    /// # Errors
    /// If the body is no such JSON. The error names the place.
    pub fn body<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.body).map_err(|error| match error.is_data() {
            true => AppError::BadValue(format!(
                "{}{error}",
                bad_key::<T>(&self.body).unwrap_or_default()
            )),
            false => AppError::Malformed(format!("the body is not JSON: {error}")),
        })
    }

    pub(crate) fn query<T: DeserializeOwned>(&self) -> Result<T> {
        serde_urlencoded::from_str(&self.query)
            .map_err(|error| AppError::Malformed(format!("in the query: {error}")))
    }
}

/// Such as `options.side: `. The worker does without, since only the page asks it, and this would add to its download.
fn bad_key<T: DeserializeOwned>(json: &str) -> Option<String> {
    if cfg!(target_family = "wasm") {
        return None;
    }
    let read =
        serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(json));
    Some(read.err()?.path().to_string()).filter(|key| key != ".").map(|key| key + ": ")
}

impl Reply {
    /// A failure.
    pub fn error(status: u16, error: String) -> Reply {
        Reply {
            status,
            media_type: "application/json",
            body: serde_json::json!(ErrorReply { error }).to_string(),
        }
    }
}

impl From<AppError> for Reply {
    fn from(error: AppError) -> Reply {
        Reply::error(error.status(), error.to_string())
    }
}

/// A value as a reply.
///
/// # Errors
/// If `value` is one.
pub fn json(value: Result<impl Serialize>) -> Result<Reply> {
    let body = serde_json::to_string(&value?).map_err(AppError::internal)?;
    Ok(Reply { status: 200, media_type: "application/json", body })
}
