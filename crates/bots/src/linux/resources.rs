//! Whether a supervisor's bot has more memory, threads or files than it may.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::{Result, ensure};
use procfs::process::Process;
use walkdir::WalkDir;

use super::processes::descendants;
use crate::BotCommand;
use crate::limits::Resource;

/// A file or a folder counts as at least this large, which also limits their number.
const SMALLEST_FILE_BYTES: u64 = 16 << 10;

/// A kernel may be built without these files, and then no limit would ever be reached.
pub fn check_measurable(proc: &Path) -> Result<()> {
    for file in ["thread-self/children", "self/smaps_rollup"].map(|file| proc.join(file)) {
        let file_shown = file.display();
        ensure!(
            file.exists(),
            "the sandbox and a cap on memory are unavailable without {file_shown}"
        );
    }
    Ok(())
}

/// A resource of which this process's descendants have too much.
pub fn overused(bot: &BotCommand) -> Option<Resource> {
    let processes = descendants();
    let sum = |amount: fn(Process) -> Option<u64>| {
        processes.iter().filter_map(|&id| amount(Process::new(id).ok()?)).sum::<u64>()
    };
    let is_overused = |resource: &Resource| {
        let Some(limit) = bot.limit(*resource) else { return false };
        match resource {
            Resource::Threads => sum(|it| Some(it.stat().ok()?.num_threads as u64)) > limit,
            // Resident sizes are quick to read, and never too low. Shares are read twice, since a
            // fork or an exit during one reading moves pages from one process's share to another's.
            Resource::Memory => [resident_bytes, proportional_bytes, proportional_bytes]
                .into_iter()
                .all(|bytes| sum(bytes) >> 20 >= limit),
            Resource::Files => {
                let built = bot.is_build.then_some(&bot.working_folder);
                let named: u64 = bot.scratch.iter().chain(built).map(|it| folder_bytes(it)).sum();
                (named + unnamed_file_bytes(&processes)) >> 20 >= limit
            }
        }
    };
    Resource::ALL.into_iter().find(is_overused)
}

fn resident_bytes(process: Process) -> Option<u64> {
    Some(process.statm().ok()?.resident * procfs::page_size())
}

/// The proportional set size, in which each page is divided among the processes that share it.
fn proportional_bytes(process: Process) -> Option<u64> {
    let sizes = process.smaps_rollup().ok().and_then(|it| it.memory_map_rollup.into_iter().next());
    sizes.and_then(|it| it.extension.map.get("Pss").copied()).or_else(|| resident_bytes(process))
}

/// The files that are open but in no folder, as temporary files often are.
fn unnamed_file_bytes(processes: &[i32]) -> u64 {
    let descriptors =
        processes.iter().flat_map(|id| fs::read_dir(format!("/proc/{id}/fd"))).flatten();
    let files = descriptors.flatten().flat_map(|descriptor| fs::metadata(descriptor.path()));
    let unnamed = files.filter(|file| file.is_file() && file.nlink() == 0);
    let sizes: HashMap<_, _> =
        unnamed.map(|it| ((it.dev(), it.ino()), it.blocks() * 512)).collect();
    sizes.values().sum()
}

fn folder_bytes(folder: &Path) -> u64 {
    let files = WalkDir::new(folder).into_iter().flatten().flat_map(|entry| entry.metadata());
    files.map(|file| (file.blocks() * 512).max(SMALLEST_FILE_BYTES)).sum()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_kernel_that_lists_no_children_is_refused() {
        let proc = tempfile::tempdir().unwrap();
        let message = super::check_measurable(proc.path()).unwrap_err().to_string();
        assert!(message.contains("are unavailable") && message.ends_with("children"));
    }
}
