//! What a person does in a game.

use lionshare_core::Seat;
use lionshare_games::with_game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::boards::Obstacle;
use crate::error::Result;
use crate::undo::{redo, undo};
use crate::{App, AppGame, GameState, ReplayedGame, StartClock, Storage, StoredGame, Visitor};

/// What a person can do in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Make the request's move.
    Move,
    /// Go back to their last turn.
    Undo,
    /// Go on to their next turn, among the moves that were undone.
    Redo,
    /// Give up.
    Resign,
    /// Have their remaining moves made for them, once nothing is contested.
    Finish,
}

/// Who acts, and when. Sending it twice does it once, since its revision has then passed.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct ActionRequest {
    seat: Seat,
    /// The revision that it is meant for.
    revision: u64,
    /// The move, for the action that makes one.
    #[serde(default, rename = "move")]
    #[ts(as = "Option<String>", optional)]
    move_text: String,
}

/// Why a move would be refused.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Refusal {
    reason: String,
    obstacle: Option<Obstacle>,
}

impl<S: Storage> App<S> {
    /// Does an action, and stores it before it answers. `start_clock` gives a running clock with
    /// some time on it, for the moves that [`Action::Finish`] searches for.
    ///
    /// # Errors
    /// If the seat isn't the visitor's, the revision has passed, or the rules forbid it.
    pub fn act(
        &self,
        id: &str,
        visitor: &Visitor,
        action: Action,
        request: &ActionRequest,
        start_clock: StartClock,
    ) -> Result<GameState> {
        // A rival request that is saved first makes this one stale, unless it only sealed an offer.
        loop {
            let stored = self.load(id, visitor)?;
            stored.check_seat(visitor, request.seat)?;
            stored.check_revision(request.revision)?;
            with_game!(stored.kind()?, G => {
                let mut game = apply::<G>(stored, action, request, start_clock)?;
                if self.save(&mut game)? {
                    return Ok(game.state(visitor));
                }
            });
        }
    }

    /// Why the visitor's move would be refused, if it would. It plays nothing.
    ///
    /// # Errors
    /// If the visitor has no such game.
    pub fn refusal(&self, id: &str, visitor: &Visitor, move_text: &str) -> Result<Option<Refusal>> {
        let stored = self.load(id, visitor)?;
        with_game!(stored.kind()?, G => {
            let mut game = ReplayedGame::<G>::new(stored)?;
            let error = game.referee.submit_text(game.seat_of(&visitor.role()), move_text).err();
            Ok(error.map(|error| Refusal { reason: error.to_string(), obstacle: G::obstacle(&error) }))
        })
    }
}

fn apply<G: AppGame>(
    stored: StoredGame,
    action: Action,
    ActionRequest { seat, move_text, .. }: &ActionRequest,
    start_clock: StartClock,
) -> Result<ReplayedGame<G>> {
    let change = |stored, change: &dyn Fn(&mut ReplayedGame<G>) -> Result<()>| {
        let mut game = ReplayedGame::new(stored)?;
        change(&mut game).map(|()| game)
    };
    match action {
        Action::Move => change(stored, &|game| game.play(*seat, move_text)),
        Action::Undo => undo(stored),
        Action::Redo => redo(stored),
        Action::Resign => change(stored, &|game| game.resign(*seat)),
        Action::Finish => change(stored, &|game| game.finish_for(*seat, start_clock)),
    }
}
