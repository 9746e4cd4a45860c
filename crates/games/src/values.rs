//! The engine's values for a position, as `lionshare analyse` and Python give them.

use lionshare_core::{Budget, Outlook, Seat};
use serde::Serialize;

use crate::BuiltInGame;

/// A value is the mover's future score less the opponent's, as the solver's is.
#[derive(Clone, Debug, Serialize)]
pub struct PositionValues {
    pub value: f64,
    pub exact: bool,
    /// From the best.
    pub moves: Vec<MoveValue>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MoveValue {
    #[serde(rename = "move")]
    pub text: String,
    pub value: f64,
    pub exact: bool,
}

impl PositionValues {
    pub const DEFAULT_WORK: u64 = 50_000;
    pub const MAX_WORK: u64 = 1_000_000_000;
    pub const MAX_MOVES: usize = 1_000_000;

    /// With up to `count` of the mover's moves.
    pub fn of<G: BuiltInGame>(game: &G, mover: Seat, count: usize, budget: &Budget) -> Self {
        let analysis = G::analyse(&game.view(mover), count, budget);
        let value = |outlook: Outlook| outlook.margin - game.score().margin(mover).to_f64();
        let moves = analysis.moves.iter().map(|&(played, outlook)| MoveValue {
            text: played.to_string(),
            value: value(outlook),
            exact: outlook.is_exact,
        });
        let outlook = analysis.outlook;
        PositionValues { value: value(outlook), exact: outlook.is_exact, moves: moves.collect() }
    }
}
