//! Which games a run plays, and with which seeds.

use anyhow::Result;
use lionshare_core::{BySeat, Seat, Seed};
use serde::{Deserialize, Serialize};

use crate::{Entrant, GameKind, Hosted, RuleOptions, with_game};

/// A seed for a user who gave none. It is short enough to type.
pub fn random_seed() -> Seed {
    // It asks the system each time, since forked processes would share a generator's state.
    Seed(getrandom::u64().expect("the system has randomness") % 1_000_000_000_000)
}

/// The same for both games of a pair, and for all entrants, so that no one has luckier boards.
pub fn board_seed(run: Seed, game_number: u64) -> Seed {
    run.child("board", game_number / 2)
}

/// What all the games of a match or a tournament share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// The game.
    pub game: GameKind,
    /// Its rule options.
    pub options: RuleOptions,
    /// The seed from which every board and every game's seed derive.
    pub seed: Seed,
}

impl Setup {
    /// # Errors
    /// If the options make no game.
    pub fn check(&self) -> Result<()> {
        with_game!(self.game, G => G::rules_for(&self.options, self.seed).map(drop))
    }
}

/// One game between two entrants.
#[derive(Clone, Copy, Debug)]
pub struct Fixture<'a> {
    /// The entrants. The first has seat 0 in games 0, 2, 4 and so on.
    pub pair: [&'a Entrant; 2],
    /// Which of their games it is, from 0.
    pub number: u64,
}

impl<'a> Fixture<'a> {
    /// The seat of the pair's first entrant.
    pub fn first_entrants_seat(&self) -> Seat {
        Seat::BOTH[(self.number % 2) as usize]
    }

    /// Who sits where.
    pub fn seated(&self) -> BySeat<&'a Entrant> {
        BySeat::from_fn(|seat| self.pair[usize::from(seat != self.first_entrants_seat())])
    }

    /// The seed of the game's draws and players.
    pub fn game_seed(&self, run: Seed) -> Seed {
        let BySeat([first, second]) = self.seated();
        run.child(&first.label, 0).child(&second.label, 1).child("game", self.number)
    }

    /// A name for the game's files, such as `mine-easy-game1`, that is safe whatever the labels are.
    pub(crate) fn file_name(&self) -> String {
        let [first, second] = self.pair.map(|Entrant { label, .. }| {
            let safe = label.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            match safe == *label && safe.len() <= 40 {
                true => safe,
                false => format!("{safe:.40}_{:04x}", Seed(0).child(label, 0).0 as u16),
            }
        });
        format!("{first}-{second}-game{}", self.number + 1)
    }
}
