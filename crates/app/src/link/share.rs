//! Making the link to a stored game.

use lionshare_core::{BySeat, Seat};
use serde::Deserialize;
use ts_rs::TS;

use super::format::{Link, Purpose};
use crate::error::{AppError, Result};
use crate::friends::{MAX_NAME_LENGTH, checked_name};
use crate::request::Call;
use crate::{App, Role, Storage, StoredGame};

/// Of a forfeit's reason, a link has only the start.
const MAX_REASON_LENGTH: usize = 80;

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct LinkRequest {
    purpose: LinkPurpose,
    /// The position at which a review opens, as a number of moves. Without it, the last.
    step: Option<usize>,
    /// The sender's name, for a game in which they have none.
    name: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum LinkPurpose {
    Review,
    Challenge,
    Turn,
}

impl<S: Storage> App<S> {
    pub(crate) fn link(&self, call: &Call) -> Result<String> {
        let LinkRequest { purpose, step, name } = call.request.query()?;
        let game = match purpose {
            LinkPurpose::Turn => self.load(call.id, call.visitor)?,
            _ => self.load_for_study(call.id, call.visitor)?,
        };
        let sender = game.seat_of(&call.visitor.role()).unwrap_or(Seat::First);
        let last_step = game.record.moves.len();
        let purpose = match purpose {
            LinkPurpose::Review => {
                Purpose::Review { step: step.unwrap_or(last_step).min(last_step) }
            }
            LinkPurpose::Challenge => {
                let rule = "a challenge needs a game that was played to its end, against a level other than the engine";
                let (_, level) = game.challenge_terms().ok_or(AppError::Forbidden(rule))?;
                let answered = game.private.challenge.as_ref().map(|challenge| challenge.margin);
                Purpose::Challenge { level, seed: game.private.seed, answered }
            }
            LinkPurpose::Turn if game.has(&Role::Correspondent) => {
                Purpose::Turn { is_finishing: game.private.finish_step[sender].is_some() }
            }
            LinkPurpose::Turn => {
                return Err(AppError::Forbidden("this game is not played by links"));
            }
        };
        link_to(game, sender, purpose, checked_name(name.as_deref().unwrap_or_default())?).to_text()
    }
}

fn link_to(game: StoredGame, sender: Seat, purpose: Purpose, senders_name: &str) -> Link {
    let StoredGame { id, private, record, .. } = game;
    let mut record = record.without_logs(|_| true);
    let names = record.players.take().unwrap_or_default();
    record.players = Some(BySeat::from_fn(|seat| {
        let role = &private.players[seat];
        let is_sender = seat == sender && *role != private.players[seat.other()];
        match role.is_person() && names[seat] == role.clone().label() {
            true if is_sender => senders_name.to_owned(),
            true => String::new(),
            false => shortened(&names[seat], MAX_NAME_LENGTH),
        }
    }));
    if let Some(forfeit) = &mut record.forfeit {
        forfeit.reason = shortened(&forfeit.reason, MAX_REASON_LENGTH);
    }
    // Release 0.1.1 stored a deal with no `opening`.
    let is_opening = |step: &usize| *step < private.dealt_moves || record.is_opening(*step);
    record.opening = Some((0..record.moves.len()).filter(is_opening).collect());
    Link { id, sender, purpose, record, dealt_moves: private.dealt_moves }
}

fn shortened(text: &str, length: usize) -> String {
    text.chars().filter(|character| !character.is_control()).take(length).collect()
}
