//! A bot's family of processes, and the memory that it uses, as Linux's `/proc` shows them.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use rustix::process::{Pid, getpid};

/// A kernel may be built without these files, and then no cap would ever be reached.
pub fn check_measurable(proc: &Path) -> Result<()> {
    for file in ["thread-self/children", "self/smaps_rollup"].map(|file| proc.join(file)) {
        ensure!(file.exists(), "--memory is unavailable: this system has no {}", file.display());
    }
    Ok(())
}

/// This process's children, and theirs.
pub fn descendants() -> Vec<Pid> {
    let mut family = vec![getpid()];
    let mut visited = 0;
    while let Some(member) = family.get(visited) {
        let threads = fs::read_dir(format!("/proc/{}/task", member.as_raw_pid()));
        for thread in threads.into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            let ids = children.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?));
            family.extend(ids);
        }
        visited += 1;
    }
    family.split_off(1)
}

/// Whether the descendants together hold this much. A page that several share counts once.
pub fn descendants_hold(megabytes: u64) -> bool {
    let sum_reaches = |bytes: fn(Pid) -> Option<u64>| {
        descendants().into_iter().filter_map(bytes).sum::<u64>() >> 20 >= megabytes
    };
    let own_share = |pid| proportional_bytes(pid).or_else(|| resident_bytes(pid));
    // Resident sizes are quick to read, and never too low. Shares are read twice, since a fork or
    // an exit during one reading moves pages from one process's share to another's.
    sum_reaches(resident_bytes) && sum_reaches(own_share) && sum_reaches(own_share)
}

fn resident_bytes(pid: Pid) -> Option<u64> {
    let sizes = fs::read_to_string(format!("/proc/{}/statm", pid.as_raw_pid())).ok()?;
    Some(sizes.split(' ').nth(1)?.parse::<u64>().ok()? * rustix::param::page_size() as u64)
}

/// The proportional set size, in which each page is divided among the processes that share it.
fn proportional_bytes(pid: Pid) -> Option<u64> {
    let sizes = fs::read_to_string(format!("/proc/{}/smaps_rollup", pid.as_raw_pid())).ok()?;
    let kilobytes = sizes.lines().find_map(|line| line.strip_prefix("Pss:")?.strip_suffix("kB"))?;
    Some(kilobytes.trim().parse::<u64>().ok()? << 10)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_kernel_that_lists_no_children_is_refused() {
        let proc = tempfile::tempdir().unwrap();
        let message = super::check_measurable(proc.path()).unwrap_err().to_string();
        assert!(message.contains("--memory is unavailable") && message.ends_with("children"));
    }
}
