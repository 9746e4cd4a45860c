//! Python's arguments as Rust's values, with errors that name the argument.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};
use lionshare_arena::KeyError;
use lionshare_core::{Level, Seat, Seed, cores};
use lionshare_games::{BuiltInGame, GameKind, RuleOptions, with_game};
use lionshare_system::options::parse_seconds;
use lionshare_system::random_seed;
use lionshare_triangles::{Point, Rules};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};
use serde_json::json;

/// An argument that is read here, and not by PyO3, whose errors for a number don't name it.
pub type OptionalArgument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A random board has this many points unless told, so that its arrays have one size.
const DEFAULT_POINTS: usize = 20;

/// The error for a value that is not what was `expected`, such as "a number".
pub fn wrong_type(name: &str, value: &Bound<PyAny>, expected: &str) -> PyErr {
    let shown = Some(format!("{value:?}")).filter(|shown| shown.len() <= 60);
    let shown = shown.unwrap_or_else(|| format!("a value of {}", value.get_type()));
    PyTypeError::new_err(format!("{name} must be {expected}, not {shown}"))
}

pub fn extract<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    value: &Bound<'py, PyAny>,
    expected: &str,
) -> PyResult<T> {
    value.extract().map_err(|_| wrong_type(name, value, expected))
}

/// It is `None` if it is negative, or too large for `T`. `True` doesn't pass for 1.
fn unsigned<T: TryFrom<u64>>(name: &str, value: &Bound<PyAny>) -> PyResult<Option<T>> {
    match value.extract::<u64>() {
        Ok(number) if !value.is_instance_of::<PyBool>() => Ok(number.try_into().ok()),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(None),
        _ => Err(wrong_type(name, value, "an integer")),
    }
}

fn whole_number<T: TryFrom<u64>>(name: &str, value: &Bound<PyAny>) -> Result<T> {
    match unsigned(name, value)? {
        Some(number) => Ok(number),
        None if value.lt(0)? => bail!("{name} can't be negative, as {value} is"),
        None => bail!("{name} can't be as large as {value}"),
    }
}

pub fn within(name: &str, value: &Bound<PyAny>, range: RangeInclusive<usize>) -> Result<usize> {
    let given = unsigned(name, value)?.filter(|given| range.contains(given));
    let (least, most) = range.into_inner();
    given.with_context(|| format!("{name} must be from {least} to {most}, not {value}"))
}

pub fn game_kind(given: &Bound<PyAny>) -> Result<GameKind> {
    Ok(extract::<String>("game", given, "a name, such as 'cookies'")?.parse()?)
}

pub fn level(given: &Bound<PyAny>) -> Result<Level> {
    Ok(extract::<String>("level", given, "a name, such as 'medium'")?.parse()?)
}

pub fn seed(given: OptionalArgument) -> Result<Seed> {
    given.map_or_else(|| Ok(random_seed()), |seed| whole_number("seed", seed).map(Seed))
}

pub fn seat(given: &Bound<PyAny>) -> Result<Seat> {
    Ok(Seat::BOTH[within("seat", given, 0..=1)?])
}

/// One for each core, unless given.
pub fn threads(given: OptionalArgument) -> Result<usize> {
    given.map_or_else(|| Ok(cores()), |threads| within("threads", threads, 1..=256))
}

pub fn time(given: &Bound<PyAny>) -> Result<Duration> {
    let seconds = given.extract::<f64>().ok().filter(|_| !given.is_instance_of::<PyBool>());
    let seconds = seconds.ok_or_else(|| wrong_type("time", given, "a number of seconds"))?;
    parse_seconds(&seconds.to_string()).with_context(|| format!("time={given}"))
}

/// Keyword arguments as rule options. `points` is a number, or a board of one's own. An error may
/// suggest one of the caller's `other_keywords`.
pub fn rule_options(
    kind: GameKind,
    keywords: Option<&Bound<PyDict>>,
    other_keywords: &[&str],
) -> Result<RuleOptions> {
    let points = (kind == GameKind::Triangles).then_some(DEFAULT_POINTS);
    let mut options = RuleOptions { points, ..Default::default() };
    // With every field named, the compiler points here when an option is added.
    let RuleOptions { side, sizes, points, board: own_board, scoring, clearance, extra_move } =
        &mut options;
    for (key, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        match &*key.to_string() {
            "side" => *side = Some(whole_number("side", &value)?),
            "sizes" => {
                let given: Vec<_> = extract("sizes", &value, "a list, such as [11, 8, 5]")?;
                let given = given.iter().map(|size| whole_number("a size", size));
                *sizes = Some(given.collect::<Result<_>>()?);
            }
            "points" if value.is_instance_of::<PyString>() => bail!(PyTypeError::new_err(
                "points is a number or a list of (x, y); read_points reads a file of them"
            )),
            "points" if value.len().is_err() => *points = Some(whole_number("points", &value)?),
            "points" => (*points, *own_board) = (None, Some(board(&value)?)),
            "scoring" => {
                let named = extract::<String>("scoring", &value, "'count' or 'area'")?.parse();
                *scoring = Some(named.map_err(Error::msg)?);
            }
            "clearance" => *clearance = Some(whole_number("clearance", &value)?),
            "extra_move" => *extra_move = extract("extra_move", &value, "True or False")?,
            key => {
                let rules = with_game!(kind, G => G::OPTIONS).iter().filter(|&&it| it != "board");
                let known = Vec::from_iter(other_keywords.iter().chain(rules).copied());
                bail!(KeyError::unknown(key, &known))
            }
        }
    }
    Ok(options)
}

pub fn board(pairs: &Bound<PyAny>) -> Result<Vec<Point>> {
    let (count, most) = (pairs.len()?, *Rules::POINTS.end());
    ensure!(count <= most, lionshare_triangles::RulesError::TooManyPoints(count));
    let mut points = Vec::new();
    for (index, pair) in pairs.try_iter()?.enumerate() {
        let pair: [f64; 2] = extract(&format!("point {index}"), &pair?, "a pair (x, y)")?;
        ensure!(pair.iter().all(|value| value.is_finite()), "point {index} is {pair:?}");
        points.push(pair);
    }
    Ok(serde_json::from_value::<Rules>(json!({ "points": points }))?.points().to_vec())
}
