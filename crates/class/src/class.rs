//! A class's folder, and its `class.toml`.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lionshare_system::files::read_text;
use serde::Deserialize;

use crate::Round;
use crate::teams::ListedTeam;

const SETTINGS_FILE: &str = "class.toml";

/// A class, as its teacher has set it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    #[serde(skip)]
    pub(crate) folder: PathBuf,
    #[serde(skip)]
    pub(crate) settings_path: PathBuf,
    #[serde(default = "default_title", alias = "Title")]
    pub(crate) title: String,
    /// It holds for each round that doesn't say.
    pub(crate) sandbox: Option<bool>,
    #[serde(default, rename = "round", alias = "rounds", alias = "Round")]
    pub(crate) rounds: Vec<Round>,
    #[serde(default, rename = "team", alias = "teams", alias = "Team")]
    pub(crate) teams: Vec<ListedTeam>,
}

fn default_title() -> String {
    "Lionshare".to_owned()
}

impl Class {
    /// Makes the folder of a class that is ready to run.
    ///
    /// # Errors
    /// If it already has a class, or can't be written.
    pub fn init(folder: &Path) -> Result<()> {
        let settings = folder.join(SETTINGS_FILE);
        fs::create_dir_all(folder.join("submissions"))
            .and_then(|()| File::create_new(&settings))
            .and_then(|mut file| file.write_all(include_bytes!("../embedded/class.toml")))
            .with_context(|| format!("cannot create {}", settings.display()))
    }

    /// Reads a class from its folder, or from its settings' file.
    ///
    /// # Errors
    /// If the settings can't be read or have a mistake. The error names the place.
    pub fn open(path: &Path) -> Result<Class> {
        let settings = if path.is_file() { path.to_owned() } else { path.join(SETTINGS_FILE) };
        let shown = settings.display();
        ensure!(settings.exists(), "there is no {shown}; \"lionshare class init\" makes one");
        let mut class: Class = toml::from_str(&read_text(&settings)?).context(shown.to_string())?;
        class.settings_path = path::absolute(&settings)?;
        class.folder = class.settings_path.with_file_name("");
        class.check().context(shown.to_string())?;
        Ok(class)
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.rounds.is_empty(), "it has no [[round]]");
        // Some disks ignore case.
        check_names("round", self.rounds.iter().map(|round| round.name.to_lowercase()))?;
        check_names("team", self.teams.iter().map(|team| team.name.clone()))?;
        self.rounds.iter().try_for_each(Round::check_weight)
    }

    /// The round of this name, or else the last.
    ///
    /// # Errors
    /// If no round has that name.
    pub fn round(&self, name: Option<&str>) -> Result<&Round> {
        let is_meant = |round: &&Round| name.is_none_or(|name| name == round.name);
        self.rounds.iter().rfind(is_meant).with_context(|| {
            let names = Vec::from_iter(self.rounds.iter().map(|round| &round.name));
            format!(
                "there is no round {:?}; {SETTINGS_FILE} has {names:?}",
                name.unwrap_or_default()
            )
        })
    }

    /// Keeps other commands from changing the class, until the file is dropped.
    pub(crate) fn lock(&self) -> Result<File> {
        let shown = self.folder.display();
        let file = File::create(self.folder.join(".lock"));
        let file = file.with_context(|| format!("cannot write in {shown}"))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("another command is running the class in {shown}")
            }
            locked => Ok(locked.map(|()| file)?),
        }
    }

    /// A path that `class.toml` may give, which is from the class's folder.
    pub(crate) fn inside(&self, path: &Option<PathBuf>) -> Option<PathBuf> {
        path.as_ref().map(|path| self.folder.join(path))
    }

    pub(crate) fn submissions_folder(&self) -> PathBuf {
        self.folder.join("submissions")
    }

    pub(crate) fn site_folder(&self) -> PathBuf {
        self.folder.join("site")
    }

    pub(crate) fn round_folder(&self, round: &Round) -> PathBuf {
        self.folder.join(code_folder(round)).with_file_name("")
    }

    pub(crate) fn database_path(&self, round: &Round) -> PathBuf {
        let given = self.inside(&round.db);
        given.unwrap_or_else(|| self.round_folder(round).join("games.db"))
    }

    pub(crate) fn results_path(&self, round: &Round) -> PathBuf {
        self.folder.join("results").join(format!("{}.json", file_name(&round.name)))
    }

    pub(crate) fn private_folder(&self, team: &str, round: &Round) -> PathBuf {
        self.folder.join("private").join(file_name(team)).join(file_name(&round.name))
    }
}

/// Where a round keeps its submissions, from the class's folder.
pub(crate) fn code_folder(round: &Round) -> PathBuf {
    ["rounds", &file_name(&round.name), "code"].iter().collect()
}

fn check_names(table: &str, names: impl Iterator<Item = String>) -> Result<()> {
    let mut seen = HashSet::new();
    for name in names {
        ensure!(!name.trim().is_empty(), "a [[{table}]] has an empty name");
        ensure!(seen.insert(name.clone()), "two [[{table}]] tables have the name {name:?}");
    }
    Ok(())
}

/// A team's or a round's name as a file's. It is unchanged if every system takes it as it is.
pub(crate) fn file_name(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " -_.,()".contains(c);
    let has_plain_ends = name.trim_matches([' ', '.', '-']) == name;
    let is_safe = name.len() <= 80 && has_plain_ends && name.chars().all(is_plain);
    if is_safe { name.to_owned() } else { lionshare_arena::safe_name(name) }
}
