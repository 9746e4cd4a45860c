//! One game in play, whichever game it is.

use lionshare_arena::{Hosted, Referee};
use lionshare_core::{BySeat, Record, Seat, Turn};
use serde_json::{Value, json};

use crate::boards::Board;
use crate::error::ApiError;
use crate::saved::{Occupant, Saved};

/// Evaluates an expression with a name bound to the [`Table`] of a saved game.
macro_rules! at_table {
    ($saved:expr, $table:ident => $body:expr) => {{
        let saved: $crate::saved::Saved = $saved;
        let kind: lionshare_arena::GameKind = saved.record.game.parse().map_err($crate::error::ApiError::damaged)?;
        lionshare_arena::with_game!(kind, G => {
            let $table = $crate::table::Table::<G>::resume(saved)?;
            $body
        })
    }};
}
pub(crate) use at_table;

/// A stored game, with the referee that its record replays to.
pub struct Table<G> {
    pub referee: Referee<G>,
    pub saved: Saved,
}

impl<G: Hosted + Board> Table<G> {
    pub fn resume(saved: Saved) -> Result<Self, ApiError> {
        let mut referee =
            Referee::resume(&saved.record, saved.backstage.seed).map_err(ApiError::damaged)?;
        for seat in Seat::BOTH {
            if let Some(offer) = &saved.backstage.sealed[seat] {
                referee.submit_text(seat, offer).map_err(ApiError::damaged)?;
            }
        }
        Ok(Table { referee, saved })
    }

    /// Makes moves, one after another.
    pub fn submit(mut self, moves: &[(Seat, String)]) -> Result<Saved, ApiError> {
        for (seat, text) in moves {
            if !self.referee.turn().awaits(*seat) {
                return Err(ApiError::Stale(format!("the game is not waiting for seat {seat}")));
            }
            let was_first_offer = self.referee.turn() == Turn::Offers(BySeat([true; 2]));
            self.referee.submit_text(*seat, text).map_err(ApiError::refused)?;
            self.saved.backstage.sealed =
                BySeat::from_fn(|any| (was_first_offer && any == *seat).then(|| text.clone()));
        }
        self.saved.backstage.undone.clear();
        Ok(self.save())
    }

    pub fn forfeit(mut self, seat: Seat, reason: String) -> Result<Saved, ApiError> {
        if self.referee.turn() == Turn::Over {
            return Err(ApiError::Stale("the game is already over".to_owned()));
        }
        self.referee.forfeit(seat, reason);
        self.saved.backstage.sealed = BySeat::default();
        self.saved.backstage.undone.clear();
        Ok(self.save())
    }

    /// Goes back to the person's last choice, or on to their next.
    pub fn travel(mut self, is_forward: bool) -> Result<Saved, ApiError> {
        let (step, backstage) = (self.saved.record.moves.len(), &self.saved.backstage);
        let mut whole = self.saved.rewound(0)?.record;
        (whole.moves, whole.score, whole.forfeit) =
            ([&self.saved.record.moves[..], &backstage.undone].concat(), None, None);
        let is_choice = |turn: Turn| {
            Seat::BOTH
                .into_iter()
                .any(|seat| turn.awaits(seat) && backstage.players[seat].is_person())
        };
        let choices = Vec::from_iter(
            positions::<G>(&whole)?
                .into_iter()
                .filter(|&(_, turn)| is_choice(turn))
                .map(|(step, _)| step),
        );
        // A resignation or a sealed offer is taken back first.
        let is_beyond_step =
            self.saved.record.forfeit.is_some() || backstage.sealed != BySeat::default();
        let target = match is_forward {
            true if backstage.undone.is_empty() => None,
            true => choices.into_iter().find(|&choice| choice > step).or(Some(whole.moves.len())),
            false if is_beyond_step => Some(step),
            false => choices.into_iter().rfind(|&choice| choice < step),
        };
        let target = target.filter(|_| self.saved.is_casual());
        let undone = whole
            .moves
            .split_off(target.ok_or(ApiError::Forbidden("no move can be undone or redone here"))?);
        self.referee = Referee::resume(&whole, backstage.seed).map_err(ApiError::damaged)?;
        let backstage = &mut self.saved.backstage;
        (backstage.undone, backstage.sealed, backstage.revision) =
            (undone, BySeat::default(), backstage.revision + 1);
        Ok(self.save())
    }

