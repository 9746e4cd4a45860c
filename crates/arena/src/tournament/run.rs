//! Starting or resuming a tournament, and playing the games that it lacks.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use lionshare_core::Seed;
use lionshare_system::StopSignal;

use super::cluster::ClusterJob;
use super::{Cluster, Database, Plan, PlanSettings, ReportFiles, Standings};
use crate::players_file::read_players_file;
use crate::{GameRunner, PlayerSpec, RunSettings, play_in_parallel};

/// What a tournament is to play, and where it is kept.
#[derive(Clone, Debug)]
pub struct TournamentSettings {
    /// The players, apart from those in `players_file`.
    pub players: Vec<PlayerSpec>,
    /// A TOML file of more players.
    pub players_file: Option<PathBuf>,
    /// Whether only the first player meets the others.
    pub gauntlet: bool,
    /// The database, which is created or resumed.
    pub database: PathBuf,
    /// The game, and how to play it.
    pub run: RunSettings,
    /// What to write at the end.
    pub reports: ReportFiles,
}

/// What happens in a tournament.
#[derive(Clone, Copy, Debug)]
pub enum TournamentEvent {
    /// Nothing is stored until one of a cluster's workers has started every bot.
    WaitingForWorker,
    /// The players are known to start, and the first game is next.
    Started {
        /// The run's seed.
        seed: Seed,
        /// The games that the database lacks.
        games_left: u64,
        /// The games of the whole tournament.
        games: u64,
    },
    /// A game is over, and in the database.
    GameStored,
}

/// Plays the games that the database lacks, here or on a cluster, and writes the reports.
///
/// # Errors
/// A [`SettingsError`](crate::SettingsError), a bot that can't start, a file that can't be used,
/// or an interruption. The games that are stored stay so.
pub fn run_tournament(
    settings: &TournamentSettings,
    cluster: Option<&mut dyn Cluster>,
    stop: &StopSignal,
    mut on_event: impl FnMut(TournamentEvent) + Send,
) -> Result<Standings> {
    let TournamentSettings { database: path, run, reports, .. } = settings;
    let players = settings.all_players()?;
    let wanted = settings.plan(&players)?;
    reports.check_paths(path, run.out.as_deref())?;
    let limits = run.limits_hiding(reports.paths().chain([path]));
    let claim = Database::claim(path, wanted, run.seed.is_none())?;

    // The bots are tried before the plan is stored, so that one that can't start leaves no trace.
    let mut database;
    if let Some(cluster) = cluster {
        let job = ClusterJob::new(&claim.plan, &players, &limits, run.logs.as_deref())?;
        on_event(TournamentEvent::WaitingForWorker);
        job.check_on_a_worker(cluster, stop)?;
        database = claim.store_plan()?;
        on_event(started(&database)?);
        job.play_missing_games(&database, cluster, stop, || on_event(TournamentEvent::GameStored))?;
    } else {
        let setup = claim.plan.settings.setup.clone();
        let runner = GameRunner::new(setup, &players, &limits, run.logs.clone(), stop)?;
        database = claim.store_plan()?;
        on_event(started(&database)?);
        let on_stored = || on_event(TournamentEvent::GameStored);
        play_missing_games(&mut database, &runner, &players, run.jobs(), stop, on_stored)?;
    }

    let (played, total) = (database.count()?, database.plan().total_games());
    ensure!(
        played >= total,
        "interrupted after {played} of {total} games; the same command resumes"
    );
    reports.write(&database, run.out.as_deref())
}

impl TournamentSettings {
    fn all_players(&self) -> Result<Vec<PlayerSpec>> {
        let listed = self.players_file.as_deref().map(read_players_file).transpose()?;
        let (listed, listed_clocks): (Vec<_>, Vec<_>) = listed.into_iter().flatten().unzip();
        let mut players = [self.players.clone(), listed].concat();
        self.run.set_clocks_and_threads(&mut players)?;
        // A clock in the file overrides the run's.
        for (player, clock) in players[self.players.len()..].iter_mut().zip(listed_clocks) {
            player.clock = clock.unwrap_or(player.clock);
        }
        Ok(players)
    }

    fn plan(&self, players: &[PlayerSpec]) -> Result<Plan> {
        let settings = PlanSettings {
            setup: self.run.checked_setup()?,
            games: self.run.games.unwrap_or(RunSettings::DEFAULT_GAMES),
            gauntlet: self.gauntlet,
            memory_mb: self.run.limits.memory_mb,
            sandbox: self.run.limits.sandbox,
            threads: self.run.threads,
        };
        Ok(Plan::new(settings, players)?)
    }
}

fn started(database: &Database) -> Result<TournamentEvent> {
    let (seed, games) = (database.plan().settings.setup.seed, database.plan().total_games());
    Ok(TournamentEvent::Started {
        seed,
        games,
        games_left: games.saturating_sub(database.count()?),
    })
}

fn play_missing_games(
    database: &mut Database,
    runner: &GameRunner,
    players: &[PlayerSpec],
    jobs: usize,
    stop: &StopSignal,
    mut on_stored: impl FnMut() + Send,
) -> Result<()> {
    let plan = database.plan().clone();
    let database = Mutex::new(database);
    let database = || database.lock().expect("no job panics");
    // If the lookup fails, storing the game will say why.
    let missing = plan.schedule().filter(|&pairing| !database().has(pairing).unwrap_or(false));
    let play = |pairing| runner.play(plan.game_for(pairing, players)?, stop);
    play_in_parallel(jobs, stop, missing, play, |pairing, record| {
        database().store_game(pairing, &record).inspect(|()| on_stored())
    })
}
