//! Tournaments: a plan, a database of its finished games, and what those games show.

mod cluster;
mod cutters;
mod database;
mod plan;
mod ratings;
mod report;
mod standings;

use std::sync::Mutex;

use anyhow::Result;
pub use cluster::{Brief, Cluster, Venue};
pub use database::Database;
pub use plan::{Enrolled, Pairing, Plan, Settings};
pub use standings::{Row, Standings};

use crate::{Arena, Entrant, Stop, for_each_parallel};

/// Plays the games that `database` lacks, commits each as it ends, and then calls `on_commit`.
///
/// # Errors
/// If a game can't be played or committed. What is committed stays.
pub fn run(
    database: &mut Database,
    arena: &Arena,
    entrants: &[Entrant],
    jobs: usize,
    stop: &Stop,
    on_commit: impl Fn() + Sync,
) -> Result<()> {
    let plan = database.plan().clone();
    let database = Mutex::new(database);
    let database = || database.lock().expect("no job panics");
    // If the lookup fails, the game's commit will say why.
    let unplayed = plan.schedule().filter(|&pairing| !database().has(pairing).unwrap_or(false));
    let play = |pairing| arena.play(plan.fixture(pairing, entrants)?, stop);
    for_each_parallel(jobs, stop, unplayed, play, |pairing, record| {
        database().commit(pairing, &record).inspect(|()| on_commit())
    })
}
