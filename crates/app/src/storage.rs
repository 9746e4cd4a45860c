use lionshare_games::GameKind;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::{ExerciseId, PrivateState, RatedGame, StoredGame};

/// An exercise that was solved. Solutions are only ever added, so backups merge them as sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Solution {
    pub exercise: ExerciseId,
    /// The person's date when they solved it, in days since 1970.
    pub day: i32,
}

/// Where games are kept. Each call is atomic, and runs none of the app's code, so no lock is held
/// while a game is replayed.
pub trait Storage {
    fn load(&self, id: &str) -> Result<Option<StoredGame>>;

    /// Up to `count` games that were started before a time, from the newest.
    fn list(&self, before_us: i64, count: usize) -> Result<Vec<StoredGame>>;

    /// Every game's id, from the oldest.
    fn ids(&self) -> Result<Vec<String>>;

    fn id_with_digest(&self, digest: &str) -> Result<Option<String>>;

    /// One kind's ladder, from the oldest.
    fn rated_games(&self, kind: GameKind) -> Result<Vec<RatedGame>>;

    fn solutions(&self) -> Result<Vec<Solution>>;

    /// Makes all of a change if its conditions hold, and says whether they did.
    fn commit(&self, change: &Change) -> Result<bool>;
}

/// What one request stores.
#[derive(Debug, Default)]
pub struct Change {
    /// They fail if another request has changed what this one read.
    pub conditions: Vec<Condition>,
    /// Each is added, or replaces the one with its id and keeps that one's start. Lists are paged
    /// by the start, so a new game's is raised until no other game has it.
    pub games: Vec<StoredGame>,
    /// Each is added, or gives its outcome to the one with its id.
    pub rated_games: Vec<RatedGame>,
    /// Each is added, unless it is there.
    pub solutions: Vec<Solution>,
    pub deleted: Vec<String>,
}

/// Something that a request has read, and relies on.
#[derive(Debug)]
pub enum Condition {
    /// The game with this id has this private state, or there is no such game.
    Game(String, Option<Box<PrivateState>>),
    LadderLength(GameKind, usize),
}

impl Change {
    pub(crate) fn expect(&mut self, id: &str, private: Option<&PrivateState>) {
        self.conditions.push(Condition::Game(id.to_owned(), private.cloned().map(Box::new)));
    }

    /// Stores an unrated game, provided that none has its id.
    pub(crate) fn add(&mut self, game: StoredGame) {
        self.expect(&game.id, None);
        self.games.push(game);
    }

    /// Stores a game, and its place in a ladder if it has one.
    pub(crate) fn put(&mut self, game: StoredGame) -> Result<()> {
        self.rated_games.extend(RatedGame::of(&game)?);
        self.games.push(game);
        Ok(())
    }
}
