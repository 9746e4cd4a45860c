//! Linux's processes, threads and cores. A process that has ended has no threads and no children.

use std::fs;

use procfs::process::{Process, Task};
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu};

pub fn threads_of(process: i32) -> Vec<Task> {
    Process::new(process).and_then(|it| it.tasks()).into_iter().flatten().flatten().collect()
}

pub fn children_of(threads: &[Task]) -> Vec<i32> {
    threads.iter().flat_map(Task::children).flatten().map(u32::cast_signed).collect()
}

/// These processes, and then their children, and so on.
pub fn with_descendants(mut processes: Vec<i32>) -> Vec<i32> {
    let mut visited = 0;
    while let Some(&parent) = processes.get(visited) {
        processes.extend(children_of(&threads_of(parent)));
        visited += 1;
    }
    processes
}

/// This process's children, and theirs.
pub fn descendants() -> Vec<i32> {
    with_descendants(vec![std::process::id().cast_signed()]).split_off(1)
}

/// The id of the system's newest process or thread.
pub fn latest_id() -> Option<i32> {
    fs::read_to_string("/proc/sys/kernel/ns_last_pid").ok()?.trim().parse().ok()
}

/// So many of the cores that this thread may use, beginning with the one that it is on.
pub fn nearby_cores(count: usize) -> Option<CpuSet> {
    let (allowed, current, mut chosen) =
        (sched_getaffinity(None).ok()?, sched_getcpu(), CpuSet::new());
    let cores = (current..CpuSet::MAX_CPU).chain(0..current);
    cores.filter(|&core| allowed.is_set(core)).take(count).for_each(|core| chosen.set(core));
    Some(chosen)
}
