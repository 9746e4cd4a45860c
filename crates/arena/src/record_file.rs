use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lionshare_core::Record;

/// A file that gets each record as a whole line, at once.
pub struct RecordFile {
    file: File,
    path: PathBuf,
}

impl RecordFile {
    pub fn create(path: &Path) -> Result<RecordFile> {
        let file =
            File::create(path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(RecordFile { file, path: path.to_owned() })
    }

    pub fn write(&mut self, record: &Record) -> Result<()> {
        let line = serde_json::to_string(record)? + "\n";
        let written = self.file.write_all(line.as_bytes());
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// Games among fixed levels lose their times, so that a seed gives the very same records.
pub fn for_export(mut record: Record, are_all_fixed_levels: bool) -> Record {
    record.time_ms = record.time_ms.filter(|_| !are_all_fixed_levels);
    record
}
