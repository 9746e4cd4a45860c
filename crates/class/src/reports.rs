//! Each round's results, and the site and the grades that all the rounds share.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lionshare_arena::tournament::{Database, Standings, StoredPlayer};
use lionshare_site::Site;
use lionshare_system::outputs::write_output;
use serde_json::json;

use crate::grades::{Grades, TeamGrades, team_grades};
use crate::record::{ClassRecord, RoundRecord};
use crate::{Class, Rename};

/// What a command has written, and what that changed.
#[derive(Debug)]
pub struct Report {
    /// The site's first page.
    pub site: PathBuf,
    pub grades: PathBuf,
    /// The teams and rounds that have new names.
    pub renames: Vec<Rename>,
    /// A line for each member or team whose earlier grades have changed.
    pub changes: Vec<String>,
    /// Sentences on what `class.toml` says that the grades don't yet show.
    pub notes: Vec<String>,
}

impl Class {
    /// Writes the results, the site and the grades from the games that are stored.
    pub fn report(&self) -> Result<Report> {
        self.report_after(|_| Ok(()))
    }

    /// Makes these the members of a team in some played rounds, and reports. With no round, it is the last.
    pub fn correct_members(
        &self,
        rounds: &[String],
        team: &str,
        members: &[String],
    ) -> Result<Report> {
        ensure!(
            members.iter().all(|member| !member.trim().is_empty()),
            "a member has an empty name"
        );
        let rounds =
            rounds.iter().map(|name| Some(&**name)).chain(rounds.is_empty().then_some(None));
        self.report_after(|record| {
            rounds.into_iter().try_for_each(|name| {
                record.correct_members(record.played_round(self, name)?, team, members, self)
            })
        })
    }

    fn report_after(&self, change: impl FnOnce(&mut ClassRecord) -> Result<()>) -> Result<Report> {
        let _lock = self.lock()?;
        let mut record = ClassRecord::open(self)?;
        ensure!(!record.rounds.is_empty(), "no round has been played");
        self.check_databases(&record, None)?;
        record.check_withdrawals(
            self,
            self.rounds.iter().filter(|it| record.round_named(&it.name).is_some()),
        )?;
        change(&mut record)?;
        record.store(self)?;
        self.write_outputs(&record, record.regrouping_note(self))
    }

    /// Without a played round's games, every total would be wrong. The round that is `running` plays them again.
    pub(crate) fn check_databases(
        &self,
        record: &ClassRecord,
        running: Option<usize>,
    ) -> Result<()> {
        for (index, round) in record.rounds.iter().enumerate().filter(|(_, it)| it.is_played) {
            let database = round.database_path(self);
            ensure!(
                database.exists() || running == Some(index),
                "the games of {:?} are missing from {}. Put the file back, or run that round to play them again. \
                 To forget the round, delete {}",
                round.name,
                database.display(),
                self.folder.join(round.path()).display()
            );
        }
        Ok(())
    }

    pub(crate) fn write_outputs(
        &self,
        record: &ClassRecord,
        note: Option<String>,
    ) -> Result<Report> {
        let (mut grades, mut rounds) = (Vec::new(), Vec::new());
        fs::create_dir_all(self.folder.join("results"))
            .context("cannot make the results' folder")?;
        for round in &record.rounds {
            let (standings, by_team) = self.private_results(record, round)?;
            if let Some(standings) = &standings {
                let excluded = round
                    .entries
                    .iter()
                    .filter_map(|it| Some((&record.teams[it.team].name, it.why_left_out()?)));
                let mut excluded = Vec::from_iter(excluded);
                excluded.sort();
                let mut results = standings.to_json();
                results["excluded"] = excluded
                    .iter()
                    .map(|(player, reason)| json!({"player": player, "reason": reason}))
                    .collect();
                write_output(&self.results_path(&round.name), format!("{results:#}\n"))?;
            }
            grades.push(by_team);
            if round.is_played || record.played_rounds().next().is_none() {
                rounds.extend(self.public_round(record, round)?);
            }
        }
        if !rounds.is_empty() {
            self.site_of(rounds).write(&self.site_folder())?;
        }
        let grades = Grades::of(self, record, &grades);
        let changes =
            Grades::last_written(self).map(|earlier| grades.changes_since(&earlier, record));
        write_output(&self.grades_path(), &grades.to_csv()?)?;
        Ok(Report {
            site: self.site_folder().join("index.html"),
            grades: self.grades_path(),
            renames: record.renames.clone(),
            changes: changes.unwrap_or_default(),
            notes: note
                .into_iter()
                .chain(record.played_rounds().filter_map(|it| self.pending_withdrawals(record, it)))
                .collect(),
        })
    }

    /// Says so, if a round's `withdraw` isn't what it was last run with.
    pub(crate) fn pending_withdrawals(
        &self,
        record: &ClassRecord,
        round: &RoundRecord,
    ) -> Option<String> {
        let listed = &self.round(Some(&round.name)).ok()?.withdraw;
        let withdrawn = Vec::from_iter(listed.iter().flat_map(|name| record.find_team(name)));
        let has_changed =
            round.entries.iter().any(|it| it.is_withdrawn != withdrawn.contains(&it.team));
        has_changed.then(|| {
            format!(
                "The withdraw of {:?} has changed since it was played; run that round first.",
                round.name
            )
        })
    }

    /// A round's standings with the teams' present names, if it has begun, and its grades.
    pub(crate) fn private_results(
        &self,
        record: &ClassRecord,
        round: &RoundRecord,
    ) -> Result<(Option<Standings>, TeamGrades)> {
        let Some(database) = Database::open_if_begun(&round.database_path(self))? else {
            return Ok((None, None));
        };
        let plan = database.plan().clone();
        let standings =
            Standings::of(&database.renamed(|player| record.private_name(round, player)))?;
        let grades = team_grades(round, &plan, &standings);
        Ok((Some(standings), grades))
    }

    pub(crate) fn site_of(&self, rounds: Vec<lionshare_site::Round>) -> Site {
        Site { title: self.title.clone(), rounds, has_private_logs: true }
    }

    /// A round as anyone may see it.
    pub(crate) fn public_round(
        &self,
        record: &ClassRecord,
        round: &RoundRecord,
    ) -> Result<Option<lionshare_site::Round>> {
        let Some(database) = Database::open_if_begun(&round.database_path(self))? else {
            return Ok(None);
        };
        // A team's build may differ while its submission doesn't.
        let version =
            |player: &StoredPlayer| round.version_of(player).unwrap_or_else(|| player.version());
        let versions = database.plan().players.iter().map(version).collect();
        let database = database.renamed(|player| record.public_name(round, player));
        let left_out = round.entries.iter().filter_map(|entry| {
            // The rest of a reason may quote the team's files or its members' names.
            let summary = entry.why_left_out()?.split(':').next()?;
            Some((record.teams[entry.team].public_name().to_owned(), summary.to_owned()))
        });
        let mut left_out = Vec::from_iter(left_out);
        left_out.sort();
        Ok(Some(lionshare_site::Round {
            name: round.name.clone(),
            standings: Standings::of(&database)?,
            database,
            versions,
            left_out,
        }))
    }
}
