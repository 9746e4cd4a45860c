//! One game in progress: a referee, and the two players that it asks.

use std::time::Duration;

use anyhow::{Context, Result};
use lionshare_bots::{
    Bot, BotCommand, LevelClock, ProtocolGame, Stopwatch, bot_runtime, unless_stopped,
};
use lionshare_core::{BySeat, Player, Referee, Rng, Seat, Seed, Turn};
use lionshare_system::StopSignal;
use tokio::runtime::Runtime;

use crate::{PlayerFunction, PlayerKind, PlayerSpec, Question};

enum RunningPlayer<G> {
    /// Its opponent forfeited before it was started.
    NotStarted,
    BuiltIn(Box<dyn Player<G>>, Box<Stopwatch>),
    Function(PlayerFunction),
    Bot(Box<Bot>),
}

pub struct RunningGame<'a, G> {
    pub referee: Referee<G>,
    players: BySeat<RunningPlayer<G>>,
    /// Made for the first bot.
    runtime: Option<Runtime>,
    /// How many more moves the referee makes at random, and its generator for them.
    random_opening: (u32, Rng),
    /// The indexes of the moves that the game was given, or that the referee has made at random.
    pub opening: Vec<usize>,
    /// In the order of the record's moves. A sealed offer's time is here before the offer is there.
    move_times: Vec<Duration>,
    stop: &'a StopSignal,
}

impl<'a, G: ProtocolGame> RunningGame<'a, G> {
    pub fn new(referee: Referee<G>, stop: &'a StopSignal) -> Self {
        RunningGame {
            opening: (0..referee.game().history().len()).collect(),
            referee,
            players: BySeat::from_fn(|_| RunningPlayer::NotStarted),
            runtime: None,
            random_opening: (0, Seed(0).rng()),
            move_times: Vec::new(),
            stop,
        }
    }

    /// Has the referee make the next cuts or lines at random. Any draft is still the players'.
    pub fn open_at_random(&mut self, moves: u32, seed: Seed) {
        self.random_opening = (moves, seed.rng());
    }

    /// Starts a seat's player, off the clock.
    pub fn start_player(
        &mut self,
        seat: Seat,
        spec: &PlayerSpec,
        command: Option<&BotCommand>,
    ) -> Result<()> {
        self.referee.set_clock(seat, spec.clock);
        if let PlayerKind::Level(level) = spec.kind {
            let player = G::player(level, self.referee.player_seed(seat), spec.threads);
            self.players[seat] = RunningPlayer::BuiltIn(player, Stopwatch::for_level().into());
        } else if let PlayerKind::Function(function) = &spec.kind {
            self.players[seat] = RunningPlayer::Function(function.clone());
        } else if self.referee.awaited().is_some() {
            let bot = self.start_bot(seat, command.context("a bot was not prepared")?)?;
            self.players[seat] = RunningPlayer::Bot(Box::new(bot));
        }
        Ok(())
    }

    fn start_bot(&mut self, seat: Seat, command: &BotCommand) -> Result<Bot> {
        let runtime = self.runtime.take().map_or_else(bot_runtime, Ok)?;
        self.runtime.insert(runtime).block_on(async {
            let mut bot = Bot::spawn(command)?;
            unless_stopped(self.stop, bot.join(&mut self.referee, seat)).await;
            Ok(bot)
        })
    }

    pub fn is_referees_turn(&self) -> bool {
        self.random_opening.0 > 0 && matches!(self.referee.turn(), Turn::Seat(_))
    }

    /// Gets a seat's move or its forfeit, unless the run is stopped first.
    pub fn take_turn(&mut self, seat: Seat) -> Result<()> {
        if self.is_referees_turn() {
            let (left, rng) = &mut self.random_opening;
            *left -= 1;
            self.opening.push(self.referee.game().history().len());
            let chosen = self.referee.game().random_move(seat.into(), rng);
            return Ok(self
                .referee
                .submit(seat, chosen.context("an awaited seat had no move")?)?);
        }
        let earlier_moves = self.referee.game().history().len().max(self.move_times.len());
        self.move_times.resize(earlier_moves, Duration::ZERO);
        let had = self.referee.time_left(seat);
        self.ask_player(seat)?;
        self.move_times.push(had - self.referee.time_left(seat));
        Ok(())
    }

    /// The thinking time of each move in the record.
    pub fn move_times_ms(&self) -> Vec<u64> {
        let times = self.move_times.iter().map(|time| (time.as_micros() as u64 + 500) / 1000);
        times.chain(std::iter::repeat(0)).take(self.referee.game().history().len()).collect()
    }

    fn ask_player(&mut self, seat: Seat) -> Result<()> {
        let RunningGame { referee, players, runtime, stop, .. } = self;
        match (&mut players[seat], &*runtime) {
            (RunningPlayer::BuiltIn(player, stopwatch), _) => {
                let clock = LevelClock::start(stopwatch, referee.time_left(seat), stop);
                let chosen = player.choose(&referee.view(seat), &clock);
                referee.charge(seat, clock.stop());
                Ok(referee.submit(seat, chosen.context("a built-in player had no move")?)?)
            }
            (RunningPlayer::Function(PlayerFunction(function)), _) => function
                .ask(Question::new(referee, seat))
                .map(|answer| answer.submit(referee, seat)),
            (RunningPlayer::Bot(bot), Some(runtime)) => {
                runtime.block_on(unless_stopped(stop, bot.take_turn(referee, seat)));
                Ok(())
            }
            _ => unreachable!("both players are started, or the game is over"),
        }
    }

    /// Ends the bots' processes. They are told the result, unless the run was stopped.
    pub fn end_bots(&mut self) {
        let Some(runtime) = &self.runtime else { return };
        for seat in Seat::BOTH {
            match &mut self.players[seat] {
                RunningPlayer::Bot(bot) if self.stop.is_raised() => runtime.block_on(bot.kill()),
                RunningPlayer::Bot(bot) => runtime.block_on(bot.finish(&self.referee, seat)),
                _ => {}
            }
        }
    }

    pub fn bot(&self, seat: Seat) -> Option<&Bot> {
        match &self.players[seat] {
            RunningPlayer::Bot(bot) => Some(bot),
            _ => None,
        }
    }
}
