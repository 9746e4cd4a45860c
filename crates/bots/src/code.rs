//! Which files are a bot's code, and whether they have changed.
//!
//! A bot may write logs and data as it runs, and may share a folder with other bots. So its code
//! is the source files and programs that its command names, those that they name in turn, and all
//! the source files in a folder that is its own.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

const SOURCE_EXTENSIONS: &[&str] = &[
    "bat", "c", "cc", "cjs", "class", "cpp", "cs", "dll", "dylib", "exe", "go", "h", "hpp", "hs",
    "jar", "java", "jl", "js", "kt", "lua", "mjs", "ml", "php", "pl", "ps1", "py", "pyd", "pyz",
    "r", "rb", "rs", "scala", "sh", "so", "ts", "wasm",
];
/// Folders of other people's code, or of a build's leavings.
const SKIPPED_FOLDERS: &[&str] = &["node_modules", "site-packages", "target"];
/// A command may name any folder, however large.
const MAX_FOLDER_ENTRIES: usize = 20_000;
/// Imports are looked for in this much of each file.
const MAX_SCANNED_BYTES: u64 = 1 << 20;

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

    /// Which of its files are no longer as they were, in words. A new file doesn't count, since a
    /// bot may have written it, and can only use it if an old file changes too.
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

/// The code that some words of a command lead to, from the first that is named.
pub(crate) fn find_code(words: &[String], working_folder: &Path) -> Vec<PathBuf> {
    let mut search = CodeSearch { working_folder, found: Vec::new(), tried: BTreeSet::new() };
    for word in words {
        // A word may be a path with spaces, a class path, or a whole command for a shell.
        for name in [word.as_str()].into_iter().chain(names_in(word)) {
            search.add_file(working_folder.join(name));
            search.add_module(working_folder, name, &["py", "class"]);
        }
    }
    let mut scanned = 0;
    while let Some(file) = search.found.get(scanned).cloned() {
        search.add_files_named_in(&file);
        scanned += 1;
    }
    search.found
}

/// The source files in a folder and below it.
pub(crate) fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && !SKIPPED_FOLDERS.contains(&&*name)
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let paths = entries.take(MAX_FOLDER_ENTRIES).flatten().map(DirEntry::into_path);
    paths.filter(|path| is_source(path)).collect()
}

struct CodeSearch<'a> {
    working_folder: &'a Path,
    found: Vec<PathBuf>,
    tried: BTreeSet<PathBuf>,
}

impl CodeSearch<'_> {
    fn add_file(&mut self, path: PathBuf) {
        let path = PathBuf::from_iter(path.components());
        if self.tried.insert(path.clone())
            && (is_source(&path) || is_own_program(&path))
            && !self.found.iter().any(|found| same_file::is_same_file(found, &path).unwrap_or(true))
        {
            self.found.push(path);
        }
    }

    /// Adds what a name such as `engine.search` stands for: a file, or a package's folder.
    fn add_module(&mut self, folder: &Path, name: &str, extensions: &[&str]) {
        let relative = name.trim_matches(['.', '/']).replace('.', "/");
        if relative.is_empty() {
            return;
        }
        let path = folder.join(relative);
        for extension in extensions {
            self.add_file(path.with_added_extension(extension));
        }
        if path.is_dir() && self.tried.insert(path.join("*")) {
            sources_in(&path).into_iter().for_each(|source| self.add_file(source));
        }
    }

    fn add_files_named_in(&mut self, file: &Path) {
        let mut start = Vec::new();
        let _ = File::open(file).and_then(|it| it.take(MAX_SCANNED_BYTES).read_to_end(&mut start));
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        // Java uses its own package's classes without importing them.
        let is_java = ["java", "class"].contains(&&*extension);
        if start.contains(&0) && !is_java {
            return;
        }
        let folders = [&file.with_file_name(""), self.working_folder];
        if extension == "py" && file.parent() != Some(self.working_folder) {
            self.add_file(file.with_file_name("__init__.py"));
        }
        for line in String::from_utf8_lossy(&start).lines() {
            let is_import = names_in(line).any(|name| ["import", "require"].contains(&name));
            for (name, folder) in names_in(line).flat_map(|name| folders.map(|it| (name, it))) {
                if name.contains(['.', '/']) {
                    self.add_file(folder.join(name));
                }
                if is_import {
                    self.add_module(folder, name, &[&extension]);
                } else if is_java {
                    let class = name.split('.').next().unwrap_or_default();
                    self.add_file(folder.join(class).with_added_extension(&*extension));
                }
            }
        }
    }
}

/// The parts of a text that could be names of files or modules.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-./$".contains(c)).filter(|it| !it.is_empty())
}

fn is_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    SOURCE_EXTENSIONS.contains(&&*extension) && path.is_file()
}

/// Whether it is a program without an extension, and not an installed one such as `/bin/sh`.
fn is_own_program(path: &Path) -> bool {
    path.extension().is_none() && !is_installed(path) && which::which(path).is_ok()
}

/// Whether a program is where interpreters and tools are installed.
pub(crate) fn is_installed(program: &Path) -> bool {
    program.parent().is_some_and(|folder| folder.ends_with("bin") || folder.ends_with("shims"))
}
