//! Which cutters a round's players used, and how each fared.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use askama::Template;
use lionshare_arena::tournament::{Pairing, Plan, draft_of};
use lionshare_arena::{DistinctGames, Mean, Tally};
use lionshare_cookies::Shape;
use lionshare_core::{Record, Seat};

use crate::Frame;

/// Of each size. Bots that offer at random have thousands.
const MOST_SHOWN: usize = 24;

#[derive(Template)]
#[template(path = "cutters.html")]
struct Page<'a> {
    frame: &'a Frame<'a>,
    round: &'a str,
    /// From the largest size, and in each from the most used.
    sizes: Vec<&'a [(Shape, Results)]>,
}

#[derive(Default)]
pub struct Cutters {
    results: HashMap<Shape, Results>,
    seen: DistinctGames,
}

#[derive(Default)]
struct Results {
    tally: Tally,
    /// Its holder's, in percent, in the games that were played out.
    share: Mean,
    /// By their indexes in the plan.
    players: BTreeSet<usize>,
}

impl Cutters {
    /// The references' cutters don't count. Nor do their games, unless the round has no others: a
    /// cutter that the players keep only against a strong reference would look bad.
    pub fn add(&mut self, plan: &Plan, pairing: Pairing, record: &Record) {
        let is_reference =
            |player: usize| plan.settings.references.contains(&plan.players[player].label);
        let counts = plan.settings.gauntlet || !pairing.pair.into_iter().any(is_reference);
        let Some(draft) = draft_of(record).filter(|_| counts) else { return };
        let (players, is_new) = (pairing.by_seat(), self.seen.insert(pairing.by_seat(), record));
        for seat in Seat::BOTH.into_iter().filter(|&seat| !is_reference(players[seat])) {
            let mut game = Tally::default();
            game.add(record, seat);
            for cutter in draft.cutters(seat) {
                let results = self.results.entry(cutter.canonical()).or_default();
                results.tally.add(record, seat);
                game.share().inspect(|share| results.share.add(100.0 * share, f64::from(is_new)));
                results.players.insert(players[seat]);
            }
        }
    }

    pub fn render(self, frame: &Frame, round: &str) -> Result<String> {
        let mut all = Vec::from_iter(self.results);
        all.sort_by_key(|(cutter, results)| {
            (Reverse((cutter.size(), results.tally.games())), *cutter)
        });
        let sizes = all.chunk_by(|a, b| a.0.size() == b.0.size()).collect();
        Ok(Page { frame, round, sizes }.render()?)
    }
}
