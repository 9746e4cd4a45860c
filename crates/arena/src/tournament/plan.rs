//! What a tournament is to play. The database stores it as JSON, so its fields keep their names.

use std::collections::HashSet;
use std::path::{Component, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use lionshare_bots::Fingerprint;
use lionshare_core::{BySeat, Level, Record};
use lionshare_games::RuleOptions;
use lionshare_system::file_names::with_slashes;
use serde::{Deserialize, Serialize};

use crate::schedule::by_seat;
use crate::{PlayerKind, PlayerSpec, RunSetup, ScheduledGame, SettingsError};

/// The most players of a tournament, beside its references. The ratings' fit grows with the cube of
/// this, and the cross table with its square.
pub const MAX_PLAYERS: usize = 1000;

/// All that bears on a tournament's results, apart from its players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlanSettings {
    pub setup: RunSetup,
    /// The number of games between two players.
    pub games: u64,
    /// A hash of the openings that the games start from.
    #[serde(default)]
    pub openings: Option<String>,
    /// Whether only the first player meets the others.
    pub gauntlet: bool,
    /// Whether, in a gauntlet, all the references take the first player's place.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_against_references: bool,
    pub memory_mb: Option<u64>,
    pub sandbox: bool,
    /// The cores of each player.
    pub threads: usize,
    /// Whether its clocks leave out waiting for a core. The first two releases had wall clocks.
    #[serde(default)]
    pub has_fair_clocks: bool,
    /// The labels of the players that anchor the ratings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub references: Vec<String>,
}

/// A player as the database has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredPlayer {
    pub label: String,
    /// What plays, as the command line spells it.
    pub player: String,
    pub seconds: f64,
    /// A bot's own folder, as the file of players has it.
    #[serde(default)]
    pub folder: Option<PathBuf>,
    /// The code that played its games. The first release didn't store it.
    #[serde(default)]
    pub code: Option<Fingerprint>,
    /// Whether `code` has every part of it, so that a new one is a change.
    #[serde(default)]
    pub is_code_whole: bool,
    /// Whether it has left. It keeps its index, by which its games are stored.
    #[serde(default)]
    pub is_withdrawn: bool,
    /// Whether its games are being played again, and the tournament hasn't finished since.
    #[serde(default)]
    pub is_replaying: bool,
    /// Whether its games go without the random opening.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skips_random_opening: bool,
}

impl StoredPlayer {
    pub(super) fn of(player: &PlayerSpec) -> StoredPlayer {
        let plain = |folder: &PathBuf| {
            let parts = folder.components().filter(|it| *it != Component::CurDir);
            with_slashes(&PathBuf::from_iter(parts)).into()
        };
        StoredPlayer {
            label: player.label.clone(),
            player: player.kind.to_string(),
            seconds: player.clock.as_secs_f64(),
            folder: player.folder.as_ref().map(plain),
            code: Some(player.code.clone()),
            is_code_whole: player.is_folder_its_own
                || !matches!(player.kind, PlayerKind::Command(_)),
            is_withdrawn: false,
            is_replaying: false,
            skips_random_opening: player.is_course_player(),
        }
    }

    pub(super) fn to_spec(&self, threads: usize) -> Result<PlayerSpec> {
        Ok(PlayerSpec {
            clock: Duration::try_from_secs_f64(self.seconds)?,
            threads,
            folder: self.folder.clone(),
            code: self.code.clone().unwrap_or_default(),
            is_folder_its_own: self.is_code_whole && self.folder.is_some(),
            has_started: true,
            ..PlayerSpec::new(&self.label, self.player.parse()?)
        })
    }

    /// A text that is the same wherever the same code plays.
    pub fn version(&self) -> String {
        let code = self.code.as_ref().filter(|code| !code.is_empty());
        code.map_or_else(|| self.player.clone(), Fingerprint::version)
    }

    /// Whether it is a level that may play differently in each release.
    pub(super) fn follows_the_engine(&self) -> bool {
        self.player.parse().is_ok_and(|level: Level| level >= Level::Hard)
    }
}

/// A tournament's settings, and its players in the order in which they joined.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub settings: PlanSettings,
    pub players: Vec<StoredPlayer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pairing {
    /// Two indexes into [`Plan::players`], the lower first.
    pub pair: [usize; 2],
    /// Which of their games it is, from 0.
    pub number: u64,
}

impl Pairing {
    /// The indexes of the players in their seats.
    pub fn by_seat(self) -> BySeat<usize> {
        by_seat(self.pair, self.number)
    }
}

