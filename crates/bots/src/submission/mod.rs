//! Taking a bot in: from a folder, a zip or a source file to a frozen copy that is built.

mod build;
mod cache;
mod entry;
mod files;
mod java;
mod listing;
mod recipe;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use lionshare_system::StopSignal;
use lionshare_system::files::is_code;
use lionshare_system::outputs::renew_folder;
use serde::{Deserialize, Serialize};

pub use self::entry::is_named_as_bot;
use self::entry::with_readable_sources;
pub(crate) use self::files::make_executable;
use self::files::{Files, is_disks_fault};
pub use self::files::{composed, is_clutter};
use self::java::Origin;
pub use self::listing::Listing;
use self::recipe::Recipe;
use crate::{BotCommand, BotLimits, Fingerprint, check_starts};

/// The file that a version's folder gets last, once the bot has been built.
const BUILD_LOG: &str = "build.log";

/// A bot's files, as they were at one moment, and the way to build them.
#[derive(Debug)]
pub struct Submission {
    files: Files,
    recipe: Recipe,
    /// The name of its source, if it came as that file alone.
    lone_file: Option<String>,
}

/// A submission that is ready to run.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BuiltBot {
    /// The absolute path of the folder in which it was built.
    pub folder: PathBuf,
    pub run: Vec<String>,
    /// Whether it is written for the 2015 interface.
    pub is_course_player: bool,
    /// Whether it is a team's bot that may not use the engine, whatever the run's other bots may.
    pub is_own_work: bool,
    /// The name of its source, if it came as that file alone.
    pub lone_file: Option<String>,
}

/// Why a submission can't play. Any other error is the system's fault.
#[derive(Debug, thiserror::Error)]
#[error("it {summary}: {cause}{}{}", if log.is_empty() { "" } else { "\n" }, log.trim_end())]
pub struct Rejection {
    /// A few words that anyone may see, such as "could not be built".
    pub summary: &'static str,
    /// One line, which may name the submission's files.
    pub cause: String,
    /// The line of the log that says most.
    pub quote: Option<String>,
    /// What its build or its bot printed.
    pub log: String,
}

impl Rejection {
    pub fn new(summary: &'static str, cause: impl Into<String>) -> Rejection {
        Rejection { summary, cause: cause.into(), quote: None, log: String::new() }
    }

    fn by(summary: &'static str) -> impl Fn(Error) -> Rejection {
        move |error| Rejection::new(summary, format!("{error:#}"))
    }

    fn quoting(summary: &'static str, cause: &str, quote: Option<&str>, log: &str) -> Rejection {
        let quote = quote.map(|line| format!("{:.160}", line.trim()));
        Rejection { summary, cause: cause.to_owned(), quote, log: log.to_owned() }
    }

    /// The summary, a colon and the cause, for where the log isn't shown.
    pub fn reason(&self) -> String {
        let quote = self.quote.as_ref().map(|line| format!(" ({line})"));
        format!("{}: {}{}", self.summary, self.cause, quote.unwrap_or_default())
    }
}

impl Submission {
    /// Reads a folder, a zip or a source file, without any of the run's results that it holds.
    pub fn read(path: &Path, limits: &BotLimits) -> Result<Submission, Rejection> {
        let submission = Submission::of(Files::read(path, &limits.hidden_without_links()))?;
        let name = path.file_name().filter(|_| path.is_file() && is_code(path));
        Ok(Submission { lone_file: name.map(|it| it.to_string_lossy().into()), ..submission })
    }

    fn of(files: Result<Files>) -> Result<Submission, Rejection> {
        let files = files.map_err(Rejection::by("could not be unpacked"))?;
        let recipe = Recipe::of(&files).map_err(Rejection::by("could not be built"))?;
        Ok(Submission { files, recipe, lone_file: None })
    }

    /// Reads a group's folder in the 2015 course's `cc2/`.
    pub fn read_course_player(folder: &Path, limits: &BotLimits) -> Result<Submission> {
        let (files, player) = java::course_files(folder, &limits.hidden_without_links())?;
        let recipe = java::recipe(&with_readable_sources(&files)?, &player, Origin::Course)?;
        Ok(Submission { files, recipe, lone_file: None })
    }

