//! A game's rating, derived from its rated games. Only the last of them can be unfinished.

use lionshare_core::Level;
use serde::Serialize;

use crate::saved::Occupant;
use crate::store::Entry;

const RUNGS: [(u32, Level); 4] =
    [(0, Level::Easy), (25, Level::Medium), (50, Level::Hard), (75, Level::Engine)];

#[derive(Debug, Serialize)]
pub struct Ladder {
    pub rating: u32,
    pub opponent: Occupant,
    /// The rating at the start, and after each game.
    history: Vec<u32>,
    /// The rating from which each opponent plays.
    rungs: [(u32, &'static str); 4],
    /// The id of the game in progress.
    unfinished: Option<String>,
}

impl Ladder {
    pub fn of(games: &[Entry]) -> Ladder {
        let (mut rating, mut history) = (0u32, vec![0]);
        for Entry { saved, .. } in games.iter().filter(|entry| entry.saved.is_over) {
            rating = match saved.record.winner() {
                None => rating,
                Some(winner) if saved.backstage.players[winner] == Occupant::Human => rating + 5,
                Some(_) => rating.saturating_sub(3),
            };
            history.push(rating);
        }
        let rung = RUNGS.partition_point(|&(from, _)| from <= rating) - 1;
        Ladder {
            rating,
            opponent: Occupant::Computer(RUNGS[rung].1),
            history,
            rungs: RUNGS.map(|(from, level)| (from, level.name())),
            unfinished: games.last().filter(|last| !last.saved.is_over).map(|last| last.id.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use lionshare_core::{BySeat, Seed};
    use serde_json::json;

    use super::*;
    use crate::saved::{Backstage, Saved};

    fn after(results: &str) -> (u32, String) {
        let entry = |result: char| {
            let score = [u8::from(result == 'L'), u8::from(result == 'W')];
            let record =
                json!({ "format": 1, "game": "cookies", "rules": {}, "moves": [], "score": score });
            let backstage =
                Backstage::new(BySeat([Occupant::Computer(Level::Easy), Occupant::Human]), Seed(0));
            let saved = Saved { record: record.try_into().unwrap(), is_over: true, backstage };
            Entry { id: String::new(), number: 0, started_at: 0, saved }
        };
        let ladder = Ladder::of(&Vec::from_iter(results.chars().map(entry)));
        (ladder.rating, ladder.opponent.into())
    }

    #[test]
    fn it_climbs_by_five_and_falls_by_three_to_no_less_than_zero() {
        assert_eq!(after("LWDLLW"), (5, "easy".into()));
        assert_eq!(after("WWWWW"), (25, "medium".into()));
        assert_eq!(after("WWWWWL"), (22, "easy".into()));
        assert_eq!(after(&"W".repeat(10)), (50, "hard".into()));
        assert_eq!(after(&"W".repeat(15)), (75, "engine".into()));
    }
}
