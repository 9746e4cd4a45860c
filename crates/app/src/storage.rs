use lionshare_games::GameKind;

use crate::error::Result;
use crate::{PrivateState, StoredGame};

/// Where games are kept. Each call is atomic, and runs none of the app's code, so no lock is held
/// while a game is replayed.
///
/// Its errors are [`Storage`](crate::AppError::Storage), and
/// [`DamagedGame`](crate::AppError::DamagedGame) for a game that can't be read back.
pub trait Storage {
    /// The game with this id, if there is one.
    fn load(&self, id: &str) -> Result<Option<StoredGame>>;

    /// Up to `count` games with numbers below `before`, from the newest.
    fn list(&self, before: i64, count: usize) -> Result<Vec<NumberedGame>>;

    /// The rated games of one kind, from the oldest.
    fn rated_games(&self, kind: GameKind) -> Result<Vec<StoredGame>>;

    /// Adds the games, or replaces those with the same ids: all of them, or none.
    fn put(&self, games: &[StoredGame]) -> Result<()>;

    /// Replaces a game if its private state is still `expected`, and says whether it did.
    fn put_if_unchanged(&self, game: &StoredGame, expected: &PrivateState) -> Result<bool>;

    /// Adds a rated game if its ladder still has `count` games, and says whether it did.
    fn put_if_ladder_has(&self, game: &StoredGame, count: usize) -> Result<bool>;
}

/// A stored game, and its place in the list.
#[derive(Clone, Debug)]
pub struct NumberedGame {
    /// It is higher for each game that is added.
    pub number: i64,
    /// When it was added, in seconds since 1970.
    pub started_at: i64,
    /// The game.
    pub game: StoredGame,
}
