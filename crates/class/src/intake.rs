//! Deciding which code each team plays a round with, and building it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Error, Result, ensure};
use lionshare_arena::tournament::{Plan, TournamentSettings};
use lionshare_bots::{Rejection, Submission, join_words};
use lionshare_core::for_each_parallel;
use lionshare_system::StopSignal;

use crate::course_sites::{CourseSite, Date};
use crate::hand_ins::HandIn;
use crate::names::is_same;
use crate::record::{ClassRecord, Entry, EntryState, RoundRecord};
use crate::teams::ByTeam;
use crate::{Class, Prepared};

const MAX_OWN_NAME_CHARS: usize = 40;
/// Fewer changes than these are never taken for another week's submissions.
const MIN_CHANGES_OF_NEW_WEEK: usize = 3;

/// A team in one round.
#[derive(Debug)]
pub struct Team {
    /// The name that the teacher knows it by.
    pub name: String,
    /// The name that anyone may see.
    pub public_name: String,
    pub state: TeamState,
    pub is_late: bool,
    /// The folder of its own logs.
    pub private_folder: PathBuf,
    /// Whether this run has left its state, and so its log, as they were.
    pub(crate) is_unchanged: bool,
}

#[derive(Debug)]
pub enum TeamState {
    Ready(Box<Prepared>),
    /// It can't, for this reason, and its build or its bot printed this log.
    LeftOut(String, String),
    /// It has withdrawn, or its submission has been taken away.
    Withdrawn,
}

/// Where a run looks for new code.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// `submissions/`, in which a team with no file has left.
    Submissions,
    /// `--from`, which leaves the other teams as they are.
    Given {
        is_late: bool,
    },
    Nowhere,
}

pub struct Intake<'a> {
    pub class: &'a Class,
    pub source: Source,
    pub hand_ins: ByTeam,
    pub due: Option<Date>,
    pub settings: TournamentSettings,
    pub stored: Option<Plan>,
    pub stop: &'a StopSignal,
}

