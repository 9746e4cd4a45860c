//! The files of folders or of a zip, however large, from which submissions are read one at a time.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::files::{self, Files, MAX_MEGABYTES, composed, is_clutter, plain_path};
use super::{Rejection, Submission};

/// A zip inside a zip is held in memory.
const MAX_INNER_ZIP_BYTES: u64 = 4 * (MAX_MEGABYTES << 20);

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// Files by their paths, which have `/` between their parts.
pub struct Listing(Places);

enum Places {
    Disk(BTreeMap<String, PathBuf>),
    Zip(BTreeMap<String, usize>, Mutex<ZipArchive<Box<dyn Source>>>),
}

impl Listing {
    /// These files, and those in these folders. Each path starts with one of their names.
    pub fn of(entries: &[PathBuf]) -> Listing {
        let mut places = BTreeMap::new();
        for top in entries {
            let walk = WalkDir::new(top).into_iter();
            let wanted = walk.filter_entry(|it| {
                it.depth() == 0 || !is_clutter(&it.file_name().to_string_lossy())
            });
            for file in wanted.flatten().filter(|entry| !entry.path().is_dir()) {
                let path = file.path().strip_prefix(top.with_file_name("")).unwrap_or(file.path());
                let parts = Vec::from_iter(path.iter().map(|part| part.to_string_lossy()));
                // The teacher's own link is followed, and one inside a submission is refused.
                let followed = file.path().canonicalize().ok().filter(|_| file.depth() == 0);
                places.insert(composed(&parts.join("/")), followed.unwrap_or(file.path().into()));
            }
        }
        Listing(Places::Disk(places))
    }

    /// The files in one of its files, which is a zip.
    pub fn of_zip(&self, path: &str) -> Result<Listing> {
        let source: Box<dyn Source> = match &self.0 {
            Places::Disk(places) => Box::new(open_plain_file(&places[path])?),
            Places::Zip(..) => Box::new(Cursor::new(self.read(path, MAX_INNER_ZIP_BYTES)?)),
        };
        let (mut zip, mut places) = (ZipArchive::new(source)?, BTreeMap::new());
        for index in 0..zip.len() {
            let path = zip.by_index_raw(index)?.name()?.into_owned();
            if !path.ends_with(['/', '\\'])
                && let Ok(Some(path)) = plain_path(&path)
            {
                places.insert(path, index);
            }
        }
        Ok(Listing(Places::Zip(places, Mutex::new(zip))))
    }

    /// In alphabetical order.
    pub fn paths(&self) -> Vec<&str> {
        match &self.0 {
            Places::Disk(places) => places.keys().map(String::as_str).collect(),
            Places::Zip(places, _) => places.keys().map(String::as_str).collect(),
        }
    }

    /// One of its files.
    pub fn read(&self, path: &str, max_bytes: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.with_file(path, |_, content| {
            Ok(content.take(max_bytes + 1).read_to_end(&mut bytes)?)
        })?;
        ensure!(bytes.len() as u64 <= max_bytes, "{path} has more than {} MB", max_bytes >> 20);
        Ok(bytes)
    }

    /// The submission of some of its files. Each comes with the path that it has there.
    pub fn submission(&self, chosen: &[(String, String)]) -> Result<Submission, Rejection> {
        let mut files = Files::default();
        let added = chosen.iter().try_for_each(|(path, new_path)| {
            self.with_file(path, |date, content| files.add(new_path, date, content))
        });
        Submission::of(added.and_then(|()| files.without_outer_zip()))
    }

    fn with_file<T>(
        &self,
        path: &str,
        use_file: impl FnOnce(Option<SystemTime>, &mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        match &self.0 {
            Places::Disk(places) => {
                let mut file = open_plain_file(&places[path])?;
                use_file(files::date_of(&file), &mut file)
            }
            Places::Zip(places, zip) => {
                let mut zip = zip.lock().expect("reading doesn't panic");
                let mut entry =
                    zip.by_index(places[path]).context("a file in the zip can't be read")?;
                ensure!(!entry.is_symlink(), "one of its files is a link");
                use_file(files::date_in_zip(&entry), &mut entry)
            }
        }
    }
}

fn open_plain_file(path: &Path) -> Result<File> {
    ensure!(path.symlink_metadata()?.is_file(), "one of its files is a link, or no plain file");
    Ok(File::open(path)?)
}
