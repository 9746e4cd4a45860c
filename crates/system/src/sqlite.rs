//! What all our SQLite databases have in common.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::files::start_of;

/// What SQLite adds to a database's name for the files that hold its unfinished or latest commits.
pub const JOURNAL_ENDINGS: [&str; 3] = ["-journal", "-wal", "-shm"];

/// Makes every commit go into the database's one file, and wait for the disk.
///
/// A write-ahead log would be quicker, but it keeps commits in a second file, can't be read in a
/// read-only folder, and doesn't work on a network file system. The first release used one, which
/// this merges into the file.
pub fn make_durable(connection: &Connection) -> rusqlite::Result<()> {
    // `EXTRA` also syncs the journal's removal, which is the commit. macOS needs `fullfsync`.
    connection.execute_batch(
        "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA journal_mode = DELETE",
    )
}

/// Whether `path` is a regular file that holds a database.
pub fn is_database(path: &Path) -> bool {
    infer::archive::is_sqlite(&start_of(path))
}

/// The files that SQLite may keep beside a database.
pub fn journals_of(database: &Path) -> [PathBuf; 3] {
    JOURNAL_ENDINGS.map(|ending| {
        let mut path = database.as_os_str().to_owned();
        path.push(ending);
        path.into()
    })
}
