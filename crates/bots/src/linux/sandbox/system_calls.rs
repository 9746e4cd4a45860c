//! The system calls that fail in the sandbox, because Landlock lets them through.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::c_long;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// Calls that change a file's mode, owner or attributes. Seccomp can't see which file, so they
/// fail in the scratch folder too.
const METADATA_CALLS: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // New calls have the same number on every processor.
    452, // fchmodat2
    463, // setxattrat
    466, // removexattrat
    469, // file_setattr
];
/// Their older forms, and those that set a file's dates, which newer processors never had.
#[cfg(target_arch = "x86_64")]
const OLDER_CALLS: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_CALLS: &[c_long] = &[];
/// Calls that make things which outlive a game and are no files: System V's shared memory,
/// semaphores and queues, POSIX's queues, and keys.
const LASTING_CALLS: &[c_long] = &[
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
];
/// The requests of `ioctl` with which `chattr` sets a file's flags.
const FS_IOC_SETFLAGS: u64 = 0x4008_6602;
const FS_IOC_FSSETXATTR: u64 = 0x401c_5820;
/// With this bit, x86-64 has each call a second time, for its x32 ABI.
const X32_BIT: c_long = 0x4000_0000;
const X32_IOCTL: c_long = X32_BIT | 514;

/// A call, and the cases in which a filter catches it. With no case, it always does.
type Caught = (c_long, Vec<SeccompRule>);

/// The filters, in the order to install them. Where both catch a call, the later one decides.
pub fn filters(is_build: bool) -> Result<[BpfProgram; 2]> {
    let ignored = if is_build { calls_ignored_in_a_build() } else { ignored_calls()? };
    Ok([filter(denied_calls()?, libc::EPERM)?, filter(ignored, 0)?])
}

/// Build tools set modes and dates freely, and stop if they can't. So those calls succeed, and do nothing.
fn calls_ignored_in_a_build() -> Vec<Caught> {
    let calls = METADATA_CALLS.iter().chain(OLDER_CALLS).chain(&[libc::SYS_utimensat]);
    calls.map(|&call| (call, Vec::new())).collect()
}

fn denied_calls() -> Result<Vec<Caught>> {
    let always = METADATA_CALLS.iter().chain(OLDER_CALLS).chain(LASTING_CALLS);
    let always = always.map(|&call| (call, Vec::new()));
    let not_unix = vec![case(&[(0, Dword, Ne, libc::AF_UNIX as u64)])?];
    let sets_flags = vec![
        case(&[(1, Dword, Eq, FS_IOC_SETFLAGS)])?,
        case(&[(1, Dword, Eq, FS_IOC_FSSETXATTR)])?,
    ];
    let sometimes = [
        // Every network protocol.
        (libc::SYS_socket, not_unix.clone()),
        (libc::SYS_socketpair, not_unix),
        // A ring makes sockets and sets attributes without these calls.
        (libc::SYS_io_uring_setup, Vec::new()),
        (libc::SYS_ioctl, sets_flags.clone()),
        (X32_IOCTL, sets_flags),
        // Setting dates, except those of an open file to now, which is what `touch` does.
        (libc::SYS_utimensat, vec![case(&[(1, Qword, Ne, 0)])?, case(&[(2, Qword, Ne, 0)])?]),
        // Setting the limits of another process, such as the opponent.
        (libc::SYS_prlimit64, vec![case(&[(0, Dword, Ne, 0), (2, Qword, Ne, 0)])?]),
    ];
    Ok(always.chain(sometimes).collect())
}

/// Python's `multiprocessing` makes its socket private with `chmod 600`, and stops if it can't.
/// The scratch folder is private already, so that call succeeds and does nothing.
fn ignored_calls() -> Result<Vec<Caught>> {
    let makes_private = |mode_at| case(&[(mode_at, Dword, Eq, 0o600)]).map(|case| vec![case]);
    Ok(vec![
        (libc::SYS_fchmodat, makes_private(2)?),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_chmod, makes_private(1)?),
    ])
}

/// Holds if each of these arguments, by its index, compares so with a value.
fn case(conditions: &[(u8, SeccompCmpArgLen, SeccompCmpOp, u64)]) -> Result<SeccompRule> {
    let condition =
        |(index, size, comparison, value)| SeccompCondition::new(index, size, comparison, value);
    Ok(SeccompRule::new(conditions.iter().cloned().map(condition).collect::<Result<_, _>>()?)?)
}

/// A filter under which the caught calls return `error_number` without running.
fn filter(caught: Vec<Caught>, error_number: i32) -> Result<BpfProgram> {
    let mut rules = BTreeMap::new();
    for (call, cases) in caught {
        #[allow(clippy::useless_conversion, reason = "a `c_long` has 32 bits on some processors")]
        rules.extend([call, call | X32_BIT].map(|call| (i64::from(call), cases.clone())));
    }
    let action = SeccompAction::Errno(error_number.cast_unsigned());
    let processor = std::env::consts::ARCH.try_into()?;
    Ok(SeccompFilter::new(rules, SeccompAction::Allow, action, processor)?.try_into()?)
}
