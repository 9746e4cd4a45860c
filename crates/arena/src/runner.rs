//! Playing any of a run's games.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use lionshare_bots::{BotCommand, BotLimits, ProtocolGame, check_limits};
use lionshare_core::{Record, Referee, Seat};
use lionshare_games::with_game;
use lionshare_system::StopSignal;
use serde::{Deserialize, Serialize};

use crate::running_game::RunningGame;
use crate::schedule::opening_seed;
use crate::{PlayerSpec, RunSetup, ScheduledGame, log_files};

/// Plays the games of one run, among players that are known to start.
#[derive(Debug)]
pub struct GameRunner {
    setup: RunSetup,
    bots: HashMap<PlayerSpec, BotCommand>,
    logs: Option<PathBuf>,
}

/// A game that was played to its end, or to a forfeit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FinishedGame {
    pub record: Record,
    /// The thinking time of each of the record's moves. It is 0 for those that no player chose.
    pub move_times_ms: Vec<u64>,
}

/// Is called before each player's move, with a function that makes the record so far. That takes time, so
/// an observer calls it only if it needs the record.
pub type Observer<'a> = &'a mut dyn FnMut(&dyn Fn() -> Record);

impl GameRunner {
    /// Starts every bot once. Each submission must have been taken in. `logs` is a folder for their transcripts and logs.
    pub fn new(
        setup: RunSetup,
        players: &[PlayerSpec],
        limits: &BotLimits,
        logs: Option<PathBuf>,
        stop: &StopSignal,
    ) -> Result<GameRunner> {
        check_limits(limits)?;
        let mut bots = HashMap::new();
        for player in players {
            ensure!(
                player.plays(setup.game),
                "{} is a player of the 2015 course, and plays cookies only",
                player.label
            );
            if !bots.contains_key(player) {
                let command = player.tested_command(limits, stop);
                ensure!(!stop.is_raised(), "interrupted before the first game");
                if let Some(command) = command? {
                    bots.insert(player.clone(), command);
                }
            }
        }
        logs.as_deref().map(log_files::prepare).transpose()?;
        Ok(GameRunner { setup, bots, logs })
    }

    /// Plays a game to its end. An interrupted game gives nothing.
    ///
    /// # Errors
    /// If the system fails. Whatever a bot does is a result.
    pub fn play(&self, game: ScheduledGame, stop: &StopSignal) -> Result<Option<FinishedGame>> {
        self.play_observed(game, stop, &mut |_| ())
    }

    /// As [`GameRunner::play`], with an observer whose time is on nobody's clock.
    pub fn play_observed(
        &self,
        game: ScheduledGame,
        stop: &StopSignal,
        observer: Observer,
    ) -> Result<Option<FinishedGame>> {
        with_game!(self.setup.game, G => self.play_as::<G>(game, stop, observer))
    }

    fn play_as<G: ProtocolGame>(
        &self,
        scheduled: ScheduledGame,
        stop: &StopSignal,
        observer: Observer,
    ) -> Result<Option<FinishedGame>> {
        let (seed, players) = (self.setup.seed, scheduled.players_by_seat());
        let start: G = self.setup.start_of(scheduled.number, scheduled.opening)?;
        let referee = Referee::from_position(start, Some(scheduled.seed(seed)));
        let mut game = RunningGame::new(referee, stop);
        if !scheduled.players.iter().any(|player| player.is_course_player()) {
            game.open_at_random(self.setup.random_opening, opening_seed(seed, scheduled.number));
        }
        for seat in Seat::BOTH {
            let command = self.bots.get(players[seat]);
            game.start_player(seat, players[seat], command)?;
        }
        let record_of = |game: &RunningGame<G>| {
            let mut record = game.referee.record();
            let has_opening = scheduled.opening.is_some() || !game.opening.is_empty();
            record.opening = has_opening.then(|| game.opening.clone());
            record.players = Some(players.map(|player| player.label.clone()));
            record
        };
        while let Some(seat) = game.referee.awaited().filter(|_| !stop.is_raised()) {
            if !game.is_referees_turn() {
                observer(&|| record_of(&game));
            }
            game.take_turn(seat)?;
        }
        game.end_bots();
        if stop.is_raised() {
            return Ok(None);
        }
        for seat in Seat::BOTH {
            if let Some((folder, bot)) = self.logs.as_ref().zip(game.bot(seat)) {
                log_files::write(folder, scheduled, seat, bot)?;
            }
        }
        let (record, move_times_ms) = (record_of(&game), game.move_times_ms());
        Ok(Some(FinishedGame { record, move_times_ms }))
    }
}
