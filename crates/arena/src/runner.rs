//! Playing any of a run's games.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lionshare_bots::{BotCommand, BotLimits, ProtocolGame, check_limits};
use lionshare_core::{Record, Referee, Seat};
use lionshare_games::with_game;
use lionshare_system::StopSignal;

use crate::running_game::RunningGame;
use crate::{GameSetup, PlayerSpec, ScheduledGame, board_seed, log_files};

/// Plays the games of one run, among players that are known to start.
#[derive(Debug)]
pub struct GameRunner {
    setup: GameSetup,
    bot_commands: HashMap<PlayerSpec, BotCommand>,
    logs: Option<PathBuf>,
}

/// Is called before each move, with a function that makes the record so far. That takes time, so
/// an observer calls it only if it needs the record.
pub type Observer<'a> = &'a mut dyn FnMut(&dyn Fn() -> Record);

impl GameRunner {
    /// Finds, compiles and starts every bot once. `logs` is a folder for their transcripts and logs.
    ///
    /// # Errors
    /// If a bot can't start at all, or can't play this game.
    pub fn new(
        setup: GameSetup,
        players: &[PlayerSpec],
        limits: &BotLimits,
        logs: Option<PathBuf>,
        stop: &StopSignal,
    ) -> Result<GameRunner> {
        check_limits(limits)?;
        let mut limits = limits.clone();
        limits.hidden_paths.extend(logs.clone());
        let mut bot_commands = HashMap::new();
        for player in players {
            ensure!(
                player.kind.plays(setup.game),
                "{} is a player of the 2015 course, and plays cookies only",
                player.label
            );
            if !bot_commands.contains_key(player) {
                let command = player.tested_command(&limits, stop);
                ensure!(!stop.is_raised(), "interrupted before the first game");
                bot_commands.extend(command?.map(|command| (player.clone(), command)));
            }
        }
        if let Some(logs) = &logs {
            fs::create_dir_all(logs)
                .with_context(|| format!("cannot create {}", logs.display()))?;
        }
        Ok(GameRunner { setup, bot_commands, logs })
    }

    /// Plays a game to its end. An interrupted game has no record.
    ///
    /// # Errors
    /// If the system fails. Whatever a bot does is a result.
    pub fn play(&self, game: ScheduledGame, stop: &StopSignal) -> Result<Option<Record>> {
        self.play_observed(game, stop, &mut |_| ())
    }

    /// As [`GameRunner::play`], with an observer whose time is on nobody's clock.
    ///
    /// # Errors
    /// If the system fails.
    pub fn play_observed(
        &self,
        game: ScheduledGame,
        stop: &StopSignal,
        observer: Observer,
    ) -> Result<Option<Record>> {
        with_game!(self.setup.game, G => self.play_as::<G>(game, stop, observer))
    }

    fn play_as<G: ProtocolGame>(
        &self,
        scheduled: ScheduledGame,
        stop: &StopSignal,
        observer: Observer,
    ) -> Result<Option<Record>> {
        let (GameSetup { options, seed, .. }, players) = (&self.setup, scheduled.players_by_seat());
        let rules = G::rules_for(options, board_seed(*seed, scheduled.number))?;
        let mut game = RunningGame::new(Referee::<G>::new(rules, scheduled.seed(*seed)), stop);
        for seat in Seat::BOTH {
            game.start_player(seat, players[seat], self.bot_commands.get(players[seat]))?;
        }
        let record_of = |referee: &Referee<G>| {
            let mut record = referee.record();
            record.players = Some(players.map(|player| player.label.clone()));
            record
        };
        while let Some(seat) = game.referee.awaited().filter(|_| !stop.is_raised()) {
            observer(&|| record_of(&game.referee));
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
        Ok(Some(record_of(&game.referee)))
    }
}
