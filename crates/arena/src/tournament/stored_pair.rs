//! Playing a game between two of a tournament's players, and storing nothing.

use anyhow::{Context, Result, ensure};
use lionshare_bots::BotLimits;
use lionshare_core::{Record, Seed};
use lionshare_system::StopSignal;

use super::{Plan, StoredPlayer};
use crate::code_watch::restore;
use crate::openings::Openings;
use crate::{GameRunner, Observer, PlayerSpec, RunSettings, RunSetup, ScheduledGame};

/// Two players with their stored code, under the stored rules and limits.
#[derive(Debug)]
pub struct StoredPair {
    pub players: [PlayerSpec; 2],
    runner: GameRunner,
    openings: Openings,
}

impl StoredPair {
    /// `pair` has indexes into the plan's players. With the plan's own seed, the games are the stored
    /// ones. `run` gives the openings and the logs, and `locate` says where a player's files are.
    ///
    /// # Errors
    /// If a player's code or the openings are not those that the tournament had.
    pub fn new(
        plan: &Plan,
        pair: [usize; 2],
        seed: Seed,
        run: &RunSettings,
        locate: impl Fn(&mut PlayerSpec, &StoredPlayer),
        stop: &StopSignal,
    ) -> Result<StoredPair> {
        let settings = &plan.settings;
        let openings = Openings::read(run.openings_file.as_deref(), run.game)?;
        ensure!(openings.hash() == settings.openings, "it was played with other openings");
        let limits = BotLimits {
            memory_mb: settings.memory_mb,
            sandbox: settings.sandbox,
            ..RunSettings { threads: settings.threads, ..run.clone() }.limits_hiding([])
        };
        let [first, second] = pair.map(|index| {
            let mut player = plan.players[index].to_spec(settings.threads)?;
            locate(&mut player, &plan.players[index]);
            restore(&mut player, &limits, stop).map(|()| player)
        });
        let (players, setup) = ([first?, second?], RunSetup { seed, ..settings.setup.clone() });
        let runner = GameRunner::new(setup, &players, &limits, run.logs.clone(), stop)?;
        Ok(StoredPair { players, runner, openings })
    }

    /// The first player has seat 0 in the games with an even `number`.
    pub fn play(&self, number: u64, stop: &StopSignal, observer: Observer) -> Result<Record> {
        let (players, opening) = (self.players.each_ref(), self.openings.for_game(number));
        let game = self.runner.play_observed(
            ScheduledGame { players, number, opening },
            stop,
            observer,
        )?;
        Ok(game.context("interrupted")?.record)
    }
}
