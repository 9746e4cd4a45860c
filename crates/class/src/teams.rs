//! Which submission is whose.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, bail, ensure};

use crate::Class;
use crate::course_sites::{Attempt, CourseSite};
use crate::hand_ins::{HandIn, PlainEntry};
use crate::listed_team::ListedTeam;
use crate::names::{folded, is_same};
use crate::record::{ClassRecord, Entry, RoundRecord, TeamRecord};

impl Class {
    /// A team's `[[team]]`, if it has one.
    pub(crate) fn listed_team(&self, team: &TeamRecord) -> Option<&ListedTeam> {
        self.teams.iter().find(|listed| listed.name == team.name)
    }

    /// The `[[team]]` with members that has this name.
    fn group_named(&self, name: &str) -> Option<&ListedTeam> {
        self.teams.iter().find(|it| !it.members.is_empty() && it.answers_to(name))
    }

    pub(crate) fn lists_members_of(&self, team: &TeamRecord) -> bool {
        self.listed_team(team).is_some_and(|listed| !listed.members.is_empty())
    }
}

/// Each team's submissions. A team should have just one.
pub type ByTeam = BTreeMap<usize, Vec<HandIn>>;

/// Who has been in which team in the round that is taking submissions.
struct Lineup {
    /// By each member's folded name.
    teams: HashMap<String, usize>,
    /// The teams that handed in on Moodle, by the name and then the number of the student.
    moodle_senders: BTreeMap<(String, String), usize>,
    /// Whether the submissions are those of `submissions/`.
    is_open: bool,
}

impl Lineup {
    fn team_of(&self, member: &str) -> Option<usize> {
        self.teams.get(&folded(member)).copied()
    }

    fn has(&self, team: usize) -> bool {
        self.teams.values().any(|&it| it == team)
    }

    /// Within one assignment, Moodle's number tells namesakes apart.
    fn team_on_moodle(&self, attempt: &Attempt) -> Result<Option<usize>> {
        let Some(sender) = attempt.moodle_sender() else { return Ok(None) };
        let team = self.moodle_senders.get(&sender).copied();
        ensure!(
            team.is_some() || self.is_open || self.moodle_senders.keys().all(|it| it.0 != sender.0),
            "{:?} has another number than the student of that name who has handed in. If it is the same student, \
             add --team. If it is a namesake, give the folder a plain name of its own",
            attempt.entries[0]
        );
        Ok(team)
    }
}

impl ClassRecord {
    /// Finds each submission's team in a round, and makes one where there is none. `on_replaced`
    /// gets the name of each submission that gives way to a teammate's.
    pub fn sort_into_teams(
        &mut self,
        hand_ins: Vec<HandIn>,
        (round, is_open): (usize, bool),
        class: &Class,
        mut on_replaced: impl FnMut(&str),
    ) -> Result<ByTeam> {
        let placed = |entry: &Entry| {
            Vec::from_iter(entry.members.iter().map(|member| (folded(member), entry.team)))
        };
        let entries = self.rounds[round].entries.iter();
        let senders = entries.clone().filter_map(|it| Some((it.moodle_sender.clone()?, it.team)));
        let (teams, moodle_senders) = (entries.flat_map(placed).collect(), senders.collect());
        let lineup = Lineup { teams, moodle_senders, is_open };
        // The members of `class.toml` count only for a team that has none in this round.
        let entering = class
            .teams
            .iter()
            .filter(|team| !self.team_named(&team.name).is_some_and(|it| lineup.has(it)));
        let members = BTreeMap::from_iter(
            entering.flat_map(|team| team.members.iter().map(move |it| (folded(it), team))),
        );
        let mut by_team = ByTeam::new();
        for mut hand_in in hand_ins {
            if let HandIn::Site(attempt) = &mut hand_in {
                attempt.number_if(|name| self.people.contains_key(&folded(name)));
            }
            let listed = listed_team_of(&hand_in, class, &members)?;
            let team = match (&hand_in, listed.and_then(|it| self.team_named(&it.name))) {
                (HandIn::Plain(_), Some(team)) => team,
                (HandIn::Plain(entry), None) => self.team_of_entry(entry, is_open, class)?,
                (HandIn::Site(attempt), claimant) => {
                    let earlier = self.team_in_lineup(attempt, listed, &lineup, class);
                    let team = earlier
                        .or(lineup.team_on_moodle(attempt)?.filter(|_| listed.is_none()))
                        .or(claimant);
                    let team = team.unwrap_or_else(|| self.team_of_attempt(attempt, class));
                    self.check_named_for(team, attempt, class)?;
                    team
                }
            };
            by_team.entry(team).or_default().push(hand_in);
        }
        for (&team, hand_ins) in &mut by_team {
            if let Some(listed) = class.listed_team(&self.teams[team]) {
                check_no_earlier_name_plays(hand_ins, listed)?;
            }
            self.note_members(team, hand_ins, class);
            remove_earlier_attempts(hand_ins)
                .iter()
                .for_each(|it| on_replaced(&it.file_names()[0]));
        }
        Ok(by_team)
    }

