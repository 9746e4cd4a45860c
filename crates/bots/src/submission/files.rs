//! A submission's files, in memory and within the limits.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Error, Result, bail, ensure};
use lionshare_system::file_names::{IS_CASE_IGNORED, windows_name};
use lionshare_system::files::{extension, has_code_extension, is_code};
use lionshare_system::outputs::is_partial_output;
use sha2::{Digest, Sha256};
use time::PrimitiveDateTime;
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};
use zip::read::ZipFile;
use zip::{ExtraField, ZipArchive};

use crate::Fingerprint;

pub const MAX_MEGABYTES: u64 = 50;
const MAX_FILES: usize = 2000;
const SOURCE_EXTENSIONS: [&str; 4] = ["py", "java", "cpp", "cc"];
const CLUTTER: [&str; 5] = ["__macosx", "__pycache__", "desktop.ini", "thumbs.db", "venv"];

/// A path here has `/` between its parts, and stays inside its folder.
#[derive(Clone, Debug, Default)]
pub struct Files {
    pub by_path: BTreeMap<String, Content>,
    /// A build may need a folder that is empty. Each path ends with `/`.
    folders: BTreeSet<String>,
    bytes_read: u64,
}

#[derive(Clone, Debug)]
pub struct Content {
    pub bytes: Vec<u8>,
    /// Tools such as `make` decide by it what to build.
    pub modified: Option<SystemTime>,
}

impl From<&str> for Content {
    fn from(text: &str) -> Content {
        Content { bytes: text.into(), modified: None }
    }
}

/// A Mac writes an accent apart from its letter, and a keyboard writes the two as one.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Whether a file or folder is one that systems and tools leave about.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.contains(&&*name.to_lowercase())
}

fn may_be_entry(path: &str) -> bool {
    is_source(path) || is_bot_file(path)
}

pub fn is_source(path: &str) -> bool {
    SOURCE_EXTENSIONS.contains(&&*extension(path))
}

pub fn is_bot_file(path: &str) -> bool {
    split(path).1.eq_ignore_ascii_case("bot.toml")
}

/// A path's folder with its last `/`, and its file's name.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

impl Files {
    /// Reads a folder, a zip or a source file. A zip that is all there is in one is unpacked too.
    /// The `hidden` paths in a folder are left out.
    pub fn read(submission: &Path, hidden: &[PathBuf]) -> Result<Files> {
        let name = submission.file_name().unwrap_or_default().to_string_lossy();
        let mut files = Files::default();
        if submission.is_dir() {
            files.add_folder(submission, "", hidden)?;
        } else {
            ensure!(submission.is_file(), "there is no file or folder {name}");
            let file = File::open(submission).with_context(|| format!("cannot open {name}"))?;
            if extension(&*name) == "zip" {
                files.add_zip(file)?;
            } else {
                ensure!(is_code(submission), "{name} is not a zip, a folder or a source file");
                // A course site puts a new name on each upload, which must not make it a new version.
                files.add(&format!("bot.{}", extension(&*name)), date_of(&file), file)?;
            }
        }
        files.without_outer_zip()
    }

