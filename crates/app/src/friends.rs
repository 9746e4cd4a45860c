//! What only a game with a friend has: the two people's names, and a rematch.

use lionshare_core::{BySeat, Seat, Seed};
use lionshare_games::with_game;

use crate::error::Result;
use crate::new_game::new_game;
use crate::request::Call;
use crate::{
    App, AppError, AppGame, Change, FreshValues, GameState, ReplayedGame, Role, Storage,
    StoredGame, Visitor, digest,
};

pub const MAX_NAME_LENGTH: usize = 24;

impl<S: Storage> App<S> {
    /// Sets the visitor's name, which the other person sees and the record keeps.
    pub(crate) fn set_name(&self, call: &Call) -> Result<GameState> {
        let name: String = call.request.body()?;
        loop {
            let mut stored = self.load(call.id, call.visitor)?;
            let mut change = announce(&mut stored);
            stored.set_name(&call.visitor.role(), &name)?;
            change.games.push(stored.clone());
            if self.storage.commit(&change)? {
                return stored.state(call.visitor);
            }
        }
    }

    /// The rematch of a finished game with a friend. It has the same invitation and board, with the
    /// seats changed. Whoever asks first starts it, and the other then gets the same game.
    pub(crate) fn rematch(&self, call: &Call) -> Result<GameState> {
        loop {
            let (mut stored, mut fresh) = (self.load(call.id, call.visitor)?, call.fresh.clone());
            if !stored.has_friend() {
                return Err(AppError::Forbidden("a rematch is only for a game with a friend"));
            }
            // Two correspondents may both ask, each on their own device.
            if stored.has(&Role::Correspondent) {
                fresh.id = digest(&stored.id);
                fresh.seed = Seed(0).child(&fresh.id, 0);
            }
            match self.load(stored.private.rematch.as_ref().unwrap_or(&fresh.id), call.visitor) {
                Err(AppError::NoSuchGame) => {}
                rematch => return rematch?.state(call.visitor),
            }
            let rematch = with_game!(stored.kind()?, G => rematch_of::<G>(stored.clone(), call.visitor, &fresh)?);
            let mut change = announce(&mut stored);
            stored.private.rematch = Some(rematch.id.clone());
            change.games = vec![stored, rematch.clone()];
            if self.storage.commit(&change)? {
                return rematch.state(call.visitor);
            }
        }
    }
}

impl StoredGame {
    /// With an empty name, the person has none.
    pub(crate) fn set_name(&mut self, role: &Role, name: &str) -> Result<()> {
        if !self.has_friend() {
            return Err(AppError::Forbidden("a name is only for a game with a friend"));
        }
        let name = checked_name(name)?;
        let names = self.record.players.get_or_insert_default();
        for seat in Seat::BOTH.into_iter().filter(|&seat| self.private.players[seat] == *role) {
            names[seat] = if name.is_empty() { role.clone().label() } else { name.to_owned() };
        }
        Ok(())
    }
}

pub fn checked_name(name: &str) -> Result<&str> {
    let name = name.trim();
    if name.chars().count() > MAX_NAME_LENGTH || name.contains(char::is_control) {
        let rule = format!("a name is one line of at most {MAX_NAME_LENGTH} characters");
        return Err(AppError::Invalid(rule));
    }
    Ok(name)
}

/// Starts a change other than a move. It raises the revision, so that the other person's page reloads.
fn announce(stored: &mut StoredGame) -> Change {
    let mut change = Change::default();
    change.expect(&stored.id, Some(&stored.private));
    stored.private.revision += 1;
    change
}

fn rematch_of<G: AppGame>(
    stored: StoredGame,
    visitor: &Visitor,
    fresh: &FreshValues,
) -> Result<StoredGame> {
    let old = ReplayedGame::<G>::new(stored)?;
    if !old.stored.is_over {
        return Err(AppError::Forbidden("a rematch follows a finished game"));
    }
    // Otherwise an invitation would be enough to fill the owner's storage with games.
    if visitor.role() == Role::Friend && !old.has_moved(|role| *role == Role::Human) {
        let advice = "your friend never moved in this game, so ask them to start the rematch";
        return Err(AppError::Forbidden(advice));
    }
    let StoredGame { private, record, .. } = old.stored;
    let mut position = G::new(old.referee.game().rules().clone());
    if private.dealt_moves > 0 {
        position.deal(fresh.seed.child("deal", 0));
    }
    let dealt_moves = position.history().len();
    let mut rematch = new_game(position, swapped(private.players), fresh).stored;
    rematch.record.players = record.players.map(swapped);
    rematch.private.is_rematch = true;
    rematch.private.invite = private.invite;
    rematch.private.has_own_board = private.has_own_board;
    rematch.private.dealt_moves = dealt_moves;
    Ok(rematch)
}

fn swapped<T>(BySeat([first, second]): BySeat<T>) -> BySeat<T> {
    BySeat([second, first])
}
