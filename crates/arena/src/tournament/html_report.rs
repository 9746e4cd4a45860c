//! The standings as one HTML page that needs no other file. The template escapes users' text.

use anyhow::Result;
use askama::Template;
use lionshare_core::{BySeat, Game, Record, Score};
use lionshare_games::{GameKind, with_game};

use super::standings::PlayerStats;
use super::{Row, Standings};
use crate::Tally;

#[derive(Template)]
#[template(path = "report.html")]
struct Report<'a> {
    standings: &'a Standings,
    rules: String,
    players: Vec<PlayerSection<'a>>,
}

struct PlayerSection<'a> {
    row: &'a Row,
    stats: &'a PlayerStats,
    clock: f64,
    /// The interval's start, the rating, the interval's end and zero, in percent of the chart.
    chart_positions: [f64; 4],
    /// In the standings' order.
    against: Vec<Tally>,
    best_game: Option<Picture>,
}

struct Picture {
    svg: String,
    players: [String; 2],
    score: [Score; 2],
}

impl Standings {
    /// Fails if a stored game doesn't replay.
    pub(super) fn to_html(&self) -> Result<String> {
        let low = self.rows.iter().map(|row| row.elo_low).min().unwrap_or(0);
        let high = self.rows.iter().map(|row| row.elo_high).max().unwrap_or(0);
        let place = |elo: i64| 2.0 + 96.0 * (elo - low) as f64 / (high - low).max(1) as f64;
        let mut players = Vec::new();
        for (row, stats) in self.rows.iter().zip(&self.stats) {
            players.push(PlayerSection {
                row,
                stats,
                clock: self.plan.players[stats.index].seconds,
                chart_positions: [row.elo_low, row.elo, row.elo_high, 0].map(place),
                against: self.stats.iter().map(|other| stats.against(other.index)).collect(),
                best_game: stats.best_game.as_ref().map(|(_, game)| picture(game)).transpose()?,
            });
        }
        let rules = self.plan.describe_rules();
        Ok(Report { standings: self, rules, players }.render()?)
    }
}

fn picture(record: &Record) -> Result<Picture> {
    let svg = with_game!(record.game.parse::<GameKind>()?, G => record.replay::<G>()?.picture());
    let BySeat(players) = record.players.clone().unwrap_or_default();
    Ok(Picture { svg, players, score: record.score.unwrap_or_default().0 })
}
