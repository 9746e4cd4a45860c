use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use lionshare_core::ForfeitKind;

/// The exit status with which a supervisor says that its bot passed the cap on memory.
pub const OUT_OF_MEMORY_STATUS: u8 = 250;

/// Why a bot gave no answer. It displays as the rest of a sentence that begins "It".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It didn't say `ready` within this time.
    NotReady(Duration),
    OutOfTime,
    /// It passed its cap, in megabytes.
    OutOfMemory(u64),
    Exited(ExitStatus),
    /// It runs on, but has closed its stdin or its stdout.
    ClosedPipe,
}

impl Fault {
    pub fn kind(&self) -> ForfeitKind {
        match self {
            Fault::NotReady(_) => ForfeitKind::NotReady,
            Fault::OutOfTime => ForfeitKind::OutOfTime,
            Fault::OutOfMemory(_) => ForfeitKind::OutOfMemory,
            Fault::Exited(_) | Fault::ClosedPipe => ForfeitKind::Crash,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::NotReady(allowed) => {
                write!(f, "did not answer \"ready\" within {} s", allowed.as_secs_f64())
            }
            Fault::OutOfTime => write!(f, "ran out of time"),
            Fault::OutOfMemory(cap) => write!(f, "used more than its {cap} MB of memory"),
            Fault::Exited(status) => match status.code() {
                Some(0) => write!(f, "exited without answering"),
                // A supervisor reports a signal as a shell does.
                Some(code @ 129..160) => write!(f, "crashed with signal {}", code - 128),
                Some(code) => write!(f, "crashed with exit status {code}"),
                None => write!(f, "crashed with {status}"),
            },
            Fault::ClosedPipe => write!(f, "closed its stdin or stdout without answering"),
        }
    }
}
