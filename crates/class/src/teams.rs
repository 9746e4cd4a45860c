//! Which submission is whose.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use lionshare_bots::composed;
use serde::Deserialize;
use wildmatch::WildMatch;

use crate::Class;
use crate::course_sites::Attempt;
use crate::hand_ins::{HandIn, PlainEntry};
use crate::names::{folded, is_same};
use crate::record::ClassRecord;

/// A `[[team]]` of `class.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedTeam {
    #[serde(alias = "Name")]
    pub name: String,
    /// Patterns of its submission's name.
    #[serde(default, alias = "Files")]
    files: Vec<String>,
    #[serde(default, alias = "Members")]
    pub members: Vec<String>,
    /// Its grades under these names are its own.
    #[serde(default)]
    pub earlier_names: Vec<String>,
}

impl ListedTeam {
    pub fn answers_to(&self, name: &str) -> bool {
        self.earlier_names.iter().chain([&self.name]).any(|own| is_same(own, name))
    }

    /// Whether one of its patterns matches a name, with or without its extension.
    pub fn claims_file(&self, name: &str) -> bool {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let mut patterns =
            self.files.iter().map(|it| WildMatch::new_case_insensitive(&composed(it)));
        patterns.any(|pattern| pattern.matches(name) || pattern.matches(stem))
    }
}

/// Each team's submissions. A team should have just one.
pub type ByTeam = BTreeMap<usize, Vec<HandIn>>;

impl ClassRecord {
    /// Finds each submission's team, and makes one where there is none.
    pub fn sort_into_teams(&mut self, hand_ins: Vec<HandIn>, class: &Class) -> Result<ByTeam> {
        let members = class
            .teams
            .iter()
            .flat_map(|team| team.members.iter().map(move |it| (folded(it), team)));
        let members = BTreeMap::from_iter(members);
        let mut by_team = ByTeam::new();
        for hand_in in hand_ins {
            let listed = listed_team_of(&hand_in, class, &members)?;
            let team = match (listed.and_then(|it| self.team_named(&it.name)), &hand_in) {
                (Some(team), _) => team,
                (None, HandIn::Site(attempt)) => self.team_of_attempt(attempt, class),
                (None, HandIn::Plain(entry)) => self.team_of_entry(entry, class)?,
            };
            by_team.entry(team).or_default().push(hand_in);
        }
        for (&team, hand_ins) in &mut by_team {
            check_no_earlier_name_plays(hand_ins, &self.teams[team].name, class)?;
            self.note_members(team, hand_ins, class);
            keep_last_attempt(hand_ins);
        }
        Ok(by_team)
    }

    fn team_called(&self, name: &str, class: &Class) -> Option<usize> {
        let renamed =
            || self.team_named(&class.teams.iter().find(|team| team.answers_to(name))?.name);
        self.team_named(name).or_else(renamed)
    }

    fn team_of_entry(&mut self, entry: &PlainEntry, class: &Class) -> Result<usize> {
        let team = match (self.team_called(&entry.name, class), &entry.several_bots) {
            (Some(team), _) => team,
            (None, None) => self.add_team(&entry.name),
            (None, Some([one, other])) => bail!(
                "{:?} holds several bots, such as {one:?} and {other:?}, and is no course site's download that \
                 Lionshare knows. Unpack it, so that each team has a folder, zip or file of its own in \
                 submissions/. If it is one team's, add a [[team]] with name = {:?}",
                entry.file_name,
                entry.name
            ),
        };
        self.teams[team].file_name = Some(entry.file_name.clone());
        Ok(team)
    }

    fn team_of_attempt(&mut self, attempt: &Attempt, class: &Class) -> usize {
        let site_id = Some(attempt.site_id());
        let known = self.teams.iter().position(|team| team.site_id == site_id);
        // A team of the same name is another student's, unless the teacher named it.
        let is_teachers = |team: &usize| {
            self.teams[*team].site_id.is_none()
                || class
                    .teams
                    .iter()
                    .any(|it| it.name == self.teams[*team].name && !it.members.is_empty())
        };
        let team = known
            .or(self.team_called(&attempt.name, class).filter(is_teachers))
            .unwrap_or_else(|| {
                let team = self.add_team(&attempt.name);
                self.give_alias(team);
                team
            });
        self.teams[team].site_id = site_id;
        team
    }

    /// Notes who the site says a team's members are. They count unless `class.toml` lists others.
    fn note_members(&mut self, team: usize, hand_ins: &[HandIn], class: &Class) {
        let people =
            Vec::from_iter(hand_ins.iter().filter_map(HandIn::attempt).flat_map(|it| &it.members));
        self.people.extend(people.iter().map(|(member, person)| (folded(member), person.clone())));
        let is_listed =
            class.teams.iter().any(|it| it.name == self.teams[team].name && !it.members.is_empty());
        if !is_listed && !people.is_empty() {
            self.teams[team].members = people.iter().map(|(member, _)| member.clone()).collect();
        }
    }
}

/// The `[[team]]` that claims a submission by its `files`, or else by its `members`.
fn listed_team_of<'a>(
    hand_in: &HandIn,
    class: &'a Class,
    members: &BTreeMap<String, &'a ListedTeam>,
) -> Result<Option<&'a ListedTeam>> {
    let names = || hand_in.file_names().iter().map(String::as_str).chain([hand_in.name()]);
    let mut claimants =
        Vec::from_iter(class.teams.iter().filter(|team| names().any(|it| team.claims_file(it))));
    if claimants.is_empty() {
        let senders = hand_in.attempt().into_iter().flat_map(|attempt| &attempt.members);
        claimants.extend(senders.filter_map(|(member, _)| members.get(&folded(member))));
        claimants.dedup_by_key(|team| &team.name);
    }
    let names = Vec::from_iter(claimants.iter().map(|team| &team.name));
    ensure!(
        names.len() < 2,
        "class.toml: the teams {names:?} each claim {:?}",
        hand_in.file_names()[0]
    );
    Ok(claimants.pop())
}

fn check_no_earlier_name_plays(hand_ins: &[HandIn], team: &str, class: &Class) -> Result<()> {
    let listed = class.teams.iter().filter(|listed| listed.name == team);
    for earlier in listed.flat_map(|it| &it.earlier_names).filter(|it| !is_same(it, team)) {
        let own = hand_ins.iter().filter(|hand_in| is_same(hand_in.name(), earlier)).count();
        ensure!(
            own == 0 || own == hand_ins.len(),
            "class.toml: team {team:?}: earlier_names has {earlier:?}, but that team still has a submission of its own"
        );
    }
    Ok(())
}

/// Where several members of a team have each handed in, the last one counts, if the site shows which.
fn keep_last_attempt(hand_ins: &mut Vec<HandIn>) {
    let has_files = |hand_in: &HandIn| hand_in.attempt().is_none_or(Attempt::has_files);
    if hand_ins.iter().any(has_files) {
        hand_ins.retain(has_files);
    }
    let order = |hand_in: &HandIn| hand_in.attempt()?.order();
    if hand_ins.iter().all(|it| order(it).is_some() || !has_files(it)) {
        hand_ins.sort_by_key(order);
        hand_ins.drain(..hand_ins.len() - 1);
    }
}
