//! A request and its reply, as the server and the worker carry them.

use std::time::Duration;

use lionshare_core::{Clock, Seed};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Visitor;
use crate::error::{AppError, ErrorReply, Result};

/// A request to one of the routes that `docs/formats.md` lists.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Request {
    pub method: String,
    /// Such as `games/ID/moves`.
    pub path: String,
    /// Such as `step=4&seat=0`.
    pub query: String,
    pub body: String,
}

/// Gives a running clock with some time on it.
pub type StartClock<'a> = &'a dyn Fn(Duration) -> Box<dyn Clock + 'a>;

/// What a new game needs from the clock, and random values that nobody may be able to guess.
#[derive(Clone, Debug, Deserialize)]
pub struct FreshValues {
    pub id: String,
    /// The secret for a friend's link.
    pub invite: String,
    /// It decides the board, the draws and the computer's moves.
    pub seed: Seed,
    pub now_us: i64,
}

/// A request, with all that its handler needs.
pub struct Call<'a, 'clock> {
    pub request: &'a Request,
    /// The path's `ID`, which names a game or an exercise.
    pub id: &'a str,
    pub step: usize,
    pub visitor: &'a Visitor,
    pub fresh: &'a FreshValues,
    pub start_clock: StartClock<'clock>,
}

/// The query of the routes that take a single value.
#[derive(Deserialize)]
pub struct Query {
    pub before: Option<i64>,
    pub after: Option<u64>,
    pub step: Option<usize>,
    pub today: Option<i32>,
    #[serde(rename = "move")]
    pub move_text: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Reply {
    pub status: u16,
    pub media_type: &'static str,
    pub body: String,
}

impl Request {
    pub fn body<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.body).map_err(|error| match error.is_data() {
            true => AppError::Invalid(format!(
                "{}{error}",
                bad_key::<T>(&self.body).unwrap_or_default()
            )),
            false => AppError::Malformed(format!("the body is not JSON: {error}")),
        })
    }

    pub fn query<T: DeserializeOwned>(&self) -> Result<T> {
        serde_urlencoded::from_str(&self.query)
            .map_err(|error| AppError::Malformed(format!("in the query: {error}")))
    }
}

impl Call<'_, '_> {
    pub fn query(&self) -> Result<Query> {
        self.request.query()
    }
}

pub fn required<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| AppError::Malformed(format!("the query has no {name}")))
}

/// The key at fault, as a prefix such as `options.side: `. The offline app leaves this out to stay
/// small, since only the page sends it requests.
fn bad_key<T: DeserializeOwned>(json: &str) -> Option<String> {
    if cfg!(target_family = "wasm") {
        return None;
    }
    let read =
        serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(json));
    Some(read.err()?.path().to_string()).filter(|key| key != ".").map(|key| key + ": ")
}

impl Reply {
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

pub fn json(value: Result<impl Serialize>) -> Result<Reply> {
    let body = serde_json::to_string(&value?).map_err(AppError::internal)?;
    Ok(Reply { status: 200, media_type: "application/json", body })
}
