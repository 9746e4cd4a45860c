use std::time::Duration;

use lionshare_core::{BySeat, Clock, ForfeitKind, Game, Level, Referee, Seat, Turn};

use crate::error::Result;
use crate::{AppError, AppGame, PrivateState, Role, StartClock, StoredGame};

/// The clock of a level that a person is waiting for.
struct WatchedClock<'a>(Box<dyn Clock + 'a>);

impl Clock for WatchedClock<'_> {
    fn left(&self) -> Duration {
        self.0.left()
    }

    /// With the rest of a request, that is under a second.
    fn longest_move(&self) -> Duration {
        Duration::from_millis(750)
    }

    fn stopped(&self) -> bool {
        self.0.stopped()
    }
}

/// A stored game, replayed so that it can be shown or changed. [`App::save`](crate::App::save)
/// stores the changes.
#[derive(Debug)]
pub struct ReplayedGame<G> {
    /// Whatever is submitted here becomes part of the game when it is saved.
    pub referee: Referee<G>,
    pub(crate) stored: StoredGame,
    /// What the storage holds, unless another request has changed the game.
    pub(crate) last_saved: PrivateState,
}

impl<G: AppGame> ReplayedGame<G> {
    /// Replays the record, and then any sealed offer.
    pub fn new(stored: StoredGame) -> Result<Self> {
        let mut referee =
            Referee::resume(&stored.record, stored.private.seed).map_err(AppError::damaged)?;
        for seat in Seat::BOTH {
            if let Some(offer) = &stored.private.sealed[seat] {
                referee.submit_text(seat, offer).map_err(AppError::damaged)?;
            }
        }
        Ok(ReplayedGame { referee, last_saved: stored.private.clone(), stored })
    }

    /// The game at a position that the caller has already replayed, with no forfeit or sealed offer.
    pub(crate) fn at_position(mut stored: StoredGame, position: G) -> Self {
        let last_saved = stored.private.clone();
        let step = position.history().len();
        let mut referee = Referee::from_position(position, Some(stored.private.seed));
        let time_used = stored.private.time_used.iter().rfind(|(after, _)| *after <= step);
        if let Some((_, ms)) = time_used {
            for seat in Seat::BOTH {
                referee.charge(seat, Duration::from_millis(ms[seat]));
            }
        }
        for printout in stored.record.printouts.iter().filter(|printout| printout.step < step) {
            referee.add_printout(printout.step, printout.seat, &printout.text);
        }
        stored.set_record(referee.record());
        stored.is_over = referee.turn() == Turn::Over;
        stored.private.sealed = BySeat::default();
        ReplayedGame { referee, stored, last_saved }
    }

    /// A game as it was at a step, or else at its last, and without any sealed offer.
    pub(crate) fn at_step(mut stored: StoredGame, step: Option<usize>) -> Result<Self> {
        let Some(step) = step.filter(|&step| step != stored.record.moves.len()) else {
            stored.private.sealed = BySeat::default();
            return ReplayedGame::new(stored);
        };
        let mut found = None;
        stored.replay_with(|position: &G| {
            if position.history().len() == step && is_step(position) {
                found = Some(position.clone());
            }
        })?;
        Ok(ReplayedGame::at_position(stored, found.ok_or(AppError::NoSuch("step"))?))
    }

    /// The game as it was last loaded or saved.
    pub fn stored(&self) -> &StoredGame {
        &self.stored
    }

    pub fn revision(&self) -> u64 {
        self.stored.private.revision
    }

    /// The seat that the program should move for now, and who plays it. In a round of offers, it
    /// waits for the person's first.
    pub fn automatic_turn(&self) -> Option<(Seat, Role)> {
        let players = &self.stored.private.players;
        let seat = self.referee.awaited()?;
        let awaits_another =
            |other| self.referee.turn().awaits(other) && !players[other].is_automatic();
        (!Seat::BOTH.into_iter().any(awaits_another)).then(|| (seat, players[seat].clone()))
    }

