//! Tests that run the real program, as a user would.

#[cfg(target_os = "linux")]
mod bot_limits;
mod bots;
mod course;
mod first_release;
mod folder;
mod matches;
mod replay;
mod serving;
mod solve;
mod starters;
#[cfg(unix)]
mod tournaments;
