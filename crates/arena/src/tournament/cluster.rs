//! A tournament whose games are played on other machines. Only this one touches the database.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lionshare_bots::{BotLimits, Fingerprint};
use lionshare_core::Record;
use lionshare_system::{StopSignal, random_id};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::writer::StoreGame;
use super::{Pairing, Plan, RELEASE};
use crate::code_watch::restore;
use crate::openings::Openings;
use crate::{FinishedGame, GameRunner, PlayerSpec};

/// Enough to keep a large cluster busy, and few enough for any schedule to fit in memory.
const MAX_PENDING_TASKS: usize = 4096;

/// Carries tasks to workers and their outcomes back, as text that it need not understand.
///
/// A worker makes a [`ClusterWorker`] from the job, and has it do the task. If the worker is lost,
/// the cluster gives the task to another.
pub trait Cluster: Send {
    fn submit(&mut self, job: &str, task: &str) -> Result<()>;

    /// The outcome of a finished task, or `None` after a short wait for one.
    fn outcome(&mut self) -> Result<Option<String>>;
}

/// All that a worker needs to play any of a tournament's games.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct ClusterJob {
    release: String,
    /// Tells runs apart, so that a worker tries the bots afresh for each.
    run_id: String,
    plan: Plan,
    players: Vec<PlayerSpec>,
    limits: BotLimits,
    logs: Option<PathBuf>,
}

/// A game to play and its opening, or `None` only to check that the bots start.
type Task = Option<(Pairing, Option<Record>)>;
type Outcome = Option<(Pairing, FinishedGame)>;

impl ClusterJob {
    /// Makes every path absolute, since a worker starts in a folder of its own.
    pub fn new(
        plan: &Plan,
        players: &[PlayerSpec],
        limits: &BotLimits,
        logs: Option<&Path>,
    ) -> Result<ClusterJob> {
        let (mut players, here) = (players.to_vec(), std::env::current_dir()?);
        for player in &mut players {
            player.base_folder.get_or_insert_with(|| here.clone());
            let stored = plan.index_of(&player.label).and_then(|it| plan.players[it].code.as_ref());
            player.code.clone_from(stored.unwrap_or(&Fingerprint::default()));
            // A worker may lack what this machine has.
            player.has_started = false;
        }
        Ok(ClusterJob {
            release: RELEASE.to_owned(),
            run_id: random_id(),
            plan: plan.clone(),
            players,
            limits: limits.with_absolute_paths()?,
            logs: logs.map(path::absolute).transpose()?,
        })
    }

    /// Waits for a worker to show that every bot can start there.
    pub fn check_on_a_worker(&self, cluster: &mut dyn Cluster, stop: &StopSignal) -> Result<()> {
        cluster.submit(&serde_json::to_string(self)?, &serde_json::to_string(&Task::None)?)?;
        while cluster.outcome()?.is_none() {
            ensure!(!stop.is_raised(), "interrupted before the first game");
        }
        Ok(())
    }

    /// Has the workers play the games, and stores each as it comes back.
    pub fn play(
        &self,
        mut games: impl Iterator<Item = Pairing>,
        openings: &Openings,
        cluster: &mut dyn Cluster,
        stop: &StopSignal,
        store: StoreGame,
    ) -> Result<()> {
        let (job, mut pending) = (serde_json::to_string(self)?, 0);
        while !stop.is_raised() {
            if pending < MAX_PENDING_TASKS
                && let Some(pairing) = games.next()
            {
                let task: Task = Some((pairing, openings.for_game(pairing.number).cloned()));
                cluster.submit(&job, &serde_json::to_string(&task)?)?;
                pending += 1;
            } else if pending == 0 {
                break;
            } else if let Some(outcome) = cluster.outcome()? {
                let outcome: Outcome = serde_json::from_str(&outcome)?;
                let (pairing, game) = outcome.context("a worker gave up a game")?;
                store(pairing, game)?;
                pending -= 1;
            }
        }
        Ok(())
    }
}

/// A worker's side of a tournament.
#[derive(Debug)]
pub struct ClusterWorker {
    job: ClusterJob,
    runner: GameRunner,
}

impl ClusterWorker {
    /// Finds and starts every bot of a job once.
    ///
    /// # Errors
    /// If one differs or can't start here, or the job is from another release.
    pub fn new(job: &str, stop: &StopSignal) -> Result<ClusterWorker> {
        let job: Value = serde_json::from_str(job)?;
        let release = job["release"].as_str().unwrap_or_default();
        ensure!(release == RELEASE, "it has Lionshare {RELEASE}, and the tournament has {release}");
        let mut job: ClusterJob = serde_json::from_value(job)?;
        for player in &mut job.players {
            restore(player, &job.limits, stop)?;
        }
        let setup = job.plan.settings.setup.clone();
        let runner = GameRunner::new(setup, &job.players, &job.limits, job.logs.clone(), stop)?;
        Ok(ClusterWorker { job, runner })
    }

    /// Does a task, and gives its outcome.
    ///
    /// # Errors
    /// If the system fails. Whatever a bot does is a result.
    pub fn do_task(&self, task: &str, stop: &StopSignal) -> Result<String> {
        let mut outcome: Outcome = None;
        if let Some((pairing, opening)) = serde_json::from_str::<Task>(task)? {
            let game = self.job.plan.game_for(pairing, &self.job.players, opening.as_ref())?;
            outcome = self.runner.play(game, stop)?.map(|finished| (pairing, finished));
        }
        Ok(serde_json::to_string(&outcome)?)
    }
}
