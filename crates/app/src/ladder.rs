//! The rules of rated games. A rating is derived from them, and only the last can be unfinished.

use lionshare_core::{BySeat, Level};
use lionshare_games::RuleOptions;
use serde::Serialize;
use ts_rs::TS;

use crate::{Role, StoredGame};

/// Each opponent, and the rating from which it plays.
const RUNGS: [(u32, Level); 4] =
    [(0, Level::Easy), (25, Level::Medium), (50, Level::Hard), (75, Level::Engine)];
const GAIN_FOR_WIN: u32 = 5;
const COST_OF_LOSS: u32 = 3;
/// On smaller boards, the seat or the luck of the board would decide.
const MIN_SIDE: usize = 20;
const MIN_POINTS: usize = 12;

/// A person's rating in one game.
#[derive(Debug, Serialize, TS)]
pub struct Ladder {
    rating: u32,
    /// The level that the next rated game is against.
    opponent: Role,
    /// The rating at the start, and after each game.
    history: Vec<u32>,
    /// The rating from which each level plays.
    rungs: Vec<(u32, &'static str)>,
    /// The id of the rated game in progress.
    unfinished: Option<String>,
}

impl Ladder {
    pub fn of(rated_games: &[StoredGame]) -> Ladder {
        let (mut rating, mut history) = (0, vec![0]);
        for game in rated_games.iter().filter(|game| game.is_over) {
            rating = rating_after(game, rating);
            history.push(rating);
        }
        let rung = RUNGS.partition_point(|&(from, _)| from <= rating) - 1;
        Ladder {
            rating,
            opponent: Role::Computer(RUNGS[rung].1),
            history,
            rungs: RUNGS.map(|(from, level)| (from, level.name())).into(),
            unfinished: rated_games.last().filter(|last| !last.is_over).map(|last| last.id.clone()),
        }
    }

    /// The person moves first in their first game, and then in every other one.
    pub fn next_players(self) -> BySeat<Role> {
        let games_played = self.history.len() - 1;
        match games_played.is_multiple_of(2) {
            true => BySeat([Role::Human, self.opponent]),
            false => BySeat([self.opponent, Role::Human]),
        }
    }
}

fn rating_after(game: &StoredGame, rating: u32) -> u32 {
    match game.record.winner() {
        None => rating,
        Some(winner) if game.private.players[winner] == Role::Human => rating + GAIN_FOR_WIN,
        Some(_) => rating.saturating_sub(COST_OF_LOSS),
    }
}

/// A rated game has the standard cutters or a standard board, and is not too small.
pub fn is_ratable(options: &RuleOptions) -> bool {
    let RuleOptions { side, sizes, points, board, scoring: _, clearance, extra_move: _ } = options;
    let is_standard = sizes.is_none() && board.is_none() && clearance.is_none();
    is_standard
        && side.is_none_or(|side| side >= MIN_SIDE)
        && points.is_none_or(|points| points >= MIN_POINTS)
}

#[cfg(test)]
mod tests {
    use lionshare_core::Seed;
    use serde_json::json;

    use super::*;
    use crate::PrivateState;

    fn after(results: &str) -> (u32, String) {
        let game = |result: char| {
            let score = [u8::from(result == 'L'), u8::from(result == 'W')];
            let record =
                json!({ "format": 1, "game": "cookies", "rules": {}, "moves": [], "score": score });
            let private =
                PrivateState::new(BySeat([Role::Computer(Level::Easy), Role::Human]), Seed(0));
            StoredGame {
                id: String::new(),
                record: record.try_into().unwrap(),
                is_over: true,
                private,
            }
        };
        let ladder = Ladder::of(&Vec::from_iter(results.chars().map(game)));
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