    /// The team that an attempt's senders have had in the round, whatever `class.toml` says now.
    fn team_in_lineup(
        &self,
        attempt: &Attempt,
        listed: Option<&ListedTeam>,
        lineup: &Lineup,
        class: &Class,
    ) -> Option<usize> {
        let mut teams = attempt.members.iter().map(|(member, _)| lineup.team_of(member));
        let team = teams.next()?.filter(|team| teams.all(|it| it == Some(*team)))?;
        if class.listed_team(&self.teams[team]).is_some() {
            return Some(team);
        }
        // Gradescope says itself who is in a group now.
        let is_regrouped = attempt.site == CourseSite::Gradescope
            && self.teams[team].site_id.as_ref().is_some_and(|it| *it != attempt.site_id());
        // A new `[[team]]` may name the teammates of one who handed in, since that takes nobody's code away.
        let is_named = listed.is_some_and(|listed| {
            lineup.is_open
                && !self.team_named(&listed.name).is_some_and(|it| lineup.has(it))
                && listed.members.iter().filter_map(|it| lineup.team_of(it)).all(|it| it == team)
        });
        (!is_regrouped && !is_named).then_some(team)
    }

    /// A group's upload must not count for another `[[team]]` than the one that it is named for.
    fn check_named_for(&self, team: usize, attempt: &Attempt, class: &Class) -> Result<()> {
        let (own, file) = (class.listed_team(&self.teams[team]), &attempt.entries[0]);
        let own = own.filter(|it| !it.answers_to(&attempt.name) && !it.claims_file(file));
        if let Some((own, named)) = own.zip(class.group_named(&attempt.name)) {
            bail!(
                "{file:?} is named for the team {:?}, but its sender is in {:?}. Correct the members in class.toml \
                 or, for a round that has been played, with \"lionshare class members\". Or name its team with --from and --team",
                named.name,
                own.name
            );
        }
        Ok(())
    }

    /// The team that a teacher means by a name, or by one of its members in a round.
    pub fn team_meant(&self, name: &str, round: &RoundRecord) -> Result<usize> {
        let has_member = |it: &&Entry| it.members.iter().any(|member| is_same(member, name));
        let of_member = round.entries.iter().find(has_member).map(|it| it.team);
        self.find_team(name).or_else(|error| of_member.ok_or(error))
    }

    fn team_called(&self, name: &str, class: &Class) -> Option<usize> {
        let renamed =
            || self.team_named(&class.teams.iter().find(|team| team.answers_to(name))?.name);
        self.team_named(name).or_else(renamed)
    }

    fn team_of_entry(&mut self, entry: &PlainEntry, is_open: bool, class: &Class) -> Result<usize> {
        let team = match (self.team_called(&entry.name, class), &entry.several_bots) {
            (Some(team), _) => team,
            (None, None) => {
                let team = self.add_team(&entry.name);
                // Late work that comes by mail is named for its student too.
                if !is_open && self.teams.iter().any(|it| it.site_id.is_some()) {
                    self.give_alias(team);
                }
                team
            }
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
        // A team of the same name that came from the site is another student's.
        let team = known
            .or(self
                .team_called(&attempt.name, class)
                .filter(|&it| self.teams[it].site_id.is_none()))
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
        if !class.lists_members_of(&self.teams[team]) && !people.is_empty() {
            self.teams[team].members = people.iter().map(|(member, _)| member.clone()).collect();
        }
    }
}

/// The `[[team]]` that claims a submission by its `files`, or else by its `members`, or else by its name.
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
    Ok(claimants.pop().or_else(|| class.group_named(&hand_in.attempt()?.name)))
}

fn check_no_earlier_name_plays(hand_ins: &[HandIn], listed: &ListedTeam) -> Result<()> {
    let team = &listed.name;
    for earlier in listed.earlier_names.iter().filter(|it| !is_same(it, team)) {
        let own = hand_ins.iter().filter(|hand_in| is_same(hand_in.name(), earlier)).count();
        ensure!(
            own == 0 || own == hand_ins.len(),
            "class.toml: team {team:?}: earlier_names has {earlier:?}, but that team still has a submission of its own"
        );
    }
    Ok(())
}

/// Where several members of a team have each handed in, the last one counts, if the site shows which.
fn remove_earlier_attempts(hand_ins: &mut Vec<HandIn>) -> Vec<HandIn> {
    let has_code = |hand_in: &HandIn| hand_in.attempt().is_none_or(Attempt::has_code);
    if hand_ins.iter().any(has_code) {
        hand_ins.retain(has_code);
    }
    let order = |hand_in: &HandIn| hand_in.attempt()?.order();
    if !hand_ins.iter().all(|it| order(it).is_some() || !has_code(it)) {
        return Vec::new();
    }
    hand_ins.sort_by_key(order);
    hand_ins.drain(..hand_ins.len() - 1).collect()
}
