//! Linux's Landlock, as `--sandbox` uses it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, Scope, path_beneath_rules,
};

use crate::BotCommand;

/// The first version that covers TCP. It came with Linux 6.7.
const REQUIRED_ABI: ABI = ABI::V4;

const SYSTEM_PATHS: &[&str] = &[
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr",
    "/etc",
    "/nix/store",
    "/proc",
    "/sys",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];
/// The parts of an installed interpreter, be it a JDK, a virtual environment or pyenv.
const INSTALLATION_PARTS: &[&str] = &[
    "bin",
    "shims",
    "lib",
    "lib64",
    "libexec",
    "conf",
    "pyvenv.cfg",
    "pyenv.d",
    "plugins",
    "version",
    "versions",
];

fn ruleset() -> Result<RulesetCreated> {
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(REQUIRED_ABI))?
        .handle_access(AccessNet::from_all(REQUIRED_ABI))?
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::from_all(ABI::V6))?;
    Ok(ruleset.create()?)
}

pub fn check_available() -> Result<()> {
    ruleset()
        .map(drop)
        .context("--sandbox is unavailable: it needs Landlock, on Linux 6.7 or later")
}

/// Confines this process, and all that it starts, for good.
pub fn enter(bot: &BotCommand, scratch: &Path) -> Result<()> {
    let hidden =
        Vec::from_iter(bot.limits.hidden_paths.iter().filter_map(|path| without_links(path)));
    let wanted = SYSTEM_PATHS.iter().map(PathBuf::from).chain(own_folders(bot));
    let wanted = Vec::from_iter(wanted.filter_map(|path| path.canonicalize().ok()));
    let readable = wanted.iter().flat_map(|path| excluding(path, &hidden));
    let writable = [scratch, Path::new("/dev/null")];
    ruleset()?
        .add_rules(path_beneath_rules(
            wanted.iter().filter(|path| path.is_dir()),
            AccessFs::ReadDir,
        ))?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(REQUIRED_ABI)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(REQUIRED_ABI)))?
        .restrict_self()?;
    Ok(())
}

/// A path without links, which need not exist yet.
fn without_links(path: &Path) -> Option<PathBuf> {
    path.canonicalize()
        .ok()
        .or_else(|| Some(without_links(path.parent()?)?.join(path.file_name()?)))
}

/// The interpreter's installation if there is one, and the folder of the program or its script.
fn own_folders(bot: &BotCommand) -> Vec<PathBuf> {
    let programs = [Some(bot.program.clone()), without_links(&bot.program)];
    let program_folders =
        Vec::from_iter(programs.iter().flatten().filter_map(|path| path.parent()));
    let is_in_installation = |folder: &&&Path| folder.ends_with("bin") || folder.ends_with("shims");
    let installed = Vec::from_iter(program_folders.iter().filter(is_in_installation));

    let mut folders = bot.readable_folders.clone();
    for bin in &installed {
        folders.extend(INSTALLATION_PARTS.iter().map(|part| bin.with_file_name(part)));
    }
    if !bot.readable_folders.is_empty() {
        folders.push(bot.program.clone());
    } else if installed.is_empty() {
        folders.extend(program_folders.iter().map(|folder| folder.to_path_buf()));
    } else {
        folders.extend(script_folder(bot));
    }
    folders
}

/// The folder of the first argument that is a file, or that argument if it is a folder.
fn script_folder(bot: &BotCommand) -> Option<PathBuf> {
    let mut arguments = bot.arguments.iter();
    let path = arguments.find_map(|word| bot.working_folder.join(word).canonicalize().ok())?;
    Some(if path.is_dir() { path } else { path.with_file_name("") })
}

/// Paths that cover all of `path` but the hidden ones. Landlock can only allow, never deny.
fn excluding(path: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    if hidden.iter().any(|hidden| path.starts_with(hidden) || is_journal_of(path, hidden)) {
        Vec::new()
    } else if hidden.iter().any(|hidden| hidden.starts_with(path)) {
        // A rule for a link would allow whatever it points to.
        let entries = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
        entries
            .filter(|entry| !entry.is_symlink())
            .flat_map(|entry| excluding(&entry, hidden))
            .collect()
    } else {
        vec![path.to_owned()]
    }
}

/// Whether `path` is one of the files that SQLite keeps beside `database`.
fn is_journal_of(path: &Path, database: &Path) -> bool {
    let suffix = path.to_str().zip(database.to_str()).and_then(|(path, db)| path.strip_prefix(db));
    matches!(suffix, Some("-wal" | "-shm" | "-journal"))
}
