use std::path::{Component, Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;
use std::{env, io};

use anyhow::{Context, Error, Result, bail, ensure};
use lionshare_bots::{
    BotCommand, BotLimits, BuiltBot, CommandFiles, Fingerprint, Submission, check_starts, composed,
    join_words, split_words,
};
use lionshare_core::Level;
use lionshare_games::GameKind;
use lionshare_system::StopSignal;
use lionshare_system::file_names::with_slashes;
use lionshare_system::files::{extension, is_code};
use lionshare_system::outputs::check_spares_folder;
use serde::{Deserialize, Serialize};

use crate::PlayerFunction;

/// A player as the user names it: `medium`, `bots/v3` or `mine=cmd:./bot`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerSpec {
    /// Its name in results: its label, or else its file's name, or what the user typed.
    pub label: String,
    pub kind: PlayerKind,
    /// Its time for a whole game.
    pub clock: Duration,
    /// The threads that it may search on, if it is the engine.
    pub threads: usize,
    /// Where its relative paths start, if not in the current folder.
    pub base_folder: Option<PathBuf>,
    /// The folder in which a `cmd:` bot runs, and which it may read in the sandbox.
    pub folder: Option<PathBuf>,
    /// Whether no other player has that folder, or one inside it.
    pub is_folder_its_own: bool,
    /// What it is made of, once its run has looked.
    pub code: Fingerprint,
    /// The frozen copy that plays, once it has been taken in.
    pub built: Option<BuiltBot>,
    /// Whether a bot is known to start. Then no run tries it first, and a failure is a forfeit.
    pub has_started: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum PlayerKind {
    Level(Level),
    /// The path of a bot's folder, zip or source file.
    Submission(PathBuf),
    /// A program that speaks the bot protocol, and its arguments.
    Command(Vec<String>),
    /// The folder of a Java player of the 2015 course.
    Course(PathBuf),
    /// A function of the calling program. No text names one.
    Function(PlayerFunction),
}

const BOT_PREFIXES: [&str; 2] = ["cmd:", "cc2:"];

impl PlayerSpec {
    /// The default clock of every player but the engine.
    pub const BOT_CLOCK: Duration = Duration::from_secs(300);

    /// A player with the default clock.
    pub fn new(label: &str, kind: PlayerKind) -> PlayerSpec {
        let is_engine = kind == PlayerKind::Level(Level::Engine);
        let clock = if is_engine { Duration::from_secs(10) } else { PlayerSpec::BOT_CLOCK };
        let label = label.to_owned();
        PlayerSpec {
            label,
            kind,
            clock,
            threads: 1,
            base_folder: None,
            folder: None,
            is_folder_its_own: false,
            code: Fingerprint::default(),
            built: None,
            has_started: false,
        }
    }

    /// Reads `[label=]player`, whose paths start from `base_folder`, or else from the current folder.
    pub fn parse(text: &str, base_folder: Option<&Path>) -> Result<PlayerSpec> {
        let locate = |name: &str| base_folder.unwrap_or(Path::new("")).join(name);
        let (label, name) = split_label(text, |name| !name.is_empty() && locate(name).exists());
        ensure!(label != Some(""), "the label before = is empty");
        let kind = name.parse()?;
        let default_label = match kind {
            PlayerKind::Submission(_) => label_of_submission(name, &locate(name))?,
            _ => name.to_owned(),
        };
        let player = PlayerSpec::new(label.unwrap_or(&default_label), kind);
        Ok(PlayerSpec { base_folder: base_folder.map(Path::to_owned), ..player })
    }

    /// Copies, fingerprints and builds a submission or a 2015 player. Other players need nothing.
    pub fn take_in(&mut self, limits: &BotLimits, stop: &StopSignal) -> Result<()> {
        let limits = &BotLimits { is_own_work: false, ..limits.clone() };
        let take_in = || {
            let submission = match &self.kind {
                _ if self.built.is_some() => return Ok(None),
                PlayerKind::Submission(path) => {
                    Submission::read(&self.working_folder()?.join(path), limits)?
                }
                PlayerKind::Course(folder) => {
                    Submission::read_course_player(&self.working_folder()?.join(folder), limits)?
                }
                _ => return Ok(None),
            };
            anyhow::Ok(Some((submission.fingerprint(), submission.build_in_cache(limits, stop)?)))
        };
        if let Some((code, built)) = take_in().with_context(|| self.cannot_start())? {
            (self.code, self.built) = (code, Some(built));
        }
        Ok(())
    }

    /// Whether it is written for the 2015 interface, which can't be told of moves made for it.
    pub fn is_course_player(&self) -> bool {
        let is_built_as_one = self.built.as_ref().is_some_and(|built| built.is_course_player);
        is_built_as_one || matches!(self.kind, PlayerKind::Course(_))
    }

    /// Whether it can play a game. The 2015 course had cookies only.
    pub fn plays(&self, game: GameKind) -> bool {
        game == GameKind::Cookies || !self.is_course_player()
    }

    /// The files of a `cmd:` bot.
    pub(crate) fn command_files(&self) -> io::Result<Option<CommandFiles>> {
        let PlayerKind::Command(words) = &self.kind else { return Ok(None) };
        let (words, working_folder) = (words.clone(), self.working_folder()?);
        Ok(Some(CommandFiles { words, working_folder, is_own_folder: self.is_folder_its_own }))
    }

    /// The files that it is known to run or read.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        match &self.kind {
            PlayerKind::Submission(path) => {
                vec![self.working_folder().unwrap_or_default().join(path)]
            }
            _ => self.command_files().into_iter().flatten().flat_map(|it| it.inputs()).collect(),
        }
    }

    /// Checks that no output would replace, or hide, a file of its own folder.
    pub fn check_spared_by(&self, outputs: &[&Path]) -> Result<()> {
        let folder = match &self.kind {
            PlayerKind::Submission(path) | PlayerKind::Course(path) => {
                self.working_folder()?.join(path)
            }
            _ if self.is_folder_its_own => self.working_folder()?,
            // The folder of a script is its bot's, unless the command is run from within it.
            _ => {
                let Some(folder) = self.command_files()?.and_then(|it| it.first_folder()) else {
                    return Ok(());
                };
                if self.working_folder()?.canonicalize()?.starts_with(folder.canonicalize()?) {
                    return Ok(());
                }
                folder
            }
        };
        outputs.iter().try_for_each(|output| check_spares_folder(output, &folder))
    }

    /// Where its paths start, and its command runs.
    pub fn working_folder(&self) -> io::Result<PathBuf> {
        let mut folder = self.base_folder.clone().map_or_else(env::current_dir, Ok)?;
        folder.extend(&self.folder);
        Ok(folder)
    }

    fn cannot_start(&self) -> String {
        format!("{} cannot start", self.label)
    }

    /// The command of a bot that has shown that it can start, or `None` if it is no bot.
    pub fn tested_command(
        &self,
        limits: &BotLimits,
        stop: &StopSignal,
    ) -> Result<Option<BotCommand>> {
        let test = || {
            let Some(command) = self.command(limits)? else { return Ok(None) };
            if !self.has_started {
                check_starts(&command, stop)?;
            }
            anyhow::Ok(Some(command))
        };
        test().with_context(|| self.cannot_start())
    }

    /// A bot's command, untried, or `None` if it is no bot or has not been taken in.
    pub fn command(&self, limits: &BotLimits) -> Result<Option<BotCommand>> {
        if let Some(built) = &self.built {
            return built.command(limits).map(Some);
        }
        let Some(files) = self.command_files()? else { return Ok(None) };
        let limits = &BotLimits { is_own_work: false, ..limits.clone() };
        let given_folder = self.folder.as_ref().map(|_| files.working_folder.clone());
        let readable = given_folder.or_else(|| files.first_folder());
        BotCommand::find(&files.words, files.working_folder, readable, limits).map(Some)
    }
}