    /// The seat from which a person with this role sees the game: one that is to move, if any is.
    pub(crate) fn seat_of(&self, role: &Role) -> Seat {
        let is_own = |seat: &Seat| self.stored.private.players[*seat] == *role;
        let own_seats = || Seat::BOTH.into_iter().filter(is_own);
        let awaited = own_seats().find(|&seat| self.referee.turn().awaits(seat));
        awaited.or(own_seats().next()).unwrap_or(Seat::First)
    }

    pub(crate) fn play(mut self, seat: Seat, text: &str) -> Result<Self> {
        if !self.referee.turn().awaits(seat) {
            return Err(AppError::OutOfTurn(seat));
        }
        self.forget_undone_finishes();
        self.stored.private.finish_step[seat] = None;
        self.referee.submit_text(seat, text).map_err(AppError::invalid)?;
        Ok(self)
    }

    /// Makes a level's move for `seat`. If the clock is stopped meanwhile, no move is made.
    pub fn play_level(&mut self, seat: Seat, level: Level, start_clock: StartClock) -> Result<()> {
        let (view, clock) = (self.referee.view(seat), WatchedClock(start_clock(G::ENGINE_CLOCK)));
        // A player lives for one move, so each move needs a seed of its own.
        let seed = self.referee.player_seed(seat).child("step", view.history().len() as u64);
        let chosen = G::player(level, seed, 1).choose(&view, &clock);
        if clock.stopped() {
            return Err(AppError::Stopped);
        }
        let chosen = chosen.ok_or(AppError::OutOfTurn(seat))?;
        self.referee.submit(seat, chosen).map_err(AppError::internal)
    }

    /// Plays out an uncontested game for the person in `seat`. It also moves for the computer, and
    /// for a person who has asked to finish too. It stops at anyone else's turn.
    pub(crate) fn finish_for(mut self, seat: Seat, start_clock: StartClock) -> Result<Self> {
        if !self.referee.view(seat).is_uncontested() {
            return Err(AppError::Forbidden("some dough is still contested"));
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
        Ok(self)
    }

    fn step(&self) -> usize {
        self.referee.game().history().len()
    }

    /// An undone request to finish is kept for redo, until the game goes on differently.
    fn forget_undone_finishes(&mut self) {
        let step = self.step();
        for asked in &mut self.stored.private.finish_step.0 {
            asked.take_if(|asked| *asked > step);
        }
    }

    pub(crate) fn resign(mut self, seat: Seat) -> Result<Self> {
        if self.referee.turn() == Turn::Over {
            return Err(AppError::GameOver);
        }
        self.referee.forfeit(seat, ForfeitKind::Resignation, "resigned".to_owned());
        Ok(self)
    }

    pub(crate) fn update_stored(&mut self) {
        let (record, is_over) = (self.referee.record(), self.referee.turn() == Turn::Over);
        let sealed_offer = |seat| self.referee.game().sealed_move(seat).filter(|_| !is_over);
        let sealed = BySeat::from_fn(|seat| sealed_offer(seat).map(|offer| offer.to_string()));

        let StoredGame { record: old, private, .. } = &mut self.stored;
        let is_visible_change = record.moves != old.moves || record.forfeit != old.forfeit;
        private.revision += u64::from(is_visible_change);
        if is_visible_change || sealed != private.sealed {
            private.undone.clear();
            private.time_used.retain(|&(step, _)| step <= old.moves.len());
        }
        // Undoing a forfeit gives back the time that it took.
        if record.time_ms != old.time_ms && record.forfeit.is_none() {
            private.time_used.extend(record.time_ms.map(|ms| (record.moves.len(), ms)));
        }
        private.sealed = sealed;
        self.stored.is_over = is_over;
        self.stored.set_record(record);
    }
}

/// Whether a review stops at a position. It doesn't between two offers, or before chance's move.
pub fn is_step(position: &impl Game) -> bool {
    matches!(position.turn(), Turn::Seat(_) | Turn::Offers(BySeat([true, true])))
}
