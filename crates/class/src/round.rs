//! A `[[round]]` of `class.toml`, as the settings of a tournament.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lionshare_arena::tournament::{ReportFiles, TournamentSettings};
use lionshare_arena::units::{parse_megabytes, seconds};
use lionshare_arena::{PlayerSpec, RunSettings, read_players_file};
use lionshare_bots::{BotLimits, check_limits};
use lionshare_core::Seed;
use lionshare_games::{GameKind, RuleOptions};
use serde::Deserialize;
use toml::Value;

use crate::Class;
use crate::course_sites::{Date, parse_date};
use crate::record::RoundRecord;

const DEFAULT_MEMORY_MB: u64 = 1024;
/// One for each seat, so that even two bots without chance seldom repeat a game.
const DEFAULT_RANDOM_OPENING: u32 = 2;

/// One tournament of a class. From `game` on, its fields are the options of `tournament`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    /// It is unique in the class.
    pub name: String,
    #[serde(default = "default_weight")]
    pub(crate) weight: f64,
    #[serde(default)]
    references: Vec<String>,
    /// Its grades under these names are its own.
    #[serde(default)]
    pub(crate) earlier_names: Vec<String>,
    /// After this, an attempt is shown as late.
    due: Option<Value>,
    /// Whether the teams' bots may use the built-in players, the analysis and the solver.
    #[serde(default)]
    allow_engine: bool,
    game: String,
    games: Option<u64>,
    seed: Option<u64>,
    time: Option<f64>,
    jobs: Option<usize>,
    threads: Option<usize>,
    openings: Option<PathBuf>,
    random_opening: Option<u32>,
    side: Option<usize>,
    sizes: Option<Value>,
    points: Option<usize>,
    board: Option<PathBuf>,
    scoring: Option<String>,
    clearance: Option<u32>,
    #[serde(default)]
    extra_move: bool,
    startup: Option<f64>,
    memory: Option<Value>,
    sandbox: Option<bool>,
    #[serde(default)]
    allow_read: Vec<PathBuf>,
    #[serde(default)]
    env: Vec<String>,
    players: Option<PathBuf>,
    #[serde(default)]
    gauntlet: bool,
    #[serde(default)]
    replay: Vec<String>,
    #[serde(default)]
    pub(crate) withdraw: Vec<String>,
    /// The address of a Dask scheduler to play on.
    pub dask: Option<String>,
    pub(crate) db: Option<PathBuf>,
    logs: Option<PathBuf>,
    out: Option<PathBuf>,
    #[serde(alias = "report")]
    html: Option<PathBuf>,
    csv: Option<PathBuf>,
    json: Option<PathBuf>,
    pub(crate) site: Option<PathBuf>,
}

fn default_weight() -> f64 {
    1.0
}

/// The limits that submissions have where a round doesn't say.
pub fn default_limits() -> BotLimits {
    let memory_mb = cfg!(target_os = "linux").then_some(DEFAULT_MEMORY_MB);
    BotLimits { memory_mb, sandbox: true, is_own_work: true, ..BotLimits::default() }
}

impl Round {
    pub(crate) fn check_weight(&self) -> Result<()> {
        let is_valid = (0.0..=1e9).contains(&self.weight);
        ensure!(is_valid, "the weight of the round {:?} must be from 0 to 1000000000", self.name);
        Ok(())
    }

    pub(crate) fn due(&self) -> Result<Option<Date>> {
        let read = |value| {
            let text = text_of(value);
            parse_date(&text).with_context(|| {
                format!(
                    "{}: due is {text}, which is not a date such as 2026-09-14 23:59:00",
                    self.place()
                )
            })
        };
        self.due.as_ref().map(read).transpose()
    }

    /// How its games are played.
    ///
    /// # Errors
    /// If an option makes no sense. The error names the round.
    pub fn run_settings(&self, class: &Class) -> Result<RunSettings> {
        self.checked_run_settings(class).with_context(|| self.place())
    }

