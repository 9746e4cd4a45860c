//! Linux's Landlock, as `--sandbox` uses it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, Scope, path_beneath_rules,
};

use super::Launch;

/// The first version that covers TCP. It came with Linux 6.7.
const NEEDED: ABI = ABI::V4;

const SYSTEM: &[&str] = &[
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
const INSTALLATION: &[&str] = &[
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
        .handle_access(AccessFs::from_all(NEEDED))?
        .handle_access(AccessNet::from_all(NEEDED))?
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::from_all(ABI::V6))?;
    Ok(ruleset.create()?)
}

pub(super) fn check() -> Result<()> {
    ruleset()
        .map(drop)
        .context("--sandbox is unavailable: it needs Landlock, on Linux 6.7 or later")
}

/// Confines this process, and all that it starts, for good.
pub(super) fn enter(launch: &Launch, scratch: &Path) -> Result<()> {
    let results = Vec::from_iter(launch.confinement.results.iter().filter_map(|path| real(path)));
    let wanted = SYSTEM.iter().map(PathBuf::from).chain(own_folders(launch));
    let wanted = Vec::from_iter(wanted.filter_map(|path| path.canonicalize().ok()));
    let readable = wanted.iter().flat_map(|path| without(path, &results));
    let writable = [scratch, Path::new("/dev/null")];
    ruleset()?
        .add_rules(path_beneath_rules(
            wanted.iter().filter(|path| path.is_dir()),
            AccessFs::ReadDir,
        ))?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEEDED)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(NEEDED)))?
        .restrict_self()?;
    Ok(())
}

/// A path without links, which need not exist yet.
fn real(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().or_else(|| Some(real(path.parent()?)?.join(path.file_name()?)))
}

/// The interpreter's installation if there is one, and the folder of the program or its script.
fn own_folders(launch: &Launch) -> Vec<PathBuf> {
    let mut folders = launch.folders.clone();
    let programs = [Some(launch.program.clone()), real(&launch.program)];
    let homes = Vec::from_iter(programs.iter().flatten().filter_map(|program| program.parent()));
    let is_installed = |home: &&&Path| home.ends_with("bin") || home.ends_with("shims");
    for home in homes.iter().filter(is_installed) {
        folders.extend(INSTALLATION.iter().map(|part| home.with_file_name(part)));
    }
    if !launch.folders.is_empty() {
        folders.push(launch.program.clone());
    } else if homes.iter().any(|home| is_installed(&home)) {
        let mut named =
            launch.arguments.iter().map(|word| launch.start_in.join(word).canonicalize());
        let script = named.find_map(Result::ok);
        folders
            .extend(script.map(|path| if path.is_dir() { path } else { path.with_file_name("") }));
    } else {
        folders.extend(homes.into_iter().map(Path::to_owned));
    }
    folders
}

/// Paths that cover all of `path` but the results. Landlock can only allow, never deny.
fn without(path: &Path, results: &[PathBuf]) -> Vec<PathBuf> {
    let is_result = |result: &PathBuf| {
        let suffix =
            path.to_str().zip(result.to_str()).and_then(|(path, result)| path.strip_prefix(result));
        path.starts_with(result) || matches!(suffix, Some("-wal" | "-shm" | "-journal"))
    };
    if results.iter().any(is_result) {
        Vec::new()
    } else if results.iter().any(|result| result.starts_with(path)) {
        // A rule for a link would allow whatever it points to.
        let entries = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
        entries
            .filter(|entry| !entry.is_symlink())
            .flat_map(|entry| without(&entry, results))
            .collect()
    } else {
        vec![path.to_owned()]
    }
}
