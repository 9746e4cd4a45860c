//! Errors as Python exceptions.

use std::io;

use lionshare_arena::KeyError;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

/// An exception that came from Python stays itself. A failure of the system becomes the matching
/// `OSError`, a wrong keyword a `TypeError`, and anything else a `ValueError`. The message has the
/// whole chain of causes.
pub struct Error(anyhow::Error);

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl<E: Into<anyhow::Error>> From<E> for Error {
    fn from(error: E) -> Error {
        Error(error.into())
    }
}

impl From<Error> for PyErr {
    fn from(Error(error): Error) -> PyErr {
        error.downcast::<PyErr>().unwrap_or_else(|error| {
            let message = format!("{error:#}").trim_end().to_owned();
            match error.downcast_ref::<io::Error>().map(io::Error::kind) {
                _ if error.is::<KeyError>() => PyTypeError::new_err(message),
                None | Some(io::ErrorKind::InvalidData) => PyValueError::new_err(message),
                Some(kind) => io::Error::new(kind, message).into(),
            }
        })
    }
}
