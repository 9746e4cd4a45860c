use std::env;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, ensure};
use lionshare_bots::{BotCommand, BotLimits, check_starts, course_player};
use lionshare_core::Level;
use lionshare_games::GameKind;
use lionshare_system::StopSignal;
use serde::{Deserialize, Serialize};

/// A player as the user names it: `medium`, or `mine=cmd:./bot`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerSpec {
    /// Its name in results: the label if it has one, or else what the user typed.
    pub label: String,
    /// What plays.
    pub kind: PlayerKind,
    /// Its time for a whole game.
    pub clock: Duration,
    /// The threads that it may search on, if it is the engine.
    pub threads: usize,
    /// Where a bot's relative paths start and its command runs, if not in the current folder.
    pub working_folder: Option<PathBuf>,
    /// What a bot may read in the sandbox, if not the folder of its program or script.
    pub readable_folder: Option<PathBuf>,
}

/// What a player is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum PlayerKind {
    /// A built-in player.
    Level(Level),
    /// A program that speaks the bot protocol, and its arguments.
    Command(Vec<String>),
    /// The folder of a Java player of the 2015 course.
    Course(PathBuf),
}

const BOT_PREFIXES: [&str; 2] = ["cmd:", "cc2:"];

impl PlayerSpec {
    /// A player with the default clock.
    pub fn new(label: &str, kind: PlayerKind) -> PlayerSpec {
        let is_engine = kind == PlayerKind::Level(Level::Engine);
        let clock = Duration::from_secs(if is_engine { 10 } else { 300 });
        let label = label.to_owned();
        PlayerSpec { label, kind, clock, threads: 1, working_folder: None, readable_folder: None }
    }

    /// The command of a bot that has just shown that it can start, or `None` for a built-in player.
    ///
    /// # Errors
    /// If it can't be found, compiled or started. The error has the end of its log.
    pub fn tested_command(
        &self,
        limits: &BotLimits,
        stop: &StopSignal,
    ) -> Result<Option<BotCommand>> {
        let test = || {
            let Some(command) = self.command(limits)? else { return Ok(None) };
            check_starts(&command, stop).map(|()| Some(command))
        };
        test().with_context(|| format!("{} cannot start", self.label))
    }

    fn command(&self, limits: &BotLimits) -> Result<Option<BotCommand>> {
        let working_folder = self.working_folder.clone().map_or_else(env::current_dir, Ok)?;
        let limits = limits.with_absolute_paths()?;
        let mut command = match &self.kind {
            PlayerKind::Level(_) => return Ok(None),
            PlayerKind::Course(folder) => course_player(&working_folder.join(folder), limits)?,
            PlayerKind::Command(words) => {
                BotCommand::find(&words[0], &words[1..], working_folder, limits)?
            }
        };
        if let Some(folder) = &self.readable_folder {
            command.allow_reading(folder.clone());
        }
        Ok(Some(command))
    }
}

impl PlayerKind {
    /// Whether it can play a game. The 2015 course had cookies only.
    pub fn plays(&self, game: GameKind) -> bool {
        game == GameKind::Cookies || !matches!(self, PlayerKind::Course(_))
    }

    /// Whether it is a level that plays the same on any machine for the same seed.
    pub(crate) fn is_fixed_level(&self) -> bool {
        matches!(self, PlayerKind::Level(level) if *level != Level::Engine)
    }
}

impl FromStr for PlayerSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<PlayerSpec> {
        let (label, name) = split_label(text).unwrap_or((text, text));
        let kind = name.parse()?;
        ensure!(!label.is_empty(), "the label before = is empty");
        Ok(PlayerSpec::new(label, kind))
    }
}

/// Splits `label=player`. Both a label and a command may hold an `=`, but a level's name has none.
fn split_label(text: &str) -> Option<(&str, &str)> {
    let is_bot = |name: &str| BOT_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    if is_bot(text) {
        return None;
    }
    let mut splits = text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
    splits.find(|(_, name)| is_bot(name)).or_else(|| text.rsplit_once('='))
}

impl FromStr for PlayerKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<PlayerKind> {
        if let Some(command) = name.strip_prefix("cmd:") {
            let words = shlex::split(command).context("the command has an unclosed quote")?;
            ensure!(!words.is_empty(), "the command after cmd: is empty");
            Ok(PlayerKind::Command(words))
        } else if let Some(folder) = name.strip_prefix("cc2:") {
            ensure!(!folder.is_empty(), "the folder after cc2: is empty");
            Ok(PlayerKind::Course(folder.into()))
        } else {
            let hint = match name.ends_with(".toml") {
                true => "a tournament takes a file of players as --players FILE",
                false => "a bot is cmd:COMMAND, and a 2015 Java player is cc2:FOLDER",
            };
            name.parse().map(PlayerKind::Level).map_err(|error| anyhow!("{error}; {hint}"))
        }
    }
}

impl std::fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            PlayerKind::Level(level) => level.fmt(f),
            PlayerKind::Command(words) => {
                let quoted = shlex::try_join(words.iter().map(String::as_str));
                write!(f, "cmd:{}", quoted.unwrap_or_else(|_| words.join(" ")))
            }
            PlayerKind::Course(folder) => {
                write!(f, "cc2:{}", PathBuf::from_iter(folder.components()).display())
            }
        }
    }
}

impl From<PlayerKind> for String {
    fn from(kind: PlayerKind) -> String {
        kind.to_string()
    }
}

impl TryFrom<String> for PlayerKind {
    type Error = Error;

    fn try_from(name: String) -> Result<PlayerKind> {
        name.parse()
    }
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
            let player: PlayerSpec = text.parse().unwrap();
            assert_eq!((&*player.label, &*player.kind.to_string()), (label, kind));
        }
    }
}
