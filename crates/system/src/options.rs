//! Options as users write them: their names, numbers, times and amounts of memory.

use std::fmt::Display;
use std::num::{IntErrorKind, ParseIntError};
use std::ops::{Bound, RangeBounds};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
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

    /// `--sizes 5,4`, `sizes = [5,4]` or `sizes=[5,4]`, for a value that displays as JSON.
    pub fn with_value(self, option: &str, value: impl Display) -> String {
        let (option, value) = (self.of(option), value.to_string());
        match self {
            Spelling::CommandLine => format!("{option} {}", value.trim_matches(['"', '[', ']'])),
            Spelling::ClassFile => format!("{option} = {value}"),
            Spelling::Python => format!("{option}={value}"),
        }
    }
}

/// The parser of a whole number in a range, such as `1..=256` or `0..`.
pub fn whole_number<T>(range: impl RangeBounds<T> + Clone) -> impl Fn(&str) -> Result<T> + Clone
where
    T: FromStr<Err = ParseIntError> + PartialOrd + Display,
{
    move |text| match (text.trim().parse(), range.start_bound(), range.end_bound()) {
        (Ok(number), ..) if range.contains(&number) => Ok(number),
        (_, Bound::Included(least), Bound::Included(most)) => {
            bail!("it must be a whole number from {least} to {most}")
        }
        (Err(error), ..) if *error.kind() == IntErrorKind::PosOverflow => bail!("it is too large"),
        (_, Bound::Included(least), _) => bail!("it must be a whole number, at least {least}"),
        _ => bail!("it must be a whole number"),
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
