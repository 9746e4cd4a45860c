//! Tests that run the real program, as a user would.

mod folder;
mod matches;
mod replay;
