//! Files that a command writes. None replaces an input or a database, and an earlier file stays
//! whole until its replacement is.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lazy_regex::regex;
use same_file::{Handle, is_same_file};
use soft_canonicalize::soft_canonicalize;
use tempfile::NamedTempFile;

use crate::file_names::{IS_CASE_IGNORED, is_device_name};
use crate::files::{extension, is_code, is_source, start_of};
use crate::sqlite::{JOURNAL_ENDINGS, is_database};

/// An output that would destroy something. It is a mistake on the command line.
#[derive(Debug, thiserror::Error)]
pub enum OverwriteError {
    #[error("{} is named twice, so one would overwrite the other", .0.display())]
    NamedTwice(PathBuf),
    #[error("writing {} would overwrite the input {}; name another file", output.display(), input.display())]
    Input { output: PathBuf, input: PathBuf },
    #[error("writing {} would overwrite or hide {}, which is part of a bot; name another place", output.display(), input.display())]
    PartOfBot { output: PathBuf, input: PathBuf },
    #[error("writing {} would overwrite a database; name another file", .0.display())]
    Database(PathBuf),
    #[error("writing {} would overwrite code or settings; name another file", .0.display())]
    Code(PathBuf),
}

/// Checks, before the work is done, that each output can be written and would destroy nothing.
///
/// # Errors
/// An [`OverwriteError`], or why an output can't be written.
pub fn check_outputs(outputs: &[&Path], inputs: &[PathBuf]) -> Result<()> {
    check_overwrites_nothing(outputs, inputs)?;
    for output in outputs.iter().filter(|output| !is_stream(output)) {
        check_writable(&without_links(output)?).with_context(|| cannot_write(output))?;
    }
    Ok(())
}

/// The first half of [`check_outputs`], for a file that is added to and not replaced.
///
/// # Errors
/// An [`OverwriteError`], or a missing folder.
pub fn check_overwrites_nothing(outputs: &[&Path], inputs: &[PathBuf]) -> Result<()> {
    for (index, &output) in outputs.iter().enumerate() {
        if is_stream(output) {
            continue;
        }
        let (named, destination) = (output.to_owned(), without_links(output)?);
        let is_output = |other: &Path| {
            is_same_regular_file(other, output)
                || without_links(other).is_ok_and(|it| is_same_path(&it, &destination))
        };
        let is_repeated = outputs[..index].iter().any(|earlier| is_output(earlier));
        ensure!(!is_repeated, OverwriteError::NamedTwice(named));
        if let Some(input) = inputs.iter().find(|input| is_output(input)) {
            return Err(OverwriteError::Input { output: named, input: input.clone() }.into());
        }
        ensure!(!is_part_of_database(&destination), OverwriteError::Database(named));
        ensure!(!is_code_or_settings(&destination), OverwriteError::Code(named));
    }
    Ok(())
}

/// Writes a whole output at once.
///
/// # Errors
/// If it can't. An earlier file is then unchanged.
pub fn write_output(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let mut file = OutputFile::create(path)?;
    file.write(content)?;
    file.finish()
}

/// Adds text to a file, which need not exist, nor its folder. The file is not kept open, so any number
/// can be written in turn.
pub fn append_output(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| File::options().create(true).append(true).open(path))
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| cannot_write(path))
}

/// Makes a folder that is empty, whatever was there.
pub fn renew_folder(folder: &Path) -> Result<()> {
    let removed = if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) };
    let made = removed.and_then(|()| fs::create_dir_all(folder));
    made.with_context(|| format!("cannot write {}", folder.display()))
}

/// An output that is being written. If it is dropped unfinished, an earlier file is unchanged.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    target: Target,
}

#[derive(Debug)]
enum Target {
    /// A new or empty file, or a stream, which a reader can follow as it grows.
    Direct(File),
    /// A file beside the earlier one, which is at `destination`.
    Replacement { partial: NamedTempFile, destination: PathBuf },
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<OutputFile> {
        let target = || -> Result<Target> {
            if is_stream(path) || path.metadata().map_or(true, |earlier| earlier.len() == 0) {
                return Ok(Target::Direct(File::options().append(true).create(true).open(path)?));
            }
            let destination = without_links(path)?;
            let partial = partial_file_beside(&destination)?;
            partial.as_file().set_permissions(destination.metadata()?.permissions())?;
            Ok(Target::Replacement { partial, destination })
        };
        Ok(OutputFile { target: target().with_context(|| cannot_write(path))?, path: path.into() })
    }

    pub fn write(&mut self, content: impl AsRef<[u8]>) -> Result<()> {
        let file = match &mut self.target {
            Target::Direct(file) => file,
            Target::Replacement { partial, .. } => partial.as_file_mut(),
        };
        file.write_all(content.as_ref()).with_context(|| cannot_write(&self.path))
    }