    /// Adds a folder's files, with `prefix` before their paths.
    pub fn add_folder(&mut self, folder: &Path, prefix: &str, hidden: &[PathBuf]) -> Result<()> {
        let folder = folder.canonicalize()?;
        let is_wanted = |entry: &DirEntry| {
            let is_result =
                hidden.iter().any(|it| it == entry.path()) || is_partial_output(entry.path());
            !is_result && !is_clutter(&entry.file_name().to_string_lossy())
        };
        let entries = WalkDir::new(&folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(is_wanted) {
            let entry = entry?;
            let path = format!("{prefix}{}", entry.path().strip_prefix(&folder)?.display());
            if entry.file_type().is_dir() {
                self.add_empty_folder(&path)?;
            } else {
                ensure!(entry.file_type().is_file(), "{path} is a link, or no plain file");
                let file = File::open(entry.path()).context(path.clone())?;
                self.add(&path, date_of(&file), file)?;
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, mut zip: impl Read + Seek) -> Result<()> {
        let size = zip.seek(SeekFrom::End(0))?;
        ensure!(size <= MAX_MEGABYTES << 20, "the zip has more than {MAX_MEGABYTES} MB");
        let mut archive = ZipArchive::new(zip).context("it is damaged, or no zip")?;
        for index in 0..archive.len() {
            let entry = archive.by_index(index).context("a file in the zip can't be read")?;
            let path = entry.name()?.into_owned();
            let is_wanted_link = entry.is_symlink() && !path.split('/').any(is_clutter);
            ensure!(!is_wanted_link, "{path} is a link");
            if path.ends_with(['/', '\\']) {
                self.add_empty_folder(&path)?;
            } else {
                self.add(&path, date_in_zip(&entry), entry)?;
            }
        }
        Ok(())
    }

    fn add_empty_folder(&mut self, given_path: &str) -> Result<()> {
        self.folders.extend(storable_path(given_path)?.map(|path| path + "/"));
        ensure!(self.folders.len() <= MAX_FILES, "it has more than {MAX_FILES} folders");
        Ok(())
    }

    pub fn without_outer_zip(self) -> Result<Files> {
        let zips = Vec::from_iter(self.by_path.iter().filter(|(path, _)| extension(path) == "zip"));
        let [(path, zip)] = zips[..] else { return Ok(self) };
        if self.by_path.keys().any(|path| may_be_entry(path)) {
            return Ok(self);
        }
        let mut inner = Files::default();
        inner.add_zip(io::Cursor::new(&zip.bytes)).context(path.clone())?;
        Ok(inner)
    }

    /// Adds a file by the path that its sender gave it, unless it is clutter.
    pub fn add(
        &mut self,
        given_path: &str,
        modified: Option<SystemTime>,
        content: impl Read,
    ) -> Result<()> {
        let Some(path) = storable_path(given_path)? else { return Ok(()) };
        ensure!(self.by_path.len() < MAX_FILES, "it has more than {MAX_FILES} files");
        let (room, mut bytes) = ((MAX_MEGABYTES << 20) - self.bytes_read, Vec::new());
        let read = content.take(room + 1).read_to_end(&mut bytes);
        read.with_context(|| format!("cannot read {path}"))?;
        ensure!(bytes.len() as u64 <= room, "its files have more than {MAX_MEGABYTES} MB");
        self.bytes_read += bytes.len() as u64;
        self.by_path.insert(path, Content { bytes, modified });
        Ok(())
    }

    /// The files in one folder, with another in its place. Each is empty or ends with `/`.
    pub fn moved(&self, from: &str, to: &str) -> Files {
        let moved = |path: &String| Some(format!("{to}{}", path.strip_prefix(from)?));
        let files = self.by_path.iter().filter_map(|(path, it)| Some((moved(path)?, it.clone())));
        Files {
            by_path: files.collect(),
            folders: self.folders.iter().filter_map(moved).collect(),
            ..*self
        }
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8_lossy(&self.by_path[path].bytes).into_owned()
    }

    /// It is the same for the same files in any wrapper folder.
    pub fn fingerprint(&self) -> Fingerprint {
        let paths = || self.by_path.keys();
        let mut wrapper = paths().next().map_or("", |path| split(path).0);
        while !paths().all(|path| path.starts_with(wrapper)) {
            wrapper = split(wrapper.trim_end_matches('/')).0;
        }
        let hash = |content: &Content| hex::encode(Sha256::digest(&content.bytes));
        self.by_path.iter().map(|(path, it)| (path[wrapper.len()..].to_owned(), hash(it))).collect()
    }

    /// A hash of its code alone, whatever the files' names and their white space.
    pub fn code_hash(&self) -> String {
        let is_code = |path: &&String| has_code_extension(Path::new(path));
        let hash = |path: &String| {
            let text = self.text(path).replace(|c: char| c.is_whitespace() || c == '\u{feff}', "");
            Sha256::digest(text).to_vec()
        };
        let mut hashes = BTreeSet::from_iter(self.by_path.keys().filter(is_code).map(hash));
        if hashes.is_empty() {
            hashes.extend(self.by_path.keys().map(hash));
        }
        hex::encode(Sha256::digest(Vec::from_iter(hashes).concat()))
    }

    /// All that a build can tell of the files' dates: their paths from the oldest, in groups of the
    /// same date.
    pub fn by_age(&self) -> Vec<Vec<&String>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (path, content) in &self.by_path {
            groups.entry(content.modified).or_default().push(path);
        }
        groups.into_values().collect()
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let mut by_lower_case = BTreeMap::new();
        for path in self.by_path.keys().filter(|_| IS_CASE_IGNORED) {
            if let Some(twin) = by_lower_case.insert(path.to_lowercase(), path) {
                bail!("{twin} and {path} are one file on this system; rename one");
            }
        }
        for path in
            self.folders.iter().map(|it| &**it).chain(self.by_path.keys().map(|it| split(it).0))
        {
            fs::create_dir_all(folder.join(path))
                .with_context(|| format!("cannot write {path}"))?;
        }
        for (path, Content { bytes, modified }) in &self.by_path {
            let write = || {
                let mut file = File::create(folder.join(path))?;
                file.write_all(bytes)?;
                modified.map_or(Ok(()), |date| file.set_modified(date))
            };
            write().with_context(|| format!("cannot write {path}"))?;
        }
        Ok(())
    }
}

pub fn date_of(file: &File) -> Option<SystemTime> {
    file.metadata().and_then(|metadata| metadata.modified()).ok()
}

/// A zip's own dates have no time zone, and only even seconds, so many tools add a better one.
pub fn date_in_zip(entry: &ZipFile<impl Read>) -> Option<SystemTime> {
    let exact = entry.extra_data_fields().find_map(|field| match field {
        ExtraField::ExtendedTimestamp(dates) => dates.mod_time(),
        _ => None,
    });
    let exact = exact.map(|seconds| UNIX_EPOCH + Duration::from_secs(seconds.into()));
    exact.or_else(|| {
        Some(PrimitiveDateTime::try_from(entry.last_modified()?).ok()?.assume_utc().into())
    })
}

/// Whether [`Files::write`] would have failed with any paths.
pub fn is_disks_fault(error: &Error) -> bool {
    use ErrorKind::{PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    matches!(kind, Some(PermissionDenied | QuotaExceeded | ReadOnlyFilesystem | StorageFull))
}

/// A path from any system as a relative one, or `None` for clutter.
pub fn plain_path(given: &str) -> Result<Option<String>> {
    let parts = given.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let parts = Vec::from_iter(parts);
    let is_outside = given.starts_with(['/', '\\']) || parts.contains(&"..");
    ensure!(!is_outside, "the path {given:?} leads outside its folder");
    let is_wanted = !parts.is_empty() && !parts.iter().any(|part| is_clutter(part));
    // On Windows, a colon would name a drive.
    Ok(is_wanted.then(|| composed(&parts.join("/")).replace(':', "_")))
}

/// As [`plain_path`], with names that this system can store.
fn storable_path(given: &str) -> Result<Option<String>> {
    Ok(plain_path(given)?.map(|path| match cfg!(windows) {
        true => Vec::from_iter(path.split('/').map(windows_name)).join("/"),
        false => path,
    }))
}

/// It follows no link, since a build may have made one.
#[cfg(unix)]
pub fn make_executable(folder: &Path) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;

    for entry in WalkDir::new(folder).into_iter().flatten().filter(|it| !it.path_is_symlink()) {
        fs::set_permissions(entry.path(), fs::Permissions::from_mode(0o755))?;
    }
    Ok(())
}

/// Here a file's name decides that.
#[cfg(not(unix))]
pub fn make_executable(_: &Path) -> Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn no_path_leaves_its_folder(given in r"(\.\.|[./\\]|C:|a|é| ){0,8}") {
            if let Ok(Some(path)) = plain_path(&given) {
                prop_assert!(Path::new(&path).components().all(|it| matches!(it, Component::Normal(_))));
                prop_assert!(!path.is_empty() && !path.contains(['\\', ':']));
            }
        }
    }
}
