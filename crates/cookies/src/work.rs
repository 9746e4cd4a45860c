//! The unit in which the engine's budgets count work.

use std::time::Duration;

/// About what one cut's evaluation takes.
pub const UNIT: Duration = Duration::from_micros(15);