    /// The seat that a person with this role sees the game from: one that is to move, if any is.
    pub fn seat_of(&self, role: &Occupant) -> Seat {
        let mut own =
            Seat::BOTH.into_iter().filter(|&seat| self.saved.backstage.players[seat] == *role);
        own.clone()
            .find(|&seat| self.referee.turn().awaits(seat))
            .or(own.next())
            .unwrap_or(Seat::First)
    }

    /// The seat that the server should move for. It waits for every person's offer first.
    pub fn due(&self) -> Option<Seat> {
        let mut awaited = Seat::BOTH.into_iter().filter(|&seat| self.referee.turn().awaits(seat));
        let is_ours = |seat: Seat| {
            matches!(self.saved.backstage.players[seat], Occupant::Computer(_) | Occupant::Bot(_))
        };
        awaited.clone().next().filter(|_| awaited.all(is_ours))
    }

    /// All that a person with this role may know.
    pub fn scene(&self, id: &str, role: &Occupant) -> Value {
        let (seat, Saved { record, backstage, .. }) = (self.seat_of(role), &self.saved);
        let (view, is_over) = (self.referee.view(seat), self.referee.turn() == Turn::Over);
        let is_casual = self.saved.is_casual() && self.saved.has(&Occupant::Human);
        let has_moved = |step: &lionshare_core::Step<G::Move>| matches!(step.actor, lionshare_core::Actor::Seat(seat) if backstage.players[seat].is_person());
        json!({
            "id": id,
            "game": G::NAME,
            "revision": backstage.revision,
            "step": record.moves.len(),
            "seat": seat,
            "players": backstage.players,
            "names": record.players,
            "rated": self.saved.is_rated(),
            "invite": backstage.invite.as_ref().filter(|_| *role == Occupant::Human),
            "awaited": Vec::from_iter(Seat::BOTH.into_iter().filter(|&any| !is_over && view.turn().awaits(any))),
            "score": view.score(),
            "result": is_over.then(|| json!({ "winner": record.winner(), "forfeit": record.forfeit })),
            "can": {
                "undo": is_casual && (view.history().iter().any(has_moved) || backstage.sealed != BySeat::default()),
                "redo": !backstage.undone.is_empty(),
                "hint": is_casual,
                "finish": !is_over && view.is_settled(),
            },
            "board": G::describe(&view),
        })
    }

    /// Why a move would be refused, and what is in its way.
    pub fn refusal(mut self, role: &Occupant, text: &str) -> Value {
        let error = self.referee.submit_text(self.seat_of(role), text).err();
        json!(
            error.map(
                |error| json!({ "reason": error.to_string(), "obstacle": G::obstacle(&error) })
            )
        )
    }

    /// The numbers of moves after which the game stood still, from 0 to all of them.
    pub fn steps(&self) -> Result<Vec<usize>, ApiError> {
        let before_moves = positions::<G>(&self.saved.record)?.into_iter().map(|(step, _)| step);
        Ok(before_moves.chain([self.saved.record.moves.len()]).collect())
    }

    pub fn save(mut self) -> Saved {
        let (mut record, old) = (self.referee.record(), self.saved.record);
        (record.players, record.rated) = (old.players.clone(), old.rated);
        self.saved.backstage.revision += u64::from(record != old);
        Saved { record, is_over: self.referee.turn() == Turn::Over, ..self.saved }
    }
}

/// The step and the turn before each of a record's moves, but for second offers and chance's moves.
fn positions<G: Hosted>(record: &Record) -> Result<Vec<(usize, Turn)>, ApiError> {
    let mut positions = Vec::new();
    let note = |game: &G| {
        if matches!(game.turn(), Turn::Seat(_) | Turn::Offers(BySeat([true, true]))) {
            positions.push((game.history().len(), game.turn()));
        }
    };
    record.replay_with(note).map_err(ApiError::damaged)?;
    Ok(positions)
}
