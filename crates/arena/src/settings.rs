//! The options that matches and tournaments share, with their defaults, help and checks. The command
//! line parses them, and `class.toml` and Python [fill them in](crate::fill_in) by name.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::Args;
use lionshare_bots::BotLimits;
use lionshare_core::{Seed, cores};
use lionshare_games::{BuiltInGame, GameKind, OptionsError, with_game};
use lionshare_system::options::{parse_seconds, whole_number};
use lionshare_system::outputs::check_outputs;
use lionshare_system::random_seed;
use serde_json::json;

use crate::openings::Openings;
use crate::{PlayerKind, PlayerSpec, RuleSettings, RunSetup};

/// How to play a run of games, which is a match or a tournament.
#[derive(Clone, Debug, Args)]
pub struct RunSettings {
    /// cookies or triangles
    #[arg(index = 1)]
    pub game: GameKind,
    /// Games between two players. They come in pairs, with the seats swapped [default: 2]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(1..=1_000_000_000))]
    pub games: Option<u64>,
    /// The same seed gives the same boards, and for fixed levels the same games [default: random]
    #[arg(long, value_parser = |text: &str| whole_number(0..)(text).map(Seed))]
    pub seed: Option<Seed>,
    /// Each player's clock for a whole game, or one for each player: 10,300 [default: 300, and 10 for engine]
    #[arg(long = "time", value_name = "SECONDS", value_delimiter = ',', value_parser = parse_seconds)]
    pub clocks: Vec<Duration>,
    /// Games played at once [default: the cores, divided by --threads]
    #[arg(long, value_name = "N", value_parser = whole_number::<usize>(1..=RunSettings::MAX_JOBS))]
    pub jobs: Option<usize>,
    /// The cores that each player has, and so the threads that each engine searches on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole_number::<usize>(1..=256))]
    pub threads: usize,
    /// Start each pair of games from the next record in this file, with that record's rules
    #[arg(long = "openings", value_name = "FILE")]
    pub openings_file: Option<PathBuf>,
    /// The referee makes the first N cuts or lines of each pair of games at random
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true, value_parser = whole_number::<u32>(0..))]
    pub random_opening: u32,
    /// Write the records to this file, one on each line, in game order
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Keep each game's transcripts and the bots' own output in this folder
    #[arg(long, value_name = "DIR")]
    pub logs: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleSettings,
    #[command(flatten)]
    pub limits: BotLimits,
}

/// Settings that make no run, whatever the files and the bots do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(pub(crate) String);

impl RunSettings {
    pub const MAX_JOBS: usize = 1024;
    /// One game with each player in each seat.
    pub(crate) const DEFAULT_GAMES: u64 = 2;

    /// An option's name, as this user writes it.
    pub(crate) fn option(&self, name: &str) -> String {
        self.limits.spelling.of(name)
    }

    /// Checks the settings alone, before there are any players.
    pub fn check(&self) -> Result<()> {
        self.checked_setup().map(drop)
    }

    /// Whether all its games start from the same position.
    pub fn has_one_start(&self) -> Result<bool> {
        let options = self.rules.options()?;
        let rules = |seed| {
            anyhow::Ok(with_game!(self.game, G => json!(G::rules_for(&options, Seed(seed))?)))
        };
        Ok(self.openings_file.is_none() && rules(0)? == rules(1)?)
    }

    /// Checks the settings, reads any board or openings, and settles the seed.
    pub(crate) fn checked_setup(&self) -> Result<(RunSetup, Openings)> {
        let (options, seed) = (self.rules.options()?, self.seed.unwrap_or_else(random_seed));
        let given = Vec::from_iter(options.given().map(|it| self.option(it))).join(", ");
        if let Err(error) = with_game!(self.game, G => G::rules_for(&options, seed).map(drop)) {
            bail!(SettingsError(match error {
                OptionsError::OfOtherGame { option, game } =>
                    format!("{} is no option of {game}", self.option(option)),
                _ => format!("{given}: {error}"),
            }));
        }
        ensure!(
            self.openings_file.is_none() || given.is_empty(),
            SettingsError(format!(
                "the records in {} have their own rules, so leave out {given}",
                self.option("openings")
            ))
        );
        let setup =
            RunSetup { game: self.game, options, seed, random_opening: self.random_opening };
        let openings = Openings::read(self.openings_file.as_deref(), self.game)?;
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
            ensure!(
                !is_over,
                SettingsError(format!(
                    "{} {} can end a game before the players move; give a smaller number",
                    self.option("random-opening"),
                    self.random_opening
                ))
            );
        }
        Ok(())
    }

    /// Checks the settings against players that have been taken in.
    pub(crate) fn check_players(&self, players: &[PlayerSpec], openings: &Openings) -> Result<()> {
        // A class's 2015 players are commands, and it has its own rules for them.
        let is_course =
            |it: &&PlayerSpec| it.is_course_player() && !matches!(it.kind, PlayerKind::Command(_));
        if let Some(player) = players.iter().find(is_course) {
            let are_moves_given = self.random_opening > 0 || openings.have_moves();
            ensure!(
                !are_moves_given,
                SettingsError(format!(
                    "{} is a player of the 2015 course, which can't be told of moves made for it, as {} and {} need",
                    player.label,
                    self.option("openings"),
                    self.option("random-opening")
                ))
            );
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
        let inputs =
            self.rules.board_file.iter().chain(&self.openings_file).chain(more_inputs).cloned();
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

    pub(crate) fn set_clocks_and_threads(&self, players: &mut [PlayerSpec]) -> Result<()> {
        let (clocks, count) = (self.clocks.len(), players.len());
        ensure!(
            clocks <= 1 || clocks == count,
            SettingsError(format!(
                "{} has {clocks} clocks for {count} players",
                self.option("time")
            ))
        );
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
