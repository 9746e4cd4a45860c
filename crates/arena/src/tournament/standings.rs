//! What a tournament's games show, gathered in one pass and in memory that doesn't grow with them.

use anyhow::Result;
use lionshare_core::{Record, Seat};
use serde::Serialize;
use serde_json::json;

use super::cutters::{Cutters, draft_of};
use super::{Database, Plan, ratings};
use crate::Tally;

const FORFEITS_QUOTED: usize = 3;

/// A player's line in the standings, as CSV and JSON give it.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "docs/tournaments.md has the columns")]
pub struct Row {
    pub rank: usize,
    pub player: String,
    pub elo: i64,
    pub elo_low: i64,
    pub elo_high: i64,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub forfeits: u64,
    pub score_rate: Option<f64>,
    pub mean_margin: Option<f64>,
    pub share: Option<f64>,
    pub mean_seconds: f64,
    pub max_seconds: f64,
}

/// What is gathered about one player.
#[derive(Clone, Debug, Default)]
pub(super) struct Dossier {
    /// Its place in the plan.
    pub index: usize,
    tally: Tally,
    /// By the opponent's place in the plan.
    pub against: Vec<Tally>,
    total_ms: u64,
    max_ms: u64,
    pub cutters: Cutters,
    /// The first few, as the opponent's label and the reason.
    pub forfeits: Vec<(String, String)>,
    /// The game that was played out with its greatest margin.
    pub best_game: Option<(i64, Record)>,
}

/// A tournament's results so far, from the highest rating.
#[derive(Debug)]
pub struct Standings {
    /// What the tournament is to play.
    pub plan: Plan,
    /// The number of finished games.
    pub played: u64,
    /// A line for each player.
    pub rows: Vec<Row>,
    pub(super) dossiers: Vec<Dossier>,
}

impl Standings {
    /// # Errors
    /// If the database is damaged.
    pub fn of(database: &Database) -> Result<Standings> {
        let (plan, mut played) = (database.plan().clone(), 0);
        let against = vec![Tally::default(); plan.players.len()];
        let dossier = |index| Dossier { index, against: against.clone(), ..Dossier::default() };
        let mut dossiers = Vec::from_iter((0..plan.players.len()).map(dossier));
        database.for_each(|pairing, record| {
            let (mut seated, draft) = (pairing.pair, draft_of(&record));
            seated.rotate_left((pairing.number % 2) as usize);
            for (seat, [own, other]) in Seat::BOTH.into_iter().zip([seated, [seated[1], seated[0]]])
            {
                dossiers[own].add(&record, seat, other, &plan);
                dossiers[own].cutters.add(draft.as_ref().map_or(&[], |game| game.cutters(seat)));
            }
            played += 1;
            Ok(())
        })?;

        let points = |dossier: &Dossier| dossier.against.iter().map(Tally::points).collect();
        let ratings = ratings::fit(&Vec::from_iter(dossiers.iter().map(points)));
        let elo = |dossier: &Dossier| ratings[dossier.index].elo.round() as i64;
        dossiers.sort_by_key(|dossier| -elo(dossier));
        let row = |dossier: &Dossier| {
            let (tally, error) = (dossier.tally, ratings[dossier.index].error.round() as i64);
            let round = |value: f64| (value * 1e4).round() / 1e4;
            Row {
                rank: 1 + dossiers.partition_point(|other| elo(other) > elo(dossier)),
                player: plan.players[dossier.index].label.clone(),
                elo: elo(dossier),
                elo_low: elo(dossier) - error,
                elo_high: elo(dossier) + error,
                games: tally.games(),
                wins: tally.wins,
                draws: tally.draws,
                losses: tally.losses,
                forfeits: tally.forfeits,
                score_rate: tally.score_rate().map(round),
                mean_margin: tally.mean_margin().map(round),
                share: tally.share().map(round),
                mean_seconds: (dossier.total_ms / tally.games().max(1)) as f64 / 1e3,
                max_seconds: dossier.max_ms as f64 / 1e3,
            }
        };
        Ok(Standings { rows: dossiers.iter().map(row).collect(), plan, played, dossiers })
    }

    /// The rows, for a spreadsheet.
    ///
    /// # Errors
    /// None that a row can cause.
    pub fn to_csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for mut row in self.rows.iter().cloned() {
            // A spreadsheet would run these as formulas.
            if row.player.trim_start().starts_with(['=', '+', '-', '@']) {
                row.player.insert(0, '\'');
            }
            writer.serialize(row)?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }

    /// The rows and the cross table.
    pub fn to_json(&self) -> String {
        let meetings = self.dossiers.iter().flat_map(|dossier| {
            let met = self.plan.players.iter().zip(&dossier.against);
            met.filter(|(_, tally)| tally.games() > 0).map(|(opponent, tally)| {
                json!({
                    "player": self.plan.players[dossier.index].label,
                    "opponent": opponent.label,
                    "wins": tally.wins,
                    "draws": tally.draws,
                    "losses": tally.losses,
                })
            })
        });
        let json = json!({
            "game": self.plan.settings.setup.game,
            "seed": self.plan.settings.setup.seed,
            "played": self.played,
            "scheduled": self.plan.total_games(),
            "standings": self.rows,
            "cross_table": Vec::from_iter(meetings),
        });
        format!("{json:#}\n")
    }
}

impl Dossier {
    fn add(&mut self, record: &Record, seat: Seat, opponent: usize, plan: &Plan) {
        self.tally.add(record, seat);
        self.against[opponent].add(record, seat);
        let used = record.time_ms.unwrap_or_default()[seat];
        (self.total_ms, self.max_ms) = (self.total_ms.saturating_add(used), self.max_ms.max(used));
        match &record.forfeit {
            Some(forfeit) if forfeit.seat == seat && self.forfeits.len() < FORFEITS_QUOTED => {
                self.forfeits.push((plan.players[opponent].label.clone(), forfeit.reason.clone()));
            }
            Some(_) => {}
            None => {
                let margin = record.score.unwrap_or_default().margin(seat).halves();
                if self.best_game.as_ref().is_none_or(|(best, _)| margin > *best) {
                    self.best_game = Some((margin, record.clone()));
                }
            }
        }
    }
}
