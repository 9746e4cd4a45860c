//! `lionshare-app` for a Web Worker. `assets/` has the page's side of it, and `packager/` joins them.
//!
//! The app is synchronous, and IndexedDB is not. So a request comes with what the page has read for
//! it so far. The answer either names what else to read, or has the reply and what to store first.
//!
//! This crate is the inside of the offline app, and may change in any release. What is promised is
//! the stored games.

mod clock;
mod exports;
mod routes;
mod snapshot;

use std::collections::HashMap;

use lionshare_app::{App, ErrorReply, FreshValues};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::routes::Request;
use crate::snapshot::{Snapshot, Writes};

#[derive(Deserialize)]
struct Question {
    request: Request,
    fresh: FreshValues,
    /// The result of each query that has been read, by the query's JSON.
    known: HashMap<String, Value>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Missing { missing: Vec<String> },
    Reply { status: u16, body: String, writes: Writes },
}

/// Answers a question in JSON. `now_ms` is a steady clock.
///
/// # Errors
/// If the question is not one that the page would ask.
pub fn answer(question: &str, now_ms: fn() -> f64) -> serde_json::Result<String> {
    let Question { request, fresh, known } = serde_json::from_str(question)?;
    let app = App { storage: Snapshot::new(known), bots: Vec::new(), shared_origin: None };
    let reply = routes::reply(&app, &request, &fresh, now_ms);
    let (missing, writes) = app.storage.finish();
    serde_json::to_string(&match reply {
        _ if !missing.is_empty() => Answer::Missing { missing },
        Ok(body) => Answer::Reply { status: 200, body, writes },
        Err(error) => Answer::Reply {
            status: error.kind().status(),
            body: json!(ErrorReply { error: error.to_string() }).to_string(),
            writes: Writes::default(),
        },
    })
}