impl PlayerKind {
    /// Whether it is a level that plays the same on any machine for the same seed.
    pub(crate) fn is_fixed_level(&self) -> bool {
        matches!(self, PlayerKind::Level(level) if *level != Level::Engine)
    }
}

impl FromStr for PlayerSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<PlayerSpec> {
        PlayerSpec::parse(text, None)
    }
}

/// Splits `label=player`. A label, a command and a path may each hold an `=`, but no level's name does.
fn split_label(text: &str, exists: impl Fn(&str) -> bool) -> (Option<&str>, &str) {
    let is_bot =
        |name: &str| BOT_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) || exists(name);
    let labelled = text.match_indices('=').map(|(at, _)| (Some(&text[..at]), &text[at + 1..]));
    let splits = Vec::from_iter([(None, text)].into_iter().chain(labelled));
    *splits.iter().find(|(_, name)| is_bot(name)).unwrap_or(&splits[splits.len() - 1])
}

/// A folder's name, or a file's without its extension.
fn label_of_submission(name: &str, path: &Path) -> Result<String> {
    let real = path.canonicalize().ok().filter(|_| !name.is_empty());
    let Some(real) = real else {
        let levels = Vec::from_iter(Level::ALL.iter().map(|level| level.name())).join(", ");
        bail!(
            "there is no level {name:?}, and no such file or folder; a player is a level ({levels}), \
             a bot's folder, zip or source file, cmd:COMMAND or cc2:FOLDER"
        );
    };
    let label = match &*extension(path) {
        _ if path.is_dir() => path.file_name().or(real.file_name()),
        "toml" => bail!(
            "name the folder of a bot.toml; a tournament takes a file of players in its option \"players\""
        ),
        ending if ending == "zip" || is_code(path) => path.file_stem(),
        _ => bail!("{name} is no folder, zip or source file; to run a program, write cmd:COMMAND"),
    };
    Ok(composed(&label.map_or(name.into(), |label| label.to_string_lossy())))
}

