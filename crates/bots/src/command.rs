//! The command that starts a bot.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, path};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::BotLimits;

/// A bot that is found, compiled if need be, and ready to start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BotCommand {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<String>,
    pub(crate) working_folder: PathBuf,
    /// What the sandbox lets it read beside system files. If this is empty, its command decides.
    pub(crate) readable_folders: Vec<PathBuf>,
    pub(crate) limits: BotLimits,
}

impl BotCommand {
    /// Finds `program` as a shell in `working_folder` would.
    ///
    /// # Errors
    /// If there is no such program, or it isn't executable.
    pub fn find(
        program: &str,
        arguments: &[String],
        working_folder: PathBuf,
        limits: BotLimits,
    ) -> Result<BotCommand> {
        Ok(BotCommand {
            program: find_program(program, &working_folder)?,
            arguments: arguments.to_vec(),
            working_folder,
            readable_folders: Vec::new(),
            limits,
        })
    }

    /// Lets the bot read a folder in the sandbox.
    pub fn allow_reading(&mut self, folder: PathBuf) {
        self.readable_folders.push(folder);
    }

    /// The bot's own process. `scratch` is the folder that it may write to in the sandbox.
    pub(crate) fn to_process(&self, scratch: Option<&Path>) -> Command {
        let mut process = Command::new(&self.program);
        process.args(&self.arguments).current_dir(&self.working_folder);
        // Its log goes into records and reports, where colour codes are noise.
        process.env("PYTHONDONTWRITEBYTECODE", "1").env("NO_COLOR", "1").env_remove("FORCE_COLOR");
        let mut java_options = Vec::new();
        if let Some(cap) = self.limits.memory_mb {
            // A JVM sizes its heap by the machine's memory, and needs room beside the heap.
            java_options.push(format!("-XX:MaxRAM={cap}m -XX:MaxRAMPercentage=55"));
        }
        if let Some(scratch) = scratch {
            process.env("TMPDIR", scratch);
            java_options.push(format!("\"-Djava.io.tmpdir={}\"", scratch.display()));
        }
        if !java_options.is_empty() {
            java_options.extend(env::var("JAVA_TOOL_OPTIONS"));
            process.env("JAVA_TOOL_OPTIONS", java_options.join(" "));
        }
        process
    }
}

fn find_program(name: &str, working_folder: &Path) -> Result<PathBuf> {
    if let Ok(found) = which::which_in(name, env::var_os("PATH"), working_folder) {
        return Ok(found);
    }
    match (working_folder.join(name).is_file(), name.contains(path::is_separator)) {
        (true, true) => bail!("{name} is not executable; use chmod +x, or name its interpreter"),
        (true, false) => bail!("{name} is not on the PATH; for the file here, write ./{name}"),
        (false, _) => bail!("there is no program {name:?}; quote a path that has spaces"),
    }
}
