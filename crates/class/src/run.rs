//! Taking in the submissions, and playing what a round lacks.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use lionshare_arena::tournament::{
    Cluster, Database, MAX_PLAYERS, OtherTournament, Plan, Standings, TournamentEvent,
    TournamentSettings, run_tournament,
};
use lionshare_arena::{PlayerSpec, RunSettings};
use lionshare_site::check_site_folder;
use lionshare_system::options::whole_number;
use lionshare_system::{StopSignal, random_seed};

use crate::class::too_many_teams;
use crate::hand_ins::find_hand_ins;
use crate::intake::{Intake, Source};
use crate::names::folded;
use crate::record::{ClassRecord, RoundRecord};
use crate::reviews::write_reviews;
use crate::teams::ByTeam;
use crate::{Class, Report, Round, Team, TeamState, private_files};

/// What a command adds to a round's own settings.
#[derive(Debug, clap::Args)]
pub struct RoundOptions {
    /// The round [default: the last in class.toml]
    #[arg(long, value_name = "NAME")]
    pub round: Option<String>,
    /// Take in this submission or download, in place of submissions/, and leave the other teams as they are
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
    /// The team whose submission --from is, or one of its members [default: by its name]
    #[arg(long, value_name = "NAME", requires = "from")]
    team: Option<String>,
    /// Builds or games at once [default: the cores]
    #[arg(long, value_name = "N", value_parser = whole_number::<usize>(1..=RunSettings::MAX_JOBS))]
    jobs: Option<usize>,
    /// Play this player's games again, from the round's stored code, and take nothing from submissions/. It may be given many times
    #[arg(long, value_name = "NAME")]
    replay: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum ClassEvent<'a> {
    /// This file is no submission.
    Ignored(&'a str),
    /// This submission doesn't count, since a teammate's is later.
    Replaced(&'a str),
    /// Late work has made this new team, as its name is no team's.
    NewTeam(&'a str),
    /// Nothing is taken in, since this later round has been played.
    Closed(&'a str),
    /// So many teams' submissions are next to be built, unless they have been.
    Building(usize),
    /// Every team's state is known.
    TakenIn(&'a [Team]),
    /// In a new round, so many teams have the code that they had in this one before it.
    Unchanged(usize, &'a str),
    Tournament(TournamentEvent<'a>),
    /// One more of so many teams has its review.
    Reviewed(usize),
}

impl Class {
    /// Takes in the submissions, plays what the round lacks, and writes all the outputs. Whatever
    /// contradicts the record is refused before anything is built.
    ///
    /// # Errors
    /// If the settings are wrong, the system fails, or on an interruption. No team's code causes one.
    pub fn run(
        &self,
        options: &RoundOptions,
        cluster: Option<&mut dyn Cluster>,
        stop: &StopSignal,
        mut on_event: impl FnMut(ClassEvent) + Send,
    ) -> Result<(Standings, Report)> {
        let (round, _lock) = (self.round(options.round.as_deref())?, self.lock()?);
        let mut record = ClassRecord::open(self)?;
        let regrouped = record.regrouping_note(self);
        let index = record.begin_round(round, self);
        let is_new = !record.rounds[index].is_played;
        let intake = self.checked_intake(&mut record, index, options, stop, &mut on_event)?;

        on_event(ClassEvent::Building(intake.hand_ins.len()));
        let teams = intake.build(&mut record, index)?;
        on_event(ClassEvent::TakenIn(&teams));
        if let Some((count, before)) = record.unchanged_teams(index).filter(|_| is_new) {
            on_event(ClassEvent::Unchanged(count, before));
        }
        teams.iter().try_for_each(|team| private_files::write_state(team, round))?;
        let Intake { mut settings, stored, .. } = intake;
        let references = settings.players.clone();
        enter(&teams, stored.as_ref(), &mut settings);
        let count = settings.players.len();
        ensure!(
            count >= 2,
            "a round needs two players, and only {count} can play; add submissions or references"
        );

        let kept = &mut record.rounds[index];
        fs::create_dir_all(self.folder.join(kept.path()))
            .context("cannot make the round's folder")?;
        if stored.is_none() && settings.database.exists() && round.db.is_none() {
            fs::remove_file(&settings.database).context("cannot replace a trial's games")?;
        }
        self.keep_references(kept, &references, &settings)?;
        kept.is_played |= count > references.len();
        record.store(self)?;
        run_tournament(&settings, cluster, stop, |event| on_event(ClassEvent::Tournament(event)))
            .map_err(|it| in_terms_of_round(it, round, &settings.database))?;

        let (kept, gone) = (&record.rounds[index], "the round's games are gone");
        let private = self.write_private_games(&record, kept)?;
        let (cache, reviewed) =
            (self.folder.join(kept.path()).join("reviews"), ClassEvent::Reviewed(private.len()));
        write_reviews(&private, round.review, &cache, stop, || on_event(reviewed))?;
        if settings.reports.html.is_some() || settings.reports.site.is_some() {
            let public = self.public_round(&record, kept)?.context(gone)?;
            self.site_of(vec![public]).write_reports(&settings.reports)?;
        }
        let standings = self.private_results(&record, kept)?.0.context(gone)?;
        let regrouped = if is_new { regrouped } else { record.regrouping_note(self) };
        Ok((standings, self.write_outputs(&record, regrouped)?))
    }

    /// Finds what a run takes in, enters its teams in the record, and makes every check. It writes nothing.
    fn checked_intake<'a>(
        &'a self,
        record: &mut ClassRecord,
        index: usize,
        options: &RoundOptions,
        stop: &'a StopSignal,
        on_event: &mut impl FnMut(ClassEvent),
    ) -> Result<Intake<'a>> {
        let (kept, round) = (&record.rounds[index], self.round(options.round.as_deref())?);
        self.check_databases(record, Some(index))?;
        let mut settings = round.tournament(self, kept)?;
        settings.run.jobs = options.jobs.or(settings.run.jobs);
        settings
            .reports
            .site
            .iter()
            .chain([&self.site_folder()])
            .try_for_each(|it| check_site_folder(it))?;
        let stored = Database::open_if_begun(&settings.database)?.map(|it| it.plan().clone());
        // A trial, which no team has played, begins again with any settings.
        let stored = stored.filter(|plan| {
            round.db.is_some() || plan.players.iter().any(|it| kept.version_of(it).is_some())
        });

        let source = self.source_for(record, index, options, on_event)?;
        let known_teams = record.teams.len();
        let hand_ins = self.hand_ins(record, index, source, options, on_event)?;
        if options.from.is_some() && record.rounds[index].is_played {
            let by_file_name = record.teams[known_teams..].iter().filter(|it| it.site_id.is_none());
            by_file_name.for_each(|team| on_event(ClassEvent::NewTeam(&team.name)));
        }
        record.check_withdrawals(self, &self.rounds)?;
        record.enter_teams(
            index,
            round,
            self,
            source == Source::Submissions,
            hand_ins.keys().copied(),
        );
        let kept = &record.rounds[index];
        check_team_count(kept, &hand_ins)?;
        let replayed = settings.replay.iter().chain(&options.replay);
        settings.replay = replayed
            .map(|name| record.label_in(kept, name, &settings.references))
            .collect::<Result<_>>()
            .context("replay")?;
        if record.rounds[index + 1..].iter().any(|later| later.is_played) {
            self.use_kept_references(kept, &mut settings, stored.as_ref());
        }
        if let Some(plan) = &stored {
            check_resumable(&settings, kept, plan, stop)
                .map_err(|it| in_terms_of_round(it, round, &settings.database))?;
        }
        let intake =
            Intake { class: self, source, hand_ins, due: round.due()?, settings, stored, stop };
        intake.check_is_same_week(kept)?;
        Ok(intake)
    }

    fn source_for(
        &self,
        record: &ClassRecord,
        index: usize,
        options: &RoundOptions,
        on_event: &mut impl FnMut(ClassEvent),
    ) -> Result<Source> {
        let (round, later) =
            (&record.rounds[index], record.rounds[index + 1..].iter().find(|it| it.is_played));
        let name = &round.name;
        let is_unplayed = |listed: &&Round| record.played_rounds().all(|it| it.name != listed.name);
        if let Some(skipped) = self
            .rounds
            .iter()
            .find(is_unplayed)
            .filter(|_| options.round.is_none() && round.is_played)
        {
            bail!(
                "the last round, {name:?}, has been played, but {:?} before it has not; say which is meant with --round",
                skipped.name
            );
        }
        Ok(match (&options.from, later) {
            (Some(_), _) => Source::Given { is_late: later.is_some() },
            (None, Some(later)) if !round.is_played => {
                bail!(
                    "{name:?} stands before {:?}, which has been played, so it takes its submissions only with --from",
                    later.name
                )
            }
            (None, Some(later)) => {
                on_event(ClassEvent::Closed(&later.name));
                Source::Nowhere
            }
            (None, None) if options.replay.is_empty() => Source::Submissions,
            (None, None) => Source::Nowhere,
        })
    }

    fn hand_ins(
        &self,
        record: &mut ClassRecord,
        index: usize,
        source: Source,
        options: &RoundOptions,
        on_event: &mut impl FnMut(ClassEvent),
    ) -> Result<ByTeam> {
        let submissions = self.submissions_folder().canonicalize().ok();
        let entries = match &options.from {
            Some(path) if path.exists() && path.canonicalize().ok() == submissions => {
                self.submitted_entries()?
            }
            Some(path) => {
                ensure!(path.exists(), "--from: there is no {}", path.display());
                vec![if path.file_name().is_some() {
                    path::absolute(path)?.components().collect()
                } else {
                    path.canonicalize()?
                }]
            }
            None if source == Source::Submissions => self.submitted_entries()?,
            None => Vec::new(),
        };
        let is_team = |name: &str| {
            record.team_named(name).is_some_and(|it| record.teams[it].site_id.is_none())
        };
        let (hand_ins, ignored) = find_hand_ins(&entries, is_team)?;
        ignored.iter().for_each(|name| on_event(ClassEvent::Ignored(name)));
        ensure!(
            options.from.is_none() || !hand_ins.is_empty(),
            "--from needs a folder, a zip or a source file"
        );
        ensure!(hand_ins.len() <= 2 * MAX_PLAYERS, too_many_teams(hand_ins.len()));
        let Some(team) = &options.team else {
            let round = (index, source == Source::Submissions);
            let on_replaced = |name: &str| on_event(ClassEvent::Replaced(name));
            return record.sort_into_teams(hand_ins, round, self, on_replaced);
        };
        ensure!(
            hand_ins.len() == 1,
            "--team needs one submission, and --from holds {}",
            hand_ins.len()
        );
        let advice = "--team needs a team or one of its members; for a new student, name the file for them instead";
        Ok(ByTeam::from([(
            record.team_meant(team, &record.rounds[index]).context(advice)?,
            hand_ins,
        )]))
    }
}

fn in_terms_of_round(error: Error, round: &Round, database: &Path) -> Error {
    if !error.is::<OtherTournament>() {
        return error.context(format!("round {:?}", round.name));
    }
    anyhow!(
        "the round {:?} has begun with other settings: {}\nUndo the change, or add a new [[round]]. To \
             throw this one's games away and begin it again, delete {}",
        round.name,
        error.root_cause(),
        database.display()
    )
}

fn check_team_count(round: &RoundRecord, hand_ins: &ByTeam) -> Result<()> {
    let entries = round.entries.iter().filter(|entry| !entry.is_withdrawn);
    let count = entries
        .filter(|it| hand_ins.contains_key(&it.team) || it.playing_version().is_some())
        .count();
    ensure!(count <= MAX_PLAYERS, too_many_teams(count));
    Ok(())
}

/// Checks that a round's settings and references are those that its stored games were played with.
fn check_resumable(
    settings: &TournamentSettings,
    round: &RoundRecord,
    stored: &Plan,
    stop: &StopSignal,
) -> Result<()> {
    let clock = settings.run.clocks.first().copied().unwrap_or(PlayerSpec::BOT_CLOCK).as_secs_f64();
    if let Some(team) = stored
        .players
        .iter()
        .find(|it| !it.is_withdrawn && round.version_of(it).is_some() && it.seconds != clock)
    {
        let change = anyhow!(
            "it was started with time = {}, and can't go on with time = {clock}",
            team.seconds
        );
        return Err(change.context(OtherTournament(settings.database.clone())));
    }
    let mut references_alone = settings.clone();
    enter(&[], Some(stored), &mut references_alone);
    references_alone.check_resumable(stop)
}

/// Adds the teams that play to a tournament, and withdraws every stored player that doesn't.
fn enter(teams: &[Team], stored: Option<&Plan>, settings: &mut TournamentSettings) {
    let seed = settings
        .run
        .seed
        .or(stored.map(|plan| plan.settings.setup.seed))
        .unwrap_or_else(random_seed);
    settings.run.seed = Some(seed);
    // The site shows the order in which teams entered, so those with an alias don't enter by name.
    let mut teams = Vec::from_iter(teams);
    teams.sort_by_cached_key(|it| {
        (it.public_name != it.name).then(|| seed.child(&folded(&it.name), 0).0)
    });
    // The references have their clocks, which may be their own.
    let clock = settings.run.clocks.pop();
    for team in teams {
        if let TeamState::Ready(prepared) = &team.state {
            let player = prepared.player.clone();
            settings.replay.extend(prepared.is_resubmitted.then(|| player.label.clone()));
            settings.players.push(PlayerSpec { clock: clock.unwrap_or(player.clock), ..player });
        }
    }
    let is_playing = |label: &String| settings.players.iter().any(|player| player.label == *label);
    settings.replay.retain(is_playing);
    let stored = stored.iter().flat_map(|plan| &plan.players).map(|player| player.label.clone());
    settings.withdraw = stored.filter(|label| !is_playing(label)).collect();
}
