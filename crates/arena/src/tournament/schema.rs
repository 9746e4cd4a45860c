//! The tournament database's tables, and opening its file.

use std::fs;
use std::path::{self, Path};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use lionshare_system::sqlite::{journals_of, make_durable};
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension};
use rusqlite_migration::{M, Migrations, SchemaVersion};
use tempfile::TempDir;

use super::Plan;

/// "Lion", which marks a file as a tournament's.
const APPLICATION_ID: i32 = 0x4c69_6f6e;
/// A reader holds up a commit only for an instant, unless it is suspended.
const WRITERS_TIMEOUT: Duration = Duration::from_secs(600);

/// Only ever add to the end of this list: users' databases have run the rest. Reading needs only
/// the first step's columns, so a report leaves an older database as it is.
const STEPS: &[M] = &[
    M::up(
        "PRAGMA application_id = 0x4c696f6e;
        CREATE TABLE tournament (id INTEGER PRIMARY KEY CHECK (id = 1), plan TEXT NOT NULL) STRICT;
        CREATE TABLE games (
            number INTEGER NOT NULL,
            second INTEGER NOT NULL,
            first  INTEGER NOT NULL,
            record TEXT NOT NULL,
            PRIMARY KEY (number, second, first)
        ) STRICT",
    ),
    M::up(
        "ALTER TABLE games ADD COLUMN date TEXT;
        ALTER TABLE games ADD COLUMN release TEXT;
        ALTER TABLE games ADD COLUMN move_times_ms TEXT;
        CREATE TABLE replaced_games AS SELECT * FROM games WHERE false",
    ),
];
const MIGRATIONS: Migrations = Migrations::from_slice(STEPS);

/// Opens a database to write, and creates or migrates it if need be.
pub fn open_to_write(path: &Path) -> Result<Connection> {
    let mut connection = connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
    connection.busy_timeout(WRITERS_TIMEOUT)?;
    make_durable(&connection)?;
    MIGRATIONS.to_latest(&mut connection)?;
    Ok(connection)
}

/// Opens a database to read. A folder that comes with it holds a copy, and must outlive it.
///
/// SQLite must write in order to read a write-ahead log, or to undo a commit that a kill cut off.
/// It must wait for a writer, which may be suspended. Where it can't, it gets a copy of the files.
pub fn open_to_read(path: &Path) -> Result<(Connection, Option<TempDir>)> {
    use ErrorCode::{CannotOpen, DatabaseBusy, ReadOnly, SystemIoFailure};

    let connection = connect(path, OpenFlags::empty())?;
    let failure = count_tables(&connection).err().and_then(|error| error.sqlite_error_code());
    if !matches!(failure, Some(CannotOpen | DatabaseBusy | ReadOnly | SystemIoFailure)) {
        return Ok((connection, None));
    }
    let (original, folder) = (path.canonicalize()?, TempDir::new()?);
    let copy = folder.path().join("copy");
    let journals = journals_of(&original).into_iter().zip(journals_of(&copy));
    for (from, to) in journals.chain([(original, copy.clone())]).filter(|(from, _)| from.exists()) {
        // `fs::copy` would make the copy of a read-only file read-only too.
        std::io::copy(&mut fs::File::open(from)?, &mut fs::File::create(to)?)?;
    }
    Ok((connect(&copy, OpenFlags::empty())?, Some(folder)))
}

/// `None` if the file is empty, or its tournament was killed before it began.
pub fn stored_plan(connection: &Connection) -> Result<Option<Plan>> {
    if count_tables(connection)? == 0 {
        return Ok(None);
    }
    let id: i32 = connection.query_one("PRAGMA application_id", [], |row| row.get(0))?;
    ensure!(id == APPLICATION_ID, "it is not a tournament's database");
    if let SchemaVersion::Outside(_) = MIGRATIONS.current_version(connection)? {
        bail!("it was written by a newer release of Lionshare");
    }
    let plan =
        connection.query_one("SELECT plan FROM tournament", [], |row| row.get(0)).optional()?;
    plan.map(|plan: String| serde_json::from_str(&plan).context("its settings are damaged"))
        .transpose()
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection> {
    // An absolute path is never taken for `:memory:` or a URI.
    let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE;
    Ok(Connection::open_with_flags(path::absolute(path)?, flags)?)
}

fn count_tables(connection: &Connection) -> rusqlite::Result<i64> {
    connection.query_one("SELECT count(*) FROM sqlite_schema", [], |row| row.get(0))
}
