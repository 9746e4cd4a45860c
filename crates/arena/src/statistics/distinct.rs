use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use lionshare_core::{BySeat, Record};

/// Tells a new game from a repeat.
///
/// Players that play the same moves again give no new evidence. But leaving repeats out would hide
/// a loss that is the same each time, such as a crash before the first move. So every game counts
/// towards an estimate, and intervals and tests weigh the games as if there were only so many as
/// are distinct.
#[derive(Debug, Default)]
pub struct DistinctGames(HashSet<u64>);

impl DistinctGames {
    /// Whether it is the first game with these players in these seats, these rules and these moves.
    pub fn insert(&mut self, players: BySeat<usize>, record: &Record) -> bool {
        let mut hasher = DefaultHasher::new();
        let forfeiter = record.forfeit.as_ref().map(|forfeit| forfeit.seat);
        (players.0, &record.rules, &record.moves, forfeiter).hash(&mut hasher);
        self.0.insert(hasher.finish())
    }
}
