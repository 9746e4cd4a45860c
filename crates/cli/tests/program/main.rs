//! Tests that run the real program, as a user would.

#[cfg(target_os = "linux")]
mod asking;
#[cfg(target_os = "linux")]
mod bot_limits;
mod bots;
#[cfg(target_os = "linux")]
mod class;
#[cfg(target_os = "linux")]
mod clocks;
mod course;
#[cfg(target_os = "linux")]
mod course_sites;
#[cfg(unix)]
mod databases;
mod first_release;
mod folder;
#[cfg(target_os = "linux")]
mod interruptions;
mod matches;
#[cfg(unix)]
mod outputs;
#[cfg(target_os = "linux")]
mod progress;
mod repeats;
mod replay;
mod resuming;
mod review;
#[cfg(target_os = "linux")]
mod second_release;
mod serving;
mod solve;
mod starters;
#[cfg(unix)]
mod submissions;
#[cfg(target_os = "linux")]
mod term;
#[cfg(unix)]
mod tournaments;
