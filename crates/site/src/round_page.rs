//! A round's standings and cross table.

use anyhow::Result;
use askama::Template;
use lionshare_arena::Tally;
use lionshare_arena::tournament::{Row, Standings};

use crate::{Frame, Round, Site, player_path};

#[derive(Template)]
#[template(path = "round.html")]
struct Page<'a> {
    frame: Frame<'a>,
    site: &'a Site,
    round: &'a Round,
    lines: Vec<Line<'a>>,
}

/// A player's results in a round.
pub struct Line<'a> {
    pub row: &'a Row,
    /// By which the list of games knows the player.
    pub index: usize,
    pub is_reference: bool,
    /// In the standings' order.
    pub meetings: Vec<Meeting<'a>>,
}

pub struct Meeting<'a> {
    pub opponent: &'a str,
    pub opponent_index: usize,
    pub tally: Tally,
    /// In a gauntlet, only its hosts have a column of the cross table.
    pub has_column: bool,
}

pub fn render(site: &Site, round: &Round, frame: Frame) -> Result<String> {
    let lines = (0..round.standings.rows.len()).map(|place| Line::at(&round.standings, place));
    Ok(Page { frame, site, round, lines: lines.collect() }.render()?)
}

impl Page<'_> {
    fn games_path(&self) -> String {
        format!("{}{}/games.html", self.frame.root, self.round.folder())
    }
}

impl Line<'_> {
    pub fn at(standings: &Standings, place: usize) -> Line<'_> {
        let meetings = standings.rows.iter().enumerate().map(|(other, row)| Meeting {
            opponent: &row.player,
            opponent_index: standings.index_in_plan(other),
            tally: standings.between(place, other),
            has_column: standings.plan.is_host(standings.index_in_plan(other)),
        });
        let row = &standings.rows[place];
        Line {
            row,
            index: standings.index_in_plan(place),
            is_reference: standings.plan.settings.references.contains(&row.player),
            meetings: meetings.filter(|it| it.has_column || it.tally.games() > 0).collect(),
        }
    }
}

impl Meeting<'_> {
    /// From 0, for losing nearly all, to 4.
    pub fn shade(&self) -> u8 {
        (4.0 * self.tally.score_rate().unwrap_or(0.5)).round() as u8
    }

    /// The points of each side.
    pub fn points(&self) -> String {
        let own = self.tally.points();
        format!("{own}–{}", self.tally.games() as f64 - own)
    }
}
