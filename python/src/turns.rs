//! Python plays a game one seat at a time: in a round of offers, seat 0 and then seat 1.

use anyhow::{Context, Result, ensure};
use lionshare_arena::board_seed;
use lionshare_core::{Actor, Record, Referee, Seat, Seed, Turn};
use lionshare_games::RuleOptions;

use crate::encoding::ArrayEncoding;

/// A new game, on the board that a match with this seed starts with.
pub fn start<G: ArrayEncoding>(options: &RuleOptions, seed: Seed) -> Result<Referee<G>> {
    Ok(Referee::new(G::rules_for(options, board_seed(seed, 0))?, seed))
}

/// The seat that is to move.
pub fn mover<G: ArrayEncoding>(referee: &Referee<G>) -> Result<Seat> {
    ensure!(referee.turn() != Turn::Chance, "the game is waiting for the draw");
    referee.awaited().context("the game is over")
}

/// Seat 1's offer completes a pair, so only seat 0's can be sealed.
pub fn sealed_offer<G: ArrayEncoding>(referee: &Referee<G>) -> Option<String> {
    referee.game().sealed_move(Seat::First).map(|offer| offer.to_string())
}

/// Makes the next move. A draw replaces the one that the referee has just made, so that all of a
/// record's moves can be played.
pub fn play_text<G: ArrayEncoding>(referee: &mut Referee<G>, text: &str) -> Result<()> {
    let actor = referee.turn().next_actor().context("the game is over")?;
    if let Err(error) = referee.submit_text(actor, text) {
        let game = with_other_draw(referee, text).ok_or(error);
        let game = game.with_context(|| format!("move {:?}", format!("{text:.100}")))?;
        *referee = Referee::from_position(game, referee.seed());
    }
    Ok(())
}

pub fn play_action<G: ArrayEncoding>(referee: &mut Referee<G>, action: usize) -> Result<()> {
    let seat = mover(referee)?;
    let played = referee.game().decode(seat, action).with_context(|| format!("action {action}"))?;
    referee.submit(seat, played).with_context(|| format!("action {action} ({played})"))
}

fn with_other_draw<G: ArrayEncoding>(referee: &Referee<G>, draw: &str) -> Option<G> {
    if referee.game().history().last()?.actor != Actor::Chance || sealed_offer(referee).is_some() {
        return None;
    }
    let mut record = Record::of(referee.game());
    *record.moves.last_mut()? = draw.to_owned();
    record.replay().ok()
}
