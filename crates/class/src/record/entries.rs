//! Beginning a round, and entering its teams.

use std::collections::HashSet;

use lionshare_system::file_names::is_device_name;

use super::{ClassRecord, Entry, RoundRecord};
use crate::names::{file_name, folded, is_same, unused};
use crate::{Class, Round};

impl ClassRecord {
    /// The index of a round. One that hasn't been played begins afresh.
    pub fn begin_round(&mut self, round: &Round, class: &Class) -> usize {
        self.rounds.retain(|it| it.is_played || it.name != round.name);
        if self.round_named(&round.name).is_none() {
            let folder = unused(&file_name(&round.name), |it| {
                self.rounds.iter().any(|round| is_same(&round.folder, it))
            });
            self.rounds.push(RoundRecord {
                name: round.name.clone(),
                folder,
                db: round.db.clone(),
                ..RoundRecord::default()
            });
            self.rounds
                .sort_by_key(|it| class.rounds.iter().position(|listed| listed.name == it.name));
        }
        self.round_named(&round.name).expect("it has just been added")
    }

    /// How many of a round's teams have the code of the round before, if any, and that round.
    pub fn unchanged_teams(&self, index: usize) -> Option<(usize, &str)> {
        let before = self.rounds[..index].iter().rfind(|it| it.is_played)?;
        let [old, new] = [before, &self.rounds[index]].map(|round| {
            let code = round.entries.iter().filter_map(|it| Some((it.team, it.playing_version()?)));
            HashSet::<_>::from_iter(code)
        });
        Some((old.intersection(&new).count(), &*before.name)).filter(|(count, _)| *count > 0)
    }

    /// Gives each new team an entry in a round, and marks those that are withdrawn. While the round
    /// `is_open`, every team of `class.toml` gets one.
    pub fn enter_teams(
        &mut self,
        index: usize,
        round: &Round,
        class: &Class,
        is_open: bool,
        handing_in: impl Iterator<Item = usize>,
    ) {
        let entries = self.rounds[index].entries.iter();
        let placed =
            HashSet::<String>::from_iter(entries.flat_map(|it| &it.members).map(|it| folded(it)));
        // A team that has been formed since its members played isn't missing from the round.
        let listed = class
            .teams
            .iter()
            .filter(|team| is_open && !team.members.iter().any(|it| placed.contains(&folded(it))));
        let listed = Vec::from_iter(listed.filter_map(|team| self.team_named(&team.name)));
        let withdrawn = Vec::from_iter(round.withdraw.iter().flat_map(|name| self.find_team(name)));
        let round = &mut self.rounds[index];
        for team in handing_in.chain(listed) {
            if round.entry_index(team).is_none() {
                // Its code's folder is named for its label.
                let name = &self.teams[team].name;
                let name = if is_device_name(name) { file_name(name) } else { name.clone() };
                let label = unused(&name, |it| round.entries.iter().any(|entry| entry.label == it));
                round.entries.push(Entry { team, label, ..Entry::default() });
            }
        }
        round.entries.iter_mut().for_each(|it| it.is_withdrawn = withdrawn.contains(&it.team));
    }
}
