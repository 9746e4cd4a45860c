//! What a tournament is to play.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{Entrant, Fixture, Hosted, Kind, Setup, with_game};

/// The ratings' fit grows with the cube of this, and the cross table with its square.
const MAX_PLAYERS: usize = 256;

/// All that bears on a tournament's results, apart from its players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// The game, its rules and the seed.
    pub setup: Setup,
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

/// An entrant as a tournament remembers it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enrolled {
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
    pub settings: Settings,
    /// The players.
    pub players: Vec<Enrolled>,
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
    /// # Errors
    /// If there are too few or too many entrants, or two have one name.
    pub fn new(settings: Settings, entrants: &[Entrant]) -> Result<Plan> {
        let count = entrants.len();
        ensure!(
            (2..=MAX_PLAYERS).contains(&count),
            "a tournament has 2 to {MAX_PLAYERS} players, not {count}"
        );
        let mut labels = HashSet::new();
        if let Some(twin) = entrants.iter().find(|entrant| !labels.insert(&entrant.label)) {
            bail!(
                "two players are named {:?}; give one a label, as in other={}",
                twin.label,
                twin.kind
            );
        }
        let enrol = |Entrant { label, kind, clock, .. }: &Entrant| Enrolled {
            label: label.clone(),
            player: kind.to_string(),
            seconds: clock.as_secs_f64(),
        };
        Ok(Plan { settings, players: entrants.iter().map(enrol).collect() })
    }

    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let gauntlet = self.settings.gauntlet;
        let rivals =
            move |second| (0..if gauntlet { 1 } else { second }).map(move |first| [first, second]);
        (1..self.players.len()).flat_map(rivals)
    }

    /// Every game, a round at a time, so that an unfinished tournament is fair too.
    pub fn schedule(&self) -> impl Iterator<Item = Pairing> + Send + use<> {
        let pairs = Vec::from_iter(self.pairs());
        (0..self.settings.games).flat_map(move |number| {
            pairs.clone().into_iter().map(move |pair| Pairing { pair, number })
        })
    }

    /// The length of the schedule.
    pub fn total_games(&self) -> u64 {
        self.pairs().count() as u64 * self.settings.games
    }

    /// Whether all the players are fixed levels, so that the seed decides every game.
    pub fn is_repeatable(&self) -> bool {
        let entrant = |enrolled: &Enrolled| {
            enrolled.player.parse::<Kind>().map(|kind| Entrant::new("", kind))
        };
        self.players
            .iter()
            .all(|enrolled| entrant(enrolled).is_ok_and(|entrant| entrant.is_repeatable()))
    }

    /// A pairing's game among `entrants`, which may be in any order.
    ///
    /// # Errors
    /// If one of its players isn't among them.
    pub fn fixture<'a>(&self, pairing: Pairing, entrants: &'a [Entrant]) -> Result<Fixture<'a>> {
        let [first, second] = pairing.pair.map(|index| {
            let label = &self.players.get(index)?.label;
            entrants.iter().find(|entrant| entrant.label == *label)
        });
        let pair = first.zip(second).context("a scheduled player is missing")?;
        Ok(Fixture { pair: pair.into(), number: pairing.number })
    }

    /// This plan, with the late entrants of `wanted`.
    ///
    /// # Errors
    /// If `wanted` differs in any other way.
    pub(super) fn extended(&self, wanted: &Plan) -> Result<Plan> {
        let (ours, theirs) = (self.terms()?, wanted.terms()?);
        if let Some((key, ours)) = ours.iter().find(|&(key, value)| theirs.get(key) != Some(value))
        {
            let show = |value: &Value| format!("{:.60}", value.to_string().replace("null", "none"));
            bail!("it was started with {key} = {}, not {}", show(ours), show(&theirs[key]));
        }
        for enrolled @ Enrolled { label, player, seconds } in &self.players {
            match wanted.players.iter().find(|other| other.label == *label) {
                None => bail!("it has the player {label:?}, whom this command leaves out"),
                Some(other) if other == enrolled => {}
                Some(other) => bail!(
                    "its player {label:?} is {player} with {seconds} s, not {} with {} s",
                    other.player,
                    other.seconds
                ),
            }
        }
        let late = wanted.players.iter().filter(|player| !self.players.contains(player));
        let players = self.players.iter().chain(late).cloned().collect();
        Ok(Plan { settings: self.settings.clone(), players })
    }

    /// The settings by name, the same whether a default was given or left out.
    fn terms(&self) -> Result<Map<String, Value>> {
        let Settings { setup, games, gauntlet, memory_mb, sandbox, threads } = &self.settings;
        let mut terms: Map<String, Value> = serde_json::from_value(json!({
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
        terms.extend(serde_json::from_value::<Map<String, Value>>(rules)?);
        Ok(terms)
    }
}
