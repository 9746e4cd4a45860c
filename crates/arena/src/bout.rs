//! The playing of one game: a referee, and the two players that it asks.

use std::thread;

use anyhow::{Context, Result};
use lionshare_core::{BySeat, Level, Player, Seat};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::oneshot;

use crate::bots::{Bot, Fault, Launch};
use crate::{Deadline, Entrant, Hosted, Kind, Referee, Stop, illegal_move_reason};

enum Contestant<G> {
    /// Not started, because the opponent failed to.
    Absent,
    BuiltIn(Box<dyn Player<G>>, Level),
    Bot(Box<Bot>),
}

pub(crate) struct Bout<'a, G> {
    pub referee: Referee<G>,
    players: BySeat<Contestant<G>>,
    /// Made for the first bot.
    runtime: Option<Runtime>,
    stop: &'a Stop,
}

/// One thread reads both bots' pipes and referees, since waking another would cost more than a move.
pub(crate) fn runtime() -> Result<Runtime> {
    Builder::new_current_thread().enable_all().build().context("cannot wait for bots")
}

impl<'a, G: Hosted> Bout<'a, G> {
    pub fn new(referee: Referee<G>, stop: &'a Stop) -> Self {
        Bout { referee, players: BySeat::from_fn(|_| Contestant::Absent), runtime: None, stop }
    }

    /// Starts a seat's player, off the clock.
    pub fn admit(&mut self, seat: Seat, entrant: &Entrant, launch: Option<&Launch>) -> Result<()> {
        let seed = self.referee.player_seed(seat);
        if let Kind::Level(level) = entrant.kind {
            self.players[seat] =
                Contestant::BuiltIn(G::player(level, seed, entrant.threads), level);
        } else if self.referee.awaited().is_some() {
            let launch = launch.context("a bot was not prepared")?;
            let made = self.runtime.take().map_or_else(runtime, Ok)?;
            self.players[seat] = self.runtime.insert(made).block_on(async {
                let mut bot = Bot::spawn(launch, seed)?;
                if let Some(Err(fault)) = self.stop.cancels(bot.greet()).await {
                    self.referee.forfeit(seat, bot.with_log_ending(fault));
                }
                anyhow::Ok(Contestant::Bot(Box::new(bot)))
            })?;
        }
        Ok(())
    }

    /// Gets a seat's move or its forfeit, unless the run is stopped first.
    pub fn take_turn(&mut self, seat: Seat) -> Result<()> {
        let Bout { referee, players, runtime, stop } = self;
        match (&mut players[seat], &*runtime) {
            (Contestant::BuiltIn(player, level), runtime) => {
                let (view, left) = (referee.view(seat), referee.time_left(seat));
                let mut think = || {
                    let deadline = Deadline::start(left, stop);
                    (player.choose(&view, &deadline), deadline.elapsed())
                };
                let (chosen, took) = match runtime.as_ref().filter(|_| *level > Level::Medium) {
                    None => think(),
                    // The opponent's pipes need draining meanwhile.
                    Some(runtime) => thread::scope(|scope| {
                        let (sender, thought) = oneshot::channel();
                        scope.spawn(move || _ = sender.send(think()));
                        runtime.block_on(thought)
                    })?,
                };
                referee.charge(seat, took);
                Ok(referee.submit(seat, chosen.context("a built-in player had no move")?)?)
            }
            (Contestant::Bot(bot), Some(runtime)) => {
                runtime.block_on(stop.cancels(ask_bot(referee, seat, bot)));
                Ok(())
            }
            _ => unreachable!("both players are admitted, or the game is over"),
        }
    }

    /// Ends the bots' processes.
    pub fn finish(&mut self) {
        for seat in Seat::BOTH {
            match (&mut self.players[seat], &self.runtime) {
                (Contestant::Bot(bot), Some(runtime)) if self.stop.is_raised() => {
                    runtime.block_on(bot.dismiss());
                }
                (Contestant::Bot(bot), Some(runtime)) => {
                    runtime.block_on(bot.finish(&self.referee.view(seat)));
                }
                _ => {}
            }
        }
    }

    pub fn bot(&self, seat: Seat) -> Option<&Bot> {
        match &self.players[seat] {
            Contestant::Bot(bot) => Some(bot),
            _ => None,
        }
    }
}

/// Submits a bot's move, or forfeits it.
async fn ask_bot<G: Hosted>(referee: &mut Referee<G>, seat: Seat, bot: &mut Bot) {
    let left = referee.time_left(seat);
    let (answer, took) = bot.ask(&referee.view(seat), left).await;
    referee.charge(seat, took.min(left));
    let reason = match answer {
        Ok(_) if took > left => referee.timeout_reason(seat),
        Err(Fault::OutOfTime) => referee.timeout_reason(seat),
        Err(fault) => fault.to_string(),
        Ok(text) => match referee.submit_text(seat, &text) {
            Ok(()) => return,
            Err(error) => illegal_move_reason(&text, error),
        },
    };
    bot.dismiss().await;
    referee.forfeit(seat, bot.with_log_ending(reason));
}
