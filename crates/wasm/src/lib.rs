//! `lionshare-app` for a Web Worker. `page/assets/js/offline/` has the page's side of it.
//!
//! The app is synchronous, and IndexedDB is not. So a request comes with what the page has read for
//! it so far. The answer either names what else to read, or has the reply and what to store first.
//!
//! This crate is the inside of the offline app, and may change in any release. What is promised is
//! the stored games.

mod exports;
mod snapshot;

use std::collections::HashMap;
use std::time::Duration;

use lionshare_app::{App, AppError, Entry, FreshValues, Reply, Request, Visitor, json};
use lionshare_core::Clock;
use serde::{Deserialize, Serialize};
use serde_json::Value;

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

/// A clock that runs down. It is never stopped: the page ends the whole worker instead.
struct Deadline {
    now_ms: fn() -> f64,
    end_ms: f64,
}

impl Clock for Deadline {
    fn left(&self) -> Duration {
        Duration::from_micros((1000.0 * (self.end_ms - (self.now_ms)())) as u64)
    }
}

/// Answers a question in JSON. `now_ms` is a steady clock.
pub fn answer(question: &str, now_ms: fn() -> f64) -> serde_json::Result<String> {
    let Question { request, fresh, known } = serde_json::from_str(question)?;
    let app = App {
        storage: Snapshot { known, ..Snapshot::default() },
        bots: Vec::new(),
        shared_origin: None,
    };
    let start_clock = |time: Duration| -> Box<dyn Clock> {
        Box::new(Deadline { now_ms, end_ms: now_ms() + 1000.0 * time.as_secs_f64() })
    };
    let reply = match request.path.strip_prefix("backup/") {
        Some(part) => backup_part(&app, part, &request).unwrap_or_else(Reply::from),
        None => app.answer(&request, &Visitor::Owner, &fresh, &start_clock),
    };
    let (missing, writes) = (app.storage.missing.take(), app.storage.writes.take());
    serde_json::to_string(&match reply.status {
        _ if !missing.is_empty() => Answer::Missing { missing },
        ..400 => Answer::Reply { reply, writes },
        _ => Answer::Reply { reply, writes: Writes::default() },
    })
}

/// The worker makes and restores a backup in parts, so that a phone's memory is enough.
fn backup_part(app: &App<Snapshot>, part: &str, request: &Request) -> Result<Reply, AppError> {
    match part {
        "outline" => json(app.backup_outline()),
        "lines" => {
            let body = app.backup_lines(&request.body::<Vec<String>>()?)?;
            Ok(Reply { status: 200, media_type: "text/plain", body })
        }
        "batch" => json(app.merge(&request.body::<Vec<Entry>>()?)),
        _ => Err(AppError::NoSuch("route")),
    }
}
