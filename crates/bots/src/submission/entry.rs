//! Finding the bot among a submission's files, and the recipe for its language.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use lionshare_system::files::{extension, parse_toml};
use serde::Deserialize;

use super::files::{Content, Files, is_bot_file, is_source, split};
use super::java::{self, Origin};
use super::recipe::{Recipe, words};
use crate::split_words;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// Beside sources, the files that a tool reads as text.
const TEXT_EXTENSIONS: [&str; 4] = ["c", "h", "hpp", "toml"];

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct BotFile {
    name: Option<String>,
    run: Option<String>,
    build: String,
}

/// Whether a file's name says that it is a bot, or how to run one.
pub fn is_named_as_bot(path: &str) -> bool {
    ["bot.toml", "bot.py", "bot.java", "bot.cpp", "player.java"]
        .contains(&&*split(path).1.to_lowercase())
}

impl Recipe {
    pub fn of(submitted: &Files) -> Result<Recipe> {
        let mut files = with_readable_sources(submitted)?;
        let entry = &*find_entry(&files)?.to_owned();
        if !is_bot_file(entry) {
            return Recipe::of_source(&files, entry);
        }
        let BotFile { name, run, build } = parse_toml(&files.text(entry)).context("bot.toml")?;
        let Some(run) = run else {
            ensure!(name.is_some() && build.is_empty(), "bot.toml: it has no run");
            files.by_path.remove(entry);
            return Ok(Recipe { name, ..Recipe::of_source(&files, find_entry(&files)?)? });
        };
        ensure!(!run.trim().is_empty(), "bot.toml: run is empty");
        make_scripts_runnable(&mut files);
        let (build, run) = (command(&build)?, command(run.trim().trim_start_matches("cmd:"))?);
        let files = files.moved(split(entry).0, "");
        Ok(Recipe { kind: "bot.toml", files, build, run, is_course_player: false, name })
    }

    fn of_source(files: &Files, entry: &str) -> Result<Recipe> {
        let (folder, name) = split(entry);
        let own = files.moved(folder, "");
        let (kind, build, run) = match &*extension(entry) {
            "java" => return java::recipe(files, entry, Origin::Submission),
            "py" => ("Python", Vec::new(), words(["python3", &format!("./{name}")])),
            "toml" => bail!("it has more than one bot.toml"),
            _ => ("C++", cpp_build(&own, name), words(["./bot"])),
        };
        Ok(Recipe { kind, files: own, build, run, is_course_player: false, name: None })
    }
}

/// The files, with UTF-8 in each source that its tool couldn't read as it is. No tool reads UTF-16,
/// and `javac` reads no byte order mark and, as it is run here, nothing but UTF-8.
pub fn with_readable_sources(submitted: &Files) -> Result<Files> {
    let mut files = submitted.clone();
    for (path, Content { bytes, .. }) in &mut files.by_path {
        let is_text = is_source(path)
            || is_script(path, bytes)
            || TEXT_EXTENSIONS.contains(&&*extension(path));
        let is_utf16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
        if is_text && is_utf16 || extension(path) == "java" {
            let mut decoded = Vec::new();
            DecodeReaderBytes::new(&bytes[..]).read_to_end(&mut decoded)?;
            *bytes = String::from_utf8_lossy(&decoded).into_owned().into_bytes();
        }
    }
    Ok(files)
}

fn is_script(path: &str, bytes: &[u8]) -> bool {
    let has_interpreter = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).starts_with(b"#!");
    has_interpreter || extension(path) == "sh" || split(path).1.eq_ignore_ascii_case("makefile")
}

/// A `#!` line, a shell and `make` all stumble over a byte order mark or a Windows line end.
fn make_scripts_runnable(files: &mut Files) {
    for (path, Content { bytes, .. }) in &mut files.by_path {
        if is_script(path, bytes) && !bytes.contains(&0) {
            let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
            let lines =
                text.split(|&byte| byte == b'\n').map(|it| it.strip_suffix(b"\r").unwrap_or(it));
            *bytes = Vec::from_iter(lines).join(&b'\n');
        }
    }
}

/// The file nearest the top that says what a submission is, or else its only source file.
fn find_entry(files: &Files) -> Result<&str> {
    let is_named = |path: &&String| {
        let is_player = split(path).1.eq_ignore_ascii_case("player.java");
        is_named_as_bot(path) && (!is_player || java::is_course_player(&files.text(path)))
    };
    let precedence = |path: &String| (path.matches('/').count(), !is_bot_file(path));
    let mut found = Vec::from_iter(files.by_path.keys().filter(is_named));
    let best = found.iter().copied().map(precedence).min();
    found.retain(|path| Some(precedence(path)) == best);
    let sources = Vec::from_iter(files.by_path.keys().filter(|path| is_source(path)));
    match (&found[..], &sources[..]) {
        ([entry], _) | ([], [entry]) => Ok(entry),
        ([], _) => bail!("it has no bot.py, Bot.java, bot.cpp, 2015 Player.java or bot.toml"),
        ([one, other, ..], _) => {
            bail!("both {one} and {other} could be the bot; remove one, or add a bot.toml")
        }
    }
}

/// A command of `bot.toml`. Only one that needs a shell gets one, as the sandbox lets a program read
/// its own installation only if it knows the program.
fn command(text: &str) -> Result<Vec<String>> {
    let words = split_words(text).context("bot.toml: a command has an unclosed quote")?;
    let sets_variable = words.first().is_some_and(|first| first.contains('='));
    let needs_shell =
        sets_variable || text.trim().contains(['&', '|', ';', '<', '>', '*', '$', '\n']);
    Ok(if needs_shell { self::words(["sh", "-c", text]) } else { words })
}

/// A source beside the entry is part of the bot if it has a header. Others are mostly tests.
fn cpp_build(files: &Files, entry: &str) -> Vec<String> {
    let has_header = |path: &&String| {
        let stem = path.strip_suffix(".cpp").filter(|_| *path != entry);
        let headers =
            stem.into_iter().flat_map(|stem| [format!("{stem}.h"), format!("{stem}.hpp")]);
        headers.into_iter().any(|header| files.by_path.contains_key(&header))
    };
    let sources =
        [entry].into_iter().chain(files.by_path.keys().filter(has_header).map(|it| &**it));
    let mut build = words(["c++", "-std=c++20", "-O2", "-pthread", "-o", "bot", "-x", "c++"]);
    build.extend(sources.map(|path| format!("./{path}")));
    build
}
