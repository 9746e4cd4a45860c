//! A `[[round]]` of `class.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lionshare_arena::tournament::TournamentSettings;
use lionshare_arena::{KeyValue, fill_in};
use serde::Deserialize;
use toml::{Table, Value};

use crate::course_sites::{Date, parse_date};

/// The fields of a round that no option of `tournament` has.
const OWN_KEYS: [&str; 8] =
    ["weight", "references", "earlier_names", "due", "allow_engine", "review", "dask", "db"];

/// One tournament of a class.
#[derive(Debug, Deserialize)]
pub struct Round {
    /// It is unique in the class.
    pub name: String,
    #[serde(default = "default_weight")]
    pub(crate) weight: f64,
    #[serde(default)]
    pub(crate) references: Vec<String>,
    /// Its grades under these names are its own.
    #[serde(default)]
    pub(crate) earlier_names: Vec<String>,
    /// After this, an attempt is shown as late.
    due: Option<Value>,
    /// Whether the teams' bots may use the built-in players, the analysis and the solver.
    #[serde(default)]
    pub(crate) allow_engine: bool,
    /// How many of each team's games are reviewed for it.
    pub(crate) review: Option<u64>,
    game: String,
    /// Without it, the class says.
    pub(crate) sandbox: Option<bool>,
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

impl Round {
    pub(crate) fn check(&self, folder: &Path) -> Result<()> {
        let is_valid = (0.0..=1e9).contains(&self.weight);
        ensure!(is_valid, "the weight of the round {:?} must be from 0 to 1000000000", self.name);
        self.settings(folder).map(drop).with_context(|| format!("round {:?}", self.name))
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

    /// Its options as they are written. A path is from `folder`.
    pub(crate) fn settings(&self, folder: &Path) -> Result<TournamentSettings> {
        let keys = self.options.iter().map(|(key, value)| (key.clone(), key_value(value)));
        let game = self.game.trim().parse()?;
        let settings: TournamentSettings = fill_in(game, keys, &OWN_KEYS, folder)?;
        ensure!(settings.run.clocks.len() <= 1, "time is one number, for all the teams");
        Ok(settings)
    }

    pub(crate) fn gives(&self, option: &str) -> bool {
        self.options.keys().any(|key| key.replace('-', "_") == option)
    }

    pub(crate) fn place(&self) -> String {
        format!("class.toml: round {:?}", self.name)
    }
}

fn key_value(value: &Value) -> KeyValue {
    KeyValue::Texts(match value {
        Value::Boolean(is_true) => return KeyValue::Boolean(*is_true),
        Value::Array(items) => items.iter().map(|item| text_of(item).into()).collect(),
        Value::Table(table) => {
            table.iter().map(|(name, value)| format!("{name}={}", text_of(value)).into()).collect()
        }
        _ => vec![text_of(value).into()],
    })
}

/// A value as the command line would have it.
fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Datetime(date) => date.to_string(),
        other => other.to_string(),
    }
}
