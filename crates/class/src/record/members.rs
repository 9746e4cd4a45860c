//! Who played for whom. A round keeps the members that each team entered it with.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, bail};

use super::ClassRecord;
use crate::Class;
use crate::names::{first_repeat, folded, is_same};

impl ClassRecord {
    /// Gives each team the members of `class.toml`, for its next round.
    pub(super) fn take_listed_members(&mut self, class: &Class) {
        let listed = HashSet::<String>::from_iter(
            class.teams.iter().flat_map(|it| &it.members).map(|it| folded(it)),
        );
        for team in &mut self.teams {
            team.members.retain(|member| !listed.contains(&folded(member)));
        }
        for team in class.teams.iter().filter(|team| !team.members.is_empty()) {
            let index = self.team_named(&team.name).expect("each listed team is in the record");
            self.teams[index].members.clone_from(&team.members);
        }
        (0..self.rounds.len()).for_each(|round| self.fill_in_members(round, class));
    }

    /// Gives each team whose members in a round are unknown its present ones, apart from those who
    /// played that round for another team.
    pub fn fill_in_members(&mut self, round: usize, class: &Class) {
        let entries = &mut self.rounds[round].entries;
        let mut placed = HashSet::<String>::from_iter(
            entries.iter().flat_map(|it| &it.members).map(|it| folded(it)),
        );
        let mut unknown = Vec::from_iter(
            entries.iter_mut().filter(|it| it.members.is_empty() || it.has_only_senders),
        );
        unknown.sort_by_key(|entry| entry.playing_version().is_none());
        for entry in unknown {
            let team = &self.teams[entry.team];
            let is_listed = class.lists_members_of(team);
            if is_listed || entry.members.is_empty() {
                entry
                    .members
                    .extend(team.members.iter().filter(|it| placed.insert(folded(it))).cloned());
            }
            entry.has_only_senders &= !is_listed;
        }
    }

    /// Frees the members of each team that has left a round, if they now hand in with another. A
    /// team of `class.toml` keeps its own.
    pub fn free_regrouped_members(&mut self, round: usize, class: &Class) {
        let entries = &mut self.rounds[round].entries;
        let entering =
            entries.iter().filter(|it| it.members.is_empty() && it.playing_version().is_some());
        let regrouped = HashSet::<String>::from_iter(
            entering.flat_map(|it| &self.teams[it.team].members).map(|it| folded(it)),
        );
        for entry in entries.iter_mut().filter(|entry| entry.playing_version().is_none()) {
            if class.listed_team(&self.teams[entry.team]).is_none() {
                entry.members.retain(|member| !regrouped.contains(&folded(member)));
            }
        }
    }

    /// Makes these the members of a team in one round, and takes them from any other team there.
    /// A team that had no members gets them for its other rounds too.
    pub fn correct_members(
        &mut self,
        round: usize,
        team: &str,
        members: &[String],
        class: &Class,
    ) -> Result<()> {
        if let Some([(first, ()), _]) = first_repeat(members.iter().map(|it| (&**it, ()))) {
            bail!("the member {first:?} is named twice");
        }
        let (team, round) = (self.find_team(team)?, &mut self.rounds[round]);
        let own = round.entry_index(team);
        let own = own.with_context(|| {
            format!("{:?} took no part in {:?}", self.teams[team].name, round.name)
        })?;
        for entry in &mut round.entries {
            entry.members.retain(|member| !members.iter().any(|it| is_same(it, member)));
        }
        let own = &mut round.entries[own];
        (own.members, own.has_only_senders) = (members.to_vec(), false);
        if self.teams[team].members.is_empty() {
            let is_free = |member: &&String| {
                self.teams.iter().flat_map(|it| &it.members).all(|it| !is_same(it, member))
            };
            self.teams[team].members = members.iter().filter(is_free).cloned().collect();
            (0..self.rounds.len()).for_each(|round| self.fill_in_members(round, class));
        }
        Ok(())
    }

    /// Says which teams have other members in `class.toml` than in the latest round, if any do.
    pub fn regrouping_note(&self, class: &Class) -> Option<String> {
        let round = self.played_rounds().next_back()?;
        let as_set =
            |members: &[String]| HashSet::<String>::from_iter(members.iter().map(|it| folded(it)));
        let mut recorded = HashMap::<&str, HashSet<String>>::new();
        for entry in &round.entries {
            recorded
                .entry(&self.teams[entry.team].name)
                .or_default()
                .extend(as_set(&entry.members));
        }
        let placed = HashSet::<&String>::from_iter(recorded.values().flatten());
        let listed = class.teams.iter().filter(|team| !team.members.is_empty());
        let differing = listed.filter(|team| match recorded.get(&*team.name) {
            Some(members) => *members != as_set(&team.members),
            None => team.members.iter().any(|it| placed.contains(&folded(it))),
        });
        let teams = Vec::from_iter(differing.map(|team| &team.name));
        (!teams.is_empty()).then(|| {
            format!(
                "The new members of {teams:?} count from the round after {:?}. \"lionshare class members\" corrects \
                 a played round, and a team that has only a new name needs earlier_names.",
                round.name
            )
        })
    }
}
