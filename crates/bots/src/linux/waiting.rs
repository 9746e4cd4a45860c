//! What a bot waits for, by the system calls that its threads are in.

use std::fs;
use std::os::fd::AsRawFd;
use std::path::Path;

use libc::c_long;
use procfs::process::{Syscall, Task};

const READ_CALLS: &[c_long] = &[libc::SYS_read, libc::SYS_readv];
/// A thread in one of these goes on with no input.
const PASSING_CALLS: &[c_long] =
    &[libc::SYS_clock_nanosleep, libc::SYS_nanosleep, libc::SYS_write, libc::SYS_writev];
const EPOLL_CALLS: &[c_long] = &[
    libc::SYS_epoll_pwait,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_epoll_wait,
];
/// These watch several files, or with none they only sleep.
const POLL_CALLS: &[c_long] = &[
    libc::SYS_ppoll,
    libc::SYS_pselect6,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_poll,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_select,
];

#[derive(Clone, Copy, PartialEq)]
enum Wait {
    /// It reads the pipe, and it is a thread that answers.
    Input,
    MaybeInput,
    Passing,
    Other,
}

/// Whether these threads will say nothing until more comes down the pipe, or `None` if that is unclear.
pub fn await_input(threads: &[Task], pipe: &impl AsRawFd) -> Option<bool> {
    let pipe = fs::read_link(format!("/proc/self/fd/{}", pipe.as_raw_fd())).ok()?;
    let waits = Vec::from_iter(threads.iter().map(|thread| wait_of(thread, &pipe)));
    // Other threads may be busy, as long as none of them could be the one that answers.
    let is_only_writer = || threads.iter().filter(|thread| has_written(thread)).count() == 1;
    match [Wait::Input, Wait::MaybeInput, Wait::Passing].map(|wait| waits.contains(&wait)) {
        [true, _, is_active] if !is_active || is_only_writer() => Some(true),
        [false, false, _] if !waits.is_empty() => Some(false),
        _ => None,
    }
}

fn wait_of(thread: &Task, pipe: &Path) -> Wait {
    let (call, arguments) = match thread.syscall() {
        Ok(Syscall::Blocked { syscall_number, argument_registers, .. }) => {
            (syscall_number as c_long, argument_registers)
        }
        Ok(Syscall::Running) => return Wait::Passing,
        _ => return Wait::MaybeInput,
    };
    let is_pipe = |descriptor: u64| {
        fs::read_link(format!("/proc/{}/fd/{descriptor}", thread.pid)).is_ok_and(|it| it == pipe)
    };
    let reads = READ_CALLS.contains(&call) && is_pipe(arguments[0]);
    let runs_event_loop = EPOLL_CALLS.contains(&call) && is_pipe(0);
    let has_no_timer = arguments[3] as i32 == -1 && thread.tid == thread.pid;
    // A thread that has never written only fetches lines for another, which may still be at work.
    if (reads || runs_event_loop && has_no_timer) && has_written(thread) {
        Wait::Input
    } else if reads || runs_event_loop || POLL_CALLS.contains(&call) && arguments[0] != 0 {
        Wait::MaybeInput
    } else if PASSING_CALLS.contains(&call) || POLL_CALLS.contains(&call) {
        Wait::Passing
    } else {
        Wait::Other
    }
}

fn has_written(thread: &Task) -> bool {
    thread.io().map_or(true, |io| io.wchar > 0)
}
