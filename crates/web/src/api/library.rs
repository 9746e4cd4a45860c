//! All the stored games.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use lionshare_arena::files::parse_records;
use lionshare_core::Level;
use serde::Deserialize;
use serde_json::json;

use super::{Options, Reply, Shared};
use crate::error::ApiError;
use crate::off_thread;
use crate::store::Entry;

const PAGE: u16 = 40;
const MAX_IMPORTED: usize = 1000;

#[derive(Deserialize)]
pub struct Page {
    before: Option<i64>,
}

pub async fn list(State(app): Shared, page: Options<Page>) -> Reply {
    let before = page?.before.unwrap_or(i64::MAX);
    let mut entries = off_thread(move || app.store.list(before, PAGE + 1)).await?;
    let next = entries.get(usize::from(PAGE)).map(|next| next.number + 1);
    entries.truncate(PAGE.into());
    let summary = |Entry { id, started_at, saved, .. }: &Entry| {
        let record = &saved.record;
        json!({
            "id": id,
            "game": record.game,
            "started_at": started_at,
            "players": saved.backstage.players,
            "names": record.players,
            "rated": saved.is_rated(),
            "score": record.score,
            "result": saved.is_over.then(|| json!({ "winner": record.winner(), "forfeit": record.forfeit })),
        })
    };
    Ok(Json(json!({ "games": Vec::from_iter(entries.iter().map(summary)), "next": next })))
}

/// Every record, one on each line, from the oldest. It reads a page at a time, so that moves go on.
pub async fn export(State(app): Shared) -> Result<String, ApiError> {
    off_thread(move || {
        let (mut lines, mut before) = (Vec::new(), i64::MAX);
        while let page @ [.., last] = &app.store.list(before, PAGE)?[..] {
            lines.extend(page.iter().map(|entry| format!("{}\n", json!(entry.saved.record))));
            before = last.number;
        }
        Ok(lines.into_iter().rev().collect())
    })
    .await
}

pub async fn import(State(app): Shared, file: Result<Bytes, BytesRejection>) -> Reply {
    let (file, store) = (file?, app.store.clone());
    let import = move |_: &_| match parse_records(&file).take(MAX_IMPORTED + 1).count() {
        0 => Err(ApiError::refused("the file has no record")),
        1..=MAX_IMPORTED => Ok(Json(json!(store.import(parse_records(&file))?))),
        _ => Err(ApiError::Refused(format!(
            "the file has more than {MAX_IMPORTED} records; lionshare view opens any number"
        ))),
    };
    app.searches.run(Level::Engine, import).await
}
