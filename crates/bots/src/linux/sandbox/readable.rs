//! What a bot may read in the sandbox.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::{env, iter};

use lionshare_system::outputs::is_partial_output;

use crate::BotCommand;
use crate::command::is_installed;

const SYSTEM_PATHS: &[&str] = &[
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr",
    "/etc",
    "/nix/store",
    // The rest of `/proc` has other processes' command lines, and so the run's seed.
    "/proc/self",
    "/proc/cpuinfo",
    "/proc/loadavg",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/sys",
    "/proc/uptime",
    "/proc/version",
    "/sys",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];
/// The parts of an installed interpreter, be it a JDK, a virtual environment or pyenv.
const INSTALLATION_PARTS: &[&str] = &[
    "bin",
    "shims",
    "lib",
    "lib64",
    "libexec",
    "conf",
    "pyvenv.cfg",
    "pyenv.d",
    "plugins",
    "version",
    "versions",
];
/// A shell script may start one of these.
const USUAL_INTERPRETERS: [&str; 2] = ["python3", "java"];

pub struct ReadablePaths {
    /// Folders in which it sees the files' names.
    pub listable: Vec<PathBuf>,
    /// Files, and folders in which it can read everything.
    pub readable: Vec<PathBuf>,
}

impl ReadablePaths {
    pub fn of(bot: &BotCommand) -> ReadablePaths {
        let system = SYSTEM_PATHS.iter().map(PathBuf::from).chain(installations(bot));
        let own = bot.own_folder.iter().chain([&bot.program]).chain(&bot.limits.allowed_paths);
        let wanted = system.chain(own.cloned());
        let wanted = Vec::from_iter(wanted.filter_map(|path| path.canonicalize().ok()));
        let hidden = bot.limits.hidden_without_links();
        let readable = wanted.iter().flat_map(|path| excluding(path, &hidden)).collect();
        // `python3 -m` looks for its module among the names in the working folder.
        let has_module = bot.arguments.iter().any(|word| word == "-m");
        let listable = wanted.into_iter().chain(has_module.then(|| bot.working_folder.clone()));
        ReadablePaths { listable: listable.filter(|path| path.is_dir()).collect(), readable }
    }
}

/// The installations of the interpreters that the bot may start, and the user's Python packages.
fn installations(bot: &BotCommand) -> Vec<PathBuf> {
    let names = shebang_words(&bot.program).into_iter().chain(USUAL_INTERPRETERS.map(String::from));
    let programs = names.filter_map(|name| which::which(name).ok()).chain([bot.program.clone()]);
    let programs = programs.flat_map(|program| {
        let behind = [program.canonicalize().ok(), base_interpreter(&program)];
        iter::once(program).chain(behind.into_iter().flatten())
    });
    let bins = programs.filter(|program| is_installed(program)).map(|it| it.with_file_name(""));
    let parts =
        bins.flat_map(|bin| INSTALLATION_PARTS.iter().map(move |it| bin.with_file_name(it)));
    // This is where `pip install --user` puts them.
    let user_base = env::var_os("PYTHONUSERBASE").map(PathBuf::from);
    let user_base = user_base.or_else(|| Some(env::home_dir()?.join(".local")));
    parts.chain(user_base.map(|base| base.join("lib"))).collect()
}

/// The words after a script's `#!`.
fn shebang_words(script: &Path) -> Vec<String> {
    let first_line = File::open(script).map(|file| BufReader::new(file.take(256)).lines().next());
    let first_line = first_line.ok().flatten().and_then(Result::ok).unwrap_or_default();
    first_line.strip_prefix("#!").unwrap_or_default().split_whitespace().map(Into::into).collect()
}

/// The Python that a virtual environment was made from, whose library it uses.
fn base_interpreter(python: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(python.parent()?.with_file_name("pyvenv.cfg")).ok()?;
    let home = settings.lines().find_map(|line| line.strip_prefix("home = "))?;
    Some(Path::new(home).join("python3"))
}

/// Paths that cover all of `path` but the hidden ones. Landlock can only allow, never deny.
fn excluding(path: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    if hidden.iter().any(|hidden| path.starts_with(hidden)) {
        Vec::new()
    } else if hidden.iter().any(|hidden| hidden.starts_with(path)) {
        // A rule for a link would allow whatever it points to.
        let entries = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
        entries
            .filter(|entry| !entry.is_symlink() && !is_partial_output(entry))
            .flat_map(|entry| excluding(&entry, hidden))
            .collect()
    } else {
        vec![path.to_owned()]
    }
}
