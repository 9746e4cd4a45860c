//! The command that starts a bot, and the folder and the variables that it starts with.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io, path};

use anyhow::{Context, Result, bail, ensure};
use lazy_regex::regex_is_match;
use lionshare_system::OWN_WORK_VARIABLE;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::limits::{BotLimits, Resource};
use crate::supervisor;

/// The referee's variables that a sandboxed bot gets. They say where programs and libraries are.
const INHERITED_VARIABLES: [&str; 12] = [
    "HOME",
    "JAVA_HOME",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LD_LIBRARY_PATH",
    "PATH",
    "PYENV_VERSION",
    "PYTHONHOME",
    "PYTHONPATH",
    "PYTHONUSERBASE",
    "VIRTUAL_ENV",
];
/// Python writes no caches and speaks UTF-8. Its debugger would wait on stdin, which is the referee's.
/// Colour codes would be noise in records and reports.
const SET_VARIABLES: [(&str, &str); 4] = [
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONUTF8", "1"),
    ("PYTHONBREAKPOINT", "0"),
    ("NO_COLOR", "1"),
];
/// These would overrule those.
const REMOVED_VARIABLES: [&str; 2] = ["PYTHONIOENCODING", "FORCE_COLOR"];

const LONE_FILE_HINT: &str = "(It was copied alone. If it needs other files, put them all in a folder, and use that as the bot.)";

/// A bot that is found, built if need be, and ready to start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BotCommand {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<String>,
    pub(crate) working_folder: PathBuf,
    /// What the sandbox lets it read, beside system files.
    pub(crate) own_folder: Option<PathBuf>,
    pub(crate) limits: BotLimits,
    /// Whether its working folder is a copy that no game may change.
    pub(crate) is_frozen: bool,
    /// The author's name for its source, if it came as that file alone.
    pub(crate) lone_file: Option<String>,
    /// A build may write to its working folder.
    pub(crate) is_build: bool,
    /// The folder that is one process's alone, and goes when it ends.
    pub(crate) scratch: Option<PathBuf>,
}

impl BotCommand {
    /// Finds the program of `words` as a shell in `working_folder` would. The sandbox lets it read
    /// `own_folder`.
    ///
    /// # Errors
    /// If there is no such program, it isn't executable, or its name could mean two programs.
    pub fn find(
        words: &[String],
        working_folder: PathBuf,
        own_folder: Option<PathBuf>,
        limits: &BotLimits,
    ) -> Result<BotCommand> {
        let (program, arguments) = words.split_first().context("the command is empty")?;
        Ok(BotCommand {
            program: find_program(program, &working_folder)?,
            arguments: arguments.to_vec(),
            working_folder,
            own_folder,
            limits: limits.with_absolute_paths()?,
            is_frozen: false,
            lone_file: None,
            is_build: false,
            scratch: None,
        })
    }

    /// A limit, as a number of threads or of megabytes.
    pub(crate) fn limit(&self, resource: Resource) -> Option<u64> {
        let in_sandbox = |game, build| Some(if self.is_build { build } else { game });
        match resource {
            Resource::Memory => self.limits.memory_mb,
            _ if !self.limits.sandbox => None,
            Resource::Threads => in_sandbox(128, 1024),
            Resource::Files => in_sandbox(256, 2048),
        }
    }

    /// A line on how the referee may have caused a failure, if the end of its log looks like that.
    pub(crate) fn hint_for(&self, log: &str) -> Option<String> {
        let lacks_file =
            regex_is_match!(r"(?i)no module named|no such file|not ?found|cannot find", log);
        if lacks_file && self.lone_file.is_some() {
            return Some(LONE_FILE_HINT.to_owned());
        }
        let is_denied =
            regex_is_match!(r"(?i)denied|not permitted|too large|environ|no module named", log);
        let is_suspect = self.limits.sandbox && (is_denied || log.is_empty());
        is_suspect.then(|| supervisor::sandbox_hint(&self.limits))
    }

    /// The command for one process, and any folder that is that process's alone. In the sandbox,
    /// that is an empty one. Outside it, a frozen bot gets a copy of its own folder.
    pub(crate) fn with_scratch_folder(&self) -> Result<(BotCommand, Option<TempDir>)> {
        let (mut bot, shown) = (self.clone(), self.working_folder.display());
        ensure!(self.working_folder.is_dir(), "a bot's folder {shown} has gone");
        if self.limits.sandbox {
            let scratch = TempDir::with_prefix("lionshare-bot-");
            let scratch = scratch.context("cannot make a bot's scratch folder")?;
            bot.scratch = Some(scratch.path().to_owned());
            return Ok((bot, Some(scratch)));
        }
        if !self.is_frozen {
            return Ok((bot, None));
        }
        let copy = copy_for_game(&self.working_folder);
        let copy = copy.with_context(|| format!("cannot copy {shown} for a game"))?;
        if let Ok(program) = self.program.strip_prefix(&self.working_folder) {
            bot.program = copy.path().join(program);
        }
        bot.working_folder = copy.path().to_owned();
        bot.scratch = Some(copy.path().to_owned());
        Ok((bot, Some(copy)))
    }

