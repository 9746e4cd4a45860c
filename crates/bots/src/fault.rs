use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use lionshare_core::ForfeitKind;

use crate::BotCommand;
use crate::limits::Resource;

/// Why a bot gave no answer. It displays as the rest of a sentence that begins "It".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It didn't say `ready` within this time.
    NotReady(Duration),
    OutOfTime,
    /// It passed this limit.
    Overused(Resource, u64),
    Exited(ExitStatus),
    /// It runs on, but has closed its stdin or its stdout.
    ClosedPipe,
}

impl Fault {
    /// Why a bot has ended with this status.
    pub fn of_exit(bot: &BotCommand, status: ExitStatus) -> Fault {
        let resource = Resource::ALL.into_iter().find(|&it| status.code() == Some(it as i32));
        let overused = resource.and_then(|it| Some(Fault::Overused(it, bot.limit(it)?)));
        overused.unwrap_or(Fault::Exited(status))
    }

    /// Whether the sandbox, or a file that wasn't copied, may have caused it.
    pub fn may_be_due_to_setup(&self) -> bool {
        matches!(self, Fault::NotReady(_) | Fault::Exited(_) | Fault::ClosedPipe)
    }

    pub fn kind(&self) -> ForfeitKind {
        match self {
            Fault::NotReady(_) => ForfeitKind::NotReady,
            Fault::OutOfTime => ForfeitKind::OutOfTime,
            Fault::Overused(Resource::Memory, _) => ForfeitKind::OutOfMemory,
            Fault::Overused(..) | Fault::Exited(_) | Fault::ClosedPipe => ForfeitKind::Crash,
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
            Fault::Overused(resource, limit) => match resource {
                Resource::Memory => write!(f, "used more than its {limit} MB of memory"),
                Resource::Threads => write!(f, "had more than {limit} processes and threads"),
                Resource::Files => write!(f, "wrote more than its {limit} MB of files"),
            },
            Fault::Exited(status) => match status.code() {
                Some(0) => write!(f, "exited without answering"),
                // A supervisor reports a signal as a shell does.
                Some(code @ 129..160) if cfg!(target_os = "linux") => {
                    write!(f, "crashed with signal {}", code - 128)
                }
                Some(code @ 1..) => write!(f, "crashed with exit status {code}"),
                // A signal, or one of Windows's codes, which are known in hexadecimal.
                _ => write!(f, "crashed with {status}"),
            },
            Fault::ClosedPipe => write!(f, "closed its stdin or stdout without answering"),
        }
    }
}
