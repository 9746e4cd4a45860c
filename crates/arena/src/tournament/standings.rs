//! What a tournament's games show, gathered in one pass.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use lionshare_core::{Record, Seat};
use serde::Serialize;
use serde_json::{Value, json};

use super::cutters::{CutterCounts, draft_of};
use super::{Database, Plan};
use crate::spreadsheet::{csv_file, text_cell};
use crate::statistics::ratings::{self, Rating};
use crate::statistics::{DistinctGames, rounded};
use crate::{Mean, Tally};

const FORFEITS_QUOTED: usize = 3;
const REFERENCES_ELO: f64 = 1000.0;

/// A player's line in the standings, as CSV and JSON give it.
#[derive(Clone, Debug, Serialize)]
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
    pub distinct_games: u64,
}

#[derive(Clone, Debug, Default)]
pub struct PlayerStats {
    /// Its index in the plan.
    pub index: usize,
    tally: Tally,
    /// By the index in the plan of each opponent that it has met.
    against: BTreeMap<usize, Tally>,
    /// The number of distinct games against each.
    distinct_against: BTreeMap<usize, u64>,
    /// Its part of all that was scored in a game, against each. Its own forfeit counts as nothing, and
    /// an opponent's is left out.
    pub shares: BTreeMap<usize, Mean>,
    total_ms: u64,
    max_ms: u64,
    /// Those that it has had, in cookies.
    pub cutters: CutterCounts,
    /// The first few, as the opponent's label and the reason.
    pub forfeits: Vec<(String, String)>,
    /// The game that was played out with its greatest margin.
    pub best_game: Option<(i64, Record)>,
}

/// A tournament's results so far, from the highest rating.
#[derive(Debug)]
pub struct Standings {
    pub plan: Plan,
    /// The number of finished games.
    pub played: u64,
    /// How many of them were no repeat of another.
    pub distinct: u64,
    /// A line for each player that has not withdrawn.
    pub rows: Vec<Row>,
    /// In the order of the rows.
    pub stats: Vec<PlayerStats>,
}

impl Standings {
    pub fn of(database: &Database) -> Result<Standings> {
        let plan = database.plan().clone();
        let new = |index| PlayerStats { index, ..PlayerStats::default() };
        let mut stats = Vec::from_iter((0..plan.players.len()).map(new));
        let (mut played, mut distinct, mut seen) = (0, 0, DistinctGames::default());
        database.for_each(|pairing, record| {
            let (players, draft) = (pairing.by_seat(), draft_of(&record));
            let is_new = seen.insert(players, &record);
            for seat in Seat::BOTH {
                let own = &mut stats[players[seat]];
                own.add(&record, seat, players[seat.other()], &plan);
                own.add_share(&record, seat, players[seat.other()], is_new);
                own.cutters.add(draft.as_ref().map_or(&[], |game| game.cutters(seat)));
            }
            played += 1;
            distinct += u64::from(is_new);
            Ok(())
        })?;

        stats.retain(|player| !plan.players[player.index].is_withdrawn);
        let points = |player: &PlayerStats| {
            stats.iter().map(|opponent| player.weighted_points(opponent.index)).collect()
        };
        let fitted = ratings::fit(&Vec::from_iter(stats.iter().map(points)));
        let mut ratings: HashMap<usize, Rating> = plan.active_indexes().zip(fitted).collect();
        anchor(&mut ratings, &plan);
        let elo = |player: &PlayerStats| ratings[&player.index].elo.round() as i64;
        stats.sort_by_key(|player| -elo(player));
        let row = |player: &PlayerStats| {
            let rank = 1 + stats.partition_point(|other| elo(other) > elo(player));
            player.row(rank, &plan.players[player.index].label, ratings[&player.index])
        };
        Ok(Standings { rows: stats.iter().map(row).collect(), plan, played, distinct, stats })
    }

    /// The rows, for a spreadsheet.
    pub(super) fn to_csv(&self) -> Result<String> {
        let safe = |row: &Row| Row { player: text_cell(&row.player), ..row.clone() };
        csv_file(|writer| self.rows.iter().try_for_each(|row| writer.serialize(safe(row))))
    }

    /// The index in the plan of a row's player.
    pub fn index_in_plan(&self, row: usize) -> usize {
        self.stats[row].index
    }

    /// The results of one row's player against another's.
    pub fn between(&self, row: usize, opponent_row: usize) -> Tally {
        self.stats[row].against(self.index_in_plan(opponent_row))
    }

    pub fn to_json(&self) -> Value {
        let cross_table = self.stats.iter().flat_map(|player| {
            player.against.iter().map(|(&opponent, tally)| {
                json!({
                    "player": self.plan.players[player.index].label,
                    "opponent": self.plan.players[opponent].label,
                    "wins": tally.wins,
                    "draws": tally.draws,
                    "losses": tally.losses,
                })
            })
        });
        json!({
            "game": self.plan.settings.setup.game,
            "seed": self.plan.settings.setup.seed,
            "played": self.played,
            "distinct": self.distinct,
            "scheduled": self.plan.total_games(),
            "standings": self.rows,
            "cross_table": Vec::from_iter(cross_table),
        })
    }
}

/// Shifts all the ratings alike, so that the references' mean is the same in every tournament.
fn anchor(ratings: &mut HashMap<usize, Rating>, plan: &Plan) {
    let elo_of = |label: &String| Some(ratings.get(&plan.index_of(label)?)?.elo);
    let references = Vec::from_iter(plan.settings.references.iter().filter_map(elo_of));
    if !references.is_empty() {
        let mean = references.iter().sum::<f64>() / references.len() as f64;
        ratings.values_mut().for_each(|rating| rating.elo += REFERENCES_ELO - mean);
    }
}

impl PlayerStats {
    fn against(&self, opponent: usize) -> Tally {
        self.against.get(&opponent).copied().unwrap_or_default()
    }

    /// Its points against an opponent, as if they had played only so many games as were distinct.
    fn weighted_points(&self, opponent: usize) -> f64 {
        let distinct = self.distinct_against.get(&opponent).copied().unwrap_or(0);
        self.against(opponent).score_rate().unwrap_or(0.0) * distinct as f64
    }

    fn row(&self, rank: usize, label: &str, rating: Rating) -> Row {
        let (tally, elo, error) =
            (self.tally, rating.elo.round() as i64, rating.error.round() as i64);
        Row {
            rank,
            player: label.to_owned(),
            elo,
            elo_low: elo - error,
            elo_high: elo + error,
            games: tally.games(),
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            forfeits: tally.forfeits,
            score_rate: tally.score_rate().map(rounded),
            mean_margin: tally.mean_margin().map(rounded),
            share: tally.share().map(rounded),
            mean_seconds: (self.total_ms / tally.games().max(1)) as f64 / 1e3,
            max_seconds: self.max_ms as f64 / 1e3,
            distinct_games: self.distinct_against.values().sum(),
        }
    }

    fn add_share(&mut self, record: &Record, seat: Seat, opponent: usize, is_new: bool) {
        *self.distinct_against.entry(opponent).or_default() += u64::from(is_new);
        let mut game = Tally::default();
        game.add(record, seat);
        if record.forfeit.is_none() || game.forfeits > 0 {
            let share = game.share().unwrap_or(game.points());
            self.shares.entry(opponent).or_default().add(share, f64::from(is_new));
        }
    }

    fn add(&mut self, record: &Record, seat: Seat, opponent: usize, plan: &Plan) {
        self.tally.add(record, seat);
        self.against.entry(opponent).or_default().add(record, seat);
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
