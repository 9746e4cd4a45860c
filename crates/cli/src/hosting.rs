//! Matches and tournaments for a host such as Python, which takes the results as values and sees
//! to Ctrl-C itself. The words are those that follow the command's name on a command line.

use std::ffi::OsString;
use std::io;

use anyhow::{Result, anyhow};
use clap::{Args, FromArgMatches};
use lionshare_arena::Stop;
use lionshare_arena::tournament::{Cluster, Standings};
use lionshare_core::Record;

use crate::{duel, tournament};

/// Plays a match, and gives its records in game order.
///
/// # Errors
/// Those of `lionshare match`.
pub fn play_match(words: Vec<OsString>, stop: &Stop) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    duel::play(parse(words)?, stop, io::sink(), |record| records.push(record))?;
    Ok(records)
}

/// Plays or resumes a tournament, here or on a cluster.
///
/// # Errors
/// Those of `lionshare tournament`.
pub fn play_tournament(
    words: Vec<OsString>,
    cluster: Option<&mut dyn Cluster>,
    stop: &Stop,
) -> Result<Standings> {
    tournament::play(&parse(words)?, cluster, stop)
}

fn parse<A: Args + FromArgMatches>(words: Vec<OsString>) -> Result<A> {
    let command = clap::Command::new("lionshare").no_binary_name(true).disable_help_flag(true);
    let matches = A::augment_args(command).try_get_matches_from(words);
    matches.and_then(|matches| A::from_arg_matches(&matches)).map_err(|error| {
        // The advice that follows the mistake is about the command line.
        anyhow!("{}", error.to_string().split("\n\n").next().unwrap_or_default())
    })
}
