//! Stdout, stderr, users' text and Ctrl-C, as every command handles them.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use lionshare_core::{Forfeit, Record};
pub use lionshare_system::text::{counted, on_one_line, printable};
use lionshare_system::{StopSignal, on_termination};

static STDOUT_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Prints a line of results. If stdout has failed, the command still goes on, since its files and
/// its exit status are results too.
pub fn print(line: impl Display) {
    if is_stdout_open()
        && let Err(error) = writeln!(io::stdout(), "{line}")
    {
        let _ = STDOUT_FAILURE.set(error);
    }
}

/// Whether printing more is of any use.
pub fn is_stdout_open() -> bool {
    STDOUT_FAILURE.get().is_none()
}

/// Fails if results were lost. It is no failure that a reader such as `head` has seen enough.
pub fn check_stdout() -> Result<()> {
    match STDOUT_FAILURE.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        Some(error) => bail!("cannot write to stdout: {error}"),
        None => Ok(()),
    }
}

/// Prints a line on stderr, if it can.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn print_error(error: &anyhow::Error) {
    note(format!("error: {}", printable(&format!("{error:#}"))));
}

/// Who forfeited a game and why, if anyone did.
pub fn forfeit_notice(record: &Record) -> Option<String> {
    let (forfeit, players) = record.forfeit.as_ref().zip(record.players.as_ref())?;
    Some(forfeit_by(&players[forfeit.seat], forfeit))
}

pub fn forfeit_by(name: &str, forfeit: &Forfeit) -> String {
    printable(&format!("{name} forfeits: it {}", forfeit.reason.replace('\n', "\n    ")))
}

/// How many of a run's games were distinct and, if some were not, how to vary them.
pub fn distinct_notice(distinct: u64, played: u64) -> String {
    if distinct == played {
        return format!("Distinct games: {distinct} of {played}.");
    }
    format!(
        "Distinct games: {distinct} of {played}. Intervals and tests count a repeated game once.\n\
         To vary the games, use --random-opening N or --openings FILE, or have each bot use its seed."
    )
}

/// A signal that Ctrl-C raises from now on.
pub fn stop_on_interrupt() -> Result<&'static StopSignal> {
    static STOP: StopSignal = StopSignal::new();
    on_termination(|_| STOP.raise()).context("cannot listen for Ctrl-C")?;
    Ok(&STOP)
}
