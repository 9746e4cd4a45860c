//! Playing one of a tournament's games again, to see whether it comes out the same.

use anyhow::{Context, Result, ensure};
use lionshare_bots::BotLimits;
use lionshare_core::Record;
use lionshare_system::StopSignal;

use super::{Database, Pairing, StoredPlayer};
use crate::code_watch::restore;
use crate::openings::Openings;
use crate::{GameRunner, PlayerSpec, RunSettings};

/// A game as it is stored, and as it went when it was played again.
#[derive(Debug)]
pub struct RepeatedGame {
    pub stored: Record,
    pub repeated: Record,
}

/// Plays a game again with the stored rules, seed and limits, and stores nothing. `run` gives the
/// openings and the logs, and `locate` says where a player's files are.
///
/// # Errors
/// If there is no such game, or a player's code or the openings are not those that played it.
pub fn repeat_game(
    database: &Database,
    pairing: Pairing,
    run: &RunSettings,
    locate: impl Fn(&mut PlayerSpec, &StoredPlayer),
    stop: &StopSignal,
) -> Result<RepeatedGame> {
    let (plan, stored) = (database.plan(), database.game(pairing)?);
    let stored = stored
        .context("that game has not been played, or one of its players is out of the round")?;
    let settings = &plan.settings;
    let openings = Openings::read(run.openings_file.as_deref(), run.game)?;
    ensure!(openings.hash() == settings.openings, "it was played with other openings");

    let limits = BotLimits {
        memory_mb: settings.memory_mb,
        sandbox: settings.sandbox,
        ..RunSettings { threads: settings.threads, ..run.clone() }.limits_hiding([])
    };
    let mut players = Vec::new();
    for stored in pairing.pair.map(|index| &plan.players[index]) {
        let mut player = stored.to_spec(settings.threads)?;
        locate(&mut player, stored);
        restore(&mut player, &limits, stop)?;
        players.push(player);
    }
    let runner =
        GameRunner::new(settings.setup.clone(), &players, &limits, run.logs.clone(), stop)?;
    let game = plan.game_for(pairing, &players, openings.for_game(pairing.number))?;
    let repeated = runner.play(game, stop)?.context("interrupted")?.record;
    Ok(RepeatedGame { stored, repeated })
}
