//! The page that lists games, and its data. `page/site/game-list.js` has the other half.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::Result;
use askama::Template;
use lionshare_core::{BySeat, Record};
use lionshare_page::SitePages;
use serde_json::json;

use crate::files::Files;
use crate::{Frame, add_assets};

#[derive(Template)]
#[template(path = "game-list.html")]
pub struct Page<'a> {
    pub frame: &'a Frame<'a>,
    pub round: Option<&'a str>,
    pub has_replays: bool,
}

/// Who played each of some games, and how it ended.
#[derive(Debug, Default)]
pub struct GameList {
    players: Vec<String>,
    indexes: HashMap<String, usize>,
    rows: String,
    count: u64,
}

impl GameList {
    /// These players keep their indexes.
    pub(crate) fn among(players: Vec<String>) -> GameList {
        let indexes = players.iter().cloned().zip(0..).collect();
        GameList { players, indexes, ..GameList::default() }
    }

    /// Adds a game, whose number is its place in the list.
    pub fn add(&mut self, record: &Record) {
        self.add_numbered(record, self.count + 1);
    }

    pub(crate) fn add_numbered(&mut self, record: &Record, number: u64) {
        let unnamed = || BySeat::from_fn(|seat| format!("seat {seat}"));
        let players = record.players.clone().unwrap_or_else(unnamed).map(|name| self.index(name));
        let forfeiter = record.forfeit.as_ref().map(|forfeit| forfeit.seat);
        let row = json!([number, players, record.score.unwrap_or_default(), forfeiter]);
        let _ = writeln!(self.rows, "{row},");
        self.count += 1;
    }

    /// A site that is only this list, for the app to serve. Each game leads to its review.
    pub fn pages_for_app(self, title: &str) -> Result<SitePages> {
        let mut pages = SitePages::new();
        let page = Page {
            frame: &Frame { title, root: "", styles: None },
            round: None,
            has_replays: false,
        };
        add_assets(&mut pages)?;
        pages.append("index.html", &page.render()?)?;
        pages.append("games.js", &self.into_script()).map(|()| pages)
    }

    pub(crate) fn into_script(self) -> String {
        let (players, rows) = (json!(self.players), self.rows);
        format!("var lionshareGames = {{players: {players}, games: [\n{rows}]}};\n")
    }

    fn index(&mut self, name: String) -> usize {
        *self.indexes.entry(name).or_insert_with_key(|name| {
            self.players.push(name.clone());
            self.players.len() - 1
        })
    }
}
