use std::path::{Path, PathBuf};

use anyhow::Result;
use lionshare_core::Record;
use lionshare_system::outputs::OutputFile;

/// A file that gets each record as a whole line, at once. It is made with its first record, so a
/// run that finishes no game changes nothing.
pub struct RecordFile {
    path: PathBuf,
    file: Option<OutputFile>,
}

impl RecordFile {
    pub fn new(path: &Path) -> RecordFile {
        RecordFile { path: path.to_owned(), file: None }
    }

    pub fn write(&mut self, record: &Record) -> Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(OutputFile::create(&self.path)?),
        };
        file.write(&line_of(record)?)
    }

    /// Puts the records in the place of any earlier file.
    pub fn finish(self) -> Result<()> {
        self.file.map_or(Ok(()), OutputFile::finish)
    }

    /// Leaves any earlier file alone, and says where the records are, if there are any.
    pub fn keep_unfinished(self) -> Option<PathBuf> {
        self.file?.keep_unfinished()
    }
}

pub fn line_of(record: &Record) -> Result<String> {
    Ok(serde_json::to_string(record)? + "\n")
}

/// Games among fixed levels lose their times, so that a seed gives the very same records.
pub fn for_export(mut record: Record, are_all_fixed_levels: bool) -> Record {
    record.time_ms = record.time_ms.filter(|_| !are_all_fixed_levels);
    record
}
