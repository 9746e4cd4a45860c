//! What a bot's code is, and whether it has changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The SHA-256 of each file of a bot's code, by its path from the bot's working folder. A
/// tournament's database stores it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BotCode(BTreeMap<String, String>);

impl BotCode {
    pub(crate) fn of(files: &[PathBuf], working_folder: &Path) -> Result<BotCode> {
        let entry = |file: &PathBuf| {
            let name = file.strip_prefix(working_folder).unwrap_or(file).to_string_lossy();
            let hash = hash_of(file).with_context(|| format!("cannot read {}", file.display()))?;
            Ok((name.into_owned(), hash))
        };
        files.iter().map(entry).collect::<Result<_>>().map(BotCode)
    }

    /// The files, for a bot that runs in `working_folder`.
    pub fn files(&self, working_folder: &Path) -> Vec<PathBuf> {
        self.0.keys().map(|name| working_folder.join(name)).collect()
    }

    /// Which of its files have changed or gone, in words.
    pub fn changes(&self, working_folder: &Path) -> Option<String> {
        const MOST_NAMED: usize = 5;
        let change = |(name, hash): (&String, &String)| match hash_of(&working_folder.join(name)) {
            Ok(now) if now == *hash => None,
            Ok(_) => Some(format!("{name} has changed")),
            Err(_) => Some(format!("{name} is gone")),
        };
        let changes = Vec::from_iter(self.0.iter().filter_map(change).take(MOST_NAMED));
        (!changes.is_empty()).then(|| changes.join(", "))
    }

    /// This code, without the files that still exist but that `other` doesn't have.
    pub fn still_used_by(&self, other: &BotCode, working_folder: &Path) -> BotCode {
        let mut files = self.0.clone();
        files.retain(|name, _| other.0.contains_key(name) || !working_folder.join(name).exists());
        BotCode(files)
    }

    /// The name of a file that `other` has, and this code hasn't.
    pub fn new_file_in<'a>(&self, other: &'a BotCode) -> Option<&'a String> {
        other.0.keys().find(|name| !self.0.contains_key(*name))
    }

    /// The files' sizes and dates. While they stay the same, the files need not be read again.
    pub fn stamps(&self, working_folder: &Path) -> Vec<Option<(u64, SystemTime)>> {
        let stamp = |file: &PathBuf| {
            let metadata = file.metadata().ok()?;
            Some((metadata.len(), metadata.modified().ok()?))
        };
        self.files(working_folder).iter().map(stamp).collect()
    }
}

fn hash_of(file: &Path) -> std::io::Result<String> {
    Ok(hex::encode(Sha256::digest(fs::read(file)?)))
}
