//! What has happened in a class: its teams, and who played each round with which code.
//!
//! `class.toml` and `submissions/` say what to do next. Grades follow from this record and from the
//! rounds' databases alone, with the weights of `class.toml`.

mod agreement;
mod entries;
mod file;
mod members;
mod upgrade;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lionshare_arena::tournament::{Plan, StoredPlayer};
use serde::{Deserialize, Serialize};

use crate::Class;
use crate::course_sites::Person;
use crate::names::{folded, is_same, random_alias, stored_name, unknown, unused};

/// It is stored as JSON, so its fields keep their names.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ClassRecord {
    format: u32,
    /// A team is known by its index here.
    pub teams: Vec<TeamRecord>,
    /// In the order of `class.toml`.
    pub rounds: Vec<RoundRecord>,
    /// By each member's folded name.
    pub people: BTreeMap<String, Person>,
    /// The renames of `class.toml` that are not yet stored.
    #[serde(skip)]
    pub renames: Vec<Rename>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TeamRecord {
    /// It is empty once the team has become part of another.
    pub name: String,
    pub earlier_names: Vec<String>,
    /// Its student or group, on the course site that it came from.
    pub site_id: Option<String>,
    /// It has one if its name is a course site's.
    pub alias: Option<String>,
    /// The name in its `bot.toml`.
    pub own_name: Option<String>,
    /// The file or folder that it was named for.
    pub file_name: Option<String>,
    /// Those with whom it enters its next round.
    pub members: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RoundRecord {
    pub name: String,
    pub earlier_names: Vec<String>,
    /// In `rounds/`. It stays when the round is renamed.
    pub folder: String,
    /// The `db` of `class.toml`.
    pub db: Option<PathBuf>,
    /// Until a team plays in it, it is a trial, and counts for nothing.
    pub is_played: bool,
    pub entries: Vec<Entry>,
}

/// A team in one round.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub team: usize,
    /// Its name in the round's database, which follows the one that it entered with.
    pub label: String,
    pub members: Vec<String>,
    /// Whether its members are only who sent its code, so that `class.toml` may yet name their teammates.
    pub has_only_senders: bool,
    /// The name and the number of the student who sent its code on Moodle.
    pub moodle_sender: Option<(String, String)>,
    pub state: EntryState,
    /// Whether the round's `withdraw` lists it.
    pub is_withdrawn: bool,
    pub is_late: bool,
    /// Whether its code came by `--from`. That stays until `submissions/` has another version.
    pub is_given_apart: bool,
    /// The version that `submissions/` last had for it.
    pub handed_in: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryState {
    /// It has this version of its code.
    Ready(String),
    /// For this reason, which is a summary, a colon and the cause.
    LeftOut(String),
    /// Its submission has been taken away.
    #[default]
    Removed,
}

#[derive(Clone, Debug)]
pub struct Rename {
    /// Whether it is a round's, and not a team's.
    pub is_round: bool,
    pub from: String,
    pub to: String,
}

impl ClassRecord {
    /// A class of the second release may have two teams whose names differ only in case.
    pub fn team_named(&self, name: &str) -> Option<usize> {
        let exact = self.teams.iter().position(|team| team.name == name);
        exact
            .or_else(|| self.teams.iter().position(|team| is_same(&team.name, name)))
            .filter(|_| !name.is_empty())
    }

    /// The team that a teacher means by its name, an earlier one, or its name on the site.
    pub fn find_team(&self, name: &str) -> Result<usize> {
        let answers_to = |team: &TeamRecord| {
            team.earlier_names
                .iter()
                .chain(&team.alias)
                .chain(&team.own_name)
                .any(|it| is_same(it, name))
        };
        let found = self.team_named(name).or_else(|| self.teams.iter().position(answers_to));
        found.ok_or_else(|| unknown("team", name, self.team_names()))
    }

    pub fn team_names(&self) -> impl Iterator<Item = &str> {
        self.teams.iter().map(|team| &*team.name).filter(|name| !name.is_empty())
    }

    pub fn add_team(&mut self, name: &str) -> usize {
        let name = unused(name, |name| self.team_named(name).is_some());
        self.teams.push(TeamRecord { name, ..TeamRecord::default() });
        self.teams.len() - 1
    }

    /// Whether another team has this name, in private or in public.
    pub fn is_name_taken(&self, name: &str, except: usize) -> bool {
        let name = folded(name);
        let others = self.teams.iter().enumerate().filter(|(index, _)| *index != except);
        others
            .flat_map(|(_, team)| {
                [&*team.name, team.public_name()].into_iter().chain(team.alias.as_deref())
            })
            .any(|it| folded(it) == name)
    }

    pub fn give_alias(&mut self, team: usize) {
        let is_free = |alias: &String| !self.is_name_taken(alias, team);
        let free = std::iter::repeat_with(random_alias).take(100).find(is_free);
        let alias =
            free.unwrap_or_else(|| unused(&random_alias(), |it| self.is_name_taken(it, team)));
        self.teams[team].alias = Some(alias);
    }

    pub fn round_named(&self, name: &str) -> Option<usize> {
        self.rounds.iter().position(|round| is_same(&round.name, name))
    }

    /// The index of the round of this name, or else of the last that has been played.
    pub fn played_round(&self, class: &Class, name: Option<&str>) -> Result<usize> {
        let name = name.map(|name| class.round(Some(name))).transpose()?.map(|round| &round.name);
        let index = self
            .rounds
            .iter()
            .rposition(|it| it.is_played && name.is_none_or(|name| *name == it.name));
        index.with_context(|| {
            name.map_or("no round has been played".to_owned(), |name| {
                format!("{name:?} has not been played")
            })
        })
    }

    pub fn played_rounds(&self) -> impl DoubleEndedIterator<Item = &RoundRecord> {
        self.rounds.iter().filter(|round| round.is_played)
    }

    /// What a round's database calls the team or the reference that a teacher names.
    pub fn label_in(
        &self,
        round: &RoundRecord,
        name: &str,
        references: &[String],
    ) -> Result<String> {
        let reference = references.iter().find(|it| is_same(it, name));
        let team = self.team_meant(name, round).ok();
        let entry = team.and_then(|team| round.entry_index(team));
        ensure!(
            team.is_none() || entry.is_some() || reference.is_some(),
            "{name:?} took no part in {:?}; --round names another round",
            round.name
        );
        let label = reference.or(entry.map(|entry| &round.entries[entry].label));
        let teams = round.entries.iter().map(|entry| &*self.teams[entry.team].name);
        let known = teams.chain(references.iter().map(String::as_str));
        label
            .cloned()
            .ok_or_else(|| unknown(&format!("player of {:?} named", round.name), name, known))
    }

    /// A player of a round's database, by the name that the teacher knows.
    pub fn private_name(&self, round: &RoundRecord, player: &StoredPlayer) -> String {
        round.entry_of(player).map_or(&player.label, |entry| &self.teams[entry.team].name).clone()
    }

    /// The same, by the name that anyone may see.
    pub fn public_name(&self, round: &RoundRecord, player: &StoredPlayer) -> String {
        let name = round
            .entry_of(player)
            .map_or(&*player.label, |entry| self.teams[entry.team].public_name());
        if player.is_withdrawn { String::new() } else { name.to_owned() }
    }
}

impl TeamRecord {
    pub fn public_name(&self) -> &str {
        self.own_name.as_ref().or(self.alias.as_ref()).unwrap_or(&self.name)
    }
}

impl RoundRecord {
    /// From the class's folder.
    pub fn path(&self) -> PathBuf {
        Path::new("rounds").join(&self.folder)
    }

    pub fn database_path(&self, class: &Class) -> PathBuf {
        class.folder.join(self.db.clone().unwrap_or_else(|| self.path().join("games.db")))
    }

    /// Where a version of a team's code is kept and built, from the class's folder.
    pub fn version_path(&self, label: &str, version: &str) -> PathBuf {
        self.path().join("code").join(stored_name(label)).join(version)
    }

    /// The version of a stored player's code, if it is a team.
    pub fn version_of(&self, player: &StoredPlayer) -> Option<String> {
        let inside = player.folder.as_ref()?.strip_prefix(self.path().join("code")).ok()?;
        Some(inside.iter().nth(1)?.to_string_lossy().into_owned())
    }

    pub fn entry_of(&self, player: &StoredPlayer) -> Option<&Entry> {
        self.version_of(player)?;
        self.entries.iter().find(|entry| entry.label == player.label)
    }

    /// A team that has been joined with another has two entries, of which at most one plays.
    pub fn entry_index(&self, team: usize) -> Option<usize> {
        let own = self.entries.iter().enumerate().filter(|(_, entry)| entry.team == team);
        own.max_by_key(|(_, it)| (it.playing_version().is_some(), it.state != EntryState::Removed))
            .map(|(index, _)| index)
    }

    /// Whether the database has the code that this record has. A kill can come between the two.
    pub fn is_stored_in(&self, plan: &Plan) -> bool {
        let active = plan.players.iter().filter(|player| !player.is_withdrawn);
        let stored = active.filter_map(|player| Some((&player.label, self.version_of(player)?)));
        let recorded = self
            .entries
            .iter()
            .filter_map(|it| Some((&it.label, it.playing_version()?.to_owned())));
        BTreeMap::from_iter(stored) == BTreeMap::from_iter(recorded)
    }
}

impl Entry {
    pub fn playing_version(&self) -> Option<&str> {
        match &self.state {
            EntryState::Ready(version) if !self.is_withdrawn => Some(version),
            _ => None,
        }
    }

    pub fn why_left_out(&self) -> Option<&str> {
        match &self.state {
            EntryState::LeftOut(reason) if !self.is_withdrawn => Some(reason),
            _ => None,
        }
    }
}
