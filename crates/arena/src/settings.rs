//! The settings that matches and tournaments share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use lionshare_bots::BotLimits;
use lionshare_core::{Seed, cores};
use lionshare_games::{GameKind, OptionsError, RuleOptions, with_game};
use lionshare_system::outputs::check_outputs;
use lionshare_system::{files, random_seed};

use crate::openings::Openings;
use crate::{PlayerKind, PlayerSpec, RunSetup};

/// How to play a run of games, which is a match or a tournament.
#[derive(Clone, Debug)]
pub struct RunSettings {
    /// The game.
    pub game: GameKind,
    /// Its rule options.
    pub rules: RuleOptions,
    /// A file of points to play on.
    pub board_file: Option<PathBuf>,
    /// A file of records to start from, which have their own rules.
    pub openings_file: Option<PathBuf>,
    /// The number of cuts or lines that the referee makes at random in each game.
    pub random_opening: u32,
    /// The number of games between two players.
    pub games: Option<u64>,
    /// Without one, it is random.
    pub seed: Option<Seed>,
    /// One clock for all the players, or one for each. Without any, each has its default.
    pub clocks: Vec<Duration>,
    /// The number of games played at once. Without one, it is as many as the cores can carry.
    pub jobs: Option<usize>,
    /// The cores that each player has, and so the threads that each engine searches on.
    pub threads: usize,
    /// The file for the records.
    pub out: Option<PathBuf>,
    /// The folder for bots' transcripts and logs.
    pub logs: Option<PathBuf>,
    /// The bots' limits.
    pub limits: BotLimits,
}

/// Settings that make no run, whatever the files and the bots do. The messages name each option
/// as the command line does.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    /// Another of these, for a user of `class.toml` or Python.
    #[error("{0}")]
    WithKeys(String),
    #[error(transparent)]
    Rules(#[from] OptionsError),
    #[error("--time has {clocks} clocks for {players} players")]
    ClockCount { clocks: usize, players: usize },
    #[error("a tournament has 2 to {most} players, not {count}")]
    PlayerCount { count: usize, most: usize },
    #[error("--env needs a variable's name")]
    NamelessVariable,
    #[error("the first player of a gauntlet can't withdraw")]
    GauntletWithoutFirst,
    #[error("two players are named {label:?}; give one a label, as in other={player}")]
    SameLabel { label: String, player: String },
    #[error("--random-opening {0} can end a game before the players move; give a smaller number")]
    OpeningTooLong(u32),
    #[error("the records of --openings have their own rules, so it takes no rule option")]
    RulesWithOpenings,
    #[error(
        "{0} is a player of the 2015 course, which can't be told of moves made for it, as --openings and --random-opening need"
    )]
    CoursePlayerWithOpening(String),
    #[error("{option} names {label:?}, who is not a player of this {whole}")]
    UnknownPlayer { option: &'static str, label: String, whole: &'static str },
}

impl RunSettings {
    /// The limits of [`RunSettings::jobs`].
    pub const JOBS: RangeInclusive<u64> = 1..=1024;
    /// One game with each player in each seat.
    pub(crate) const DEFAULT_GAMES: u64 = 2;

    /// The defaults for a game.
    pub fn new(game: GameKind) -> RunSettings {
        RunSettings {
            game,
            rules: RuleOptions::default(),
            board_file: None,
            openings_file: None,
            random_opening: 0,
            games: None,
            seed: None,
            clocks: Vec::new(),
            jobs: None,
            threads: 1,
            out: None,
            logs: None,
            limits: BotLimits::default(),
        }
    }

    /// The rule options, with the points of any board file.
    ///
    /// # Errors
    /// If that file can't be used.
    pub fn rule_options(&self) -> Result<RuleOptions> {
        let mut options = self.rules.clone();
        if let Some(path) = &self.board_file
            && options.board.replace(files::read_points(path)?).is_some()
        {
            return Err(SettingsError::Rules(OptionsError::BoardAndPoints).into());
        }
        Ok(options)
    }

    /// Checks the settings alone, before there are any players.
    ///
    /// # Errors
    /// A [`SettingsError`], or a file that can't be used.
    pub fn check(&self) -> Result<()> {
        self.checked_setup().map(drop)
    }

