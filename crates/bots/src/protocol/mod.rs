//! The lines of the bot protocol that differ from game to game.

mod cookies;
mod triangles;

use std::fmt;

use anyhow::Result;
use lionshare_core::{Actor, Seat, Step};
use lionshare_games::BuiltInGame;

/// A game that bots can play. The defaults suit moves that are all made in the open.
pub trait ProtocolGame: BuiltInGame {
    /// The `key=value` words of the `game` line that give the rules.
    fn rule_words(&self) -> String;

    /// The line that asks for a move, without its time.
    fn question(&self) -> String {
        "go".to_owned()
    }

    /// All that a bot is told of the game so far. A move only ever adds to the end.
    fn events(&self) -> impl Iterator<Item = Event<Self::Move>> {
        self.history().iter().filter_map(Event::played)
    }

    /// Follows, as a bot, a line of the draft. `previous` is the last `cutter` line before it.
    ///
    /// # Errors
    /// If the line is this game's, and makes no sense now.
    fn follow_draft_line(&mut self, _words: &[&str], _previous: &[&str]) -> Result<()> {
        Ok(())
    }
}

/// Something that happened in a game. It displays as the line that tells a bot.
pub enum Event<M> {
    /// Both seats made this offer.
    Clash(M),
    /// The draft gave a seat this cutter.
    Cutter(Seat, M),
    /// A seat moved in the open.
    Played(Seat, M),
}

impl<M: Copy> Event<M> {
    fn played(step: &Step<M>) -> Option<Event<M>> {
        match step.actor {
            Actor::Seat(seat) => Some(Event::Played(seat, step.played)),
            Actor::Chance => None,
        }
    }
}

impl<M: fmt::Display> fmt::Display for Event<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Event::Clash(offer) => write!(f, "clash {offer}"),
            Event::Cutter(seat, cutter) => write!(f, "cutter {seat} {cutter}"),
            Event::Played(seat, played) => write!(f, "played {seat} {played}"),
        }
    }
}
