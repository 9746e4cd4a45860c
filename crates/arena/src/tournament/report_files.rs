//! The files that a tournament's results are written to.

use std::path::{Path, PathBuf};

use anyhow::Result;
use lionshare_system::outputs::{OutputFile, check_outputs, without_links, write_output};
use lionshare_system::sqlite::journals_of;

use super::writer::lock_path;
use super::{Database, Standings};
use crate::record_file::{for_export, line_of};

/// Where to write the standings, in each form that is wanted. The pages are written by `lionshare-site`.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct ReportFiles {
    /// Write the report, as one self-contained page
    #[arg(long, value_name = "FILE", visible_alias = "report")]
    pub html: Option<PathBuf>,
    /// Write the standings for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write the standings and the cross table as JSON
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write a static site, with the standings and a replay of every game
    #[arg(long, value_name = "DIR")]
    pub site: Option<PathBuf>,
}

/// Gives a tournament's standings without playing, and writes the reports and, to `out`, the records.
pub fn report_tournament(
    database: &Path,
    out: Option<&Path>,
    reports: &ReportFiles,
) -> Result<Standings> {
    let outputs = reports.paths_with(out);
    check_outputs(&outputs, &database_files(database)?)?;
    let database = Database::open(database)?;
    for player in &database.plan().players {
        player.to_spec(1)?.check_spared_by(&outputs)?;
    }
    reports.write(&database, out)
}

impl ReportFiles {
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.html, &self.csv, &self.json, &self.site].into_iter().flatten()
    }

    pub(super) fn paths_with<'a>(&'a self, out: Option<&'a Path>) -> Vec<&'a Path> {
        let files = [&self.html, &self.csv, &self.json].into_iter().flatten();
        files.map(PathBuf::as_path).chain(out).collect()
    }

    pub(super) fn write(&self, database: &Database, out: Option<&Path>) -> Result<Standings> {
        let standings = Standings::of(database)?;
        if let Some(path) = out {
            let mut file = OutputFile::create(path)?;
            let are_all_fixed_levels = database.plan().has_only_fixed_levels();
            database.for_each(|_, mut record| {
                // These records are handed round, and a bot's output is its author's own.
                record.printouts.clear();
                file.write(&line_of(&for_export(record, are_all_fixed_levels))?)
            })?;
            file.finish()?;
        }
        if let Some(path) = &self.csv {
            write_output(path, &standings.to_csv()?)?;
        }
        if let Some(path) = &self.json {
            write_output(path, format!("{:#}\n", standings.to_json()))?;
        }
        Ok(standings)
    }
}

/// A database and the files that may appear beside it, whether or not they exist yet.
pub(super) fn database_files(database: &Path) -> Result<Vec<PathBuf>> {
    let journals = journals_of(&without_links(database)?);
    Ok([database.to_owned(), lock_path(database)?].into_iter().chain(journals).collect())
}
