//! The HTTP API, on a real server on loopback.

mod access;
mod backup;
mod connections;
mod exercises;
mod finishing;
mod friends;
mod links;
mod playing;
mod refusals;
mod review;
mod second_release;
mod server;
mod storage;
