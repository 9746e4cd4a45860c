//! The HTTP API, on a real server on loopback.

mod access;
mod looking_back;
mod playing;
mod refusals;
mod server;
mod storage;
