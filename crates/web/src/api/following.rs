//! Waiting for a game to change.
//!
//! The server moves only for someone who waits. So an abandoned game costs nothing, an abandoned
//! search stops, and a restart has nothing to recover.

use std::time::Duration;

use axum::extract::{Path, Query};
use lionshare_core::Seat;
use serde::Deserialize;
use tokio::time::timeout;

use super::{Id, Options, Reply, Shared, Who, load, scene};
use crate::error::ApiError;
use crate::saved::{Occupant, Saved};
use crate::table::at_table;
use crate::{App, off_thread};

/// Shorter than any proxy's or browser's patience.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
pub struct Look {
    /// Wait until the revision is another.
    after: Option<u64>,
}

pub async fn look(app: Shared, who: Who, id: Id, look: Options<Look>) -> Reply {
    let (Path(id), Query(Look { after })) = (id?, look?);
    let saved = loop {
        let changed = app.store.next_change(id.clone());
        let saved = load(&app, &id, &who).await?;
        if saved.is_over
            && saved.backstage.players.0.iter().any(|player| matches!(player, Occupant::Bot(_)))
        {
            at_table!(saved.clone(), table => app.bots.release(&id, &table));
        }
        if after != Some(saved.backstage.revision) {
            break saved;
        }
        let copy = saved.clone();
        match off_thread(move || Ok(at_table!(copy, table => table.due()))).await? {
            None => match timeout(LONGEST_WAIT, changed).await {
                Ok(()) => {}
                Err(_) => break saved,
            },
            // A second tab, an undo or a resignation may come first.
            Some(seat) => match unless(changed, advance(&app, &id, saved, seat)).await {
                Some(Err(error)) if !matches!(error, ApiError::Stale(_)) => return Err(error),
                _ => {}
            },
        }
    };
    off_thread(move || scene(&id, saved, &who)).await
}

async fn unless<T>(
    interruption: impl Future<Output = ()>,
    work: impl Future<Output = T>,
) -> Option<T> {
    tokio::select! { done = work => Some(done), () = interruption => None }
}

/// Gets and stores the move of a built-in player or a bot.
async fn advance(app: &App, id: &str, saved: Saved, seat: Seat) -> Result<(), ApiError> {
    let revision = saved.backstage.revision;
    let think = |level, saved| {
        app.searches
            .run(level, move |stop| at_table!(saved, table => table.think(seat, level, stop)))
    };
    let answer = match saved.backstage.players[seat].clone() {
        Occupant::Computer(level) => Ok(think(level, saved).await?.1),
        other => {
            let player = app.bots.named(&other.label())?;
            match player.level() {
                Some(level) => Ok(think(level, saved).await?.1),
                None => at_table!(saved, table => app.bots.ask(player, id, table, seat).await?),
            }
        }
    };
    let (store, id) = (app.store.clone(), id.to_owned());
    let apply = move |saved: Saved| {
        saved.check_revision(revision)?;
        at_table!(saved, table => match answer {
            Ok(text) => table.submit(&[(seat, text)]),
            Err(reason) => table.forfeit(seat, reason),
        })
    };
    off_thread(move || store.update(&id, apply).map(drop)).await
}
