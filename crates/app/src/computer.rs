//! The built-in players' moves.

use lionshare_core::{Level, Seat};

use crate::error::Result;
use crate::{AppError, AppGame, ReplayedGame, Role, StartClock};

impl<G: AppGame> ReplayedGame<G> {
    /// Makes a level's move for `seat`.
    ///
    /// # Errors
    /// If it is not that seat's turn, or the clock was stopped. No move is made then.
    pub fn play_level(&mut self, seat: Seat, level: Level, start_clock: StartClock) -> Result<()> {
        let (view, clock) = (self.referee.view(seat), start_clock(G::ENGINE_CLOCK));
        // A player lives for one move, so each move needs a seed of its own.
        let seed = self.referee.player_seed(seat).child("step", view.history().len() as u64);
        let chosen = G::player(level, seed, 1).choose(&view, &*clock);
        if clock.stopped() {
            return Err(AppError::Stopped);
        }
        let chosen = chosen.ok_or(AppError::OutOfTurn(seat))?;
        self.referee.submit(seat, chosen).map_err(AppError::internal)
    }

    /// Plays on in a game with nothing contested, for the person in `seat`, a built-in opponent, or
    /// one who has asked for the same, until someone else is to move.
    pub(crate) fn finish_for(&mut self, seat: Seat, start_clock: StartClock) -> Result<()> {
        if !self.referee.view(seat).is_uncontested() {
            return Err(AppError::StillContested);
        }
        if !self.stored.private.is_finishing(seat, self.step()) {
            self.forget_undone_finishes();
            self.stored.private.finish_step[seat] = Some(self.step());
        }
        while let Some(mover) = self.referee.awaited() {
            let private = &self.stored.private;
            let level = match &private.players[mover] {
                Role::Computer(level) => Level::Hard.min(*level),
                _ if mover == seat || private.is_finishing(mover, self.step()) => Level::Hard,
                _ => break,
            };
            self.play_level(mover, level, start_clock)?;
        }
        Ok(())
    }
}
