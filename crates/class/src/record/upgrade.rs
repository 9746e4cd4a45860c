//! The record of a class that the second release ran. That kept only its rounds' databases, their
//! results and `grades.csv`.

use std::collections::HashSet;
use std::fs;

use anyhow::{Context, Result};
use lionshare_arena::tournament::Database;
use serde::Deserialize;

use super::{ClassRecord, Entry, EntryState, RoundRecord, TeamRecord};
use crate::Class;
use crate::course_sites::{CourseSite, Upload, site_id};
use crate::grades::Grades;
use crate::names::{folded, stored_name};

#[derive(Default, Deserialize)]
struct Results {
    excluded: Vec<Excluded>,
}

#[derive(Deserialize)]
struct Excluded {
    player: String,
    reason: String,
}

pub fn from_databases(class: &Class) -> Result<ClassRecord> {
    // The grades also show a round that has been renamed or moved since.
    let mut names = Grades::last_written(class).map(|grades| grades.rounds).unwrap_or_default();
    let unreported = Vec::from_iter(
        class.rounds.iter().map(|it| it.name.clone()).filter(|it| !names.contains(it)),
    );
    names.extend(unreported);
    let mut record = ClassRecord::default();
    for name in names {
        let listed =
            class.rounds.iter().find(|it| it.name == name || it.earlier_names.contains(&name));
        let db = listed.and_then(|round| round.db.clone());
        let round = RoundRecord { folder: stored_name(&name), name, db, ..RoundRecord::default() };
        if let Some(database) = Database::open_if_begun(&round.database_path(class))? {
            record.add_stored_round(round, &database, class)?;
        }
    }
    record.rounds.sort_by_key(|round| {
        class
            .rounds
            .iter()
            .position(|it| it.name == round.name || it.earlier_names.contains(&round.name))
    });
    Ok(record)
}

impl ClassRecord {
    fn add_stored_round(
        &mut self,
        mut round: RoundRecord,
        database: &Database,
        class: &Class,
    ) -> Result<()> {
        let withdrawn =
            class.rounds.iter().filter(|it| it.name == round.name).flat_map(|it| &it.withdraw);
        let withdrawn = Vec::from_iter(withdrawn);
        for player in &database.plan().players {
            let Some(version) = round.version_of(player) else { continue };
            let is_withdrawn = player.is_withdrawn && withdrawn.contains(&&player.label);
            let state = if player.is_withdrawn && !is_withdrawn {
                EntryState::Removed
            } else {
                EntryState::Ready(version)
            };
            round.entries.push(Entry { state, is_withdrawn, ..self.stored_entry(&player.label) });
            round.is_played = true;
        }
        let path = class.folder.join(format!("results/{}.json", round.folder));
        let results =
            fs::read(&path).map_or(Ok(Results::default()), |bytes| serde_json::from_slice(&bytes));
        for Excluded { player, reason } in
            results.with_context(|| format!("cannot read {}", path.display()))?.excluded
        {
            let is_other = |entry: &Entry| entry.label != player;
            if round
                .entries
                .iter()
                .all(|entry| is_other(entry) || entry.playing_version().is_none())
            {
                round.entries.retain(is_other);
                round.entries.push(Entry {
                    state: EntryState::LeftOut(reason),
                    ..self.stored_entry(&player)
                });
            }
        }
        // A team could be withdrawn before it had played, and then only its private folder shows it.
        let private =
            |name| class.folder.join("private").join(stored_name(name)).join(&round.folder);
        for name in withdrawn.into_iter().filter(|name| private(name).is_dir()) {
            if round.entries.iter().all(|entry| entry.label != *name) {
                round.entries.push(Entry { is_withdrawn: true, ..self.stored_entry(name) });
            }
        }
        self.rounds.push(round);
        Ok(())
    }

    /// That release told teams apart by their exact names, and published a course site's.
    fn stored_entry(&mut self, label: &str) -> Entry {
        let known = self.teams.iter().position(|team| team.name == label);
        let team = known.unwrap_or_else(|| {
            self.teams.push(TeamRecord { name: label.to_owned(), ..Default::default() });
            self.teams.len() - 1
        });
        let upload =
            [".py", "/bot.py"].iter().find_map(|ending| Upload::parse(&format!("{label}{ending}")));
        if let Some(Upload { site, name, id, .. }) =
            upload.filter(|it| known.is_none() && it.site != CourseSite::Gradescope)
        {
            let username = name.rsplit('_').next().filter(|_| site == CourseSite::Blackboard);
            let id = Some(site_id(site, [id.as_deref().or(username).unwrap_or(&name)].into_iter()));
            // The student's latest name goes on.
            self.teams.iter_mut().filter(|it| it.site_id == id).for_each(|it| it.site_id = None);
            self.teams[team].site_id = id;
            self.give_alias(team);
        }
        Entry { team, label: label.to_owned(), ..Entry::default() }
    }
}

/// Gives the stored rounds the members that were last graded for them, since `class.toml` may
/// already have next week's.
pub fn restore_members(record: &mut ClassRecord, class: &Class) {
    let mut placed = HashSet::new();
    for row in Grades::last_written(class).into_iter().flat_map(|grades| grades.rows) {
        if let (Ok(team), Some(member)) = (record.find_team(&row.team), row.member)
            && placed.insert(folded(&member))
        {
            record.teams[team].members.push(member);
        }
    }
    (0..record.rounds.len()).for_each(|round| record.fill_in_members(round, class));
}