    /// What kind of submission it is, such as "Python".
    pub fn kind(&self) -> &'static str {
        self.recipe.kind
    }

    /// Whether it is written for the 2015 interface.
    pub fn is_course_player(&self) -> bool {
        self.recipe.is_course_player
    }

    /// The name that it gives itself in its `bot.toml`.
    pub fn own_name(&self) -> Option<&str> {
        self.recipe.name.as_deref()
    }

    /// It is the same for two submissions whose code differs only in white space and file names.
    pub fn code_hash(&self) -> String {
        with_readable_sources(&self.files).as_ref().unwrap_or(&self.files).code_hash()
    }

    /// Writes its files, as they came, to a folder.
    pub fn write(&self, folder: &Path) -> Result<()> {
        self.files.write(folder)
    }

    /// The hashes of all its files.
    pub fn fingerprint(&self) -> Fingerprint {
        self.files.fingerprint()
    }

    /// Keeps it in `source/` of a folder of its own, and builds it in `build/`, unless that has
    /// been done. Gives the bot, and what its build printed.
    ///
    /// # Errors
    /// A [`Rejection`], a failure of the system, or an interruption.
    pub fn build_in(
        &self,
        folder: &Path,
        limits: &BotLimits,
        stop: &StopSignal,
    ) -> Result<(BuiltBot, String)> {
        let Recipe { run, is_course_player, .. } = &self.recipe;
        let bot = BuiltBot {
            folder: folder.join("build"),
            run: run.clone(),
            is_course_player: *is_course_player,
            is_own_work: limits.is_own_work,
            lone_file: self.lone_file.clone(),
        };
        if let Ok(log) = fs::read_to_string(folder.join(BUILD_LOG)) {
            return Ok((bot, log));
        }
        renew_folder(folder)?;
        let written = self.files.write(&source_of(&bot.folder));
        if let Err(error) = written.and_then(|()| self.recipe.files.write(&bot.folder)) {
            ensure!(!is_disks_fault(&error), error);
            return Err(Rejection::by("could not be unpacked")(error).into());
        }
        // A zip from Windows says nothing of which files are programs.
        make_executable(&bot.folder)?;
        let log = build::run(&self.recipe.build, &bot, limits, stop)?;
        make_executable(&bot.folder)?;
        let written = fs::write(folder.join(BUILD_LOG), &log);
        written.with_context(|| format!("cannot write in {}", folder.display()))?;
        Ok((bot, log))
    }
}

impl BuiltBot {
    pub fn command(&self, limits: &BotLimits) -> Result<BotCommand> {
        let limits = &BotLimits { is_own_work: self.is_own_work, ..limits.clone() };
        let command =
            BotCommand::find(&self.run, self.folder.clone(), Some(self.folder.clone()), limits)?;
        Ok(BotCommand { is_frozen: true, lone_file: self.lone_file.clone(), ..command })
    }

    /// Starts it once.
    ///
    /// # Errors
    /// A [`Rejection`], or an interruption.
    pub fn check_starts(&self, limits: &BotLimits, stop: &StopSignal) -> Result<()> {
        let started = self.command(limits).and_then(|command| check_starts(&command, stop));
        ensure!(!stop.is_raised(), "interrupted");
        let Err(error) = started else { return Ok(()) };
        ensure!(!error.is::<std::io::Error>(), error);
        let report = format!("{error}\n");
        let (fault, rest) = report.split_once('\n').unwrap_or_default();
        let is_error =
            |line: &&str| ["Error", "Exception", "error: "].iter().any(|it| line.contains(it));
        Err(Rejection::quoting("could not be started", fault, rest.lines().rfind(is_error), rest)
            .into())
    }
}

/// Where a submission is kept as it came, beside the folder in which it is built.
pub fn source_of(build_folder: &Path) -> PathBuf {
    build_folder.with_file_name("source")
}