    /// Checks the settings, reads any board or openings, and settles the seed.
    pub(crate) fn checked_setup(&self) -> Result<(RunSetup, Openings)> {
        let is_nameless = |variable: &String| variable.split('=').next() == Some("");
        ensure!(!self.limits.environment.iter().any(is_nameless), SettingsError::NamelessVariable);
        let (options, seed) = (self.rule_options()?, self.seed.unwrap_or_else(random_seed));
        let setup =
            RunSetup { game: self.game, options, seed, random_opening: self.random_opening };
        setup.check().map_err(SettingsError::Rules)?;
        let openings = self.checked_openings()?;
        self.check_random_opening(&setup, &openings)?;
        Ok((setup, openings))
    }

    /// Games that the referee plays alone would pass for evidence that the players are equal.
    fn check_random_opening(&self, setup: &RunSetup, openings: &Openings) -> Result<()> {
        const GAMES_TRIED: u64 = 200;
        for number in (0..GAMES_TRIED).step_by(2).filter(|_| self.random_opening > 0) {
            let opening = openings.for_game(number);
            let is_over =
                with_game!(self.game, G => setup.is_over_after_opening::<G>(number, opening))?;
            ensure!(!is_over, SettingsError::OpeningTooLong(self.random_opening));
        }
        Ok(())
    }

    fn checked_openings(&self) -> Result<Openings> {
        let mut openings = Openings::default();
        if let Some(path) = &self.openings_file {
            let has_rules = self.rules != RuleOptions::default() || self.board_file.is_some();
            ensure!(!has_rules, SettingsError::RulesWithOpenings);
            openings = Openings::read(path, self.game)?;
        }
        Ok(openings)
    }

    /// Checks the settings against players that have been taken in.
    pub(crate) fn check_players(&self, players: &[PlayerSpec], openings: &Openings) -> Result<()> {
        // A class's 2015 players are commands, and it has its own rules for them.
        let is_course =
            |it: &&PlayerSpec| it.is_course_player() && !matches!(it.kind, PlayerKind::Command(_));
        if let Some(player) = players.iter().find(is_course) {
            let are_moves_given = self.random_opening > 0 || openings.have_moves();
            ensure!(!are_moves_given, SettingsError::CoursePlayerWithOpening(player.label.clone()));
        }
        Ok(())
    }

    /// Checks that these files can be written, and that neither they nor the logs would harm a
    /// player, or a file that the run reads.
    pub(crate) fn check_outputs(
        &self,
        outputs: &[&Path],
        players: &[PlayerSpec],
        more_inputs: &[PathBuf],
    ) -> Result<()> {
        let inputs = self.board_file.iter().chain(&self.openings_file).chain(more_inputs).cloned();
        check_outputs(
            outputs,
            &Vec::from_iter(inputs.chain(players.iter().flat_map(PlayerSpec::files))),
        )?;
        let with_logs = [outputs, self.logs.as_deref().as_slice()].concat();
        players.iter().try_for_each(|player| player.check_spared_by(&with_logs))
    }

    /// Only one player of a game thinks at a time, so a core can carry a game.
    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(|| (cores() / self.threads).max(1))
    }

    pub(crate) fn set_clocks_and_threads(
        &self,
        players: &mut [PlayerSpec],
    ) -> Result<(), SettingsError> {
        let clocks = self.clocks.len();
        if clocks > 1 && clocks != players.len() {
            return Err(SettingsError::ClockCount { clocks, players: players.len() });
        }
        players.iter_mut().for_each(|player| player.threads = self.threads);
        for (player, &clock) in players.iter_mut().zip(self.clocks.iter().cycle()) {
            player.clock = clock;
        }
        Ok(())
    }

    /// The bots' limits, with the records, the logs and `other_results` hidden from them.
    pub fn limits_hiding<'a>(
        &'a self,
        other_results: impl IntoIterator<Item = &'a PathBuf>,
    ) -> BotLimits {
        let mut limits = BotLimits { cores: self.threads.min(cores()), ..self.limits.clone() };
        let results = other_results.into_iter().chain(&self.out).chain(&self.logs);
        limits.hidden_paths.extend(results.cloned());
        limits
    }
}
