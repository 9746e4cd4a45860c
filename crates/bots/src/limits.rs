use std::io;
use std::path::{self, PathBuf};
use std::time::Duration;

use lionshare_system::sqlite::journals_of;
use serde::{Deserialize, Serialize};
use soft_canonicalize::soft_canonicalize;

use crate::BotCommand;

/// The limits that all of a run's bots share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BotLimits {
    /// The time to answer `ready`, off the clock.
    pub startup: Duration,
    /// The number of cores that a bot runs on.
    pub cores: usize,
    /// The cap on the resident memory of a bot and its children together.
    pub memory_mb: Option<u64>,
    /// Whether bots run in the sandbox.
    pub sandbox: bool,
    /// The run's results. They are no part of a bot in whose folder they lie, and a sandboxed bot
    /// may not read them.
    pub hidden_paths: Vec<PathBuf>,
    /// What every sandboxed bot may read, beside the system's files and its own.
    pub allowed_paths: Vec<PathBuf>,
    /// More variables for every bot, each as `NAME=VALUE`, or as the `NAME` of one of the referee's.
    pub environment: Vec<String>,
    /// Whether a bot is barred from the built-in players, the analysis and the solver.
    pub is_own_work: bool,
}

impl Default for BotLimits {
    fn default() -> BotLimits {
        BotLimits {
            startup: Duration::from_secs(30),
            cores: 1,
            memory_mb: None,
            sandbox: false,
            hidden_paths: Vec::new(),
            allowed_paths: Vec::new(),
            environment: Vec::new(),
            is_own_work: false,
        }
    }
}

impl BotLimits {
    /// The same limits, for a process that starts in another folder.
    ///
    /// # Errors
    /// If the current folder is gone.
    pub fn with_absolute_paths(&self) -> io::Result<BotLimits> {
        let absolute =
            |paths: &[PathBuf]| paths.iter().map(path::absolute).collect::<io::Result<_>>();
        let (hidden_paths, allowed_paths) =
            (absolute(&self.hidden_paths)?, absolute(&self.allowed_paths)?);
        Ok(BotLimits { hidden_paths, allowed_paths, ..self.clone() })
    }

    /// The real places of the run's results, and of the files that a database has beside it.
    pub(crate) fn hidden_without_links(&self) -> Vec<PathBuf> {
        let paths = self.hidden_paths.iter().filter_map(|it| soft_canonicalize(it).ok());
        let with_companions = |path: PathBuf| {
            journals_of(&path).into_iter().chain([path.with_added_extension("lock"), path])
        };
        paths.flat_map(with_companions).collect()
    }
}

/// What a supervisor limits. Its number is the supervisor's exit status when a bot has too much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Memory = 250,
    /// Those of all its processes.
    Threads = 251,
    Files = 252,
}

impl Resource {
    pub const ALL: [Resource; 3] = [Resource::Threads, Resource::Memory, Resource::Files];

    /// The limit, as a number of threads or of megabytes.
    pub fn limit(self, bot: &BotCommand) -> Option<u64> {
        let in_sandbox = |game, build| Some(if bot.is_build { build } else { game });
        match self {
            Resource::Memory => bot.limits.memory_mb,
            _ if !bot.limits.sandbox => None,
            Resource::Threads => in_sandbox(128, 1024),
            Resource::Files => in_sandbox(256, 2048),
        }
    }
}
