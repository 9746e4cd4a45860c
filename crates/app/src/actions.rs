//! Playing a game: the person's actions, and the computer's replies.

use lionshare_core::Seat;
use lionshare_games::with_game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{AppError, Result};
use crate::games::Obstacle;
use crate::request::{Call, required};
use crate::undo::{redo, undo};
use crate::{App, AppGame, GameState, ReplayedGame, Role, Storage};

#[derive(Clone, Copy)]
pub enum Action {
    Move,
    Undo,
    Redo,
    Resign,
    /// Have the person's remaining moves made for them, once nothing is contested.
    Finish,
}

/// An action for one revision of a game. If it is sent twice, the second is refused as stale.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct ActionRequest {
    seat: Seat,
    revision: u64,
    /// The move, for the action that makes one.
    #[serde(default, rename = "move")]
    #[ts(as = "Option<String>", optional)]
    move_text: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Refusal {
    reason: String,
    obstacle: Option<Obstacle>,
}

impl<S: Storage> App<S> {
    /// Has the computer move while the revision is the query's `after`. Waiting for a person or a
    /// bot is left to the server or the page.
    pub(crate) fn state(&self, call: &Call) -> Result<GameState> {
        let (stored, after) = (self.load(call.id, call.visitor)?, call.query()?.after);
        with_game!(stored.kind()?, G => {
            let mut game = ReplayedGame::<G>::new(stored)?;
            while after == Some(game.revision())
                && let Some((seat, Role::Computer(level))) = game.automatic_turn()
            {
                game.play_level(seat, level, call.start_clock)?;
                self.save(&mut game)?;
            }
            Ok(game.state(call.visitor))
        })
    }

    pub(crate) fn act(&self, call: &Call, action: Action) -> Result<GameState> {
        let ActionRequest { seat, revision, move_text } = call.request.body()?;
        // A rival request that is saved first makes this one stale, unless it only sealed an offer.
        loop {
            let stored = self.load(call.id, call.visitor)?;
            if stored.private.players[seat] != call.visitor.role() {
                return Err(AppError::Forbidden("that seat is not yours"));
            }
            let current = stored.private.revision;
            if current != revision {
                return Err(AppError::OtherRevision { current, requested: revision });
            }
            with_game!(stored.kind()?, G => {
                let mut game = match action {
                    Action::Move => ReplayedGame::<G>::new(stored)?.play(seat, &move_text),
                    Action::Undo => undo(stored),
                    Action::Redo => redo(stored),
                    Action::Resign => ReplayedGame::new(stored)?.resign(seat),
                    Action::Finish => ReplayedGame::new(stored)?.finish_for(seat, call.start_clock),
                }?;
                if self.save(&mut game)? {
                    return Ok(game.state(call.visitor));
                }
            });
        }
    }

    /// Why the visitor's move would be refused, if it would. It plays nothing.
    pub(crate) fn refusal(&self, call: &Call) -> Result<Option<Refusal>> {
        let move_text = required(call.query()?.move_text, "move")?;
        let stored = self.load(call.id, call.visitor)?;
        with_game!(stored.kind()?, G => {
            let mut game = ReplayedGame::<G>::new(stored)?;
            let seat = game.seat_of(&call.visitor.role());
            let error = game.referee.submit_text(seat, &move_text).err();
            Ok(error.map(|error| Refusal { reason: error.to_string(), obstacle: G::obstacle(&error) }))
        })
    }
}
