//! The tables, and the steps that bring an older database up to date.

use anyhow::ensure;
use lionshare_system::sqlite::make_durable;
use rusqlite::Connection;
use rusqlite::functions::FunctionFlags;
use rusqlite_migration::{M, Migrations, SchemaVersion};

/// Only ever add to the end of this list: users' databases have run the rest.
const STEPS: &[M] = &[M::up(VERSION_1), M::up(VERSION_2)];
const MIGRATIONS: Migrations = Migrations::from_slice(STEPS);

const VERSION_1: &str = "
    CREATE TABLE games (
        number     INTEGER PRIMARY KEY,
        id         TEXT UNIQUE NOT NULL,
        started_at INTEGER NOT NULL DEFAULT (unixepoch()),
        is_over    INTEGER NOT NULL,
        ladder     TEXT,
        backstage  TEXT NOT NULL,
        record     TEXT NOT NULL
    ) STRICT;
    CREATE INDEX ladders ON games (ladder) WHERE ladder IS NOT NULL;
    CREATE TABLE access (key TEXT NOT NULL) STRICT;
    INSERT INTO access VALUES (lower(hex(randomblob(16))))";

/// Games get their order from their starts, and ladders and solutions get tables. A game's number orders those
/// of one second, and a ladder keeps its order even if the clock was ever set back.
const VERSION_2: &str = "
    ALTER TABLE games RENAME TO old_games;
    CREATE TABLE games (
        started_us INTEGER PRIMARY KEY,
        id         TEXT UNIQUE NOT NULL,
        is_over    INTEGER NOT NULL,
        digest     TEXT NOT NULL,
        private    TEXT NOT NULL,
        record     TEXT NOT NULL
    ) STRICT;
    CREATE INDEX digests ON games (digest);
    INSERT INTO games
        SELECT started_at * 1000000 + number % 1000000, id, is_over, digest(record), backstage, record
        FROM old_games;

    CREATE TABLE rated_games (
        ladder     TEXT NOT NULL,
        started_us INTEGER NOT NULL,
        id         TEXT UNIQUE NOT NULL,
        outcome    TEXT NOT NULL,
        PRIMARY KEY (ladder, started_us, id)
    ) STRICT, WITHOUT ROWID;
    INSERT INTO rated_games
        SELECT ladder, max(started_at) OVER (ORDER BY number) * 1000000 + number, id, CASE
            WHEN NOT is_over THEN 'unfinished'
            WHEN winner IS NULL THEN 'draw'
            WHEN backstage -> 'players' ->> winner = 'human' THEN 'win'
            ELSE 'loss'
        END
        FROM (
            SELECT number, id, started_at, is_over, ladder, backstage, coalesce(
                1 - (record ->> '$.forfeit.seat'),
                CASE sign((record ->> '$.score[0]') - (record ->> '$.score[1]')) WHEN 1 THEN 0 WHEN -1 THEN 1 END
            ) AS winner
            FROM old_games WHERE ladder IS NOT NULL
        );
    DROP TABLE old_games;

    CREATE TABLE solutions (
        exercise TEXT NOT NULL,
        day      INTEGER NOT NULL,
        PRIMARY KEY (exercise, day)
    ) STRICT, WITHOUT ROWID";

/// Checks a database, and brings it up to date. One that is refused is left as it was.
pub fn migrate(connection: &mut Connection) -> anyhow::Result<()> {
    let verdict = connection.query_row("PRAGMA quick_check", [], |row| row.get(0));
    let verdict: String = verdict.unwrap_or_else(|error| error.to_string());
    ensure!(verdict == "ok", "it is damaged or unreadable ({verdict})");
    let is_newer = matches!(MIGRATIONS.current_version(connection)?, SchemaVersion::Outside(_));
    ensure!(!is_newer, "it was written by a newer release of Lionshare");
    make_durable(connection)?;
    connection.create_scalar_function(
        "digest",
        1,
        FunctionFlags::SQLITE_DETERMINISTIC,
        |call| Ok(lionshare_app::digest(&call.get::<String>(0)?)),
    )?;
    Ok(MIGRATIONS.to_latest(connection)?)
}
