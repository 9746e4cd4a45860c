//! Finding a bot's code from its command.
//!
//! A bot may write logs and data as it runs, and may share a folder with other bots. So the search
//! takes only code, and only what the command names, what that names in turn, and so on.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::iter;
use std::path::{Path, PathBuf};

use lionshare_system::files::is_code;
use walkdir::{DirEntry, WalkDir};

/// What a bare name in a command may stand for, as in `python3 -m bot`, `java Bot` or `make bot`.
const COMMAND_EXTENSIONS: &[&str] = &["py", "class", "java", "cpp", "cc", "c"];
/// The starts of the names of programs whose arguments may be such names.
const LAUNCHERS: &[&str] =
    &["bash", "env", "go", "java", "make", "node", "pypy", "python", "sh", "uv"];
const IMPORT_MARKS: &[&str] = &["import ", "import_", "require ", "require(", "require_"];
const COMPILERS: &[&str] =
    &["c++", "cargo", "cc", "clang", "clang++", "g++", "gcc", "javac", "make", "rustc"];
/// Folders of other people's code, or of a build's leavings.
const SKIPPED_FOLDERS: &[&str] = &["node_modules", "site-packages", "target"];
/// A command may name any folder, however large.
const MAX_FOLDER_ENTRIES: usize = 20_000;
/// Imports are looked for in this much of each file.
const MAX_SCANNED_BYTES: u64 = 1 << 20;

/// The code that some words of a command lead to, from the first that is named. With
/// `whole_folder`, all the code in the working folder follows.
pub fn find_code(words: &[String], working_folder: &Path, whole_folder: bool) -> Vec<PathBuf> {
    let mut search = CodeSearch { roots: vec![working_folder.to_owned()], ..Default::default() };
    let program = words.first().and_then(|it| Path::new(it).file_name()?.to_str()).unwrap_or("");
    let is_launcher =
        LAUNCHERS.iter().any(|launcher| program.starts_with(launcher)) || program.ends_with(".sh");
    for word in words {
        // A word may be a path with spaces, a class path, or a whole command for a shell.
        search.add_file(working_folder.join(word));
        search.add_named_in_line(word, working_folder, is_launcher.then_some(COMMAND_EXTENSIONS));
    }
    let mut scanned = 0;
    while let Some(file) = search.found.get(scanned).cloned() {
        search.add_named_in_file(&file);
        scanned += 1;
    }
    if whole_folder {
        search.add_folder(working_folder);
    }
    // What a bot compiles as it starts is something that it writes.
    search.found.retain(|file| !search.runs_compiler || !start_of(file).contains(&0));
    search.found
}

#[derive(Default)]
struct CodeSearch {
    /// Where names are looked for, beside the folder of the file that has them.
    roots: Vec<PathBuf>,
    found: Vec<PathBuf>,
    /// The files by their real paths, and each walked folder with `*` after it.
    visited: BTreeSet<PathBuf>,
    /// How often a name has led to code, be it new or not.
    hits: usize,
    runs_compiler: bool,
}

impl CodeSearch {
    fn add_file(&mut self, path: PathBuf) {
        let path = PathBuf::from_iter(path.components());
        if !is_code(&path) && !is_own_program(&path) {
            return;
        }
        self.hits += 1;
        let is_new = path.canonicalize().is_ok_and(|real| self.visited.insert(real));
        if is_new && File::open(&path).is_ok() {
            self.found.push(path);
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !name.starts_with('.') && !SKIPPED_FOLDERS.contains(&&*name)
        };
        if folder.is_dir() && self.visited.insert(folder.join("*")) {
            let entries =
                WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
            let paths = entries.take(MAX_FOLDER_ENTRIES).flatten().map(DirEntry::into_path);
            paths.filter(|path| is_code(path)).for_each(|path| self.add_file(path));
        }
    }

    fn add_named_in_file(&mut self, file: &Path) {
        let (start, folder) = (start_of(file), file.with_file_name(""));
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        if extension == "py" && file.parent() != Some(&self.roots[0]) {
            self.add_file(folder.join("__init__.py"));
        }
        let (text, is_binary) = (String::from_utf8_lossy(&start), start.contains(&0));
        let is_comment = |line: &&str| ["# ", "#!", "//"].iter().any(|it| line.starts_with(it));
        for line in text.lines().map(str::trim_start).filter(|line| !is_comment(line)) {
            match &*extension {
                // Java uses its own package's classes without importing them.
                "java" | "class" if !line.starts_with("import ") => {
                    for class in names_in(line).filter_map(|name| name.split('.').next()) {
                        for folder in [folder.clone(), self.roots[0].clone()] {
                            self.add_file(folder.join(class).with_added_extension(&*extension));
                        }
                    }
                }
                _ if is_binary => return,
                "" | "sh" => self.add_named_in_line(line, &folder, Some(COMMAND_EXTENSIONS)),
                own => {
                    let is_import = IMPORT_MARKS.iter().any(|mark| line.contains(mark));
                    self.add_named_in_line(line, &folder, is_import.then_some(&[own]));
                }
            }
        }
    }