    fn checked_run_settings(&self, class: &Class) -> Result<RunSettings> {
        let mut run = RunSettings {
            rules: self.rules()?,
            board_file: class.inside(&self.board),
            openings_file: class.inside(&self.openings),
            random_opening: self.random_opening.unwrap_or(0),
            games: self.games,
            seed: self.seed.map(Seed),
            clocks: Vec::from_iter(self.time.map(seconds).transpose().context("time")?),
            jobs: self.jobs,
            threads: self.threads.unwrap_or(1),
            out: class.inside(&self.out),
            logs: class.inside(&self.logs),
            limits: self.limits(class)?,
            ..RunSettings::new(parse("game", &self.game)?)
        };
        run.check()?;
        let has_one_start =
            self.openings.is_none() && (run.game == GameKind::Cookies || self.board.is_some());
        if has_one_start && self.random_opening.is_none() {
            let varied = RunSettings { random_opening: DEFAULT_RANDOM_OPENING, ..run.clone() };
            // A tiny board has no room for one.
            run = if varied.check().is_ok() { varied } else { run };
        }
        Ok(run)
    }

    fn rules(&self) -> Result<RuleOptions> {
        let sizes = |value| text_of(value).split(',').map(|size| parse("sizes", size)).collect();
        Ok(RuleOptions {
            side: self.side,
            sizes: self.sizes.as_ref().map(sizes).map(|sizes: Result<_>| sizes).transpose()?,
            points: self.points,
            board: None,
            scoring: self.scoring.as_ref().map(|text| parse("scoring", text)).transpose()?,
            clearance: self.clearance,
            extra_move: self.extra_move,
        })
    }

    fn limits(&self, class: &Class) -> Result<BotLimits> {
        let default = default_limits();
        let memory_mb = self.memory.as_ref().map(|value| parse_megabytes(&text_of(value)));
        let startup = self.startup.map(seconds).transpose().context("startup")?;
        Ok(BotLimits {
            startup: startup.unwrap_or(default.startup),
            memory_mb: memory_mb.transpose()?.or(default.memory_mb),
            sandbox: self.sandbox.or(class.sandbox).unwrap_or(default.sandbox),
            hidden_paths: vec![
                class.submissions_folder(),
                class.folder.join("private"),
                class.settings_path.clone(),
            ],
            allowed_paths: self.allow_read.iter().map(|path| class.folder.join(path)).collect(),
            environment: self.env.clone(),
            is_own_work: !self.allow_engine,
            ..default
        })
    }

    /// Its tournament among the references alone.
    pub(crate) fn tournament(
        &self,
        class: &Class,
        kept: &RoundRecord,
    ) -> Result<TournamentSettings> {
        let run = self.run_settings(class)?;
        check_limits(&BotLimits { memory_mb: None, ..run.limits.clone() }).context(
            "to run the students' code with no sandbox, and so with all your rights, put \
             sandbox = false at the top of class.toml",
        )?;
        check_limits(&run.limits)?;
        let players =
            self.references(class, run.clocks.first().copied()).with_context(|| self.place())?;
        ensure!(
            !self.gauntlet || !players.is_empty(),
            "{}: in a gauntlet every team meets every reference, so it needs references",
            self.place()
        );
        Ok(TournamentSettings {
            references: players.iter().map(|player| player.label.clone()).collect(),
            players,
            players_file: None,
            gauntlet: self.gauntlet,
            replay: self.replay.clone(),
            withdraw: Vec::new(),
            database: kept.database_path(class),
            reports: ReportFiles {
                html: class.inside(&self.html),
                csv: class.inside(&self.csv),
                json: class.inside(&self.json),
            },
            run,
        })
    }

    fn references(&self, class: &Class, clock: Option<Duration>) -> Result<Vec<PlayerSpec>> {
        let mut listed = Vec::new();
        for text in &self.references {
            let player = PlayerSpec::parse(text.trim(), Some(&class.folder));
            listed.push((player.with_context(|| format!("references has {text:?}"))?, None));
        }
        if let Some(path) = &self.players {
            listed.extend(read_players_file(&class.folder.join(path))?);
        }
        let with_clock = |(player, own): (PlayerSpec, Option<Duration>)| PlayerSpec {
            clock: own.or(clock).unwrap_or(player.clock),
            ..player
        };
        Ok(listed.into_iter().map(with_clock).collect())
    }

    fn place(&self) -> String {
        format!("class.toml, round {:?}", self.name)
    }
}

/// A value as the command line would have it.
fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Datetime(date) => date.to_string(),
        Value::Array(items) => Vec::from_iter(items.iter().map(text_of)).join(","),
        other => other.to_string(),
    }
}

fn parse<T: FromStr<Err: Display>>(key: &str, text: &str) -> Result<T> {
    text.trim().parse().map_err(|error| anyhow::anyhow!("{key} has {text:?}: {error}"))
}
