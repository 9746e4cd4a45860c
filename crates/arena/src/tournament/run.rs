//! Starting or resuming a tournament, and playing the games that it lacks.

use anyhow::{Result, ensure};
use lionshare_bots::{ARE_CLOCKS_FAIR, BotLimits};
use lionshare_core::{Record, Seed};
use lionshare_system::StopSignal;

use super::cluster::ClusterJob;
use super::report_files::database_files;
use super::resuming::{ResumedPlan, resume};
use super::writer::{LockedDatabase, StoreGame, Writer};
use super::{
    Cluster, Database, Pairing, Plan, PlanSettings, Standings, StoredPlayer, TournamentSettings,
};
use crate::code_watch::CodeWatch;
use crate::openings::Openings;
use crate::{GameRunner, PlayerKind, PlayerSpec, RunSettings, RunSetup, play_in_parallel};

#[derive(Clone, Copy, Debug)]
pub enum TournamentEvent<'a> {
    /// Nothing is stored until one of a cluster's workers has started every bot.
    WaitingForWorker,
    /// This player's stored games may be another version's: another release played them.
    Unverified { label: &'a str },
    /// Its stored games were played under wall clocks, and the rest won't be.
    ClocksChanged,
    /// The players are known to start, and the first game is next.
    Started { seed: Seed, games_left: u64, games: u64 },
    /// A game is over, and in the database.
    GameStored(&'a Record),
}

/// Plays the games that the database lacks, here or on a cluster, and writes the reports.
///
/// # Errors
/// A [`SettingsError`](crate::SettingsError), a bot that can't start or whose code has changed, a
/// file that can't be used, or an interruption. The games that are stored stay so.
pub fn run_tournament(
    settings: &TournamentSettings,
    cluster: Option<&mut dyn Cluster>,
    stop: &StopSignal,
    mut on_event: impl FnMut(TournamentEvent) + Send,
) -> Result<Standings> {
    let TournamentSettings { database: path, run, reports, .. } = settings;
    let Merged { players, watch, limits, openings, locked, mut resumed } = settings.merge(stop)?;
    resumed.plan.check_player_count()?;
    let lineup = Lineup { players: &players, watch };

    // The bots are tried before the plan is stored, so that one that can't start leaves no trace.
    if let Some(cluster) = cluster {
        let job = |plan: &Plan| ClusterJob::new(plan, &players, &limits, run.logs.as_deref());
        on_event(TournamentEvent::WaitingForWorker);
        job(&resumed.plan)?.check_on_a_worker(cluster, stop)?;
        lineup.check_started(&mut resumed.plan)?;
        let job = job(&resumed.plan)?;
        play_missing_games(locked, resumed, &lineup, stop, on_event, |games, store| {
            job.play(games, &openings, cluster, stop, store)
        })?;
    } else {
        let plan = resumed.plan.clone();
        let setup = plan.settings.setup.clone();
        let runner = GameRunner::new(setup, &players, &limits, run.logs.clone(), stop)?;
        lineup.check_started(&mut resumed.plan)?;
        let play = |pairing: Pairing| {
            runner.play(plan.game_for(pairing, &players, openings.for_game(pairing.number))?, stop)
        };
        play_missing_games(locked, resumed, &lineup, stop, on_event, |games, store| {
            play_in_parallel(run.jobs(), stop, games, play, store)
        })?;
    }
    reports.write(&Database::open(path)?, run.out.as_deref())
}

/// A command, merged with its database. Nothing has been stored yet.
struct Merged {
    /// Those that don't withdraw.
    players: Vec<PlayerSpec>,
    watch: CodeWatch,
    limits: BotLimits,
    openings: Openings,
    locked: LockedDatabase,
    resumed: ResumedPlan,
}

impl TournamentSettings {
    /// Checks, and stores nothing, that it could go on from its database, with any number of players.
    pub fn check_resumable(&self, stop: &StopSignal) -> Result<()> {
        self.merge(stop).map(drop)
    }

    fn merge(&self, stop: &StopSignal) -> Result<Merged> {
        let TournamentSettings { database: path, run, reports, .. } = self;
        let mut players = self.all_players()?;
        let (setup, openings) = run.checked_setup()?;
        self.check_outputs(&players)?;
        let limits = run.limits_hiding(reports.paths().chain([path]).chain(&self.players_file));
        let is_playing = |player: &PlayerSpec| !self.withdraw.contains(&player.label);
        let watch =
            CodeWatch::start(players.iter_mut().filter(|it| is_playing(it)), &limits, stop)?;
        for player in &mut players {
            if let PlayerKind::Function(function) = &player.kind {
                player.code = function.0.fingerprint()?;
            }
        }
        run.check_players(&players, &openings)?;
        let wanted = self.plan(setup, &openings, &players)?;
        let locked = LockedDatabase::take(path)?;
        let resumed = resume(locked.stored_plan.as_ref(), wanted, &players, self)?;
        players.retain(is_playing);
        Ok(Merged { players, watch, limits, openings, locked, resumed })
    }

    fn plan(&self, setup: RunSetup, openings: &Openings, players: &[PlayerSpec]) -> Result<Plan> {
        let settings = PlanSettings {
            setup,
            games: self.run.games.unwrap_or(RunSettings::DEFAULT_GAMES),
            openings: openings.hash(),
            gauntlet: self.gauntlet,
            is_against_references: self.gauntlet && !self.references.is_empty(),
            memory_mb: self.run.limits.memory_mb,
            sandbox: self.run.limits.sandbox,
            threads: self.run.threads,
            has_fair_clocks: ARE_CLOCKS_FAIR,
            references: self.references.clone(),
        };
        Ok(Plan::new(settings, players)?)
    }

    fn check_outputs(&self, players: &[PlayerSpec]) -> Result<()> {
        let mut inputs = Vec::from_iter(self.players_file.clone());
        // SQLite takes an empty file for a new database, and refuses any other that isn't one.
        if self.database.metadata().is_ok_and(|file| file.len() == 0) {
            self.run.check_outputs(&[&self.database], players, &inputs)?;
        }
        inputs.extend(database_files(&self.database)?);
        self.run.check_outputs(&self.reports.paths_with(self.run.out.as_deref()), players, &inputs)
    }
}

/// The players of a run. What each changes in itself by playing is noted in the plan, so that it is
/// not taken for an edit when the tournament resumes.
struct Lineup<'a> {
    players: &'a [PlayerSpec],
    watch: CodeWatch,
}

