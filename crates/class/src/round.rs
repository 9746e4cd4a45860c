//! A `[[round]]` of `class.toml`, as the settings of a tournament.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lionshare_arena::options::TournamentArguments;
use lionshare_arena::tournament::TournamentSettings;
use lionshare_arena::{PlayerSpec, RunSettings, fill_in, in_terms_of_keys, read_players_file};
use lionshare_bots::{BotLimits, check_limits};
use lionshare_games::GameKind;
use serde::Deserialize;
use toml::{Table, Value};

use crate::Class;
use crate::course_sites::{Date, parse_date};
use crate::record::RoundRecord;

const DEFAULT_MEMORY_MB: u64 = 1024;
/// One for each seat, so that even two bots without chance seldom repeat a game.
const DEFAULT_RANDOM_OPENING: u32 = 2;

/// One tournament of a class.
#[derive(Debug, Deserialize)]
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
    /// Without it, the class says.
    sandbox: Option<bool>,
    #[serde(default)]
    pub(crate) withdraw: Vec<String>,
    /// The address of a Dask scheduler to play on.
    pub dask: Option<String>,
    pub(crate) db: Option<PathBuf>,
    /// The other options of `tournament`.
    #[serde(flatten)]
    options: Table,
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
    pub(crate) fn check(&self, class: &Class) -> Result<()> {
        let is_valid = (0.0..=1e9).contains(&self.weight);
        ensure!(is_valid, "the weight of the round {:?} must be from 0 to 1000000000", self.name);
        self.given_settings(class).map(drop).with_context(|| format!("round {:?}", self.name))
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
        Ok(self.checked_settings(class).with_context(|| self.place())?.run)
    }

    /// Its options, with a class's defaults and limits. It has no players and no database yet.
    fn given_settings(&self, class: &Class) -> Result<TournamentSettings> {
        let values = |value: &Value| {
            let items = value.as_array().map_or(std::slice::from_ref(value), |items| items);
            Vec::from_iter(items.iter().map(|item| OsString::from(text_of(item))))
        };
        let keys = self.options.iter().map(|(key, value)| (key.clone(), values(value)));
        let options: TournamentArguments = fill_in(keys, &class.folder)?;
        let mut settings = options.settings(self.game.trim().parse()?, Vec::new(), PathBuf::new());
        ensure!(settings.run.clocks.len() <= 1, "time is one number, for all the teams");
        let (limits, default) = (&mut settings.run.limits, default_limits());
        limits.memory_mb = limits.memory_mb.or(default.memory_mb);
        limits.sandbox = self.sandbox.or(class.sandbox).unwrap_or(default.sandbox);
        limits.hidden_paths = vec![
            class.submissions_folder(),
            class.folder.join("private"),
            class.settings_path.clone(),
        ];
        limits.is_own_work = !self.allow_engine;
        Ok(settings)
    }

    fn checked_settings(&self, class: &Class) -> Result<TournamentSettings> {
        let mut settings = self.given_settings(class)?;
        let run = &settings.run;
        run.check().map_err(in_terms_of_keys)?;
        let has_one_start = run.openings_file.is_none()
            && (run.game == GameKind::Cookies || run.board_file.is_some());
        let varied = RunSettings { random_opening: DEFAULT_RANDOM_OPENING, ..run.clone() };
        // A tiny board has no room for a random opening.
        if has_one_start
            && !self.options.keys().any(|key| key.replace('-', "_") == "random_opening")
            && varied.check().is_ok()
        {
            settings.run = varied;
        }
        Ok(settings)
    }

    /// Its tournament among the references alone.
    pub(crate) fn tournament(
        &self,
        class: &Class,
        kept: &RoundRecord,
    ) -> Result<TournamentSettings> {
        let settings = self.checked_settings(class).with_context(|| self.place())?;
        let run = &settings.run;
        check_limits(&BotLimits { memory_mb: None, ..run.limits.clone() }).context(
            "to run the students' code with no sandbox, and so with all your rights, put \
             sandbox = false at the top of class.toml",
        )?;
        check_limits(&run.limits)?;
        let players = self.references(class, &settings).with_context(|| self.place())?;
        ensure!(
            !settings.gauntlet || !players.is_empty(),
            "{}: in a gauntlet every team meets every reference, so it needs references",
            self.place()
        );
        Ok(TournamentSettings {
            references: players.iter().map(|player| player.label.clone()).collect(),
            players,
            players_file: None,
            database: kept.database_path(class),
            ..settings
        })
    }

    fn references(&self, class: &Class, settings: &TournamentSettings) -> Result<Vec<PlayerSpec>> {
        let mut listed = Vec::new();
        for text in &self.references {
            let player = PlayerSpec::parse(text.trim(), Some(&class.folder));
            listed.push((player.with_context(|| format!("references has {text:?}"))?, None));
        }
        if let Some(path) = &settings.players_file {
            listed.extend(read_players_file(path)?);
        }
        let with_clock = |(player, own): (PlayerSpec, Option<Duration>)| PlayerSpec {
            clock: own.or(settings.run.clocks.first().copied()).unwrap_or(player.clock),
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
        other => other.to_string(),
    }
}
