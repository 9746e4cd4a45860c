//! The HTTP API, on a real server on loopback.

mod access;
mod connections;
mod playing;
mod refusals;
mod review;
mod server;
mod storage;
