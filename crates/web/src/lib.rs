//! HTTP, access and SQLite around `lionshare-app`.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release. What is
//! promised is the routes and the stored games.

mod access;
mod connections;
mod error;
mod files;
mod guests;
mod long_poll;
mod own_players;
mod page;
mod routes;
mod serve;
mod server;
mod store;

pub use access::Sharing;
pub use own_players::OwnPlayer;
pub use serve::{serve, serve_with_site};
pub use store::Store;