impl Intake<'_> {
    /// Refuses to put what seems to be the next week's submissions in place of a played round's.
    pub fn check_is_same_week(&self, round: &RoundRecord) -> Result<()> {
        let is_emptied = self.source == Source::Submissions
            && self.hand_ins.is_empty()
            && !round.entries.iter().any(|it| it.is_given_apart);
        ensure!(
            !is_emptied || !round.is_played,
            "submissions/ holds no submission, so every team would leave {:?}; to begin the next round, add a [[round]]",
            round.name
        );
        if self.source != Source::Submissions {
            return Ok(());
        }
        let playing =
            Vec::from_iter(round.entries.iter().filter(|it| it.playing_version().is_some()));
        let is_changed = |entry: &&&Entry| {
            let new = self
                .hand_ins
                .get(&entry.team)
                .and_then(|it| self.only_submission(it, &entry.label).ok());
            let version = new.map(|it| it.fingerprint().version());
            version != entry.handed_in && version.as_deref() != entry.playing_version()
        };
        let changed = playing.iter().filter(is_changed).count();
        ensure!(
            changed < MIN_CHANGES_OF_NEW_WEEK || 2 * changed <= playing.len(),
            "submissions/ has other code, or none, for {changed} of the {} teams that have played {:?}. If it is a later \
             week's, add that [[round]] and run it. To take it into this round, add --from {}",
            playing.len(),
            round.name,
            join_words(&[self.class.submissions_folder().display().to_string()])
        );
        Ok(())
    }

    /// Builds every team's code, and notes in the record how that went. Gives the teams by name.
    pub fn build(&self, record: &mut ClassRecord, round: usize) -> Result<Vec<Team>> {
        let (states, kept) = (Mutex::new(BTreeMap::new()), &record.rounds[round]);
        let current = (0..kept.entries.len())
            .filter(|&it| kept.entry_index(kept.entries[it].team) == Some(it));
        for_each_parallel(&mut vec![(); self.settings.run.jobs()], current, |(), index| {
            ensure!(!self.stop.is_raised(), "interrupted; the same command resumes");
            let mut entry = kept.entries[index].clone();
            let state = self.take_in(&mut entry, kept, record)?;
            states.lock().expect("no worker panics").insert(index, (entry, state));
            Ok(())
        })?;
        let states = states.into_inner().expect("no worker panics");
        for (entry, (state, _)) in states.values().filter(|(_, (_, is_unchanged))| !is_unchanged) {
            if let TeamState::Ready(prepared) = state {
                self.take_own_name(record, entry.team, prepared.own_name.as_deref());
            }
        }
        // A team that comes later with that name has the better right to it.
        for team in 0..record.teams.len() {
            if record.teams[team]
                .own_name
                .as_ref()
                .is_some_and(|name| record.is_name_taken(name, team))
            {
                record.teams[team].own_name = None;
            }
        }
        let mut teams = Vec::new();
        for (index, (entry, (state, is_unchanged))) in states {
            let team = &record.teams[entry.team];
            teams.push(Team {
                name: team.name.clone(),
                public_name: team.public_name().to_owned(),
                state,
                is_late: entry.is_late,
                private_folder: self.class.private_folder(&team.name, &record.rounds[round].name),
                is_unchanged,
            });
            record.rounds[round].entries[index] = entry;
        }
        record.free_regrouped_members(round, self.class);
        (0..record.rounds.len()).for_each(|round| record.fill_in_members(round, self.class));
        teams.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(teams)
    }

    /// Gives a team's state, and whether that is only the one that the record had.
    fn take_in(
        &self,
        entry: &mut Entry,
        round: &RoundRecord,
        record: &ClassRecord,
    ) -> Result<(TeamState, bool)> {
        if entry.is_withdrawn {
            return Ok((TeamState::Withdrawn, false));
        }
        let played = self
            .stored
            .as_ref()
            .and_then(|plan| round.version_of(&plan.players[plan.index_of(&entry.label)?]));
        let prepare = |label: &str, submission: &Submission| {
            self.class.prepare(
                round,
                (label, submission),
                played.as_deref(),
                &self.settings.run,
                self.stop,
            )
        };
        let hand_ins = self.hand_ins.get(&entry.team);
        let new = hand_ins.map(|hand_ins| self.only_submission(hand_ins, &entry.label));
        let version = new.as_ref().and_then(|it| Some(it.as_ref().ok()?.fingerprint().version()));
        let is_kept = match self.source {
            Source::Submissions => {
                let is_the_same =
                    version == std::mem::replace(&mut entry.handed_in, version.clone());
                entry.is_given_apart && (is_the_same || version.is_none())
            }
            Source::Given { .. } | Source::Nowhere => new.is_none(),
        };
        if is_kept {
            let state = match &entry.state {
                EntryState::Ready(version) => {
                    let kept = self.class.kept_submission(round, &entry.label, version)?;
                    let prepared = prepare(&entry.label, &kept)
                        .map_err(|error| anyhow::anyhow!("{}: {error:#}", entry.label));
                    TeamState::Ready(prepared?.into())
                }
                EntryState::LeftOut(reason) => TeamState::LeftOut(reason.clone(), String::new()),
                EntryState::Removed => TeamState::Withdrawn,
            };
            return Ok((state, true));
        }

        let is_listed = self.class.listed_team(&record.teams[entry.team]).is_some();
        let missing =
            || Err(Rejection::new("has no submission", "nothing in submissions/ is this team's"));
        let Some(new) = new.or_else(|| (is_listed && played.is_none()).then(missing)) else {
            entry.state = EntryState::Removed;
            return Ok((TeamState::Withdrawn, false));
        };
        if let Some(attempt) = hand_ins.and_then(|it| it[0].attempt()) {
            entry.moodle_sender = attempt.moodle_sender();
            entry.has_only_senders |=
                entry.members.is_empty() && attempt.site != CourseSite::Gradescope;
        }
        let is_new_code = version.is_none() || entry.playing_version() != version.as_deref();
        entry.is_late = hand_ins.into_iter().flatten().any(|it| self.is_late(it))
            || if is_new_code {
                self.source == Source::Given { is_late: true }
            } else {
                entry.is_late && entry.is_given_apart
            };
        entry.is_given_apart = self.source != Source::Submissions;
        let state = match new.map_err(Error::from).and_then(|it| prepare(&entry.label, &it)) {
            Ok(prepared) => {
                entry.state = EntryState::Ready(prepared.version.clone());
                TeamState::Ready(prepared.into())
            }
            Err(error) => {
                let rejection: Rejection = error.downcast()?;
                let earlier_games = played.map(|_| "; its earlier version's games do not count");
                let reason = rejection.reason() + earlier_games.unwrap_or_default();
                entry.state = EntryState::LeftOut(reason.clone());
                TeamState::LeftOut(reason, rejection.log)
            }
        };
        Ok((state, false))
    }

    /// Copies of the same files are one submission.
    fn only_submission(&self, hand_ins: &[HandIn], label: &str) -> Result<Submission, Rejection> {
        if self.settings.references.iter().any(|reference| is_same(reference, label)) {
            return Err(Rejection::new(
                "cannot play this round",
                "a reference has its name; rename it",
            ));
        }
        let limits = self.settings.run.limits_hiding([]);
        let first = hand_ins[0].read(&limits);
        let fingerprint = first.as_ref().ok().map(Submission::fingerprint);
        let is_copy = |other: &HandIn| {
            other.read(&limits).is_ok_and(|it| Some(it.fingerprint()) == fingerprint)
        };
        if hand_ins[1..].iter().all(is_copy) {
            return first;
        }
        let names = Vec::from_iter(hand_ins.iter().map(|hand_in| &hand_in.file_names()[0]));
        Err(Rejection::new("has several submissions", format!("keep one of {names:?}")))
    }

    fn is_late(&self, hand_in: &HandIn) -> bool {
        hand_in
            .attempt()
            .is_some_and(|it| it.is_late || self.due.is_some_and(|due| it.date > Some(due)))
    }

    /// A team's own name is shown unless the teacher named the team, or it could pass for another player.
    fn take_own_name(&self, record: &mut ClassRecord, team: usize, name: Option<&str>) {
        let is_listed = self.class.listed_team(&record.teams[team]).is_some();
        let is_usable = |name: &&str| {
            let is_plain = (1..=MAX_OWN_NAME_CHARS).contains(&name.chars().count())
                && !name.contains(char::is_control);
            let is_reference = name.parse::<lionshare_core::Level>().is_ok()
                || self.settings.references.iter().any(|it| is_same(it, name));
            is_plain && !is_listed && !is_reference && !record.is_name_taken(name, team)
        };
        if let Some(name) = name.filter(is_usable) {
            record.teams[team].own_name = Some(name.to_owned());
        }
    }
}

/// The names of the teams that play with the same code, in groups.
pub fn same_code(teams: &[Team]) -> Vec<Vec<&str>> {
    let mut by_hash = BTreeMap::<_, Vec<_>>::new();
    for team in teams {
        if let TeamState::Ready(prepared) = &team.state {
            by_hash.entry(&prepared.code_hash).or_default().push(&*team.name);
        }
    }
    let mut groups = Vec::from_iter(by_hash.into_values().filter(|names| names.len() > 1));
    groups.sort();
    groups
}
