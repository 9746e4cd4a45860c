//! Which submission is whose.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lionshare_arena::tournament::StoredPlayer;
use lionshare_bots::{Rejection, composed, is_clutter, source_of};
use lionshare_system::files::is_code;
use serde::Deserialize;
use wildmatch::WildMatch;

use crate::{Class, Prepared};

/// A file of these kinds is meant as a submission, although only a zip can be unpacked.
const ARCHIVE_EXTENSIONS: [&str; 8] = ["zip", "7z", "bz2", "gz", "rar", "tar", "tgz", "xz"];

/// A `[[team]]` of `class.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedTeam {
    #[serde(alias = "Name")]
    pub name: String,
    /// Patterns of its submission's name.
    #[serde(default, alias = "Files")]
    files: Vec<String>,
    #[serde(default, alias = "Members")]
    pub members: Vec<String>,
    /// Its grades under these names are its own.
    #[serde(default)]
    pub earlier_names: Vec<String>,
}

/// A team in one round.
#[derive(Debug)]
pub struct Team {
    /// Its name in results.
    pub name: String,
    /// Whether it plays.
    pub state: TeamState,
    /// The folder of its own logs.
    pub private_folder: PathBuf,
}

/// Whether a team plays a round.
#[derive(Debug)]
pub enum TeamState {
    /// It plays.
    Ready {
        /// Its bot.
        prepared: Box<Prepared>,
        /// Whether its games so far were another submission's, and are played again.
        is_resubmitted: bool,
    },
    /// It can't.
    LeftOut(Rejection),
    /// It did, and its submission has been taken away.
    Withdrawn,
}

/// What `submissions/` holds.
#[derive(Debug, Default)]
pub struct Submissions {
    /// A team should have just one.
    pub by_team: BTreeMap<String, Vec<PathBuf>>,
    /// The names of the files that are no submission.
    pub ignored: Vec<String>,
}

impl Submissions {
    /// The kept copies of those that are playing a round.
    pub fn playing(class: &Class, players: &[&StoredPlayer]) -> Submissions {
        let kept = players.iter().filter(|player| !player.is_withdrawn).filter_map(|player| {
            let source = source_of(&class.folder.join(player.folder.as_ref()?));
            Some((player.label.clone(), vec![source]))
        });
        Submissions { by_team: kept.collect(), ignored: Vec::new() }
    }

    pub fn of(class: &Class) -> Result<Submissions> {
        let folder = class.submissions_folder();
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
        entries.sort_by_key(fs::DirEntry::file_name);
        let by_team = class.teams.iter().map(|team| (team.name.clone(), Vec::new())).collect();
        let mut found = Submissions { by_team, ignored: Vec::new() };
        for entry in entries {
            let file = composed(&entry.file_name().to_string_lossy());
            if !is_clutter(&file) {
                match team_of(class, &entry.path(), &file)? {
                    Some(team) => found.by_team.entry(team).or_default().push(entry.path()),
                    None => found.ignored.push(file),
                }
            }
        }
        Ok(found)
    }
}

fn team_of(class: &Class, path: &Path, file: &str) -> Result<Option<String>> {
    let split = file.rsplit_once('.').filter(|_| !path.is_dir());
    let (stem, extension) = split.unwrap_or((file, ""));
    let stem = stem.trim_end_matches(".tar").trim();
    let is_archive = ARCHIVE_EXTENSIONS.contains(&&*extension.to_lowercase());
    if stem.is_empty() || !(path.is_dir() || is_archive || is_code(path)) {
        return Ok(None);
    }
    let claims = |team: &&ListedTeam| {
        let mut patterns =
            team.files.iter().map(|it| WildMatch::new_case_insensitive(&composed(it)));
        patterns.any(|pattern| pattern.matches(file) || pattern.matches(stem))
    };
    let claimants = Vec::from_iter(class.teams.iter().filter(claims).map(|team| &team.name));
    ensure!(claimants.len() < 2, "class.toml: the teams {claimants:?} each claim {file:?}");
    let mut names = class.teams.iter().map(|team| &team.name);
    let namesake = names.find(|name| composed(name).to_lowercase() == stem.to_lowercase());
    Ok(Some(claimants.first().copied().or(namesake).map_or(stem, |name| name).to_owned()))
}
