//! The rules of rated games. A rating is derived from their outcomes.

use lionshare_core::{BySeat, Level};
use lionshare_games::{GameKind, RuleOptions};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Result;
use crate::{Role, StoredGame};

/// Each opponent, and the rating from which it plays.
const RUNGS: [(u32, Level); 4] =
    [(0, Level::Easy), (25, Level::Medium), (50, Level::Hard), (75, Level::Engine)];
const GAIN_FOR_WIN: u32 = 5;
const COST_OF_LOSS: u32 = 3;
/// On smaller boards, the seat or the luck of the board would decide.
const MIN_SIDE: usize = 20;
const MIN_POINTS: usize = 12;

/// A game's place in a ladder. It is stored apart from the game, so that it is quick to read, and
/// so that deleting a game changes no rating.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RatedGame {
    pub id: String,
    pub game: GameKind,
    /// It orders the ladder.
    pub started_us: i64,
    pub outcome: Outcome,
}

/// How a rated game went for the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Unfinished,
    Win,
    Draw,
    Loss,
}

impl RatedGame {
    /// `None` if the game is not rated.
    pub(crate) fn of(game: &StoredGame) -> Result<Option<RatedGame>> {
        let outcome = match game.record.winner() {
            _ if !game.is_rated() => return Ok(None),
            _ if !game.is_over => Outcome::Unfinished,
            None => Outcome::Draw,
            Some(winner) if game.private.players[winner] == Role::Human => Outcome::Win,
            Some(_) => Outcome::Loss,
        };
        let (id, started_us) = (game.id.clone(), game.started_us);
        Ok(Some(RatedGame { id, game: game.kind()?, started_us, outcome }))
    }
}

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
    /// The id of the last finished game.
    latest: Option<String>,
    /// The id of the rated game in progress. If backups have brought several, it is the oldest.
    pub(crate) unfinished: Option<String>,
}

impl Ladder {
    pub fn of(rated_games: &[RatedGame]) -> Ladder {
        let (mut rating, mut history, mut unfinished) = (0_u32, vec![0], None);
        for game in rated_games {
            rating = match game.outcome {
                Outcome::Win => rating + GAIN_FOR_WIN,
                Outcome::Draw => rating,
                Outcome::Loss => rating.saturating_sub(COST_OF_LOSS),
                Outcome::Unfinished => {
                    unfinished.get_or_insert_with(|| game.id.clone());
                    continue;
                }
            };
            history.push(rating);
        }
        let rung = RUNGS.partition_point(|&(from, _)| from <= rating) - 1;
        Ladder {
            rating,
            opponent: Role::Computer(RUNGS[rung].1),
            history,
            rungs: RUNGS.map(|(from, level)| (from, level.name())).into(),
            latest: rated_games
                .iter()
                .rfind(|game| game.outcome != Outcome::Unfinished)
                .map(|game| game.id.clone()),
            unfinished,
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
    use serde_json::json;

    use super::*;

    fn after(results: &str) -> (u32, String) {
        let game = |result: char| RatedGame {
            id: String::new(),
            game: GameKind::Cookies,
            started_us: 0,
            outcome: [Outcome::Win, Outcome::Draw, Outcome::Loss]["WDL".find(result).unwrap()],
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

    #[test]
    fn each_unusual_option_alone_makes_a_game_unratable() {
        for (options, expected) in [
            (json!({}), true),
            (json!({ "side": 20 }), true),
            (json!({ "points": 12, "scoring": "area", "extra_move": true }), true),
            (json!({ "side": 19 }), false),
            (json!({ "points": 11 }), false),
            (json!({ "sizes": [11, 8, 5] }), false),
            (json!({ "board": [[0, 0], [9, 0], [0, 9]] }), false),
            (json!({ "clearance": 5 }), false),
        ] {
            let rules = RuleOptions::deserialize(&options).unwrap();
            assert_eq!(is_ratable(&rules), expected, "{options}");
        }
    }
}
