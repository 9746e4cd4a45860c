//! The routes under `/api`. Each game's state is in the store, and nowhere else.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use lionshare_arena::{GameKind, RuleOptions, with_game};
use lionshare_core::{BySeat, Level, Seat, Seed};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::ApiError;
use crate::saved::{Occupant, Saved};
use crate::store::Store;
use crate::table::{Scene, Submission, Table};

// Handlers take their extractors' failures too, so that those are sent as JSON like any other.
type Id = Result<Path<String>, PathRejection>;
type Body<T> = Result<Json<T>, JsonRejection>;
type Shared = State<Arc<Store>>;
type Reply = Result<Json<Scene>, ApiError>;

/// Calls a method on the [`Table`] of a saved game, whichever game that is.
macro_rules! at_table {
    ($saved:ident.$method:ident($($argument:expr),*)) => {{
        let kind: GameKind = $saved.record.game.parse().map_err(ApiError::damaged)?;
        with_game!(kind, G => Table::<G>::resume($saved)?.$method($($argument),*))
    }};
}

pub fn routes(store: Arc<Store>) -> Router {
    Router::new()
        .route("/catalog", get(catalog))
        .route("/games", post(start))
        .route("/games/{id}", get(look))
        .route("/games/{id}/moves", post(play))
        .route("/games/{id}/resignation", post(resign))
        .with_state(store)
}

async fn catalog() -> Json<Value> {
    let levels = Vec::from_iter(Level::ALL.iter().map(|level| level.name()));
    Json(json!({ "games": GameKind::ALL, "levels": levels }))
}

#[derive(Deserialize)]
struct NewGame {
    game: GameKind,
    players: BySeat<Occupant>,
    #[serde(default)]
    options: RuleOptions,
}

async fn start(store: Shared, body: Body<NewGame>) -> Result<(StatusCode, Json<Scene>), ApiError> {
    let Json(NewGame { game, players, options }) = body?;
    let seed = Seed(RandomState::new().hash_one(())).child("game", 0);
    let reply = off_thread(move || {
        let saved = with_game!(game, G => Table::<G>::start(players, &options, seed))?;
        scene(store.insert(&saved)?, saved, None)
    });
    Ok((StatusCode::CREATED, reply.await?))
}

#[derive(Deserialize)]
struct Look {
    seat: Option<Seat>,
    after: Option<usize>,
}

/// The computer moves only for someone who waits for it, so an abandoned game costs nothing and
/// a restart has nothing to recover.
async fn look(store: Shared, id: Id, query: Result<Query<Look>, QueryRejection>) -> Reply {
    let (Path(id), Query(Look { seat, after })) = (id?, query?);
    off_thread(move || {
        loop {
            let saved = store.load(&id)?;
            if after != Some(saved.step()) {
                return scene(id, saved, seat);
            }
            let Some(chosen) = at_table!(saved.think()) else {
                return scene(id.clone(), store.load(&id)?, seat);
            };
            match store.update(&id, |saved| at_table!(saved.submit(chosen))) {
                // A second tab or a resignation may have come first.
                Ok(_) | Err(ApiError::Stale(_)) => {}
                Err(error) => return Err(error),
            }
        }
    })
    .await
}

async fn play(store: Shared, id: Id, body: Body<Submission>) -> Reply {
    let Json(submission) = body?;
    act(store, id, submission.seat, |saved| at_table!(saved.submit(submission))).await
}

#[derive(Deserialize)]
struct Resignation {
    seat: Seat,
}

async fn resign(store: Shared, id: Id, body: Body<Resignation>) -> Reply {
    let Json(Resignation { seat }) = body?;
    act(store, id, seat, move |saved| at_table!(saved.resign(seat))).await
}

/// Stores what a person does, and only then answers.
async fn act(
    store: Shared,
    id: Id,
    seat: Seat,
    action: impl FnOnce(Saved) -> Result<Saved, ApiError> + Send + 'static,
) -> Reply {
    let Path(id) = id?;
    off_thread(move || {
        let saved = store.update(&id, |saved| action(saved.played_from(seat)?))?;
        scene(id, saved, Some(seat))
    })
    .await
}

fn scene(id: String, saved: Saved, seat: Option<Seat>) -> Reply {
    let seat = seat.unwrap_or(saved.first_human());
    Ok(Json(at_table!(saved.scene(id, seat))))
}

/// SQLite and thinking both block, which the thread that answers requests must not.
async fn off_thread(work: impl FnOnce() -> Reply + Send + 'static) -> Reply {
    tokio::task::spawn_blocking(work).await?
}
