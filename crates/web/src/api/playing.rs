//! What a person does in a game. Each is stored before it is answered, and names the revision that
//! it is meant for, so that sending it twice does it once.

use axum::extract::{Path, Query, State};
use axum::{Extension, Json};
use lionshare_core::{Level, Seat};
use serde::Deserialize;

use super::{Body, Id, Options, Reply, Shared, Who, load, scene};
use crate::error::ApiError;
use crate::off_thread;
use crate::saved::Saved;
use crate::table::at_table;

#[derive(Deserialize)]
pub struct Act {
    seat: Seat,
    revision: u64,
    #[serde(default, rename = "move")]
    text: String,
}

pub async fn play(app: Shared, who: Who, id: Id, body: Body<Act>) -> Reply {
    act(
        app,
        who,
        id,
        body,
        |saved, Act { seat, text, .. }| at_table!(saved, table => table.submit(&[(seat, text)])),
    )
    .await
}

pub async fn undo(app: Shared, who: Who, id: Id, body: Body<Act>) -> Reply {
    act(app, who, id, body, |saved, _| at_table!(saved, table => table.travel(false))).await
}

pub async fn redo(app: Shared, who: Who, id: Id, body: Body<Act>) -> Reply {
    act(app, who, id, body, |saved, _| at_table!(saved, table => table.travel(true))).await
}

pub async fn resign(app: Shared, who: Who, id: Id, body: Body<Act>) -> Reply {
    act(
        app,
        who,
        id,
        body,
        |saved, act| at_table!(saved, table => table.forfeit(act.seat, "resigned".to_owned())),
    )
    .await
}

pub async fn finish(app: Shared, who: Who, id: Id, body: Body<Act>) -> Reply {
    let (id, body) = (id?, body?);
    let (saved, seat) = (load(&app, &id, &who).await?, body.seat);
    saved.check_seat(&who, seat)?;
    saved.check_revision(body.revision)?;
    let search = move |stop: &_| at_table!(saved, table => table.finishing_moves(seat, stop));
    let moves = app.searches.run(Level::Hard, search).await?;
    act(app, who, Ok(id), Ok(body), move |saved, _| at_table!(saved, table => table.submit(&moves)))
        .await
}

async fn act(
    State(app): Shared,
    Extension(visitor): Who,
    id: Id,
    body: Body<Act>,
    action: impl FnOnce(Saved, Act) -> Result<Saved, ApiError> + Send + 'static,
) -> Reply {
    let (Path(id), Json(act)) = (id?, body?);
    off_thread(move || {
        let saved = app.store.update(&id, |saved| {
            saved.check_seat(&visitor, act.seat)?;
            saved.check_revision(act.revision)?;
            action(saved, act)
        })?;
        scene(&id, saved, &visitor)
    })
    .await
}

#[derive(Deserialize)]
pub struct Attempt {
    #[serde(rename = "move")]
    text: String,
}

/// Why a move would be refused, or null. It plays nothing.
pub async fn refusal(app: Shared, who: Who, id: Id, attempt: Options<Attempt>) -> Reply {
    let (saved, Query(Attempt { text })) = (load(&app, &id?, &who).await?, attempt?);
    let role = saved.role_of(&who)?;
    off_thread(move || Ok(Json(at_table!(saved, table => table.refusal(&role, &text))))).await
}
