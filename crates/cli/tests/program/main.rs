//! Tests that run the real program, as a user would. `platform-tests/` has those for other systems.

#![cfg(target_os = "linux")]

mod asking;
mod bot_limits;
mod bots;
mod class;
mod clocks;
mod course;
mod course_sites;
mod databases;
mod first_release;
mod folder;
mod interruptions;
mod matches;
mod outputs;
mod played_rounds;
mod progress;
mod repeats;
mod replay;
mod resuming;
mod review;
mod second_release;
mod serving;
mod solve;
mod starters;
mod submissions;
mod term;
mod tournaments;
