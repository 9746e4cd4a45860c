use lionshare_core::{Analysis, Clock, Game, Level, Player, Seat, Seed, View};

use crate::{GameKind, OptionsError, RuleOptions};

/// One of Lionshare's own games, with what the program needs from it beyond its rules.
pub trait BuiltInGame: Game {
    /// Its place in the list of games.
    const KIND: GameKind;

    /// The rules that `options` ask for. `board_seed` decides whatever they leave to chance.
    fn rules_for(options: &RuleOptions, board_seed: Seed) -> Result<Self::Rules, OptionsError>;

    /// A built-in player, for one game. Only the engine uses more than one thread.
    fn player(level: Level, seed: Seed, threads: usize) -> Box<dyn Player<Self>>;

    /// The engine's opinion of a position, with up to `count` moves, within `clock`.
    fn analyse(view: &View<Self>, count: usize, clock: &dyn Clock) -> Analysis<Self::Move>;

    /// The offer that a seat has sealed, which the history doesn't show yet.
    fn sealed_move(&self, _: Seat) -> Option<Self::Move> {
        None
    }
}
