//! Players that are programs.

mod bot;
mod course;
#[cfg(target_os = "linux")]
mod keeper;
mod launch;
mod log;
mod process;
mod protocol;
#[cfg(target_os = "linux")]
mod sandbox;
mod starters;

pub use bot::{Bot, Fault};
pub use launch::{Confinement, Launch, keep, set_own_command};
pub(crate) use log::Log;
pub(crate) use protocol::write_played;
pub use protocol::{Spoken, serve_bot};
pub use starters::{STARTERS, Starter};
