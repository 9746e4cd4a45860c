//! Taking in the submissions, and playing what a round lacks.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Error, Result, anyhow, ensure};
use lionshare_arena::PlayerSpec;
use lionshare_arena::tournament::{
    Cluster, Database, OtherTournament, Plan, Standings, StoredPlayer, TournamentEvent,
    TournamentSettings, run_tournament,
};
use lionshare_bots::Rejection;
use lionshare_core::for_each_parallel;
use lionshare_site::{Site, check_site_folder};
use lionshare_system::StopSignal;

use crate::class::code_folder;
use crate::reports::Excluded;
use crate::teams::Submissions;
use crate::{Class, Round, Team, TeamState, private_files};

/// What a command adds to a round's own settings.
#[derive(Debug, Default)]
pub struct RoundOptions {
    /// The number of builds or games at once.
    pub jobs: Option<usize>,
    /// The players whose games are to be played again. With any, the round goes on with the code that
    /// it has, and takes nothing in.
    pub replay: Vec<String>,
}

/// What happens in a round.
#[derive(Clone, Copy, Debug)]
pub enum ClassEvent<'a> {
    /// This file of `submissions/` is no submission.
    Ignored(&'a str),
    /// So many teams' submissions are next to be built, unless they have been.
    Building(usize),
    /// Every team's state is known.
    TakenIn(&'a [Team]),
    /// The games are under way.
    Tournament(TournamentEvent<'a>),
}

impl Class {
    /// Takes in the submissions, plays what the round lacks, and writes its results and its teams'
    /// own files. [`Class::write_reports`] then writes what all rounds share.
    ///
    /// # Errors
    /// If the settings are wrong, the system fails, or on an interruption. No team causes one.
    pub fn run(
        &self,
        round: &Round,
        options: RoundOptions,
        cluster: Option<&mut dyn Cluster>,
        stop: &StopSignal,
        mut on_event: impl FnMut(ClassEvent) + Send,
    ) -> Result<Standings> {
        let _lock = self.lock()?;
        let mut settings = round.tournament(self)?;
        settings.run.jobs = options.jobs.or(settings.run.jobs);
        let takes_in = options.replay.is_empty();
        settings.replay.extend(options.replay);
        let own_site = self.inside(&round.site);
        own_site.iter().chain([&self.site_folder()]).try_for_each(|it| check_site_folder(it))?;
        fs::create_dir_all(self.round_folder(round)).context("cannot make the round's folder")?;
        let stored = self.plan_to_resume(round, &settings.database)?;

        let submissions = match takes_in {
            true => Submissions::of(self)?,
            false => Submissions::playing(self, &Class::stored_teams(round, stored.as_ref())),
        };
        submissions.ignored.iter().for_each(|name| on_event(ClassEvent::Ignored(name)));
        on_event(ClassEvent::Building(submissions.by_team.len()));
        let mut teams = self.take_in(round, &submissions, &settings, stored.as_ref(), stop)?;
        teams.retain(|team| takes_in || !matches!(team.state, TeamState::Withdrawn));
        on_event(ClassEvent::TakenIn(&teams));
        teams.iter().try_for_each(|team| private_files::write_state(team, round))?;

        enter(&teams, stored.as_ref(), &mut settings);
        ensure!(
            settings.players.len() >= 2,
            "a round needs two players, and only {} can play; add submissions or references",
            settings.players.len()
        );
        let on_event = |event: TournamentEvent| on_event(ClassEvent::Tournament(event));
        let standings = run_tournament(&settings, cluster, stop, on_event)
            .map_err(|error| self.in_terms_of_round(error, round))?;
        let excluded = if takes_in { Excluded::among(&teams) } else { self.excluded(round)? };
        self.write_results(round, &standings, &excluded)?;
        private_files::write_games(&teams, &Database::open(&settings.database)?)?;
        if let Some(folder) = own_site {
            Site::of_tournament(&settings.database)?.write(&folder)?;
        }
        Ok(standings)
    }

    /// A round that only its references have played was a trial, and begins again with any settings.
    fn plan_to_resume(&self, round: &Round, database: &Path) -> Result<Option<Plan>> {
        let plan = Database::open_if_begun(database)?.map(|it| it.plan().clone());
        let is_trial = round.db.is_none() && Class::stored_teams(round, plan.as_ref()).is_empty();
        if plan.is_some() && is_trial {
            fs::remove_file(database)
                .with_context(|| format!("cannot replace {}", database.display()))?;
            return Ok(None);
        }
        Ok(plan)
    }

    fn stored_teams<'a>(round: &Round, plan: Option<&'a Plan>) -> Vec<&'a StoredPlayer> {
        let code_folder = code_folder(round);
        let is_team = |it: &&StoredPlayer| it.folder.iter().any(|it| it.starts_with(&code_folder));
        plan.into_iter().flat_map(|plan| &plan.players).filter(is_team).collect()
    }

    fn in_terms_of_round(&self, error: Error, round: &Round) -> Error {
        if !error.is::<OtherTournament>() {
            return error.context(format!("round {:?}", round.name));
        }
        anyhow!(
            "the round {:?} has begun with other settings: {}\nUndo the change, or add a new [[round]]. To \
             throw this one's games away and begin it again, delete {}",
            round.name,
            error.root_cause(),
            self.database_path(round).display()
        )
    }

    fn take_in(
        &self,
        round: &Round,
        submissions: &Submissions,
        settings: &TournamentSettings,
        stored: Option<&Plan>,
        stop: &StopSignal,
    ) -> Result<Vec<Team>> {
        let earlier = Class::stored_teams(round, stored).into_iter().map(|player| &player.label);
        let names = BTreeSet::from_iter(submissions.by_team.keys().chain(earlier));
        let state_of = |name: &String| {
            let earlier = stored.and_then(|plan| Some(&plan.players[plan.index_of(name)?]));
            let paths = submissions.by_team.get(name).map_or(&[][..], Vec::as_slice);
            if round.withdraw.contains(name) || paths.is_empty() && earlier.is_some() {
                return Ok(TeamState::Withdrawn);
            }
            let path = only_submission(name, paths, settings).map_err(Error::from);
            match path
                .and_then(|path| self.prepare(round, (name, path), earlier, &settings.run, stop))
            {
                Ok(prepared) => Ok(TeamState::Ready {
                    is_resubmitted: earlier.is_some_and(|it| it.folder != prepared.player.folder),
                    prepared: prepared.into(),
                }),
                Err(error) => error.downcast().map(|mut rejection: Rejection| {
                    let earlier_games = "; its earlier version's games do not count";
                    rejection.cause.extend(earlier.map(|_| earlier_games));
                    TeamState::LeftOut(rejection)
                }),
            }
        };

        let teams = Mutex::new(Vec::new());
        for_each_parallel(&mut vec![(); settings.run.jobs()], names.into_iter(), |(), name| {
            ensure!(!stop.is_raised(), "interrupted; the same command resumes");
            let (state, private_folder) = (state_of(name)?, self.private_folder(name, round));
            let team = Team { name: name.clone(), state, private_folder };
            teams.lock().expect("no worker panics").push(team);
            Ok(())
        })?;
        let mut teams = teams.into_inner().expect("no worker panics");
        teams.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(teams)
    }
}

