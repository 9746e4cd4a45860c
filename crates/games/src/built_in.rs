use lionshare_core::{Analysis, Budget, Clock, Level, Player, Seat, Seed, View};
use lionshare_solving::Solvable;

use crate::{GameKind, OptionsError, Progress, RuleOptions, Solution};

/// One of Lionshare's own games, with what the program needs from it beyond its rules.
pub trait BuiltInGame: Solvable {
    /// Its place in the list of games.
    const KIND: GameKind;
    /// The fields of [`RuleOptions`] that it takes.
    const OPTIONS: &[&str];

    /// As [`BuiltInGame::rules_for`], which has checked that the options are this game's.
    fn rules_with(options: &RuleOptions, board_seed: Seed) -> Result<Self::Rules, OptionsError>;

    /// The rules that `options` ask for. `board_seed` decides whatever they leave to chance.
    fn rules_for(options: &RuleOptions, board_seed: Seed) -> Result<Self::Rules, OptionsError> {
        match options.given().find(|option| !Self::OPTIONS.contains(option)) {
            Some(option) => Err(OptionsError::OfOtherGame { option, game: Self::NAME }),
            None => Self::rules_with(options, board_seed),
        }
    }

    /// A built-in player, for one game. Only the engine uses more than one thread.
    fn player(level: Level, seed: Seed, threads: usize) -> Box<dyn Player<Self>>;

    /// The engine's opinion of a position, with up to `count` moves. A unit of work takes about 15 µs.
    fn analyse(view: &View<Self>, count: usize, budget: &Budget) -> Analysis<Self::Move>;

    /// What the solver proves of a draft, if one is going on.
    fn solve_draft(
        &self,
        _threads: usize,
        _megabytes: usize,
        _: &dyn Clock,
        _: Progress,
    ) -> Option<Solution> {
        None
    }

    /// The offer that a seat has sealed, which the history doesn't show yet.
    fn sealed_move(&self, _: Seat) -> Option<Self::Move> {
        None
    }
}
