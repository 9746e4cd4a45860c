//! Options as users write them: their names, times and amounts of memory.

use std::time::Duration;

use anyhow::{Context, Result};
use lazy_regex::regex_captures;
use serde::{Deserialize, Serialize};

/// Where a user has written the options, so that a message can name one in the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Spelling {
    #[default]
    CommandLine,
    ClassFile,
    Python,
}

impl Spelling {
    /// `--allow-read` or `allow_read`.
    pub fn of(self, option: &str) -> String {
        if self == Spelling::CommandLine {
            format!("--{}", option.replace('_', "-"))
        } else {
            option.replace('-', "_")
        }
    }
}

/// A clock, or another allowance of time.
pub fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse().ok().filter(|it| (0.001..=1e6).contains(it));
    seconds
        .map(Duration::from_secs_f64)
        .context("a time is a number of seconds from 0.001 to 1000000")
}

/// The megabytes in `512`, `512M` or `2G`, with any `B` or `iB` after it.
pub fn parse_megabytes(text: &str) -> Result<u64> {
    let megabytes = regex_captures!(r"(?i)^\s*([\d.e+]+)\s*(?:(g)|m)?i?b?\s*$", text).and_then(
        |(_, number, giga)| {
            Some(number.parse::<f64>().ok()? * if giga.is_empty() { 1.0 } else { 1024.0 })
        },
    );
    let megabytes = megabytes.filter(|it| (1.0..=1e7).contains(it)).map(|it| it as u64);
    megabytes.context("memory is a number of megabytes, such as 512, or of gigabytes, such as 2G")
}