impl Lineup<'_> {
    fn check(
        &self,
        plan: &mut Plan,
        indexes: impl IntoIterator<Item = usize>,
        was_starting: bool,
    ) -> Result<()> {
        indexes.into_iter().try_for_each(|index| {
            let StoredPlayer { label, code, .. } = &mut plan.players[index];
            self.watch.check(label, code.get_or_insert_default(), was_starting)
        })
    }

    fn check_started(&self, plan: &mut Plan) -> Result<()> {
        self.check(plan, Vec::from_iter(plan.active_indexes()), true)
    }

    /// An edit after a bot's last game is left for the next run to notice.
    fn note_last_changes(&self, plan: &mut Plan) -> Result<()> {
        for player in self.players {
            let Some(index) = plan.index_of(&player.label) else { continue };
            let _ = self.check(plan, [index], false);
            if let (PlayerKind::Function(function), Some(code)) =
                (&player.kind, &mut plan.players[index].code)
            {
                code.excuse_changes(&function.0.fingerprint()?);
            }
        }
        Ok(())
    }
}

type Games<'a> = &'a mut (dyn Iterator<Item = Pairing> + Send);

/// Stores the plan, and has `play` play the games that the database lacks.
fn play_missing_games(
    locked: LockedDatabase,
    ResumedPlan { mut plan, replayed, unverified, changes_clocks }: ResumedPlan,
    lineup: &Lineup,
    stop: &StopSignal,
    mut on_event: impl FnMut(TournamentEvent) + Send,
    play: impl FnOnce(Games, StoreGame) -> Result<()>,
) -> Result<()> {
    let mut writer = locked.store_plan(&plan, &replayed)?;
    let (finished, games) = (writer.finished(&plan)?, plan.total_games());
    let mut played = finished.len() as u64;
    let engines =
        if played < games { engines_of_other_releases(&plan, &writer)? } else { Vec::new() };
    for label in unverified.iter().chain(engines) {
        on_event(TournamentEvent::Unverified { label });
    }
    if changes_clocks && played > 0 {
        on_event(TournamentEvent::ClocksChanged);
    }
    let seed = plan.settings.setup.seed;
    on_event(TournamentEvent::Started { seed, games, games_left: games - played });

    let mut missing = plan.schedule().filter(|pairing| !finished.contains(pairing));
    let on_stored = |record: &Record| {
        played += 1;
        on_event(TournamentEvent::GameStored(record));
    };
    let check = |plan: &mut Plan, indexes| lineup.check(plan, indexes, false);
    let outcome =
        writer.store_games(&mut plan, &check, stop, on_stored, |store| play(&mut missing, store));
    let players = plan.players.clone();
    let noted = lineup.note_last_changes(&mut plan);
    plan.players.iter_mut().for_each(|player| player.is_replaying &= played < games);
    let stored = if plan.players == players { Ok(()) } else { writer.store_plan(&plan, &[]) };
    outcome.and(noted).and(stored)?;
    ensure!(
        played == games,
        "interrupted after {played} of {games} games; the same command resumes"
    );
    Ok(())
}

/// The labels of the levels that may have played differently in their stored games.
fn engines_of_other_releases<'a>(plan: &'a Plan, writer: &Writer) -> Result<Vec<&'a String>> {
    let mut labels = Vec::new();
    for index in plan.active_indexes() {
        if plan.players[index].follows_the_engine() && writer.has_other_release(index)? {
            labels.push(&plan.players[index].label);
        }
    }
    Ok(labels)
}
