use pyo3::prelude::*;
use serde::Serialize;

use crate::error::Result;

/// A value as Python's `json` would read it.
pub fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> Result<Bound<'py, PyAny>> {
    Ok(py.import("json")?.call_method1("loads", (serde_json::to_string(value)?,))?)
}
