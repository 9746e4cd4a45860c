//! What the portable crates leave to their caller: the wall clock, randomness, signals and files.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release.

mod clock;
pub mod file_names;
pub mod files;
mod lock;
pub mod options;
pub mod outputs;
mod own_work;
mod random;
mod signals;
pub mod sqlite;
mod stop;
pub mod text;

pub use clock::{WallClock, now_us};
pub use lock::Lock;
pub use own_work::{OWN_WORK_VARIABLE, check_engine_allowed};
pub use random::{random_id, random_seed, secret_seed};
pub use signals::{Termination, on_termination};
pub use stop::StopSignal;
