use std::time::Duration;

use lionshare_games::GameKind;
use serde::Serialize;
use ts_rs::TS;

use crate::error::Result;
use crate::{AppError, AppGame, Change, ReplayedGame, Storage, StoredGame, Visitor};

/// One person's games. It keeps none in memory: each request loads its game, and replays it once.
#[derive(Debug)]
pub struct App<S> {
    pub storage: S,
    /// The bots that a new game may seat. The caller makes their moves.
    pub bots: Vec<ListedBot>,
    /// Where other devices reach the app, if they can.
    pub shared_origin: Option<String>,
}

/// A player that the user named with `--bot`.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ListedBot {
    pub name: String,
    pub games: Vec<GameKind>,
    /// For a whole game. A built-in level has none.
    #[serde(skip)]
    pub clock: Option<Duration>,
}

impl<S: Storage> App<S> {
    /// A game that the visitor may see. An invitation to another game finds none.
    pub fn load(&self, id: &str, visitor: &Visitor) -> Result<StoredGame> {
        let game = self.storage.load(id)?.ok_or(AppError::NoSuchGame)?;
        game.check_access(visitor)?;
        Ok(game)
    }

    /// As [`App::load`], unless the engine's help in the game would be unfair.
    pub(crate) fn load_for_study(&self, id: &str, visitor: &Visitor) -> Result<StoredGame> {
        let game = self.load(id, visitor)?;
        let rule = "a rated game, a challenge or a friend's game can be studied or shared only once it is over";
        game.can_be_studied().then_some(game).ok_or(AppError::Forbidden(rule))
    }

    /// Stores what has happened in a game, and says whether it could. It can't if another request
    /// has changed the game since it was loaded; the caller must then load it again.
    pub fn save<G: AppGame>(&self, game: &mut ReplayedGame<G>) -> Result<bool> {
        game.update_stored();
        let mut change = Change::default();
        change.expect(&game.stored.id, Some(&game.last_saved));
        // Only its last move changes a rated game's ladder.
        match game.stored.is_over {
            true => change.put(game.stored.clone())?,
            false => change.games.push(game.stored.clone()),
        }
        game.last_saved = game.stored.private.clone();
        self.storage.commit(&change)
    }
}
