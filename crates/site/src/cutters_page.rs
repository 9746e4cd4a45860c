//! Which cutters a round's players used, and how each fared.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use askama::Template;
use lionshare_arena::Tally;
use lionshare_arena::tournament::{Pairing, Plan, draft_of};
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
pub struct Cutters(HashMap<Shape, Results>);

#[derive(Default)]
struct Results {
    tally: Tally,
    /// By their indexes in the plan.
    players: BTreeSet<usize>,
}

impl Cutters {
    /// The references' cutters don't count.
    pub fn add(&mut self, plan: &Plan, pairing: Pairing, record: &Record) {
        let Some(draft) = draft_of(record) else { return };
        for (seat, player) in Seat::BOTH.map(|seat| (seat, pairing.by_seat()[seat])) {
            let is_reference = plan.settings.references.contains(&plan.players[player].label);
            for cutter in draft.cutters(seat).iter().filter(|_| !is_reference) {
                let results = self.0.entry(cutter.canonical()).or_default();
                results.tally.add(record, seat);
                results.players.insert(player);
            }
        }
    }

    pub fn render(self, frame: &Frame, round: &str) -> Result<String> {
        let mut all = Vec::from_iter(self.0);
        all.sort_by_key(|(cutter, results)| {
            (Reverse((cutter.size(), results.tally.games())), *cutter)
        });
        let sizes = all.chunk_by(|a, b| a.0.size() == b.0.size()).collect();
        Ok(Page { frame, round, sizes }.render()?)
    }
}
