//! The files of a `cmd:` bot, which Lionshare doesn't copy and so must watch.
//!
//! They are the files that its command names, the code in and below the folder of each script among
//! those, and everything in its own `folder`. No language is parsed.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::fs::{self, File};
use std::io::Read;
use std::iter;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};
use lionshare_system::files::{extension, is_code, is_source};
use lionshare_system::outputs::is_partial_output;

use crate::command::{find_program, is_installed};
use crate::fingerprint::hash_of;
use crate::{BotLimits, Fingerprint, is_clutter};

/// Folders of other people's code, or of a build's leavings.
const SKIPPED_FOLDERS: [&str; 3] = ["node_modules", "site-packages", "target"];
/// A script may lie in any folder, however large, so only this many of the nearest entries count.
const MAX_FOLDER_ENTRIES: usize = 10_000;

/// A command, and where it runs.
#[derive(Clone, Debug)]
pub struct CommandFiles {
    pub words: Vec<String>,
    /// An absolute path.
    pub working_folder: PathBuf,
    /// Whether the working folder is this bot's alone.
    pub is_own_folder: bool,
}

impl CommandFiles {
    /// The files and folders that it names, from the first. A name may be part of a word, as in
    /// `--book=book.txt`, and may leave out the extension of code, as in `java Bot` or `-m team.bot`.
    fn named(&self) -> Vec<PathBuf> {
        let program = find_program(&self.words[0], &self.working_folder).ok();
        let separators = [' ', '=', ':', ';', '\'', '"'];
        let names =
            self.words[1..].iter().flat_map(|it| iter::once(&**it).chain(it.split(separators)));
        let paths = names.filter(|name| !name.is_empty()).flat_map(|name| self.paths_named(name));
        let paths = program.into_iter().chain(paths);
        paths.map(|path| PathBuf::from_iter(path.components())).collect()
    }

    fn paths_named(&self, name: &str) -> Vec<PathBuf> {
        let path = self.working_folder.join(name);
        if path.is_file() || path.is_dir() && path.parent().is_some() {
            return vec![path];
        }
        let module = self.working_folder.join(name.replace('.', "/").trim_start_matches('/'));
        let beside = fs::read_dir(module.with_file_name("")).into_iter().flatten().flatten();
        let is_meant = |path: &PathBuf| {
            *path == module && path.is_dir() || path.with_extension("") == module && is_code(path)
        };
        beside.map(|entry| entry.path()).filter(is_meant).collect()
    }

    /// The folder of the first thing that it names, apart from an installed program.
    pub fn first_folder(&self) -> Option<PathBuf> {
        let first =
            self.named().into_iter().enumerate().find(|(at, it)| *at > 0 || !is_installed(it));
        first.map(|(_, path)| if path.is_dir() { path } else { path.with_file_name("") })
    }

    /// The files that no output may replace. The rest of its own folder may hold earlier results.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let names = CommandFiles { is_own_folder: false, ..self.clone() }.list(&[]);
        names.iter().map(|name| self.working_folder.join(name)).collect()
    }

    /// Its files as they are now, by their paths from the working folder.
    fn list(&self, hidden: &[PathBuf]) -> BTreeSet<String> {
        let (folders, mut files): (Vec<_>, Vec<_>) =
            self.named().into_iter().partition(|it| it.is_dir());
        let launcher = files.first().filter(|program| is_installed(program)).cloned();
        let is_script = |file: &&PathBuf| {
            Some(*file) != launcher.as_ref() && (is_source(file) || extension(file) == "class")
        };
        let mut searched =
            Vec::from_iter(files.iter().filter(is_script).map(|it| it.with_file_name("")));
        match launcher {
            // An interpreter's update is no change to its script.
            Some(_) if !searched.is_empty() || self.is_own_folder => _ = files.remove(0),
            Some(_) if folders.is_empty() => searched.push(self.working_folder.clone()),
            Some(_) => searched = folders,
            None => {}
        }
        let is_program = |file: &PathBuf| file.extension().is_none() && which::which(file).is_ok();
        let below = searched.iter().flat_map(|folder| files_below(folder, hidden));
        files.extend(below.filter(|file| is_code(file) || is_program(file)));
        if self.is_own_folder {
            files.extend(files_below(&self.working_folder, hidden));
        }
        let names =
            files.iter().map(|file| file.strip_prefix(&self.working_folder).unwrap_or(file));
        names.map(|name| name.to_string_lossy().into_owned()).collect()
    }
}

/// The files in and below a folder, from the nearest.
fn files_below(folder: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    let mut folders = VecDeque::from([folder.to_owned()]);
    while let Some(folder) = folders.pop_front()
        && files.len() + seen.len() < MAX_FOLDER_ENTRIES
    {
        let Some(real) = folder.canonicalize().ok().filter(|it| seen.insert(it.clone())) else {
            continue;
        };
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        for name in BTreeSet::from_iter(entries.map(|entry| entry.file_name())) {
            let (path, text) = (folder.join(&name), name.to_string_lossy());
            let is_result = hidden.contains(&real.join(&name)) || is_partial_output(&path);
            if is_result || is_clutter(&text) || SKIPPED_FOLDERS.contains(&&*text) {
                continue;
            }
            if path.is_dir() { folders.push_back(path) } else { files.push(path) }
        }
    }
    files.retain(|file| file.is_file());
    files
}

