//! Python's arguments as Rust's values, with errors that name the argument.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};
use lionshare_core::{Seat, Seed, cores};
use lionshare_games::{GameKind, RuleOptions};
use lionshare_system::options::parse_seconds;
use lionshare_system::random_seed;
use lionshare_triangles::{Point, Rules};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};
use serde_json::json;

/// An argument that is read here, and not by PyO3, whose errors for a number don't name it.
pub type OptionalArgument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A random board has this many points unless told, so that its arrays have one size.
const DEFAULT_POINTS: usize = 20;

pub fn extract_named<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<T> {
    value.extract::<T>().map_err(|error| {
        let (error, py): (PyErr, _) = (error.into(), value.py());
        let message = format!("{name}: {}", error.value(py));
        match error.is_instance_of::<PyTypeError>(py) {
            true => PyTypeError::new_err(message),
            false => PyValueError::new_err(message),
        }
    })
}

/// As [`extract_named`], but `True` doesn't pass for 1.
pub fn number<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<T> {
    match value.is_instance_of::<PyBool>() {
        true => Err(PyTypeError::new_err(format!("{name} is a number, not {value}"))),
        false => extract_named(name, value),
    }
}

pub fn within(name: &str, value: &Bound<PyAny>, range: RangeInclusive<usize>) -> Result<usize> {
    let (given, (least, most)) = (number::<i64>(name, value)?, range.clone().into_inner());
    let given = usize::try_from(given).ok().filter(|given| range.contains(given));
    given.with_context(|| format!("{name} must be from {least} to {most}, not {value}"))
}

pub fn seed(given: OptionalArgument) -> Result<Seed> {
    given.map_or_else(|| Ok(random_seed()), |seed| Ok(Seed(number("seed", seed)?)))
}

pub fn seat(given: &Bound<PyAny>) -> Result<Seat> {
    Ok(Seat::BOTH[within("seat", given, 0..=1)?])
}

/// One for each core, unless given.
pub fn threads(given: OptionalArgument) -> Result<usize> {
    given.map_or_else(|| Ok(cores()), |threads| within("threads", threads, 1..=256))
}

pub fn time(given: &Bound<PyAny>) -> Result<Duration> {
    parse_seconds(&number::<f64>("time", given)?.to_string())
        .with_context(|| format!("time={given}"))
}

/// Keyword arguments as rule options. `points` is a number, or a board of one's own.
pub fn rule_options(kind: GameKind, keywords: Option<&Bound<PyDict>>) -> Result<RuleOptions> {
    let points = (kind == GameKind::Triangles).then_some(DEFAULT_POINTS);
    let mut options = RuleOptions { points, ..Default::default() };
    // With every field named, the compiler points here when an option is added.
    let RuleOptions { side, sizes, points, board: own_board, scoring, clearance, extra_move } =
        &mut options;
    for (key, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        match &*key.to_string() {
            "side" => *side = Some(number("side", &value)?),
            "sizes" if value.is_instance_of::<PyString>() => {
                bail!(PyTypeError::new_err("sizes is a list, such as [11, 8, 5]"))
            }
            "sizes" => *sizes = Some(extract_named("sizes", &value)?),
            "points" if value.is_instance_of::<PyString>() => bail!(PyTypeError::new_err(
                "points is a number or a list of (x, y); read_points reads a file of them"
            )),
            "points" if value.len().is_err() => *points = Some(number("points", &value)?),
            "points" => (*points, *own_board) = (None, Some(board(&value)?)),
            "scoring" => {
                let named = extract_named::<String>("scoring", &value)?.parse();
                *scoring = Some(named.map_err(Error::msg)?);
            }
            "clearance" => *clearance = Some(number("clearance", &value)?),
            "extra_move" => *extra_move = extract_named("extra_move", &value)?,
            key => bail!(PyTypeError::new_err(format!(
                "there is no option {key:?}; cookies has side and sizes, and triangles has points, scoring, clearance and extra_move"
            ))),
        }
    }
    Ok(options)
}

pub fn board(pairs: &Bound<PyAny>) -> Result<Vec<Point>> {
    let (count, most) = (pairs.len()?, *Rules::POINTS.end());
    ensure!(count <= most, lionshare_triangles::RulesError::TooManyPoints(count));
    let mut points = Vec::new();
    for (index, pair) in pairs.try_iter()?.enumerate() {
        let pair: [f64; 2] = extract_named(&format!("point {index}"), &pair?)?;
        ensure!(pair.iter().all(|value| value.is_finite()), "point {index} is {pair:?}");
        points.push(pair);
    }
    Ok(serde_json::from_value::<Rules>(json!({ "points": points }))?.points().to_vec())
}
