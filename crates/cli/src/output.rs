//! Errors, users' text and Ctrl-C, as every command handles them.

use std::io::{self, Write};

use anyhow::{Context, Result};
use lionshare_core::Record;
use lionshare_system::StopSignal;

pub fn print_error(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
}

/// A user's text with its control characters replaced, for the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

/// Who forfeited a game and why, if anyone did.
pub fn forfeit_notice(record: &Record) -> Option<String> {
    let (forfeit, players) = record.forfeit.as_ref().zip(record.players.as_ref())?;
    let reason = forfeit.reason.replace('\n', "\n    ");
    Some(printable(&format!("{} forfeits: it {reason}", players[forfeit.seat])))
}

/// `1 game` or `2 games`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A signal that Ctrl-C raises from now on.
pub fn stop_on_interrupt() -> Result<&'static StopSignal> {
    static STOP: StopSignal = StopSignal::new();
    ctrlc::set_handler(|| STOP.raise()).context("cannot listen for Ctrl-C")?;
    Ok(&STOP)
}
