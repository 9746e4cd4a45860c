//! What a tournament is to play. The database stores it as JSON, so its fields keep their names.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use lionshare_games::{BuiltInGame, with_game};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{GameSetup, PlayerKind, PlayerSpec, ScheduledGame, SettingsError};

/// The ratings' fit grows with the cube of this, and the cross table with its square.
const MAX_PLAYERS: usize = 256;

/// All that bears on a tournament's results, apart from its players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlanSettings {
    /// The game, its rules and the seed.
    pub setup: GameSetup,
    /// The number of games between two players.
    pub games: u64,
    /// Whether only the first player meets the others.
    pub gauntlet: bool,
    /// The bots' cap on memory.
    pub memory_mb: Option<u64>,
    /// Whether bots run in the sandbox.
    pub sandbox: bool,
    /// The threads of each engine.
    pub threads: usize,
}

/// A player as the database has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredPlayer {
    /// Its name in results.
    pub label: String,
    /// What plays, as the command line spells it.
    pub player: String,
    /// Its clock.
    pub seconds: f64,
}

/// A tournament's settings, and its players in the order in which they joined.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    /// The settings.
    pub settings: PlanSettings,
    /// The players.
    pub players: Vec<StoredPlayer>,
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    /// Two indexes into [`Plan::players`], the lower first.
    pub pair: [usize; 2],
    /// Which of their games it is, from 0.
    pub number: u64,
}

impl Plan {
    pub(super) fn new(
        settings: PlanSettings,
        players: &[PlayerSpec],
    ) -> Result<Plan, SettingsError> {
        if !(2..=MAX_PLAYERS).contains(&players.len()) {
            return Err(SettingsError::PlayerCount { count: players.len(), most: MAX_PLAYERS });
        }
        let mut labels = HashSet::new();
        if let Some(repeated) = players.iter().find(|player| !labels.insert(&player.label)) {
            let (label, player) = (repeated.label.clone(), repeated.kind.to_string());
            return Err(SettingsError::SameLabel { label, player });
        }
        let stored = |PlayerSpec { label, kind, clock, .. }: &PlayerSpec| StoredPlayer {
            label: label.clone(),
            player: kind.to_string(),
            seconds: clock.as_secs_f64(),
        };
        Ok(Plan { settings, players: players.iter().map(stored).collect() })
    }

    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let gauntlet = self.settings.gauntlet;
        let pairs_with =
            move |second| (0..if gauntlet { 1 } else { second }).map(move |first| [first, second]);
        (1..self.players.len()).flat_map(pairs_with)
    }

    /// Every game, a round at a time, so that an unfinished tournament is fair too.
    pub(super) fn schedule(&self) -> impl Iterator<Item = Pairing> + Send + use<> {
        let pairs = Vec::from_iter(self.pairs());
        (0..self.settings.games).flat_map(move |number| {
            pairs.clone().into_iter().map(move |pair| Pairing { pair, number })
        })
    }

    /// The length of the schedule.
    pub fn total_games(&self) -> u64 {
        self.pairs().count() as u64 * self.settings.games
    }

    /// Whether the seed decides every game.
    pub(super) fn has_only_fixed_levels(&self) -> bool {
        let mut kinds = self.players.iter().map(|stored| stored.player.parse::<PlayerKind>());
        kinds.all(|kind| kind.is_ok_and(|kind| kind.is_fixed_level()))
    }

    /// A pairing's game among `players`, which may be in another order than the plan's.
    pub(super) fn game_for<'a>(
        &self,
        pairing: Pairing,
        players: &'a [PlayerSpec],
    ) -> Result<ScheduledGame<'a>> {
        let [first, second] = pairing.pair.map(|index| {
            let label = &self.players.get(index)?.label;
            players.iter().find(|player| player.label == *label)
        });
        let players = first.zip(second).context("a scheduled player is missing")?;
        Ok(ScheduledGame { players: players.into(), number: pairing.number })
    }

    /// This plan, with the players that only `wanted` has.
    ///
    /// # Errors
    /// If `wanted` differs in any other way.
    pub(super) fn with_late_players(&self, wanted: &Plan) -> Result<Plan> {
        self.check_same_settings(wanted)?;
        self.check_players_stay(wanted)?;
        let late = wanted.players.iter().filter(|player| !self.players.contains(player));
        let players = self.players.iter().chain(late).cloned().collect();
        Ok(Plan { settings: self.settings.clone(), players })
    }

    fn check_same_settings(&self, wanted: &Plan) -> Result<()> {
        let show = |value: &Value| format!("{:.60}", value.to_string().replace("null", "none"));
        let wanted = wanted.settings_by_name()?;
        for (name, stored) in &self.settings_by_name()? {
            let wanted = wanted.get(name).unwrap_or(&Value::Null);
            ensure!(
                stored == wanted,
                "it was started with {name} = {}, not {}",
                show(stored),
                show(wanted)
            );
        }
        Ok(())
    }

    fn check_players_stay(&self, wanted: &Plan) -> Result<()> {
        for stored @ StoredPlayer { label, player, seconds } in &self.players {
            match wanted.players.iter().find(|other| other.label == *label) {
                None => bail!("it has the player {label:?}, whom this command leaves out"),
                Some(other) if other == stored => {}
                Some(other) => bail!(
                    "its player {label:?} is {player} with {seconds} s, not {} with {} s",
                    other.player,
                    other.seconds
                ),
            }
        }
        Ok(())
    }

    /// The settings by name, the same whether a default was given or left out.
    fn settings_by_name(&self) -> Result<Map<String, Value>> {
        let PlanSettings { setup, games, gauntlet, memory_mb, sandbox, threads } = &self.settings;
        let mut by_name: Map<String, Value> = serde_json::from_value(json!({
            "game": setup.game,
            "seed": setup.seed,
            "games": games,
            "gauntlet": gauntlet.then(|| &self.players[0].label),
            "memory": memory_mb,
            "sandbox": sandbox,
            "threads": threads,
            "number of points": setup.options.points,
        }))?;
        let rules = with_game!(setup.game, G => json!(G::rules_for(&setup.options, setup.seed)?));
        by_name.extend(serde_json::from_value::<Map<String, Value>>(rules)?);
        Ok(by_name)
    }
}
