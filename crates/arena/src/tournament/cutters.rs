//! Which cutters a player ended its drafts with.

use std::collections::HashMap;

use lionshare_cookies::{Cookies, Rules, Shape};
use lionshare_core::{Game, Record};
use serde::Deserialize;

/// A game of cookies up to the end of its draft, or `None` for any other game.
pub fn draft_of(record: &Record) -> Option<Cookies> {
    let rules = Some(&record.rules).filter(|_| record.game == Cookies::NAME)?;
    let mut game = Cookies::new(Rules::deserialize(rules).ok()?);
    for text in &record.moves {
        if game.drafting().is_none() {
            break;
        }
        game.play_text(game.turn().next_actor()?, text).ok()?;
    }
    Some(game)
}

/// The number of games with each cutter. It grows no larger than the catalogue of cutters.
#[derive(Clone, Debug, Default)]
pub struct CutterCounts(HashMap<Shape, u32>);

impl CutterCounts {
    pub fn add(&mut self, cutters: &[Shape]) {
        for cutter in cutters {
            *self.0.entry(cutter.canonical()).or_default() += 1;
        }
    }

    /// For each size from the largest, the three most used and their numbers of games.
    pub fn most_used(&self) -> Vec<Vec<(Shape, u32)>> {
        let mut all = Vec::from_iter(self.0.iter().map(|(&shape, &games)| (shape, games)));
        all.sort_unstable_by_key(|&(shape, games)| std::cmp::Reverse((shape.size(), games, shape)));
        let by_size = all.chunk_by(|a, b| a.0.size() == b.0.size());
        by_size.map(|same| same[..same.len().min(3)].to_vec()).collect()
    }
}