fn only_submission<'a>(
    name: &String,
    paths: &'a [PathBuf],
    settings: &TournamentSettings,
) -> Result<&'a Path, Rejection> {
    match paths {
        _ if settings.references.contains(name) => {
            Err(Rejection::new("cannot play this round", "a reference has its name; rename it"))
        }
        [] => Err(Rejection::new("has no submission", "nothing in submissions/ is this team's")),
        [path] => Ok(path),
        _ => {
            let names = Vec::from_iter(paths.iter().filter_map(|path| path.file_name()));
            Err(Rejection::new("has several submissions", format!("keep one of {names:?}")))
        }
    }
}

/// Adds the teams that play to a tournament, and withdraws every stored player that doesn't.
fn enter(teams: &[Team], stored: Option<&Plan>, settings: &mut TournamentSettings) {
    // The references have their clocks, which may be their own.
    let clock = settings.run.clocks.pop();
    for team in teams {
        if let TeamState::Ready { prepared, is_resubmitted } = &team.state {
            let player = prepared.player.clone();
            settings.players.push(PlayerSpec { clock: clock.unwrap_or(player.clock), ..player });
            settings.replay.extend(is_resubmitted.then(|| team.name.clone()));
        }
    }
    let stored = stored.iter().flat_map(|plan| &plan.players).map(|player| player.label.clone());
    let has_left = |label: &String| settings.players.iter().all(|player| player.label != *label);
    settings.withdraw = stored.filter(has_left).collect();
}
