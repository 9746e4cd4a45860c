//! What the first screen offers.

use std::collections::BTreeMap;

use lionshare_core::Level;
use lionshare_games::GameKind;
use serde::Serialize;
use ts_rs::TS;

use crate::error::Result;
use crate::ladder::Ladder;
use crate::{App, ListedBot, Storage};

/// The games, the opponents, and the person's ratings.
#[derive(Debug, Serialize, TS)]
pub struct Catalog {
    games: Vec<GameKind>,
    /// From the weakest.
    levels: Vec<&'static str>,
    bots: Vec<ListedBot>,
    ladders: BTreeMap<GameKind, Ladder>,
    /// Where other devices reach the app, if they can.
    shared_origin: Option<String>,
}

impl<S: Storage> App<S> {
    /// # Errors
    /// If the storage fails.
    pub fn catalog(&self) -> Result<Catalog> {
        let ladder = |kind| Ok((kind, Ladder::of(&self.storage.rated_games(kind)?)));
        Ok(Catalog {
            games: GameKind::ALL.into(),
            levels: Level::ALL.iter().map(|level| level.name()).collect(),
            bots: self.bots.clone(),
            ladders: GameKind::ALL.into_iter().map(ladder).collect::<Result<_>>()?,
            shared_origin: self.shared_origin.clone(),
        })
    }
}
