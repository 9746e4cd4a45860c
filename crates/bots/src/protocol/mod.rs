//! The lines of the bot protocol that tell of a game.

mod cookies;
mod triangles;

use std::fmt::{self, Write};

use anyhow::Result;
use lionshare_core::{Actor, Referee, Seat, Step};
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
    fn follow_draft_line(&mut self, _words: &[&str], _previous: &[&str]) -> Result<()> {
        Ok(())
    }
}

/// The lines that bring a bot up to date. `events_told` counts what it knows, once it knows the rules.
pub fn untold_lines<G: ProtocolGame>(
    referee: &Referee<G>,
    seat: Seat,
    events_told: &mut Option<usize>,
) -> String {
    let (view, mut lines) = (referee.view(seat), String::new());
    if events_told.is_none() {
        let (seed, rules) = (referee.player_seed(seat).0, view.rule_words());
        let _ = writeln!(lines, "game {} seat={seat} seed={seed} {rules}", G::NAME);
    }
    let told = events_told.get_or_insert(0);
    for event in view.events().skip(*told) {
        let _ = writeln!(lines, "{event}");
        *told += 1;
    }
    lines
}

/// The line that asks for a seat's move.
pub fn question<G: ProtocolGame>(referee: &Referee<G>, seat: Seat) -> String {
    format!("{} time={}\n", referee.view(seat).question(), referee.time_left(seat).as_millis())
}

/// Makes the move of a `move` line. An error is the rest of a sentence that begins "It".
pub fn submit_answer<G: ProtocolGame>(
    referee: &mut Referee<G>,
    seat: Seat,
    line: &str,
) -> Result<G::Move, String> {
    submit_move(referee, seat, line["move".len()..].trim())
}

/// Makes a player's move.
///
/// # Errors
/// The rest of a sentence that begins "It", if the move is illegal.
pub fn submit_move<G: ProtocolGame>(
    referee: &mut Referee<G>,
    seat: Seat,
    text: &str,
) -> Result<G::Move, String> {
    let parsed = referee.game().parse_move(text);
    parsed.and_then(|played| referee.submit(seat, played).map(|()| played)).map_err(|error| {
        format!("made the illegal move \"{:.100}\": {error}", text.escape_debug().to_string())
    })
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
