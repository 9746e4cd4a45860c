//! A TOML file of players.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::{Entrant, files, seconds};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Roster {
    #[serde(default, alias = "players", alias = "Player", alias = "Players")]
    player: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    #[serde(alias = "label", alias = "Name", alias = "NAME")]
    name: Option<String>,
    #[serde(alias = "player", alias = "Run", alias = "RUN")]
    run: String,
    #[serde(alias = "Folder", alias = "FOLDER")]
    folder: Option<PathBuf>,
    #[serde(alias = "Time", alias = "TIME")]
    time: Option<f64>,
}

/// The players of a file, each with the clock that the file gives it, if any.
///
/// # Errors
/// If the file can't be read or has a mistake. The error names the place.
pub fn read_roster(path: &Path) -> Result<Vec<(Entrant, Option<Duration>)>> {
    let file = path.display();
    let roster: Roster = toml::from_str(&files::read_text(path)?).context(file.to_string())?;
    ensure!(!roster.player.is_empty(), "{file} has no [[player]]");
    let base = std::path::absolute(path)?.with_file_name("");
    let entries = (1..).zip(roster.player);
    entries
        .map(|(number, entry)| entry.resolve(&base).context(format!("{file}, player {number}")))
        .collect()
}

impl Entry {
    fn resolve(self, base: &Path) -> Result<(Entrant, Option<Duration>)> {
        let mut entrant: Entrant = self.run.trim().parse()?;
        entrant.label = self.name.map_or(entrant.label, |name| name.trim().to_owned());
        ensure!(!entrant.label.is_empty(), "its name is empty");
        entrant.folder = self.folder.map(|folder| base.join(folder));
        if let Some(folder) = &entrant.folder {
            ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        }
        entrant.start_in = Some(entrant.folder.clone().unwrap_or_else(|| base.to_owned()));
        Ok((entrant, self.time.map(seconds).transpose()?))
    }
}
