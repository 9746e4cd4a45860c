//! The files that a tournament's results are written to.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Database, Standings};
use crate::SettingsError;
use crate::record_file::{RecordFile, for_export};

/// Where to write the standings, in each form that is wanted.
#[derive(Clone, Debug, Default)]
pub struct ReportFiles {
    /// The report, as one page.
    pub html: Option<PathBuf>,
    /// The standings, for a spreadsheet.
    pub csv: Option<PathBuf>,
    /// The standings and the cross table.
    pub json: Option<PathBuf>,
}

/// Gives a tournament's standings without playing, and writes the reports and, to `out`, the records.
///
/// # Errors
/// If a file can't be used.
pub fn report_tournament(
    database: &Path,
    out: Option<&Path>,
    reports: &ReportFiles,
) -> Result<Standings> {
    reports.check_paths(database, out)?;
    reports.write(&Database::open(database)?, out)
}

impl ReportFiles {
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.html, &self.csv, &self.json].into_iter().flatten()
    }

    /// Refuses files that have no folder, or that would overwrite one another.
    pub(super) fn check_paths(&self, database: &Path, out: Option<&Path>) -> Result<()> {
        let mut seen = Vec::new();
        for path in [database].into_iter().chain(self.paths().map(PathBuf::as_path)).chain(out) {
            let real = without_links(path)?;
            ensure!(!seen.contains(&real), SettingsError::SameFile(path.to_owned()));
            seen.push(real);
        }
        Ok(())
    }

    pub(super) fn write(&self, database: &Database, out: Option<&Path>) -> Result<Standings> {
        if let Some(path) = out {
            let mut file = RecordFile::create(path)?;
            let are_all_fixed_levels = database.plan().has_only_fixed_levels();
            database.for_each(|_, record| file.write(&for_export(record, are_all_fixed_levels)))?;
        }
        let standings = Standings::of(database)?;
        if let Some(path) = &self.html {
            write_file(path, standings.to_html()?)?;
        }
        if let Some(path) = &self.csv {
            write_file(path, standings.to_csv()?)?;
        }
        if let Some(path) = &self.json {
            write_file(path, standings.to_json())?;
        }
        Ok(standings)
    }
}

/// The real place of a file, which need not exist yet.
fn without_links(path: &Path) -> Result<PathBuf> {
    let folder = path::absolute(path)?.with_file_name("").canonicalize();
    let folder = folder.with_context(|| format!("there is no folder for {}", path.display()))?;
    Ok(path.canonicalize().unwrap_or(folder.join(path.file_name().unwrap_or_default())))
}

fn write_file(path: &Path, text: String) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
