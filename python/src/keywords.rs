//! The options of a match or a tournament. A value may be Python's own, or text as the manual
//! writes it: `time=(10, 300)` or `time="10,300"`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use lionshare_arena::{KeyValue, RunSettings, fill_in};
use lionshare_system::options::Spelling;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping, PyString};

use crate::arguments;

/// Settings of the kind `T`, whose shared part `run_of` finds. `None` means that an option is not given.
pub fn read_keywords<T: clap::Args>(
    game: &Bound<PyAny>,
    keywords: &Bound<PyDict>,
    run_of: fn(&mut T) -> &mut RunSettings,
) -> Result<T> {
    let (mut keys, mut board) = (Vec::new(), None);
    for (key, value) in keywords.into_iter().filter(|(_, value)| !value.is_none()) {
        let key = key.to_string();
        ensure!(
            key != "board" || !is_list(&value),
            PyTypeError::new_err("board is the path of a file; give a list of (x, y) as points")
        );
        if key == "points" && is_list(&value) {
            board = Some(arguments::board(&value)?);
        } else {
            keys.push((key.clone(), key_value(&key, &value)?));
        }
    }
    let mut settings = fill_in(arguments::game_kind(game)?, keys, &[], Path::new(""))?;
    let run = run_of(&mut settings);
    (run.rules.board, run.limits.spelling) = (board, Spelling::Python);
    Ok(settings)
}

fn is_list(value: &Bound<PyAny>) -> bool {
    value.try_iter().is_ok() && !value.is_instance_of::<PyString>()
}

fn key_value(key: &str, value: &Bound<PyAny>) -> Result<KeyValue> {
    if let Ok(is_true) = value.extract() {
        return Ok(KeyValue::Boolean(is_true));
    }
    let texts: Result<_> = if value.cast::<PyMapping>().is_ok() {
        let pair = |name: Bound<PyAny>| Ok(format!("{name}={}", value.get_item(&name)?).into());
        value.try_iter()?.map(|name| pair(name?)).collect()
    } else if is_list(value) {
        value.try_iter()?.map(|item| text_of(key, &item?)).collect()
    } else {
        text_of(key, value).map(|text| vec![text])
    };
    texts.map(KeyValue::Texts)
}

fn text_of(key: &str, value: &Bound<PyAny>) -> Result<OsString> {
    match value.extract::<f64>() {
        Ok(_) => Ok(value.to_string().into()),
        Err(_) => Ok(arguments::extract::<PathBuf>(key, value, "a number, text or a path")?.into()),
    }
}
