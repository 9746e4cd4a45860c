//! What a bot may read in the sandbox.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::{env, iter};

use lionshare_system::outputs::is_partial_output;
use lionshare_system::sqlite::journals_of;

use crate::code_search::{find_code, is_installed};
use crate::{BotCommand, BotLimits};

const SYSTEM_PATHS: &[&str] = &[
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr",
    "/etc",
    "/nix/store",
    "/proc",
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
        let wanted = system.chain(own_paths(bot)).chain(bot.limits.allowed_paths.clone());
        let wanted = Vec::from_iter(wanted.filter_map(|path| path.canonicalize().ok()));
        let hidden = hidden_paths(&bot.limits);
        let readable = wanted.iter().flat_map(|path| excluding(path, &hidden)).collect();
        // `python3 -m` looks for its module among the names in the working folder.
        let has_module = bot.arguments.iter().any(|word| word == "-m");
        let listable = wanted.into_iter().chain(has_module.then(|| bot.working_folder.clone()));
        ReadablePaths { listable: listable.filter(|path| path.is_dir()).collect(), readable }
    }
}

/// The run's results, without links.
pub fn hidden_paths(limits: &BotLimits) -> Vec<PathBuf> {
    let paths = limits.hidden_paths.iter().filter_map(|path| without_links(path));
    paths.flat_map(|path| journals_of(&path).into_iter().chain([path])).collect()
}

/// A path without links. Neither it nor its folders need exist yet.
fn without_links(path: &Path) -> Option<PathBuf> {
    path.canonicalize()
        .ok()
        .or_else(|| Some(without_links(path.parent()?)?.join(path.file_name()?)))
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

/// The bot's program, and its own folder: the one that it was given, its program's, or its script's.
fn own_paths(bot: &BotCommand) -> Vec<PathBuf> {
    let programs = [Some(bot.program.clone()), bot.program.canonicalize().ok()];
    let programs = Vec::from_iter(programs.into_iter().flatten());
    let folders = if !bot.own_folders.is_empty() {
        bot.own_folders.clone()
    } else if programs.iter().any(|program| is_installed(program)) {
        Vec::from_iter(script_folder(bot).or_else(|| module_folder(bot)))
    } else {
        programs.iter().map(|program| program.with_file_name("")).collect()
    };
    [folders, programs].concat()
}

/// The folder of the module or class that the arguments name, as in `python3 -m bot` or `java Bot`.
fn module_folder(bot: &BotCommand) -> Option<PathBuf> {
    let words = [vec![bot.program.to_string_lossy().into_owned()], bot.arguments.clone()].concat();
    Some(find_code(&words, &bot.working_folder, false).first()?.with_file_name(""))
}

/// The folder of the first argument that is a file, or that argument if it is a folder.
fn script_folder(bot: &BotCommand) -> Option<PathBuf> {
    let mut arguments = bot.arguments.iter();
    let path = arguments.find_map(|word| bot.working_folder.join(word).canonicalize().ok())?;
    Some(if path.is_dir() { path } else { path.with_file_name("") })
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
