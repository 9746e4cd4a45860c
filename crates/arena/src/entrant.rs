use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, ensure};
use lionshare_core::Level;
use serde::{Deserialize, Serialize};

/// A player as the user names it: `medium`, or `mine=cmd:./bot`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entrant {
    /// Its name in results: the label if it has one, or else what the user typed.
    pub label: String,
    /// What plays.
    pub kind: Kind,
    /// Its time for a whole game.
    pub clock: Duration,
    /// The threads that it may search on, if it is the engine.
    pub threads: usize,
    /// Where a bot's relative paths start and its command runs, if not in the current folder.
    pub start_in: Option<PathBuf>,
    /// What a bot may read in the sandbox, if not the folder of its program or script.
    pub folder: Option<PathBuf>,
}

/// What an entrant is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Kind {
    /// A built-in player.
    Level(Level),
    /// A program that speaks the bot protocol, and its arguments.
    Command(Vec<String>),
    /// The folder of a Java player of the 2015 course.
    Course(PathBuf),
}

const BOT_PREFIXES: [&str; 2] = ["cmd:", "cc2:"];

impl Entrant {
    /// An entrant with the default clock.
    pub fn new(label: &str, kind: Kind) -> Entrant {
        let clock = Duration::from_secs(if kind == Kind::Level(Level::Engine) { 10 } else { 300 });
        Entrant { label: label.to_owned(), kind, clock, threads: 1, start_in: None, folder: None }
    }

    /// Whether it plays the same on any machine for the same seed.
    pub fn is_repeatable(&self) -> bool {
        matches!(self.kind, Kind::Level(level) if level != Level::Engine)
    }
}

impl FromStr for Entrant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Entrant> {
        // Both a label and a command may hold an =.
        let is_bot = |name: &str| BOT_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        let mut signs = text.match_indices('=').map(|(at, _)| at).filter(|_| !is_bot(text));
        let sign = signs.clone().find(|at| is_bot(&text[at + 1..])).or(signs.next_back());
        let (label, name) = sign.map_or((text, text), |at| (&text[..at], &text[at + 1..]));
        let kind = name.parse()?;
        ensure!(!label.is_empty(), "the label before = is empty");
        Ok(Entrant::new(label, kind))
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Kind> {
        if let Some(command) = name.strip_prefix("cmd:") {
            let words = shlex::split(command).context("the command has an unclosed quote")?;
            ensure!(!words.is_empty(), "the command after cmd: is empty");
            Ok(Kind::Command(words))
        } else if let Some(folder) = name.strip_prefix("cc2:") {
            ensure!(!folder.is_empty(), "the folder after cc2: is empty");
            Ok(Kind::Course(folder.into()))
        } else {
            let hint = match name.ends_with(".toml") {
                true => "a tournament takes a file of players as --players FILE",
                false => "a bot is cmd:COMMAND, and a 2015 Java player is cc2:FOLDER",
            };
            name.parse().map(Kind::Level).map_err(|error| anyhow!("{error}; {hint}"))
        }
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Kind::Level(level) => level.fmt(f),
            Kind::Command(words) => {
                let quoted = shlex::try_join(words.iter().map(String::as_str));
                write!(f, "cmd:{}", quoted.unwrap_or_else(|_| words.join(" ")))
            }
            Kind::Course(folder) => {
                write!(f, "cc2:{}", PathBuf::from_iter(folder.components()).display())
            }
        }
    }
}

impl From<Kind> for String {
    fn from(kind: Kind) -> String {
        kind.to_string()
    }
}

impl TryFrom<String> for Kind {
    type Error = Error;

    fn try_from(name: String) -> Result<Kind> {
        name.parse()
    }
}

/// A clock or another allowance of time.
///
/// # Errors
/// If it is under a millisecond or over a million seconds.
pub fn seconds(seconds: f64) -> Result<Duration> {
    ensure!(
        (0.001..=1e6).contains(&seconds),
        "a time is a number of seconds from 0.001 to 1000000"
    );
    Ok(Duration::from_secs_f64(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_and_commands_may_both_hold_an_equals_sign() {
        for (text, label, kind) in [
            ("Easy", "Easy", "easy"),
            ("=1+1=easy", "=1+1", "easy"),
            ("cmd:bot --like=easy", "cmd:bot --like=easy", "cmd:bot '--like=easy'"),
            ("a=b=cmd:'my bot' x=cmd:y", "a=b", "cmd:'my bot' 'x=cmd:y'"),
            ("seven=cc2:cc2/g7/", "seven", "cc2:cc2/g7"),
        ] {
            let entrant: Entrant = text.parse().unwrap();
            assert_eq!((&*entrant.label, &*entrant.kind.to_string()), (label, kind));
        }
    }
}
