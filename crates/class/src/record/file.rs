//! Opening and storing `record.json`.

use std::fs;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::{ClassRecord, Rename, upgrade};
use crate::Class;
use crate::names::file_name;

const FORMAT: u32 = 1;
const FILE: &str = "record.json";

impl ClassRecord {
    /// The class's record, with the renames and the members that `class.toml` now has.
    pub fn open(class: &Class) -> Result<ClassRecord> {
        let path = class.folder.join(FILE);
        let read = || {
            let stored: serde_json::Value = serde_json::from_slice(&fs::read(&path)?)?;
            ensure!(
                stored["format"].as_u64() <= Some(FORMAT.into()),
                "a newer release of Lionshare wrote it"
            );
            let record: ClassRecord = serde_json::from_value(stored)?;
            let mut entries = record.rounds.iter().flat_map(|round| &round.entries);
            ensure!(entries.all(|entry| entry.team < record.teams.len()), "it is damaged");
            Ok(record)
        };
        let mut record = match path.exists() {
            true => read().with_context(|| format!("cannot read {}", path.display()))?,
            false => upgrade::from_databases(class)?,
        };
        record.agree_with(class).context("class.toml")?;
        if !path.exists() {
            upgrade::restore_members(&mut record, class);
        }
        record.take_listed_members(class);
        Ok(record)
    }

    /// Stores it whole or not at all, and moves the outputs of what has been renamed.
    pub fn store(&mut self, class: &Class) -> Result<()> {
        let path = class.folder.join(FILE);
        // The private folders name each opponent as the site does. The second release gave their real names.
        if !path.exists() || !self.renames.is_empty() {
            self.renames.iter().for_each(|rename| rename.move_outputs(class));
            self.played_rounds()
                .try_for_each(|round| class.write_private_games(self, round).map(drop))?;
        }
        self.format = FORMAT;
        let store = || {
            let mut file = NamedTempFile::new_in(&class.folder)?;
            file.write_all(serde_json::to_string_pretty(self)?.as_bytes())?;
            file.as_file().sync_all()?;
            anyhow::Ok(file.persist(&path)?)
        };
        store().with_context(|| format!("cannot write {}", path.display()))?;
        self.renames.iter().for_each(|rename| rename.move_outputs(class));
        Ok(())
    }
}

impl Rename {
    /// Whatever can't be moved is only an output, which the round's next run writes again.
    fn move_outputs(&self, class: &Class) {
        let [from, to] = [&self.from, &self.to].map(|name| file_name(name));
        let private = class.folder.join("private");
        let folders_in = |folder| fs::read_dir(folder).into_iter().flatten().flatten();
        if self.is_round {
            let _ = fs::remove_file(class.results_path(&self.from));
            folders_in(&private)
                .for_each(|team| _ = fs::rename(team.path().join(&from), team.path().join(&to)));
        } else if fs::rename(private.join(&from), private.join(&to)).is_err() {
            for round in folders_in(&private.join(&from)) {
                let _ = fs::rename(round.path(), private.join(&to).join(round.file_name()));
            }
            let _ = fs::remove_dir(private.join(from));
        }
    }
}