    /// Puts the file in the place of any earlier one.
    ///
    /// # Errors
    /// If the system fails. An earlier file is then unchanged.
    pub fn finish(self) -> Result<()> {
        let Target::Replacement { partial, destination } = self.target else { return Ok(()) };
        let replaced =
            partial.as_file().sync_all().and_then(|()| Ok(partial.persist(destination)?));
        replaced.map(drop).with_context(|| cannot_write(&self.path))
    }

    /// Leaves any earlier file alone, keeps what was written, and says where that is.
    pub fn keep_unfinished(self) -> Option<PathBuf> {
        match self.target {
            Target::Direct(_) => Some(self.path),
            Target::Replacement { partial, .. } => Some(partial.keep().ok()?.1),
        }
    }
}

/// The real place of a file, which need not exist yet.
pub fn without_links(path: &Path) -> Result<PathBuf> {
    let real = soft_canonicalize(path).with_context(|| cannot_write(path))?;
    real.with_file_name("")
        .metadata()
        .with_context(|| format!("there is no folder for {}", path.display()))?;
    Ok(real)
}

/// Checks that a file or a folder of results would not take the place of a bot's own files, which
/// are those in its `folder` that don't look like earlier results.
///
/// # Errors
/// An [`OverwriteError`].
pub fn check_spares_folder(output: &Path, folder: &Path) -> Result<()> {
    let (Ok(real), Ok(folder)) = (output.canonicalize(), folder.canonicalize()) else {
        return Ok(());
    };
    let inside =
        fs::read_dir(output).map(|entries| entries.flatten().map(|it| it.path()).collect());
    let files: Vec<PathBuf> = inside.unwrap_or_else(|_| vec![output.to_owned()]);
    match files.into_iter().find(|file| real.starts_with(&folder) && !is_result(file)) {
        Some(input) => Err(OverwriteError::PartOfBot { output: output.to_owned(), input }.into()),
        None => Ok(()),
    }
}

/// Whether a file is empty, or is named or begins as one of our own outputs does.
fn is_result(file: &Path) -> bool {
    let own_start = regex!(
        r#"^\u{feff}?($|\{"format":|\{\n  "game": "\w+",\n  "seed": \d+,\n  "played":|rank,player,|<!doctype html>|(> )?lionshare 1\n)"#
    );
    file.is_file()
        && (regex!(r"-game\d+-seat[01](\.\d+)?\.log$").is_match(&file.to_string_lossy())
            || own_start.is_match(&String::from_utf8_lossy(&start_of(file))))
}

/// Whether `path` is the unfinished replacement of an output.
pub fn is_partial_output(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "partial")
}

/// Whether `path` is a device or a pipe, or the file that stdout already goes to.
fn is_stream(path: &Path) -> bool {
    let is_stdout = || Some(Handle::from_path(path).ok()? == Handle::stdout().ok()?);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match path.is_file() {
        _ if cfg!(windows) && is_device_name(&name) => true,
        true => path.is_symlink() && is_stdout() == Some(true),
        false => path.exists() && !path.is_dir(),
    }
}

/// Whether two real paths would be one file, once it exists.
fn is_same_path(a: &Path, b: &Path) -> bool {
    let lower_case = |path: &Path| path.to_string_lossy().to_lowercase();
    a == b || IS_CASE_IGNORED && lower_case(a) == lower_case(b)
}

/// This sees hard links too. It opens the files, which would block on a pipe.
fn is_same_regular_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && is_same_file(a, b).unwrap_or(false)
}

fn is_code_or_settings(path: &Path) -> bool {
    let is_toml = path.is_file() && extension(path) == "toml";
    is_toml || is_code(path) || is_source(path) || infer::is_app(&start_of(path))
}

fn is_part_of_database(path: &Path) -> bool {
    let name = path.to_string_lossy();
    let mut databases = JOURNAL_ENDINGS.iter().filter_map(|ending| name.strip_suffix(ending));
    is_database(path) || databases.any(|database| is_database(database.as_ref()))
}

fn check_writable(destination: &Path) -> io::Result<()> {
    if destination.exists() {
        File::options().append(true).open(destination)?;
    }
    partial_file_beside(destination).map(drop)
}

/// A new file with a name such as `games.jsonl.x7Qe.partial`.
fn partial_file_beside(destination: &Path) -> io::Result<NamedTempFile> {
    let name = format!("{:.50}.", destination.file_name().unwrap_or_default().to_string_lossy());
    let mut builder = tempfile::Builder::new();
    builder.prefix(&name).rand_bytes(4).suffix(".partial");
    builder.make_in(destination.with_file_name(""), |path| File::create_new(path))
}

fn cannot_write(path: &Path) -> String {
    // Windows won't replace a file that is open, and spreadsheets keep theirs so.
    let hint =
        if cfg!(windows) && path.is_file() { " (is it open in another program?)" } else { "" };
    format!("cannot write {}{hint}", path.display())
}