    /// The bot's own process.
    pub(crate) fn to_process(&self) -> Command {
        let mut process = Command::new(&self.program);
        process.args(&self.arguments).current_dir(&self.working_folder);
        let inherited = |name| Some((name, env::var_os(name)?));
        if self.limits.sandbox {
            process.env_clear().envs(INHERITED_VARIABLES.into_iter().filter_map(inherited));
        }
        REMOVED_VARIABLES.into_iter().fold(process.envs(SET_VARIABLES), Command::env_remove);
        process.envs(self.temporary_folder().map(|scratch| ("TMPDIR", scratch)));
        for variable in &self.limits.environment {
            let given = variable.split_once('=').map(|(name, value)| (name, value.into()));
            process.envs(given.or_else(|| inherited(variable)));
        }
        process.envs(self.limits.is_own_work.then_some((OWN_WORK_VARIABLE, "1")));
        self.add_java_options(&mut process);
        process
    }

    fn temporary_folder(&self) -> Option<&PathBuf> {
        self.scratch.as_ref().filter(|_| self.limits.sandbox)
    }

    fn add_java_options(&self, process: &mut Command) {
        const VARIABLE: &str = "JAVA_TOOL_OPTIONS";
        let mut options = Vec::new();
        if let Some(cap) = self.limits.memory_mb {
            // A JVM sizes its heap by the machine's memory, and needs room beside the heap.
            options.push(format!("-XX:MaxRAM={cap}m -XX:MaxRAMPercentage=55"));
        }
        if let Some(scratch) = self.temporary_folder() {
            options.push(format!("\"-Djava.io.tmpdir={}\"", scratch.display()));
        }
        if !options.is_empty() {
            let given = process.get_envs().find(|(name, _)| *name == VARIABLE);
            let given = given.and_then(|(_, value)| Some(value?.to_str()?.to_owned()));
            options.extend(given.or(env::var(VARIABLE).ok().filter(|_| !self.limits.sandbox)));
            process.env(VARIABLE, options.join(" "));
        }
    }
}

/// Whether a program is where interpreters and tools are installed.
pub(crate) fn is_installed(program: &Path) -> bool {
    let is_on_path = |folder: &Path| {
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|it| it == folder)
    };
    program.parent().is_some_and(|folder| match cfg!(windows) {
        true => folder.ends_with("bin") || folder.ends_with("Scripts") || is_on_path(folder),
        false => folder.ends_with("bin") || folder.ends_with("shims"),
    })
}

/// The user's Python on Windows, where `python3` is seldom more than a link to the Microsoft Store.
/// So is `python`, if Python's installer has left only its launcher `py` on the `PATH`.
fn windows_python() -> Option<PathBuf> {
    let found = ["python", "py"].into_iter().flat_map(which::which_all_global).flatten();
    found.min_by_key(|program| program.ends_with("WindowsApps/python.exe"))
}

pub(crate) fn find_program(name: &str, working_folder: &Path) -> Result<PathBuf> {
    if cfg!(windows) && ["python", "python3"].contains(&name) {
        return windows_python().context("Python is not installed, or is not on the PATH");
    }
    let here = working_folder.join(name);
    if let Ok(found) = which::which_in(name, env::var_os("PATH"), working_folder) {
        let found = path::absolute(found)?;
        ensure!(
            !here.is_file() || same_file::is_same_file(&here, &found).unwrap_or(true),
            "{name} could be either of two programs: write ./{name} for the one in {}, or write {}",
            working_folder.display(),
            found.display()
        );
        return Ok(found);
    }
    match (here.is_file(), name.contains(path::is_separator)) {
        (true, true) => bail!("{name} is not executable; use chmod +x, or name its interpreter"),
        (true, false) => bail!("{name} is not on the PATH; for the file here, write ./{name}"),
        (false, _) => bail!("there is no program {name:?}; quote a path that has spaces"),
    }
}

/// A copy of a built bot's folder, beside it, so that nothing that a game writes reaches another.
fn copy_for_game(folder: &Path) -> io::Result<TempDir> {
    let copy = TempDir::with_prefix_in("game-", folder.with_file_name(""))?;
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry = entry?;
        let target = copy.path().join(entry.path().strip_prefix(folder).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &target)?;
            File::options()
                .write(true)
                .open(target)?
                .set_modified(entry.metadata()?.modified()?)?;
        } else if entry.path_is_symlink() {
            #[cfg(unix)]
            std::os::unix::fs::symlink(fs::read_link(entry.path())?, target)?;
        }
    }
    Ok(copy)
}
