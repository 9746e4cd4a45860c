//! A round's standings and cross table. As a single file, the page also has a card for each player.

use anyhow::Result;
use askama::Template;
use lionshare_arena::Tally;
use lionshare_arena::tournament::{PlayerStats, Row, Standings};
use lionshare_core::{BySeat, Game, Record, Score};
use lionshare_games::{GameKind, with_game};

use crate::{Frame, Round, Site, player_path};

#[derive(Template)]
#[template(path = "round.html")]
struct Page<'a> {
    frame: Frame<'a>,
    site: &'a Site,
    round: &'a Round,
    lines: Vec<Line<'a>>,
    /// The lowest and the highest end of any rating's interval.
    elo_range: [i64; 2],
}

/// A player's results in a round.
pub struct Line<'a> {
    pub row: &'a Row,
    pub stats: &'a PlayerStats,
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

struct Picture {
    svg: String,
    players: [String; 2],
    score: [Score; 2],
}

pub fn render(site: &Site, round: &Round, frame: Frame) -> Result<String> {
    let lines = (0..round.standings.rows.len()).map(|place| Line::at(&round.standings, place));
    let ends = || round.standings.rows.iter().flat_map(|row| [row.elo_low, row.elo_high]);
    let elo_range = [ends().min(), ends().max()].map(Option::unwrap_or_default);
    Ok(Page { frame, site, round, lines: lines.collect(), elo_range }.render()?)
}

impl Page<'_> {
    fn games_path(&self) -> String {
        format!("{}{}/games.html", self.frame.root, self.round.folder())
    }

    /// Where a rating is on the chart of all the intervals.
    fn chart_position(&self, elo: i64) -> String {
        let [low, high] = self.elo_range;
        format!("{:.1}%", 5.0 + 90.0 * (elo - low) as f64 / (high - low).max(1) as f64)
    }
}

impl Picture {
    fn of(record: &Record) -> Result<Picture> {
        let svg =
            with_game!(record.game.parse::<GameKind>()?, G => record.replay::<G>()?.picture());
        let BySeat(players) = record.players.clone().unwrap_or_default();
        Ok(Picture { svg, players, score: record.score.unwrap_or_default().0 })
    }
}

impl Line<'_> {
    /// A gauntlet's hosts would have empty rows in the cross table.
    fn has_row(&self) -> bool {
        self.meetings.iter().any(|it| it.has_column && it.tally.games() > 0)
    }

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
            stats: &standings.stats[place],
            index: standings.index_in_plan(place),
            is_reference: standings.plan.settings.references.contains(&row.player),
            meetings: meetings.filter(|it| it.has_column || it.tally.games() > 0).collect(),
        }
    }
}

impl Meeting<'_> {
    /// The points of each side.
    pub fn points(&self) -> String {
        let own = self.tally.points();
        format!("{own}–{}", self.tally.games() as f64 - own)
    }
}
