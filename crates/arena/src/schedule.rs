//! Which games a run plays, and with which seeds.

use anyhow::Result;
use lionshare_core::{BySeat, Record, Seat, Seed, Turn};
use lionshare_games::{BuiltInGame, GameKind, RuleOptions};
use serde::{Deserialize, Serialize};

use crate::PlayerSpec;

/// The same for both games of a pair, and for all players, so that no one has luckier boards.
pub fn board_seed(run_seed: Seed, game_number: u64) -> Seed {
    run_seed.child("board", game_number / 2)
}

/// The seed of a random opening. It is shared as the board's is.
pub(crate) fn opening_seed(run_seed: Seed, game_number: u64) -> Seed {
    run_seed.child("opening", game_number / 2)
}

/// The seat that the first of two players has in one of their games.
pub fn first_players_seat(game_number: u64) -> Seat {
    Seat::BOTH[(game_number % 2) as usize]
}

/// What all the games of a match or a tournament share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunSetup {
    pub game: GameKind,
    pub options: RuleOptions,
    /// The seed from which every board and every game's seed derive.
    pub seed: Seed,
    /// The number of cuts or lines that the referee makes at random, before the players make any.
    #[serde(default)]
    pub random_opening: u32,
}

impl RunSetup {
    /// Games that the players play from the first move.
    pub fn new(game: GameKind, options: RuleOptions, seed: Seed) -> RunSetup {
        RunSetup { game, options, seed, random_opening: 0 }
    }

    /// The position that a game starts from, before any random opening.
    pub(crate) fn start_of<G: BuiltInGame>(
        &self,
        number: u64,
        opening: Option<&Record>,
    ) -> Result<G> {
        Ok(match opening {
            Some(opening) => opening.replay()?,
            None => G::new(G::rules_for(&self.options, board_seed(self.seed, number))?),
        })
    }

    /// Whether a game's random opening leaves nothing to play. Any draft is random too.
    pub(crate) fn is_over_after_opening<G: BuiltInGame>(
        &self,
        number: u64,
        opening: Option<&Record>,
    ) -> Result<bool> {
        let mut game: G = self.start_of(number, opening)?;
        let (mut rng, mut left) = (opening_seed(self.seed, number).rng(), self.random_opening);
        while left > 0
            && let Some(actor) = game.turn().next_actor()
            && let Some(chosen) = game.random_move(actor, &mut rng)
        {
            left -= u32::from(matches!(game.turn(), Turn::Seat(_)));
            game.play(actor, chosen)?;
        }
        Ok(game.turn() == Turn::Over)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ScheduledGame<'a> {
    /// The first has seat 0 in games 0, 2, 4 and so on.
    pub players: [&'a PlayerSpec; 2],
    /// Which of their games it is, from 0.
    pub number: u64,
    /// The rules and the moves that it starts from, in place of the run's rule options.
    pub opening: Option<&'a Record>,
}

impl<'a> ScheduledGame<'a> {
    pub fn new(players: [&'a PlayerSpec; 2], number: u64) -> Self {
        ScheduledGame { players, number, opening: None }
    }

    pub(crate) fn players_by_seat(&self) -> BySeat<&'a PlayerSpec> {
        by_seat(self.players, self.number)
    }

    /// The seed of the game's draws and players.
    pub(crate) fn seed(&self, run_seed: Seed) -> Seed {
        let BySeat([first, second]) = self.players_by_seat();
        run_seed.child(&first.label, 0).child(&second.label, 1).child("game", self.number)
    }
}

/// Seats two players for one of their games. They swap seats after each.
pub(crate) fn by_seat<T>([first, second]: [T; 2], game_number: u64) -> BySeat<T> {
    BySeat(if game_number.is_multiple_of(2) { [first, second] } else { [second, first] })
}
