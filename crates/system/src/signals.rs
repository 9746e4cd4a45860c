//! The signals that ask a process to end: Ctrl-C, SIGTERM and SIGHUP.

use std::io;

/// One such request.
#[derive(Clone, Copy, Debug)]
pub struct Termination(i32);

impl Termination {
    /// Ends the process, as the signal would have without a handler.
    pub fn end_process(self) -> ! {
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(self.0);
        std::process::exit(128 + self.0)
    }
}

/// From now on, calls `handler` on a thread of its own, in place of ending the process.
#[cfg(unix)]
pub fn on_termination(handler: impl FnMut(Termination) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // `nohup` ignores SIGHUP, and a handler would undo that. Only Linux tells whether it is ignored.
    let hangup = Some(SIGHUP).filter(|&signal| is_known_not_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].iter().chain(&hangup))?;
    let listen = move || signals.forever().map(Termination).for_each(handler);
    std::thread::Builder::new().spawn(listen).map(drop)
}

/// From now on, calls `handler` on a thread of its own, in place of ending the process.
#[cfg(not(unix))]
pub fn on_termination(handler: impl FnMut(Termination) + Send + 'static) -> io::Result<()> {
    use std::sync::Mutex;

    const SIGINT: i32 = 2;
    type Handler = Box<dyn FnMut(Termination) + Send>;
    // The library takes only one handler in a process's life.
    static HANDLERS: Mutex<Vec<Handler>> = Mutex::new(Vec::new());
    let handlers = || HANDLERS.lock().expect("no handler panics");
    if handlers().is_empty() {
        let call_all = move || handlers().iter_mut().for_each(|call| call(Termination(SIGINT)));
        ctrlc::set_handler(call_all).map_err(io::Error::other)?;
    }
    handlers().push(Box::new(handler));
    Ok(())
}

#[cfg(target_os = "linux")]
fn is_known_not_ignored(signal: i32) -> bool {
    let status = procfs::process::Process::myself().and_then(|process| process.status());
    status.is_ok_and(|status| status.sigign >> (signal - 1) & 1 == 0)
}

#[cfg(all(unix, not(target_os = "linux")))]
fn is_known_not_ignored(_: i32) -> bool {
    false
}