impl FromStr for PlayerKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<PlayerKind> {
        if let Some(command) = name.strip_prefix("cmd:") {
            let words = split_words(command).context("the command has an unclosed quote")?;
            ensure!(!words.is_empty(), "the command after cmd: is empty");
            Ok(PlayerKind::Command(words))
        } else if let Some(folder) = name.strip_prefix("cc2:") {
            ensure!(!folder.is_empty(), "the folder after cc2: is empty");
            Ok(PlayerKind::Course(folder.into()))
        } else {
            Ok(name.parse().map_or_else(|_| PlayerKind::Submission(name.into()), PlayerKind::Level))
        }
    }
}

impl std::fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            PlayerKind::Level(level) => level.fmt(f),
            PlayerKind::Function(_) => f.write_str("function"),
            // With `./` before it, no path is taken for a level or a command.
            PlayerKind::Submission(path) => {
                let parts = path.components().filter(|part| *part != Component::CurDir);
                f.write_str(&with_slashes(&Path::new(".").join(PathBuf::from_iter(parts))))
            }
            PlayerKind::Command(words) => write!(f, "cmd:{}", join_words(words)),
            PlayerKind::Course(folder) => {
                write!(f, "cc2:{}", with_slashes(&PathBuf::from_iter(folder.components())))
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
    fn labels_commands_and_paths_may_each_hold_an_equals_sign() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["easy", "rate=0.1"] {
            std::fs::create_dir(folder.path().join(name)).unwrap();
        }
        std::fs::write(folder.path().join("easy/v1.2.py"), "").unwrap();
        let [with_option, with_space] = match cfg!(windows) {
            true => ["cmd:bot --like=easy", r#"cmd:"my bot" x=cmd:y"#],
            false => ["cmd:bot '--like=easy'", "cmd:'my bot' 'x=cmd:y'"],
        };
        for (text, label, kind) in [
            ("./easy/", "easy", "./easy"),
            ("easy/v1.2.py", "v1.2", "./easy/v1.2.py"),
            ("rate=0.1", "rate=0.1", "./rate=0.1"),
            ("a=b=rate=0.1", "a=b", "./rate=0.1"),
            ("Easy", "Easy", "easy"),
            ("=1+1=easy", "=1+1", "easy"),
            ("cmd:bot --like=easy", "cmd:bot --like=easy", with_option),
            (r#"a=b=cmd:"my bot" x=cmd:y"#, "a=b", with_space),
            #[cfg(not(windows))]
            ("a=b=cmd:'my bot' x=cmd:y", "a=b", with_space),
            ("seven=cc2:cc2/g7/", "seven", "cc2:cc2/g7"),
        ] {
            let player = PlayerSpec::parse(text, Some(folder.path())).unwrap();
            assert_eq!((&*player.label, &*player.kind.to_string()), (label, kind));
        }
    }
}
