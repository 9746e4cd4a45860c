//! Undo and redo, which go from one of a person's turns to another.

use lionshare_core::{Game, Seat};

use crate::error::Result;
use crate::replayed_game::is_step;
use crate::{AppError, AppGame, ReplayedGame, StoredGame};

/// Takes back a forfeit or a sealed offer, or else goes back to the person's last turn.
pub fn undo<G: AppGame>(stored: StoredGame) -> Result<ReplayedGame<G>> {
    let (start, mut last_turn) = (stored.start(), None);
    let end = stored.replay_with(|position: &G| {
        if position.history().len() >= start && is_persons_turn(&stored, position) {
            last_turn = Some(position.clone());
        }
    })?;
    let is_after_last_move = stored.record.forfeit.is_some() || stored.has_sealed_offer();
    let target = if is_after_last_move { Some(end) } else { last_turn };
    go_to(with_undone_moves(stored), target)
}

/// Plays the undone moves again, as far as the person's next turn.
pub fn redo<G: AppGame>(stored: StoredGame) -> Result<ReplayedGame<G>> {
    let (step, has_undone_moves) = (stored.record.moves.len(), !stored.private.undone.is_empty());
    let whole = with_undone_moves(stored);
    let mut next_turn = None;
    let end = whole.replay_with(|position: &G| {
        if position.history().len() > step && is_persons_turn(&whole, position) {
            next_turn.get_or_insert_with(|| position.clone());
        }
    })?;
    go_to(whole, has_undone_moves.then(|| next_turn.unwrap_or(end)))
}

fn is_persons_turn(stored: &StoredGame, position: &impl Game) -> bool {
    let (private, step) = (&stored.private, position.history().len());
    let awaits_person = |seat: Seat| {
        position.turn().awaits(seat)
            && private.players[seat].is_person()
            && !private.is_finishing(seat, step)
    };
    is_step(position) && Seat::BOTH.into_iter().any(awaits_person)
}

pub fn with_undone_moves(mut stored: StoredGame) -> StoredGame {
    stored.record.moves.extend_from_slice(&stored.private.undone);
    stored.record.score = None;
    stored
}

/// The moves of `whole` that come after `target` become the undone ones.
fn go_to<G: AppGame>(whole: StoredGame, target: Option<G>) -> Result<ReplayedGame<G>> {
    let refusal = AppError::Forbidden("no move can be undone or redone here");
    let target = target.filter(|_| whole.is_casual()).ok_or(refusal)?;
    let undone = whole.record.moves[target.history().len()..].to_vec();
    let mut game = ReplayedGame::at_position(whole, target);
    game.stored.private.undone = undone;
    game.stored.private.revision += 1;
    Ok(game)
}