/// The hashes that the files of an `earlier` fingerprint have now.
pub fn rehash(earlier: &Fingerprint, folder: &Path) -> Fingerprint {
    hash_files(earlier.0.keys(), folder)
}

/// How the code among the files of a fingerprint has changed, in words. Data doesn't count.
pub fn code_changes(earlier: &Fingerprint, folder: &Path) -> Option<String> {
    let is_data = |name: &String| !extension(name).is_empty() && !is_code(&folder.join(name));
    let code = earlier.watched().filter(|(name, _)| !is_data(name));
    let code = Fingerprint::from_iter(code.map(|(name, hash)| (name.clone(), hash.clone())));
    code.changes(&rehash(&code, folder))
}

fn hash_files<'a>(names: impl Iterator<Item = &'a String>, folder: &Path) -> Fingerprint {
    let hash = |name: &String| File::open(folder.join(name)).and_then(hash_of).ok();
    names.filter_map(|name| Some((name.clone(), hash(name)?))).collect()
}

/// Notices that a bot is edited during a run. Each game starts it anew, so later games would be
/// another version's.
#[derive(Debug)]
pub struct FileWatch {
    command: CommandFiles,
    hidden: Vec<PathBuf>,
    /// A sandboxed bot can't write to its files.
    may_write: bool,
    /// The files' sizes and dates when they were hashed.
    stamps: BTreeMap<String, Option<(u64, SystemTime)>>,
}

impl FileWatch {
    /// Begins to watch a bot's files, and gives their fingerprint.
    pub fn start(command: CommandFiles, limits: &BotLimits) -> (FileWatch, Fingerprint) {
        let hidden = limits.hidden_without_links();
        let stamped = |name: String| (name.clone(), stamp(&command.working_folder.join(name)));
        let stamps = BTreeMap::from_iter(command.list(&hidden).into_iter().map(stamped));
        let fingerprint = hash_files(stamps.keys(), &command.working_folder);
        (FileWatch { command, hidden, may_write: !limits.sandbox, stamps }, fingerprint)
    }

    /// Marks in `fingerprint` the files that the bot has written. Those are the new ones and, apart
    /// from sources, those that were only added to, or that changed while it `was_starting`.
    ///
    /// # Errors
    /// If any other file has changed. The error names it.
    pub fn check(&self, fingerprint: &mut Fingerprint, was_starting: bool) -> Result<()> {
        let (mut now, mut hint) = (fingerprint.clone(), "");
        for (name, hash) in fingerprint.clone().watched() {
            let (path, earlier) = (self.command.working_folder.join(name), self.stamps.get(name));
            let Some(&earlier) = earlier.filter(|earlier| **earlier != stamp(&path)) else {
                continue;
            };
            let may_be_output = self.may_write && !is_source(&path);
            if may_be_output
                && (was_starting
                    || earlier.is_some_and(|(size, _)| has_grown_from(&path, size, hash)))
            {
                fingerprint.mark_written(name.clone());
                continue;
            }
            if may_be_output {
                hint = " (if the bot itself rewrites a file, remove that before the run)";
            }
            now.0.remove(name);
            now.0.extend(hash_files(iter::once(name), &self.command.working_folder).0);
        }
        let listed = self.command.is_own_folder.then(|| self.command.list(&self.hidden));
        for name in listed.into_iter().flatten().filter(|name| !self.stamps.contains_key(name)) {
            now.mark_written(name.clone());
            if self.may_write {
                fingerprint.mark_written(name);
            }
        }
        fingerprint.changes(&now).map_or(Ok(()), |changes| bail!("{changes}{hint}"))
    }
}

/// Whether a file begins with `size` bytes of this hash, and has more.
fn has_grown_from(file: &Path, size: u64, hash: &str) -> bool {
    let start = || File::open(file).and_then(|it| hash_of(it.take(size)));
    stamp(file).is_some_and(|(now, _)| now > size) && start().is_ok_and(|it| it == hash)
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_bot_is_what_its_command_names_and_the_code_beside_its_script() {
        let folder = tempfile::tempdir().unwrap();
        let team = "z/Bot.class z/bot.py z/lib/core.py z/run";
        let others = "book.txt other.py z/log.txt z/venv/x.py z/.git/hook.sh";
        for name in format!("{team} {others}").split(' ') {
            let path = folder.path().join(name);
            fs::create_dir_all(path.with_file_name("")).unwrap();
            fs::write(path, "#!/bin/sh").unwrap();
        }
        crate::submission::make_executable(folder.path()).unwrap();
        for (command, expected) in [
            ("sh z/run", team.to_owned()),
            ("z/run", team.to_owned()),
            ("sh -c 'exec python3 z/bot.py'", team.to_owned()),
            ("sh -m z.bot", team.to_owned()),
            ("sh ./z/bot.py --book=book.txt", format!("book.txt {team}")),
            ("sh -cp z Bot", format!("SH {team}")),
            ("sh -c 'cargo run'", format!("SH other.py {team}")),
        ] {
            let words = crate::split_words(command).unwrap();
            let command =
                CommandFiles { words, working_folder: folder.path().into(), is_own_folder: false };
            let shell = which::which("sh").unwrap().display().to_string();
            let files = Vec::from_iter(command.list(&[])).join(" ").replace(&shell, "SH");
            assert_eq!(files, expected, "{command:?}");
        }
    }
}
