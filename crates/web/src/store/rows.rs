//! Reading and writing the tables' rows.

use lionshare_app::{AppError, Change, Condition, PrivateState, RatedGame, Solution, StoredGame};
use lionshare_games::GameKind;
use rusqlite::{Connection, Params, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

type Result<T> = std::result::Result<T, AppError>;

/// The games that a condition in SQL selects.
pub fn games(
    connection: &Connection,
    condition: &str,
    values: impl Params,
) -> Result<Vec<StoredGame>> {
    let sql =
        format!("SELECT id, started_us, is_over, private, record FROM games WHERE {condition}");
    let game = |(id, started_us, is_over, private, record): (_, _, _, String, String)| {
        let (private, record) = (from_json(&private)?, from_json(&record)?);
        Ok(StoredGame { id, started_us, is_over, private, record })
    };
    query(connection, &sql, values)?.into_iter().map(game).collect()
}

pub fn rated_games(connection: &Connection, game: GameKind) -> Result<Vec<RatedGame>> {
    let sql =
        "SELECT id, started_us, outcome FROM rated_games WHERE ladder = ? ORDER BY started_us, id";
    let rated = |(id, started_us, outcome): (_, _, String)| {
        let outcome = serde_json::from_value(outcome.into()).map_err(AppError::damaged)?;
        Ok(RatedGame { id, game, started_us, outcome })
    };
    query(connection, sql, [game.name()])?.into_iter().map(rated).collect()
}

pub fn solutions(connection: &Connection) -> Result<Vec<Solution>> {
    let solution = |(id, day): (String, _)| Ok(Solution { exercise: id.parse()?, day });
    query(connection, "SELECT exercise, day FROM solutions", [])?
        .into_iter()
        .map(solution)
        .collect()
}

/// The ids of the games that a condition in SQL selects.
pub fn ids(connection: &Connection, condition: &str, values: impl Params) -> Result<Vec<String>> {
    let rows = query(connection, &format!("SELECT id FROM games WHERE {condition}"), values)?;
    Ok(rows.into_iter().map(|(id,)| id).collect())
}

pub fn holds(connection: &Connection, condition: &Condition) -> Result<bool> {
    match condition {
        Condition::Game(id, expected) => {
            let stored = query(connection, "SELECT private FROM games WHERE id = ?", [id])?.pop();
            let stored = stored.map(|(json,): (String,)| from_json::<PrivateState>(&json));
            Ok(stored.transpose()?.as_ref() == expected.as_deref())
        }
        Condition::LadderLength(kind, length) => {
            let sql = "SELECT count(*) FROM rated_games WHERE ladder = ?";
            Ok(query::<(i64,)>(connection, sql, [kind.name()])? == [(*length as i64,)])
        }
    }
}

pub fn write(connection: &Connection, change: &Change) -> Result<()> {
    change.games.iter().try_for_each(|game| put_game(connection, game))?;
    for rated in &change.rated_games {
        let sql = "INSERT INTO rated_games VALUES (?1, ?2, ?3, ?4 ->> '$')
            ON CONFLICT (id) DO UPDATE SET outcome = excluded.outcome";
        execute(
            connection,
            sql,
            (rated.game.name(), rated.started_us, &rated.id, to_json(&rated.outcome)?),
        )?;
    }
    for Solution { exercise, day } in &change.solutions {
        execute(
            connection,
            "INSERT OR IGNORE INTO solutions VALUES (?, ?)",
            (exercise.to_string(), day),
        )?;
    }
    for id in &change.deleted {
        execute(connection, "DELETE FROM games WHERE id = ?", [id])?;
    }
    Ok(())
}

fn put_game(connection: &Connection, game: &StoredGame) -> Result<()> {
    let mut started_us = game.started_us;
    while !ids(connection, "started_us = ? AND id != ?", (started_us, &game.id))?.is_empty() {
        started_us += 1;
    }
    let sql = "INSERT INTO games VALUES (?1, ?2, ?3, digest(?5), ?4, ?5) ON CONFLICT (id)
        DO UPDATE SET is_over = ?3, digest = excluded.digest, private = ?4, record = ?5";
    let (private, record) = (to_json(&game.private)?, to_json(&game.record)?);
    execute(connection, sql, (started_us, &game.id, game.is_over, private, record))
}

fn query<T>(connection: &Connection, sql: &str, values: impl Params) -> Result<Vec<T>>
where
    T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
{
    let mut statement = connection.prepare_cached(sql).map_err(AppError::storage)?;
    let rows = statement.query_map(values, |row| row.try_into());
    rows.and_then(Iterator::collect).map_err(AppError::storage)
}

fn execute(connection: &Connection, sql: &str, values: impl Params) -> Result<()> {
    let done = connection.prepare_cached(sql).and_then(|mut statement| statement.execute(values));
    done.map(drop).map_err(AppError::storage)
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(AppError::internal)
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(AppError::damaged)
}
