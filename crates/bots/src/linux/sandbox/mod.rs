//! `--sandbox`: Landlock decides which files a bot can use, and seccomp bars what Landlock doesn't
//! cover.

mod readable;
mod system_calls;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope, path_beneath_rules,
};
use nix::mount::{MsFlags, mount};
use nix::sched::{CloneFlags, unshare};
use rustix::process::{self, Rlimit, getgid, getuid};

use self::readable::ReadablePaths;
use crate::limits::Resource;
use crate::{BotCommand, BotLimits};

/// The first version that keeps a file from being truncated. It came with Linux 6.2.
const REQUIRED_ABI: ABI = ABI::V3;
/// Where the C library keeps named semaphores, which Python's `multiprocessing` needs.
const SHARED_MEMORY: &str = "/dev/shm";

fn ruleset() -> Result<RulesetCreated> {
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(REQUIRED_ABI))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::ResolveUnix)?
        .scope(Scope::from_all(ABI::V6))?;
    Ok(ruleset.create()?)
}

pub fn check_available(limits: &BotLimits) -> Result<()> {
    ruleset().context("the sandbox is unavailable: it needs Landlock, on Linux 6.2 or later")?;
    system_calls::filters(false).context("the sandbox is unavailable on this kind of processor")?;
    for path in &limits.allowed_paths {
        ensure!(
            path.exists(),
            "{}: there is no {}",
            limits.spelling.of("allow-read"),
            path.display()
        );
    }
    Ok(())
}

/// Makes a folder this process's `/dev/shm`, and gives the path that the folder has from then on.
pub fn replace_shared_memory(folder: &Path) -> Result<PathBuf> {
    let (user, group) = (getuid().as_raw(), getgid().as_raw());
    unshare(CloneFlags::CLONE_NEWUSER | CloneFlags::CLONE_NEWNS)?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    mount(
        Some(folder),
        SHARED_MEMORY,
        None::<&str>,
        MsFlags::MS_BIND | MsFlags::MS_REC,
        None::<&str>,
    )?;
    Ok(if folder.starts_with(SHARED_MEMORY) { SHARED_MEMORY.into() } else { folder.to_owned() })
}

/// Confines this process, and all that it starts, for good.
pub fn enter(bot: &BotCommand) -> Result<()> {
    // The supervisor looks only now and then, and one write can be of any size.
    let largest_file = bot.limit(Resource::Files).map(|megabytes| megabytes << 20);
    let limit = Rlimit { current: largest_file, maximum: largest_file };
    // This fails if the limit is lower already.
    let _ = process::setrlimit(process::Resource::Fsize, limit);

    let ReadablePaths { listable, readable } = ReadablePaths::of(bot);
    let everything = AccessFs::from_all(REQUIRED_ABI) | AccessFs::ResolveUnix;
    let writable = bot.scratch.iter().chain(bot.is_build.then_some(&bot.working_folder));
    ruleset()?
        .add_rules(path_beneath_rules(listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(REQUIRED_ABI)))?
        .add_rules(path_beneath_rules(writable, everything))?
        .add_rules(path_beneath_rules(["/dev/null"], everything))?
        .restrict_self()?;
    for filter in system_calls::filters(bot.is_build)? {
        seccompiler::apply_filter(&filter).context("the sandbox needs seccomp")?;
    }
    Ok(())
}
