//! The options of a match or a tournament. A value may be Python's own, or text as the manual
//! writes it: `time=(10, 300)` or `time="10,300"`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use lionshare_arena::{RunSettings, fill_in};
use lionshare_system::options::Spelling;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use crate::arguments;

/// Settings of the kind `T`, whose shared part `run_of` finds. `None` and `False` both mean that an
/// option is not given.
pub fn read_keywords<T: clap::Args>(
    game: &str,
    keywords: &Bound<PyDict>,
    run_of: fn(&mut T) -> &mut RunSettings,
) -> Result<T> {
    let (mut keys, mut board) = (Vec::new(), None);
    for (key, value) in keywords {
        let (key, items) = (
            key.to_string(),
            value.try_iter().ok().filter(|_| !value.is_instance_of::<PyString>()),
        );
        match items {
            _ if value.is_none() || matches!(value.extract::<bool>(), Ok(false)) => {}
            _ if value.is_instance_of::<PyBool>() && takes_value::<T>(&key) => {
                bail!(PyTypeError::new_err(format!("{key} takes a value, not True")))
            }
            Some(_) if key == "points" => board = Some(arguments::board(&value)?),
            Some(items) => {
                ensure!(
                    key != "board",
                    PyTypeError::new_err(
                        "board is the path of a file; give a list of (x, y) as points"
                    )
                );
                let texts = items.map(|item| text_of(&key, &item?)).collect::<Result<_>>()?;
                keys.push((key, texts));
            }
            None => keys.push((key.clone(), vec![text_of(&key, &value)?])),
        }
    }
    let mut settings = fill_in(game.parse()?, keys, Path::new(""))?;
    let run = run_of(&mut settings);
    (run.rules.board, run.limits.spelling) = (board, Spelling::Python);
    Ok(settings)
}

fn takes_value<T: clap::Args>(key: &str) -> bool {
    let (command, long) = (T::augment_args(clap::Command::new("")), key.replace('_', "-"));
    command.get_arguments().any(|it| it.get_long() == Some(&long) && it.get_action().takes_values())
}

fn text_of(key: &str, value: &Bound<PyAny>) -> Result<OsString> {
    match value.extract::<f64>() {
        Ok(_) => Ok(value.to_string().into()),
        Err(_) => Ok(arguments::extract_named::<PathBuf>(key, value)?.into()),
    }
}
