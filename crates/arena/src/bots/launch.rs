//! How a bot is started, and within which limits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, path};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::course;
use crate::{Entrant, Kind};

/// The status with which a keeper says that its bot passed the cap on memory.
pub(super) const OVER_MEMORY: u8 = 250;

static OWN_COMMAND: OnceLock<Vec<OsString>> = OnceLock::new();

/// Says how to run `lionshare`, whose `keeper` command guards bots, if this process is not it.
pub fn set_own_command(words: Vec<OsString>) {
    let _ = OWN_COMMAND.set(words);
}

/// The limits that all of a run's bots share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Confinement {
    /// The time to answer `ready`, off the clock.
    pub startup: Duration,
    /// The cap on the resident memory of a bot and its children together.
    pub memory_mb: Option<u64>,
    /// Whether bots run in the sandbox.
    pub sandbox: bool,
    /// What a sandboxed bot may not read, even in its own folder.
    pub results: Vec<PathBuf>,
}

impl Default for Confinement {
    fn default() -> Confinement {
        let startup = Duration::from_secs(30);
        Confinement { startup, memory_mb: None, sandbox: false, results: Vec::new() }
    }
}

impl Confinement {
    /// # Errors
    /// If this system can't enforce these limits.
    pub fn check(&self) -> Result<()> {
        #[cfg(target_os = "linux")]
        if self.sandbox {
            super::sandbox::check()?;
        }
        if cfg!(not(target_os = "linux")) && (self.sandbox || self.memory_mb.is_some()) {
            bail!("--sandbox and --memory are available on Linux only");
        }
        Ok(())
    }

    pub(crate) fn with_absolute_paths(&self) -> Result<Confinement> {
        let results = self.results.iter().map(path::absolute).collect::<Result<_, _>>()?;
        Ok(Confinement { results, ..*self })
    }
}

/// A bot that is found, compiled if need be, and ready to start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<String>,
    pub(super) start_in: PathBuf,
    /// What the sandbox lets it read beside system files, if its command doesn't show that.
    pub(super) folders: Vec<PathBuf>,
    pub(super) confinement: Confinement,
}

impl Launch {
    /// How to start `entrant`, or `None` for a built-in player.
    ///
    /// # Errors
    /// If its program can't be found, or doesn't compile.
    pub fn prepare(entrant: &Entrant, confinement: &Confinement) -> Result<Option<Launch>> {
        let start_in = entrant.start_in.clone().map_or_else(env::current_dir, Ok)?;
        let confinement = confinement.with_absolute_paths()?;
        let mut launch = match &entrant.kind {
            Kind::Level(_) => return Ok(None),
            Kind::Course(folder) => course::launch(&start_in.join(folder), confinement)?,
            Kind::Command(words) => Launch {
                program: find_program(&words[0], &start_in)?,
                arguments: words[1..].to_vec(),
                start_in,
                folders: Vec::new(),
                confinement,
            },
        };
        launch.folders.extend(entrant.folder.clone());
        Ok(Some(launch))
    }

    /// The command for one game, and the scratch folder that it may write to in the sandbox.
    pub(super) fn command(&self) -> Result<(Command, Option<TempDir>)> {
        let scratch = self.confinement.sandbox.then(|| TempDir::with_prefix("lionshare-bot-"));
        let scratch = scratch.transpose().context("cannot make a bot's scratch folder")?;
        let mut command = match cfg!(target_os = "linux") {
            true => Orders::new(self, scratch.as_ref().map(TempDir::path)).command()?,
            false => self.bare_command(None),
        };
        // Its log goes into records and reports, where colour codes are noise.
        command.env("PYTHONDONTWRITEBYTECODE", "1").env("NO_COLOR", "1").env_remove("FORCE_COLOR");
        Ok((command, scratch))
    }

    pub(super) fn bare_command(&self, scratch: Option<&Path>) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(&self.start_in);
        let mut java_options = Vec::new();
        if let Some(cap) = self.confinement.memory_mb {
            // A JVM sizes its heap by the machine's memory, and needs room beside the heap.
            java_options.push(format!("-XX:MaxRAM={cap}m -XX:MaxRAMPercentage=55"));
        }
        if let Some(scratch) = scratch {
            command.env("TMPDIR", scratch);
            java_options.push(format!("\"-Djava.io.tmpdir={}\"", scratch.display()));
        }
        if !java_options.is_empty() {
            java_options.extend(env::var("JAVA_TOOL_OPTIONS"));
            command.env("JAVA_TOOL_OPTIONS", java_options.join(" "));
        }
        command
    }
}

fn find_program(name: &str, start_in: &Path) -> Result<PathBuf> {
    let found = which::which_in(name, env::var_os("PATH"), start_in);
    found.or_else(|_| match (start_in.join(name).is_file(), name.contains(path::is_separator)) {
        (true, true) => bail!("{name} is not executable; use chmod +x, or name its interpreter"),
        (true, false) => bail!("{name} is not on the PATH; for the file here, write ./{name}"),
        (false, _) => bail!("there is no program {name:?}; quote a path that has spaces"),
    })
}

/// What `lionshare keeper` is told.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Orders {
    pub launch: Launch,
    pub scratch: Option<PathBuf>,
    /// The process that gives the orders, with which this one must die.
    pub parent: u32,
    /// Whether to become the bot, rather than to guard it.
    pub is_last_stage: bool,
}

impl Orders {
    pub fn new(launch: &Launch, scratch: Option<&Path>) -> Orders {
        let (launch, scratch) = (launch.clone(), scratch.map(Path::to_owned));
        Orders { launch, scratch, parent: std::process::id(), is_last_stage: false }
    }

    pub fn command(&self) -> Result<Command> {
        // This path holds even if the program's file is replaced during a long tournament.
        let words = OWN_COMMAND.get_or_init(|| vec!["/proc/self/exe".into()]);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).arg("keeper").arg(serde_json::to_string(self)?);
        Ok(command)
    }
}

/// Runs `lionshare keeper ORDERS`, and gives its exit status.
///
/// # Errors
/// If the bot can't be started.
pub fn keep(orders: &str) -> Result<u8> {
    #[cfg(target_os = "linux")]
    return super::keeper::obey(serde_json::from_str(orders)?);
    #[cfg(not(target_os = "linux"))]
    bail!("there are no keepers on this system to obey {orders}")
}