impl Plan {
    /// The rules in words, to follow "with".
    pub fn describe_rules(&self) -> String {
        let PlanSettings { setup, openings, .. } = &self.settings;
        let RuleOptions { side, sizes, points, board, scoring, clearance, extra_move } =
            &setup.options;
        let is_skipped = self.players.iter().any(|it| it.skips_random_opening && !it.is_withdrawn);
        let exception = if is_skipped { " where no 2015 player takes part" } else { "" };
        let parts = [
            side.map(|side| format!("a {side}×{side} dough")),
            sizes.as_ref().map(|sizes| format!("cutters of sizes {sizes:?}")),
            points.map(|points| format!("{points} points")),
            board.as_ref().map(|board| format!("one board of {} points", board.len())),
            scoring.map(|scoring| format!("scored by {scoring}")),
            clearance.map(|clearance| format!("a clearance of {clearance}")),
            extra_move.then(|| "an extra move after a capture".to_owned()),
            openings.as_ref().map(|_| "given openings".to_owned()),
            (setup.random_opening > 0)
                .then(|| format!("a random opening of length {}{exception}", setup.random_opening)),
        ];
        let parts = Vec::from_iter(parts.into_iter().flatten());
        if parts.is_empty() { "the standard rules".to_owned() } else { parts.join(", ") }
    }

    pub(super) fn new(
        settings: PlanSettings,
        players: &[PlayerSpec],
    ) -> Result<Plan, SettingsError> {
        let mut labels = HashSet::new();
        if let Some(repeated) = players.iter().find(|player| !labels.insert(&player.label)) {
            let (label, player) = (&repeated.label, &repeated.kind);
            return Err(SettingsError(format!(
                "two players are named {label:?}; give one a label, as in \"other={player}\""
            )));
        }
        Ok(Plan { settings, players: players.iter().map(StoredPlayer::of).collect() })
    }

    pub(super) fn check_player_count(&self) -> Result<(), SettingsError> {
        let count = self.active_indexes().count();
        if !(2..=MAX_PLAYERS + self.settings.references.len()).contains(&count) {
            return Err(SettingsError(format!(
                "a tournament has 2 to {MAX_PLAYERS} players, not {count}"
            )));
        }
        if self.settings.gauntlet && !self.active_indexes().any(|index| self.is_host(index)) {
            return Err(SettingsError("the first player of a gauntlet can't withdraw".to_owned()));
        }
        Ok(())
    }

    /// Whether a player is one that the others meet. Outside a gauntlet, all are.
    pub fn is_host(&self, index: usize) -> bool {
        let PlanSettings { gauntlet, is_against_references, references, .. } = &self.settings;
        match (gauntlet, is_against_references) {
            (false, _) => true,
            (true, false) => index == 0,
            (true, true) => references.contains(&self.players[index].label),
        }
    }

    /// The index of the player with a label.
    pub fn index_of(&self, label: &str) -> Option<usize> {
        self.players.iter().position(|player| player.label == label)
    }

    /// The indexes of the players that have not withdrawn.
    pub(super) fn active_indexes(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|&index| !self.players[index].is_withdrawn)
    }

    /// Whether the schedule has a game.
    pub(super) fn has(&self, Pairing { pair: [first, second], number }: Pairing) -> bool {
        let is_active =
            |index| self.players.get(index).is_some_and(|it: &StoredPlayer| !it.is_withdrawn);
        let do_meet = || !self.settings.gauntlet || self.is_host(first) != self.is_host(second);
        first < second
            && is_active(first)
            && is_active(second)
            && do_meet()
            && number < self.settings.games
    }

    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let all = (1..self.players.len())
            .flat_map(|second| (0..second).map(move |first| [first, second]));
        all.filter(|&pair| self.has(Pairing { pair, number: 0 }))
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
        let mut kinds =
            self.active_indexes().map(|index| self.players[index].player.parse::<PlayerKind>());
        kinds.all(|kind| kind.is_ok_and(|kind| kind.is_fixed_level()))
    }

    /// A pairing's game among `players`, which may be in another order than the plan's.
    pub(super) fn game_for<'a>(
        &self,
        pairing: Pairing,
        players: &'a [PlayerSpec],
        opening: Option<&'a Record>,
    ) -> Result<ScheduledGame<'a>> {
        let [first, second] = pairing.pair.map(|index| {
            let label = &self.players.get(index)?.label;
            players.iter().find(|player| player.label == *label)
        });
        let players = first.zip(second).context("a scheduled player is missing")?;
        Ok(ScheduledGame { players: players.into(), number: pairing.number, opening })
    }
}
