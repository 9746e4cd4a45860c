//! A class's folder, and its `class.toml`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lionshare_arena::tournament::MAX_PLAYERS;
use lionshare_bots::is_clutter;
use lionshare_system::Lock;
use lionshare_system::files::{parse_toml, read_text};
use serde::Deserialize;

use crate::Round;
use crate::listed_team::ListedTeam;
use crate::names::{file_name, first_repeat, is_same, unknown};

const SETTINGS_FILE: &str = "class.toml";

/// A class, as its teacher has set it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    #[serde(skip)]
    pub(crate) folder: PathBuf,
    #[serde(skip)]
    pub(crate) settings_path: PathBuf,
    #[serde(default = "default_title")]
    pub(crate) title: String,
    /// It holds for each round that doesn't say.
    pub(crate) sandbox: Option<bool>,
    #[serde(default, rename = "round")]
    pub(crate) rounds: Vec<Round>,
    #[serde(default, rename = "team")]
    pub(crate) teams: Vec<ListedTeam>,
}

fn default_title() -> String {
    "Lionshare".to_owned()
}

impl Class {
    /// Makes the folder of a class that is ready to run.
    pub fn init(folder: &Path) -> Result<()> {
        let settings = folder.join(SETTINGS_FILE);
        fs::create_dir_all(folder.join("submissions"))
            .and_then(|()| File::create_new(&settings))
            .and_then(|mut file| file.write_all(include_bytes!("../embedded/class.toml")))
            .with_context(|| format!("cannot create {}", settings.display()))
    }

    /// Reads a class from its folder, or from its settings' file.
    pub fn open(path: &Path) -> Result<Class> {
        let settings = if path.is_file() { path.to_owned() } else { path.join(SETTINGS_FILE) };
        let shown = settings.display();
        ensure!(settings.exists(), "there is no {shown}; \"lionshare class init\" makes one");
        let mut class: Class = parse_toml(&read_text(&settings)?).context(shown.to_string())?;
        class.settings_path = path::absolute(&settings)?;
        class.folder = class.settings_path.with_file_name("");
        class.check().context(shown.to_string())?;
        Ok(class)
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.rounds.is_empty(), "it has no [[round]]");
        ensure!(self.teams.len() <= MAX_PLAYERS, too_many_teams(self.teams.len()));
        check_names("round", self.rounds.iter().map(|round| &*round.name))?;
        check_names("team", self.teams.iter().map(|team| &*team.name))?;
        let members =
            || self.teams.iter().flat_map(|team| team.members.iter().map(|it| (&**it, &team.name)));
        if let Some((_, team)) = members().find(|(member, _)| member.trim().is_empty()) {
            bail!("the team {team:?} has a member with an empty name");
        }
        if let Some([(member, first), (_, second)]) = first_repeat(members()) {
            bail!("the member {member:?} is listed twice, in {first:?} and in {second:?}");
        }
        let earlier = self
            .teams
            .iter()
            .flat_map(|team| team.earlier_names.iter().map(|it| (&**it, &team.name)));
        if let Some([(name, first), (_, second)]) =
            first_repeat(earlier).filter(|[a, b]| a.1 != b.1)
        {
            bail!("both {first:?} and {second:?} have the earlier name {name:?}");
        }
        self.rounds.iter().try_for_each(|round| round.check(&self.folder))
    }

    /// The round of this name, or else the last.
    pub fn round(&self, name: Option<&str>) -> Result<&Round> {
        let round =
            self.rounds.iter().rfind(|round| name.is_none_or(|name| is_same(name, &round.name)));
        round.ok_or_else(|| {
            unknown("round", name.unwrap_or_default(), self.rounds.iter().map(|it| &*it.name))
        })
    }

    /// Keeps other commands from changing the class.
    pub(crate) fn lock(&self) -> Result<Lock> {
        let shown = self.folder.display();
        let lock = Lock::take(self.folder.join(".lock"))
            .with_context(|| format!("cannot write in {shown}"))?;
        lock.with_context(|| format!("another command is running the class in {shown}"))
    }

    pub(crate) fn submissions_folder(&self) -> PathBuf {
        self.folder.join("submissions")
    }

    pub(crate) fn site_folder(&self) -> PathBuf {
        self.folder.join("site")
    }

    /// The files and folders in `submissions/`.
    pub(crate) fn submitted_entries(&self) -> Result<Vec<PathBuf>> {
        let folder = self.submissions_folder();
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
        entries.retain(|entry| !is_clutter(&entry.file_name().to_string_lossy()));
        entries.sort_by_key(fs::DirEntry::file_name);
        Ok(entries.iter().map(fs::DirEntry::path).collect())
    }

    pub(crate) fn grades_path(&self) -> PathBuf {
        self.folder.join("grades.csv")
    }

    pub(crate) fn results_path(&self, round: &str) -> PathBuf {
        self.folder.join("results").join(format!("{}.json", file_name(round)))
    }

    pub(crate) fn private_folder(&self, team: &str, round: &str) -> PathBuf {
        self.folder.join("private").join(file_name(team)).join(file_name(round))
    }
}

fn check_names<'a>(table: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
    ensure!(names.clone().all(|name| !name.trim().is_empty()), "a [[{table}]] has an empty name");
    if let Some([(name, ()), _]) = first_repeat(names.map(|name| (name, ()))) {
        bail!("two [[{table}]] tables have the name {name:?}");
    }
    Ok(())
}

pub(crate) fn too_many_teams(count: usize) -> String {
    format!("a class has at most {MAX_PLAYERS} teams, not {count}")
}
