//! The playing of one game.

use std::time::{Duration, Instant};

use anyhow::Result;
use lionshare_core::{BySeat, Clock, Record};

use crate::{Fixture, Hosted, Kind, Referee, Setup, Stop, with_game};

/// A player's clock as it runs.
#[derive(Debug)]
pub struct Deadline<'a> {
    asked: Instant,
    left: Duration,
    stop: &'a Stop,
}

impl<'a> Deadline<'a> {
    /// Starts a clock with this much time on it.
    pub fn start(left: Duration, stop: &'a Stop) -> Self {
        Deadline { asked: Instant::now(), left, stop }
    }
}

impl Clock for Deadline<'_> {
    fn left(&self) -> Duration {
        self.left.saturating_sub(self.asked.elapsed())
    }

    fn stopped(&self) -> bool {
        self.stop.is_raised()
    }
}

/// Plays a game to its end. An interrupted game has no record.
///
/// # Errors
/// If the setup makes no game.
pub fn play(setup: &Setup, fixture: Fixture, stop: &Stop) -> Result<Option<Record>> {
    with_game!(setup.game, G => play_game::<G>(setup, fixture, stop))
}

fn play_game<G: Hosted>(setup: &Setup, fixture: Fixture, stop: &Stop) -> Result<Option<Record>> {
    let seated = fixture.seated();
    let rules = G::rules_for(&setup.options, fixture.board_seed(setup.seed))?;
    let mut referee = Referee::<G>::new(rules, fixture.game_seed(setup.seed))
        .with_clocks(seated.map(|entrant| entrant.clock));
    let mut players = BySeat::from_fn(|seat| {
        let Kind::Level(level) = seated[seat].kind;
        G::player(level, referee.player_seed(seat))
    });
    while let Some(seat) = referee.awaited() {
        let deadline = Deadline::start(referee.time_left(seat), stop);
        let chosen = players[seat].choose(&referee.view(seat), &deadline);
        if stop.is_raised() {
            return Ok(None);
        }
        referee.charge(seat, deadline.asked.elapsed());
        referee.submit(seat, chosen.expect("an awaited seat has a move"))?;
    }
    let mut record = referee.record();
    record.players = Some(seated.map(|entrant| entrant.label.clone()));
    Ok(Some(record))
}
