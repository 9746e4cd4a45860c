//! Looking back at one game. All of it comes from the record, which holds no sealed offer.

use std::time::Duration;

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, Query};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use lionshare_core::{Game, Level, Seat};
use serde::Deserialize;
use serde_json::json;

use super::{Id, Options, Reply, Shared, Who, check_open_to_study, load, rewound, scene};
use crate::error::ApiError;
use crate::off_thread;
use crate::table::at_table;

const MAX_ANALYSIS_MS: u64 = 2000;
const MAX_ANALYSED_MOVES: usize = 100;

pub async fn steps(app: Shared, who: Who, id: Id) -> Reply {
    let saved = load(&app, &id?, &who).await?;
    off_thread(move || Ok(Json(json!(at_table!(saved, table => table.steps()?))))).await
}

pub async fn look_back(
    app: Shared,
    who: Who,
    path: Result<Path<(String, usize)>, PathRejection>,
) -> Reply {
    let Path((id, step)) = path?;
    let saved = load(&app, &id, &who).await?;
    off_thread(move || scene(&id, rewound(saved, Some(step))?, &who)).await
}

pub async fn record(app: Shared, who: Who, id: Id) -> Reply {
    Ok(Json(json!(load(&app, &id?, &who).await?.record)))
}

#[derive(Deserialize)]
pub struct Study {
    step: Option<usize>,
    seat: Option<Seat>,
    moves: Option<usize>,
    ms: Option<u64>,
}

pub async fn picture(
    app: Shared,
    who: Who,
    id: Id,
    study: Options<Study>,
) -> Result<impl IntoResponse, ApiError> {
    let (saved, step) = (load(&app, &id?, &who).await?, study?.step);
    let svg = off_thread(move || {
        Ok(at_table!(rewound(saved, step)?, table => table.referee.view(Seat::First).picture()))
    });
    Ok(([(CONTENT_TYPE, "image/svg+xml")], svg.await?))
}

pub async fn analyse(app: Shared, who: Who, id: Id, study: Options<Study>) -> Reply {
    let (saved, Query(Study { step, seat, moves, ms })) = (load(&app, &id?, &who).await?, study?);
    check_open_to_study(&saved)?;
    let (count, ms) = (moves.unwrap_or(3), ms.unwrap_or(500));
    if ms > MAX_ANALYSIS_MS || count > MAX_ANALYSED_MOVES {
        return Err(ApiError::Refused(format!(
            "an analysis has at most {MAX_ANALYSIS_MS} ms and {MAX_ANALYSED_MOVES} moves"
        )));
    }
    let time = Duration::from_millis(ms);
    let search = move |stop: &_| {
        Ok(Json(at_table!(rewound(saved, step)?, table => table.analysis(seat, count, time, stop))))
    };
    app.searches.run(Level::Engine, search).await
}
