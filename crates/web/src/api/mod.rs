//! The routes under `/api`. Each game's state is in the store, and nowhere else.

mod following;
mod library;
mod playing;
mod reviewing;
mod starting;

use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::middleware::map_request;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde_json::Value;

use crate::App;
use crate::access::{Visitor, require_owner};
use crate::error::ApiError;
use crate::saved::Saved;
use crate::table::at_table;

/// Many times the largest real request, which is a board of 64 points.
const MAX_BODY_BYTES: usize = 16 * 1024;
const MAX_IMPORT_BYTES: usize = 8 << 20;

// Handlers take their extractors' failures too, so that those are sent as JSON like any other.
type Id = Result<Path<String>, PathRejection>;
type Body<T> = Result<Json<T>, JsonRejection>;
type Options<T> = Result<Query<T>, QueryRejection>;
type Shared = State<Arc<App>>;
type Who = Extension<Visitor>;
type Reply = Result<Json<Value>, ApiError>;

pub fn routes(app: Arc<App>) -> Router {
    let records =
        get(library::export).post(library::import).layer(DefaultBodyLimit::max(MAX_IMPORT_BYTES));
    Router::new()
        .route("/catalog", get(starting::catalog))
        .route("/points", post(starting::read_points))
        .route("/games", get(library::list).post(starting::start))
        .route("/records", records)
        .route("/games/{id}/undo", post(playing::undo))
        .route("/games/{id}/redo", post(playing::redo))
        .route("/games/{id}/analysis", get(reviewing::analyse))
        .route_layer(map_request(require_owner))
        .route("/games/{id}", get(following::look))
        .route("/games/{id}/moves", post(playing::play))
        .route("/games/{id}/refusal", get(playing::refusal))
        .route("/games/{id}/finish", post(playing::finish))
        .route("/games/{id}/resignation", post(playing::resign))
        .route("/games/{id}/steps", get(reviewing::steps))
        .route("/games/{id}/steps/{step}", get(reviewing::look_back))
        .route("/games/{id}/record", get(reviewing::record))
        .route("/games/{id}/picture", get(reviewing::picture))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(app)
}

fn scene(id: &str, saved: Saved, visitor: &Visitor) -> Reply {
    let role = saved.role_of(visitor)?;
    Ok(Json(at_table!(saved, table => table.scene(id, &role))))
}

/// A game that the visitor may see.
async fn load(app: &App, id: &str, visitor: &Visitor) -> Result<Saved, ApiError> {
    let (store, id) = (app.store.clone(), id.to_owned());
    let saved = crate::off_thread(move || store.load(&id)).await?;
    saved.role_of(visitor).map(|_| saved)
}

/// A game as it was at one of its steps.
fn rewound(saved: Saved, step: Option<usize>) -> Result<Saved, ApiError> {
    let step = step.unwrap_or(saved.record.moves.len());
    match at_table!(saved.clone(), table => table.steps()?).contains(&step) {
        true => saved.rewound(step),
        false => Err(ApiError::NotFound("step")),
    }
}

fn check_open_to_study(saved: &Saved) -> Result<(), ApiError> {
    let refusal =
        ApiError::Forbidden("a rated game or a friend's can be studied only once it is over");
    (saved.is_casual() || saved.is_over).then_some(()).ok_or(refusal)
}
