use std::io;
use std::path::{self, PathBuf};
use std::time::Duration;

use clap::{Args, Command, FromArgMatches};
use lionshare_system::options::{Spelling, parse_megabytes, parse_seconds};
use lionshare_system::sqlite::journals_of;
use serde::{Deserialize, Serialize};
use soft_canonicalize::soft_canonicalize;

/// The limits that all of a run's bots share.
#[derive(Clone, Debug, Serialize, Deserialize, Args)]
#[command(next_help_heading = "Bots")]
pub struct BotLimits {
    /// A bot's time to answer "ready", off its clock
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    pub startup: Duration,
    /// Cap a bot's memory, with its children's: 512, 512M or 2G (Linux)
    #[arg(long = "memory", value_name = "MB", value_parser = parse_megabytes)]
    pub memory_mb: Option<u64>,
    /// Keep bots from the network, and from all files but the system's and their own (Linux)
    #[arg(long)]
    pub sandbox: bool,
    /// Let sandboxed bots read this folder or file too. It may be given many times
    #[arg(long = "allow-read", value_name = "DIR")]
    pub allowed_paths: Vec<PathBuf>,
    /// Give bots this variable, even in the sandbox. Without a value it has yours. It may be given many times
    #[arg(long = "env", value_name = "NAME[=VALUE]", value_parser = parse_variable)]
    pub environment: Vec<String>,
    /// The number of cores that a bot runs on.
    #[arg(skip = 1usize)]
    pub cores: usize,
    /// The run's results. They are no part of a bot in whose folder they lie, and a sandboxed bot
    /// may not read them.
    #[arg(skip)]
    pub hidden_paths: Vec<PathBuf>,
    /// Whether a bot is barred from the built-in players, the analysis and the solver.
    #[arg(skip)]
    pub is_own_work: bool,
    #[arg(skip)]
    pub spelling: Spelling,
}

fn parse_variable(text: &str) -> Result<String, &'static str> {
    let has_name = !text.is_empty() && !text.starts_with('=');
    has_name.then(|| text.to_owned()).ok_or("it needs a variable's name")
}

impl Default for BotLimits {
    fn default() -> BotLimits {
        let no_options = BotLimits::augment_args(Command::new("")).get_matches_from([""]);
        BotLimits::from_arg_matches(&no_options).expect("every option has a default")
    }
}

impl BotLimits {
    /// The same limits, for a process that starts in another folder.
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
}
