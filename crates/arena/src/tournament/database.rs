//! A tournament's plan and finished games, in SQLite.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lionshare_core::Record;
use rusqlite::{Connection, OpenFlags, OptionalExtension, params};
use rusqlite_migration::{M, Migrations, SchemaVersion};

use super::{Pairing, Plan};

/// "Lion", which marks a file as a tournament's.
const APPLICATION_ID: i32 = 0x4c69_6f6e;

/// Only ever add to the end of this list: users' databases have run the rest.
const STEPS: &[M] = &[M::up(
    "PRAGMA application_id = 0x4c696f6e;
    CREATE TABLE tournament (id INTEGER PRIMARY KEY CHECK (id = 1), plan TEXT NOT NULL) STRICT;
    CREATE TABLE games (
        number INTEGER NOT NULL,
        second INTEGER NOT NULL,
        first  INTEGER NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (number, second, first)
    ) STRICT",
)];
const MIGRATIONS: Migrations = Migrations::from_slice(STEPS);

/// An open tournament.
#[derive(Debug)]
pub struct Database {
    connection: Connection,
    path: PathBuf,
    plan: Plan,
    _lock: Option<Lock>,
}

impl Database {
    /// Opens a tournament to read, even while another process runs it.
    ///
    /// # Errors
    /// If the file is missing, damaged, foreign, or from a newer release.
    pub fn open(path: &Path) -> Result<Database> {
        let open = || {
            ensure!(path.is_file(), "there is no such file");
            let connection = connect(path)?;
            let plan = stored_plan(&connection)?.context("it holds no tournament")?;
            Ok(Database { connection, path: path.to_owned(), plan, _lock: None })
        };
        open().with_context(|| cannot_use(path))
    }

    /// Takes a tournament for this process alone, to start, resume or add late players to. With
    /// `keep_seed`, a stored seed replaces the one in `wanted`. Nothing is stored yet.
    ///
    /// # Errors
    /// If the file is unusable, in use, or holds other settings.
    pub(super) fn claim(path: &Path, mut wanted: Plan, keep_seed: bool) -> Result<Claim> {
        let lock = Lock::take(path).with_context(|| cannot_use(path))?;
        let stored = path.exists().then(|| stored_plan(&connect(path)?)).transpose();
        let plan = match stored.with_context(|| cannot_use(path))?.flatten() {
            None => wanted,
            Some(stored) => {
                if keep_seed {
                    wanted.settings.setup.seed = stored.settings.setup.seed;
                }
                stored.with_late_players(&wanted).with_context(|| {
                    format!("{} holds a tournament with other settings", path.display())
                })?
            }
        };
        Ok(Claim { plan, path: path.to_owned(), lock })
    }

    /// What the tournament is to play.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The number of finished games.
    pub(super) fn count(&self) -> Result<u64> {
        let count = self.connection.query_one("SELECT count(*) FROM games", [], |row| row.get(0));
        Ok(count.map(i64::cast_unsigned)?)
    }

    /// Whether a game is finished.
    pub(super) fn has(&self, pairing: Pairing) -> Result<bool> {
        let sql = "SELECT 1 FROM games WHERE number = ? AND second = ? AND first = ?";
        Ok(self.connection.prepare_cached(sql)?.exists(key(pairing))?)
    }

    /// Fails if it already has this game.
    pub(super) fn store_game(&self, pairing: Pairing, record: &Record) -> Result<()> {
        let ([number, second, first], record) = (key(pairing), serde_json::to_string(record)?);
        let insert = self.connection.prepare_cached("INSERT INTO games VALUES (?, ?, ?, ?)");
        let done =
            insert.and_then(|mut insert| insert.execute(params![number, second, first, record]));
        done.map(drop).with_context(|| {
            format!("cannot store a game in {}; the games before it are safe", self.path.display())
        })
    }

    /// Shows `visit` the finished games in the schedule's order, one at a time.
    ///
    /// # Errors
    /// If the database is damaged, or `visit` fails.
    pub fn for_each(&self, mut visit: impl FnMut(Pairing, Record) -> Result<()>) -> Result<()> {
        let damaged = || format!("{} is damaged", self.path.display());
        let sql = "SELECT first, second, number, record FROM games ORDER BY number, second, first";
        let mut statement = self.connection.prepare(sql).with_context(damaged)?;
        for row in statement.query_map([], |row| row.try_into())? {
            let (first, second, number, record): (u16, u16, u32, String) =
                row.with_context(damaged)?;
            let pairing = Pairing { pair: [first.into(), second.into()], number: number.into() };
            // A running tournament may have taken a late player since the plan was read.
            if first < second && usize::from(second) < self.plan.players.len() {
                visit(pairing, serde_json::from_str(&record).with_context(damaged)?)?;
            }
        }
        Ok(())
    }
}

/// A tournament that this process has locked, and whose file it has not changed.
pub(super) struct Claim {
    pub plan: Plan,
    path: PathBuf,
    lock: Lock,
}

impl Claim {
    pub fn store_plan(self) -> Result<Database> {
        let Claim { plan, path, lock } = self;
        let connection = store_plan(&path, &plan).with_context(|| cannot_use(&path))?;
        Ok(Database { connection, path, plan, _lock: Some(lock) })
    }
}

fn cannot_use(path: &Path) -> String {
    format!("cannot use {}", path.display())
}

fn key(Pairing { pair: [first, second], number }: Pairing) -> [i64; 3] {
    [number as i64, second as i64, first as i64]
}

fn connect(path: &Path) -> Result<Connection> {
    // An absolute path is never taken for `:memory:` or a URI.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
    Ok(Connection::open_with_flags(std::path::absolute(path)?, flags)?)
}

/// `None` if the file is empty, or its tournament was killed before it began.
fn stored_plan(connection: &Connection) -> Result<Option<Plan>> {
    let number = |sql| connection.query_one(sql, [], |row| row.get::<_, i32>(0));
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        return Ok(None);
    }
    ensure!(
        number("PRAGMA application_id")? == APPLICATION_ID,
        "it is not a tournament's database"
    );
    if let SchemaVersion::Outside(_) = MIGRATIONS.current_version(connection)? {
        bail!("it was written by a newer release of Lionshare");
    }
    let plan =
        connection.query_one("SELECT plan FROM tournament", [], |row| row.get(0)).optional()?;
    plan.map(|plan: String| serde_json::from_str(&plan).context("its settings are damaged"))
        .transpose()
}

fn store_plan(path: &Path, plan: &Plan) -> Result<Connection> {
    let mut connection = connect(path)?;
    // A commit survives any end of the process. A power cut may undo the last few, which replay.
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
    MIGRATIONS.to_latest(&mut connection)?;
    connection.execute("REPLACE INTO tournament VALUES (1, ?)", [serde_json::to_string(plan)?])?;
    Ok(connection)
}

/// A lock on a file beside the database, since SQLite's own would keep readers out too.
#[derive(Debug)]
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    fn take(database: &Path) -> Result<Lock> {
        let path =
            database.canonicalize().unwrap_or(database.to_owned()).with_added_extension("lock");
        let file = File::options().append(true).create(true).open(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Lock { path, _file: file }),
            Err(TryLockError::WouldBlock) => bail!("it is in use by another process"),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
