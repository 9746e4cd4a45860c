//! Progress, errors, Ctrl-C and files of records, as every command handles them.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lionshare_arena::Stop;
use lionshare_core::Record;

/// A bar on stderr, which is hidden unless that is a terminal.
pub fn progress(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left  {wide_msg}");
    let bar = ProgressBar::new(games).with_finish(ProgressFinish::AndClear);
    let bar = bar.with_style(style.expect("the template is valid"));
    bar.tick();
    bar
}

pub fn report(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
}

/// A user's text with its control characters disarmed, for the terminal.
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
pub fn stop_on_interrupt() -> Result<&'static Stop> {
    static STOP: Stop = Stop::new();
    ctrlc::set_handler(|| STOP.raise()).context("cannot listen for Ctrl-C")?;
    Ok(&STOP)
}

/// Games among fixed levels lose their times, so that a seed gives the very same records.
pub fn for_export(mut record: Record, is_repeatable: bool) -> Record {
    record.time_ms = record.time_ms.filter(|_| !is_repeatable);
    record
}

/// A file that gets each record as a whole line, at once.
pub struct RecordFile {
    file: File,
    path: PathBuf,
}

impl RecordFile {
    pub fn create(path: &Path) -> Result<RecordFile> {
        let file =
            File::create(path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(RecordFile { file, path: path.to_owned() })
    }

    pub fn write(&mut self, record: &Record) -> Result<()> {
        let line = serde_json::to_string(record)? + "\n";
        self.file
            .write_all(line.as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
