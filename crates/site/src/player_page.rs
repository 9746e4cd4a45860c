//! A player's results in each round.

use anyhow::Result;
use askama::Template;

use crate::progress::{Progress, Step};
use crate::round_page::Line;
use crate::{Frame, Round, Site};

#[derive(Template)]
#[template(path = "player.html")]
struct Page<'a> {
    frame: Frame<'a>,
    name: &'a str,
    /// From the earliest.
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    round: &'a Round,
    /// Or else why it didn't play.
    line: Result<Line<'a>, &'a str>,
    step: &'a Option<Step>,
}

pub fn render(site: &Site, Progress { name, steps, .. }: &Progress) -> Result<String> {
    let entries = site.rounds.iter().zip(steps).map(|(round, step)| {
        let place = round.standings.rows.iter().position(|row| row.player == *name);
        let left_out = round.left_out.iter().find(|(other, _)| other == name);
        let why_not = left_out.map_or("did not take part", |(_, why)| why);
        Entry {
            round,
            line: place.map(|place| Line::at(&round.standings, place)).ok_or(why_not),
            step,
        }
    });
    Ok(Page { frame: site.frame("../"), name, entries: entries.collect() }.render()?)
}
