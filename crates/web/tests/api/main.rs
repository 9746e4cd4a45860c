//! The HTTP API, on a real server on loopback.

mod playing;
mod refusals;
mod server;
mod storage;
