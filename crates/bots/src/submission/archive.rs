//! Reading a zip.

use std::io::{Read, Seek, SeekFrom};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use time::PrimitiveDateTime;
use zip::read::ZipFile;
use zip::{ExtraField, ZipArchive};

use super::files::{Files, MAX_MEGABYTES, is_clutter};

pub fn unpack(mut zip: impl Read + Seek, files: &mut Files) -> Result<()> {
    let size = zip.seek(SeekFrom::End(0))?;
    ensure!(size <= MAX_MEGABYTES << 20, "the zip has more than {MAX_MEGABYTES} MB");
    let mut archive = ZipArchive::new(zip).context("it is damaged, or no zip")?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).context("a file in the zip can't be read")?;
        let path = entry.name()?.into_owned();
        let is_wanted_link = entry.is_symlink() && !path.split('/').any(is_clutter);
        ensure!(!is_wanted_link, "{path} is a link");
        if path.ends_with(['/', '\\']) {
            files.add_empty_folder(&path)?;
        } else {
            files.add(&path, date_of(&entry), entry)?;
        }
    }
    Ok(())
}

/// A zip's own dates have no time zone, and only even seconds, so many tools add a better one.
pub fn date_of(entry: &ZipFile<impl Read>) -> Option<SystemTime> {
    let exact = entry.extra_data_fields().find_map(|field| match field {
        ExtraField::ExtendedTimestamp(dates) => dates.mod_time(),
        _ => None,
    });
    let exact = exact.map(|seconds| UNIX_EPOCH + Duration::from_secs(seconds.into()));
    exact.or_else(|| {
        Some(PrimitiveDateTime::try_from(entry.last_modified()?).ok()?.assume_utc().into())
    })
}
