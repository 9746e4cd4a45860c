//! `lionshare-app` for a Web Worker. `assets/` has the page's side of it, and `packager/` joins them.
//!
//! The app is synchronous, and IndexedDB is not. So a request comes with what the page has read for
//! it so far. The answer either names what else to read, or has the reply and what to store first.
//!
//! This crate is the inside of the offline app, and may change in any release. What is promised is
//! the stored games.

mod clock;
mod exports;
mod snapshot;

use std::collections::HashMap;

use lionshare_app::{App, AppError, Entry, FreshValues, Reply, Request, Visitor, json};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::clock::Deadline;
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
    Missing {
        missing: Vec<String>,
    },
    Reply {
        #[serde(flatten)]
        reply: Reply,
        writes: Writes,
    },
}

/// Answers a question in JSON. `now_ms` is a steady clock.
///
/// # Errors
/// If the question is not one that the page would ask.
pub fn answer(question: &str, now_ms: fn() -> f64) -> serde_json::Result<String> {
    let Question { request, fresh, known } = serde_json::from_str(question)?;
    let app = App { storage: Snapshot::new(known), bots: Vec::new(), shared_origin: None };
    let reply = backup_part(&app, &request).transpose().map(|it| it.unwrap_or_else(Reply::from));
    let reply = reply.unwrap_or_else(|| {
        app.answer(&request, &Visitor::Owner, &fresh, &|time| {
            Box::new(Deadline::start(time, now_ms))
        })
    });
    let (missing, writes) = app.storage.finish();
    serde_json::to_string(&match reply.status {
        _ if !missing.is_empty() => Answer::Missing { missing },
        ..400 => Answer::Reply { reply, writes },
        _ => Answer::Reply { reply, writes: Writes::default() },
    })
}

/// The worker makes and restores a backup in parts, so that a phone's memory is enough.
fn backup_part(app: &App<Snapshot>, request: &Request) -> Result<Option<Reply>, AppError> {
    Ok(Some(match &*request.path {
        "backup/outline" => json(app.backup_outline())?,
        "backup/lines" => {
            let body = app.backup_lines(&request.body::<Vec<String>>()?)?;
            Reply { status: 200, media_type: "text/plain", body }
        }
        "backup/batch" => json(app.merge(&request.body::<Vec<Entry>>()?))?,
        _ => return Ok(None),
    }))
}