    /// With `extensions`, a name such as `engine.search` stands for a file or a package too.
    fn add_named_in_line(&mut self, line: &str, folder: &Path, extensions: Option<&[&str]>) {
        let is_command = extensions == Some(COMMAND_EXTENSIONS);
        for name in names_in(line) {
            self.runs_compiler |= is_command && COMPILERS.contains(&name);
            // A path may start with a variable, as `$HERE/bot.py` does.
            let after_variable = name
                .split_once('/')
                .filter(|(start, _)| start.is_empty() || start.starts_with('$'));
            let relative = after_variable.map_or(name, |(_, rest)| rest);
            let module = relative.trim_matches(['.', '/']).replace('.', "/");
            let earlier_hits = self.hits;
            for root in Vec::from_iter(iter::once(folder.to_owned()).chain(self.roots.clone())) {
                // A file beside the script hides a namesake elsewhere.
                if self.hits > earlier_hits {
                    break;
                }
                if name.contains(['.', '/']) {
                    [name, relative].into_iter().for_each(|it| self.add_file(root.join(it)));
                }
                if let Some(extensions) = extensions.filter(|_| !module.is_empty()) {
                    let path = root.join(&module);
                    extensions.iter().for_each(|it| self.add_file(path.with_added_extension(it)));
                    self.add_folder(&path);
                }
                if line.contains("sys.path") && root == folder && root.join(relative).is_dir() {
                    self.roots.push(root.join(relative));
                }
            }
        }
    }
}

fn start_of(file: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(MAX_SCANNED_BYTES).read_to_end(&mut start));
    start
}

/// The parts of a text that could be names of files or modules.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-+./$".contains(c)).filter(|it| !it.is_empty())
}

/// Whether it is a program without an extension, and not an installed one such as `/bin/sh`.
fn is_own_program(path: &Path) -> bool {
    path.extension().is_none() && !is_installed(path) && which::which(path).is_ok()
}

/// Whether a program is where interpreters and tools are installed.
pub fn is_installed(program: &Path) -> bool {
    program.parent().is_some_and(|folder| folder.ends_with("bin") || folder.ends_with("shims"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_usual_ways_to_reach_code_are_followed() {
        let script = "z/run.sh";
        for (command, file, content, expected) in [
            ("sh z/run.sh", script, r#"exec python3 "$(dirname "$0")/bot.py""#, "z/bot.py"),
            ("sh z/run.sh", script, "python3 $HERE/bot.py", "z/bot.py"),
            ("sh z/run.sh", script, "# Like other.py.\npython3 -m bot", "z/bot.py"),
            ("sh z/run.sh", script, r#"cd "${0%/*}/lib"; python3 core.py"#, "z/lib/core.py"),
            ("sh z/run.sh", script, "javac *.java && java Bot", "z/Bot.java"),
            ("sh z/run.sh", script, "java Bot", "z/Bot.class z/Bot.java"),
            ("python3 z/a.py", "z/a.py", "bot = other = 1\nopen('log.txt')", ""),
            ("python3 z/a.py", "z/a.py", "importlib.import_module('lib.core')", "z/lib/core.py"),
            (
                "python3 z/a.py",
                "z/a.py",
                "sys.path += [here / 'lib']\nimport core",
                "z/lib/core.py",
            ),
            ("other z.bot z/a.py", "z/a.py", "important = bot", ""),
            ("z/run.sh z.other", script, "python3 -m $1", "z/other.py"),
            ("python3 -m z.a", "z/a.py", "from . import bot", "z/bot.py"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            fs::create_dir_all(folder.path().join("z/lib")).unwrap();
            for name in ["bot.py", "other.py", "lib/core.py", "Bot.java", "log.txt"] {
                fs::write(folder.path().join("z").join(name), "").unwrap();
            }
            fs::write(folder.path().join("bot.py"), "").unwrap();
            fs::write(folder.path().join("z/Bot.class"), [0]).unwrap();
            fs::write(folder.path().join(file), content).unwrap();
            let words = Vec::from_iter(command.split(' ').map(String::from));
            let expected = iter::once(file).chain(expected.split_whitespace());
            let expected = Vec::from_iter(expected.map(|name| folder.path().join(name)));
            assert_eq!(find_code(&words, folder.path(), false), expected, "{content}");
        }
    }
}
