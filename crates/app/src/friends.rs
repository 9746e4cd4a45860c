//! What only a game with a friend has: the two people's names, and a rematch.

use lionshare_core::{BySeat, Seat};
use lionshare_games::with_game;

use crate::error::Result;
use crate::new_game::new_game;
use crate::{
    App, AppError, AppGame, Change, FreshValues, GameState, ReplayedGame, Role, Storage,
    StoredGame, Visitor,
};

pub const MAX_NAME_LENGTH: usize = 24;

impl<S: Storage> App<S> {
    /// Sets the visitor's name, which the other person sees and the record keeps.
    ///
    /// # Errors
    /// If the visitor has no such game with a friend, or it is no name.
    pub fn set_name(&self, id: &str, visitor: &Visitor, name: &str) -> Result<GameState> {
        loop {
            let mut stored = self.load(id, visitor)?;
            let mut change = announce(&mut stored);
            stored.set_name(&visitor.role(), name)?;
            change.games.push(stored.clone());
            if self.storage.commit(&change)? {
                return state_of(stored, visitor);
            }
        }
    }

    /// The rematch of a finished game with a friend. It has the same invitation and board, with the
    /// seats changed. Whoever asks first starts it, and the other then gets the same game.
    ///
    /// # Errors
    /// If the visitor has no such game.
    pub fn rematch(&self, id: &str, visitor: &Visitor, fresh: &FreshValues) -> Result<GameState> {
        loop {
            let mut stored = self.load(id, visitor)?;
            stored.check_has_friend()?;
            match stored.private.rematch.as_deref().map(|rematch| self.load(rematch, visitor)) {
                None | Some(Err(AppError::NoSuchGame)) => {}
                Some(rematch) => return state_of(rematch?, visitor),
            }
            let rematch =
                with_game!(stored.kind()?, G => rematch_of::<G>(stored.clone(), visitor, fresh)?);
            let mut change = announce(&mut stored);
            stored.private.rematch = Some(rematch.id.clone());
            change.games = vec![stored, rematch.clone()];
            if self.storage.commit(&change)? {
                return state_of(rematch, visitor);
            }
        }
    }
}

impl StoredGame {
    /// With an empty name, the person has none.
    pub(crate) fn set_name(&mut self, role: &Role, name: &str) -> Result<()> {
        self.check_has_friend()?;
        let name = name.trim();
        if name.chars().count() > MAX_NAME_LENGTH || name.contains(char::is_control) {
            return Err(AppError::BadName(MAX_NAME_LENGTH));
        }
        let names = self.record.players.get_or_insert_default();
        for seat in Seat::BOTH.into_iter().filter(|&seat| self.private.players[seat] == *role) {
            names[seat] = if name.is_empty() { role.clone().label() } else { name.to_owned() };
        }
        Ok(())
    }

    fn check_has_friend(&self) -> Result<()> {
        self.has(&Role::Friend).then_some(()).ok_or(AppError::NoFriend)
    }
}

/// Starts a change to a game that is no move, but that the other person's page must hear of.
fn announce(stored: &mut StoredGame) -> Change {
    let mut change = Change::default();
    change.expect(&stored.id, Some(&stored.private));
    stored.private.revision += 1;
    change
}

fn state_of(stored: StoredGame, visitor: &Visitor) -> Result<GameState> {
    with_game!(stored.kind()?, G => Ok(ReplayedGame::<G>::new(stored)?.state(visitor)))
}

fn rematch_of<G: AppGame>(
    stored: StoredGame,
    visitor: &Visitor,
    fresh: &FreshValues,
) -> Result<StoredGame> {
    let old = ReplayedGame::<G>::new(stored)?;
    if !old.stored.is_over {
        return Err(AppError::UnfinishedGame);
    }
    // Else an invitation would be enough to fill the owner's storage with games.
    if visitor.role() == Role::Friend && !old.has_moved(|role| *role == Role::Human) {
        return Err(AppError::OwnerNeverMoved);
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
