//! A tournament whose games are played on other machines. Only this one touches the database.

use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use lionshare_core::{Record, Seed};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Database, Pairing, Plan};
use crate::bots::Confinement;
use crate::{Arena, Entrant, Stop, random_seed};

/// Enough to keep a large cluster busy, and few enough for any schedule to fit in memory.
const MOST_SUBMITTED: usize = 4096;
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Carries tasks to workers and their outcomes back, as text that it need not understand.
///
/// A worker opens a [`Venue`] from the brief, and has it do the task. If the worker is lost, the
/// cluster gives the task to another.
pub trait Cluster: Send {
    /// Queues a task.
    ///
    /// # Errors
    /// If the cluster is lost.
    fn submit(&mut self, brief: &str, task: &str) -> Result<()>;

    /// The outcome of a finished task, or `None` after a short wait for one.
    ///
    /// # Errors
    /// If a task failed, or the cluster is lost.
    fn outcome(&mut self) -> Result<Option<String>>;
}

/// All that a worker needs to play any of a tournament's games.
#[derive(Debug, Serialize, Deserialize)]
pub struct Brief {
    release: String,
    /// Tells runs apart, so that a worker tries the bots afresh for each.
    run: Seed,
    plan: Plan,
    entrants: Vec<Entrant>,
    confinement: Confinement,
    logs: Option<PathBuf>,
}

/// A game to play, or `None` only to open the venue.
type Task = Option<Pairing>;
type Outcome = Option<(Pairing, Record)>;

impl Brief {
    /// Makes every path absolute, since a worker starts in a folder of its own.
    ///
    /// # Errors
    /// If the current folder is gone.
    pub fn new(
        plan: &Plan,
        entrants: &[Entrant],
        confinement: &Confinement,
        logs: Option<&PathBuf>,
    ) -> Result<Brief> {
        let (mut entrants, here) = (entrants.to_vec(), std::env::current_dir()?);
        for entrant in &mut entrants {
            entrant.start_in.get_or_insert_with(|| here.clone());
        }
        Ok(Brief {
            release: RELEASE.to_owned(),
            run: random_seed(),
            plan: plan.clone(),
            entrants,
            confinement: confinement.with_absolute_paths()?,
            logs: logs.map(path::absolute).transpose()?,
        })
    }

    /// Waits for a worker to show that every bot can start there.
    ///
    /// # Errors
    /// If one can't, or the wait is stopped.
    pub fn try_out(&self, cluster: &mut dyn Cluster, stop: &Stop) -> Result<()> {
        cluster.submit(&serde_json::to_string(self)?, &serde_json::to_string(&Task::None)?)?;
        while cluster.outcome()?.is_none() {
            ensure!(!stop.is_raised(), "interrupted before the first game");
        }
        Ok(())
    }

    /// As [`run`](super::run), on a cluster.
    ///
    /// # Errors
    /// If a game can't be played or committed. What is committed stays.
    pub fn run(
        &self,
        database: &Database,
        cluster: &mut dyn Cluster,
        stop: &Stop,
        on_commit: impl Fn(),
    ) -> Result<()> {
        let (brief, mut schedule) = (serde_json::to_string(self)?, self.plan.schedule());
        let mut submitted = 0;
        while !stop.is_raised() {
            if let Some(pairing) = (submitted < MOST_SUBMITTED).then(|| schedule.next()).flatten() {
                if !database.has(pairing)? {
                    cluster.submit(&brief, &serde_json::to_string(&Task::Some(pairing))?)?;
                    submitted += 1;
                }
            } else if submitted == 0 {
                break;
            } else if let Some(outcome) = cluster.outcome()? {
                let (pairing, record) = serde_json::from_str::<Outcome>(&outcome)?
                    .context("a worker gave up a game")?;
                database.commit(pairing, &record)?;
                submitted -= 1;
                on_commit();
            }
        }
        Ok(())
    }
}

/// A worker's side of a tournament.
#[derive(Debug)]
pub struct Venue {
    brief: Brief,
    arena: Arena,
}

impl Venue {
    /// Finds, compiles and greets every bot of a brief.
    ///
    /// # Errors
    /// If one can't start here, or the brief is from another release.
    pub fn open(brief: &str, stop: &Stop) -> Result<Venue> {
        let brief: Value = serde_json::from_str(brief)?;
        let release = brief["release"].as_str().unwrap_or_default();
        ensure!(release == RELEASE, "it has Lionshare {RELEASE}, and the tournament has {release}");
        let brief: Brief = serde_json::from_value(brief)?;
        let Brief { plan, entrants, confinement, logs, .. } = &brief;
        let setup = plan.settings.setup.clone();
        let arena = Arena::prepare(setup, entrants, confinement, logs.clone(), stop)?;
        Ok(Venue { brief, arena })
    }

    /// Does a task, and gives its outcome.
    ///
    /// # Errors
    /// If the system fails. Whatever a bot does is a result.
    pub fn work(&self, task: &str, stop: &Stop) -> Result<String> {
        let mut outcome: Outcome = None;
        if let Some(pairing) = serde_json::from_str::<Task>(task)? {
            let fixture = self.brief.plan.fixture(pairing, &self.brief.entrants)?;
            outcome = self.arena.play(fixture, stop)?.map(|record| (pairing, record));
        }
        Ok(serde_json::to_string(&outcome)?)
    }
}
