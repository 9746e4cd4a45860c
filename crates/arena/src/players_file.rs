//! A TOML file of players.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lionshare_system::files::{parse_toml, read_text};
use lionshare_system::options::parse_seconds;
use serde::Deserialize;

use crate::PlayerSpec;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayersFile {
    #[serde(default)]
    player: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Option<String>,
    run: String,
    folder: Option<PathBuf>,
    time: Option<f64>,
}

/// The players of a file, each with the clock that the file gives it, if any.
pub fn read_players_file(path: &Path) -> Result<Vec<(PlayerSpec, Option<Duration>)>> {
    let file = path.display();
    let listed: PlayersFile = parse_toml(&read_text(path)?).context(file.to_string())?;
    ensure!(!listed.player.is_empty(), "{file} has no [[player]]");
    let base = std::path::absolute(path)?.with_file_name("");
    let entries = (1..).zip(listed.player);
    let resolve = |(number, entry): (_, Entry)| {
        entry.resolve(&base).context(format!("{file}, player {number}"))
    };
    let mut players = entries.map(resolve).collect::<Result<Vec<_>>>()?;
    let real_folder = |player: &PlayerSpec| base.join(player.folder.as_ref()?).canonicalize().ok();
    let folders = Vec::from_iter(players.iter().filter_map(|(player, _)| real_folder(player)));
    for (player, _) in &mut players {
        let users = |own: PathBuf| folders.iter().filter(|folder| folder.starts_with(&own)).count();
        player.is_folder_its_own = real_folder(player).map(users) == Some(1);
    }
    Ok(players)
}

impl Entry {
    fn resolve(self, base: &Path) -> Result<(PlayerSpec, Option<Duration>)> {
        let folder = self.folder.as_ref().map_or(base.to_owned(), |folder| base.join(folder));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let mut player = PlayerSpec::parse(self.run.trim(), Some(&folder))?;
        player.label = self.name.map_or(player.label, |name| name.trim().to_owned());
        ensure!(!player.label.is_empty(), "its name is empty");
        (player.base_folder, player.folder) = (Some(base.to_owned()), self.folder);
        Ok((player, self.time.map(|time| parse_seconds(&time.to_string())).transpose()?))
    }
}
