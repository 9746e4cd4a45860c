use std::io;
use std::path::{self, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The limits that all of a run's bots share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BotLimits {
    /// The time to answer `ready`, off the clock.
    pub startup: Duration,
    /// The cap on the resident memory of a bot and its children together.
    pub memory_mb: Option<u64>,
    /// Whether bots run in the sandbox.
    pub sandbox: bool,
    /// The run's results, which a sandboxed bot may not read even in its own folder.
    pub hidden_paths: Vec<PathBuf>,
    /// What every sandboxed bot may read, beside the system's files and its own.
    pub allowed_paths: Vec<PathBuf>,
}

impl Default for BotLimits {
    fn default() -> BotLimits {
        BotLimits {
            startup: Duration::from_secs(30),
            memory_mb: None,
            sandbox: false,
            hidden_paths: Vec::new(),
            allowed_paths: Vec::new(),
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
        Ok(BotLimits { hidden_paths, allowed_paths, ..*self })
    }
}
