//! Holding `class.toml` against the record: its renames are made, and a contradiction is refused.

use anyhow::{Context, Result, bail, ensure};

use super::{ClassRecord, Rename, RoundRecord, TeamRecord};
use crate::listed_team::ListedTeam;
use crate::names::{is_same, nearest, unknown};
use crate::{Class, Round};

impl ClassRecord {
    pub(super) fn agree_with(&mut self, class: &Class) -> Result<()> {
        self.rounds.retain(|round| class.folder.join(round.path()).is_dir());
        for round in &class.rounds {
            self.rename_round(round, class).with_context(|| format!("round {:?}", round.name))?;
        }
        self.check_rounds(class)?;
        for team in &class.teams {
            self.rename_team(team, class).with_context(|| format!("team {:?}", team.name))?;
        }
        Ok(())
    }

    /// Checks that each name in these rounds' `withdraw` is a team's, or a submission's.
    pub fn check_withdrawals<'a>(
        &self,
        class: &Class,
        rounds: impl IntoIterator<Item = &'a Round>,
    ) -> Result<()> {
        let entries = class.submitted_entries().unwrap_or_default();
        let is_submitted = |name: &str| {
            entries.iter().filter_map(|it| it.file_stem()?.to_str()).any(|it| is_same(it, name))
        };
        for round in rounds {
            for name in round.withdraw.iter().filter(|name| !is_submitted(name)) {
                self.find_team(name)
                    .with_context(|| format!("class.toml: round {:?}: withdraw", round.name))?;
            }
        }
        Ok(())
    }

    fn rename_round(&mut self, listed: &Round, class: &Class) -> Result<()> {
        for earlier in listed.earlier_names.iter().filter(|it| !is_same(it, &listed.name)) {
            let is_listed = class.rounds.iter().any(|round| is_same(&round.name, earlier));
            ensure!(!is_listed, "earlier_names has {earlier:?}, which is still a [[round]]");
            let had_it =
                |round: &RoundRecord| round.earlier_names.iter().any(|it| is_same(it, earlier));
            match self.round_named(earlier) {
                Some(index) => {
                    let is_played = self.played_rounds().any(|it| is_same(&it.name, &listed.name));
                    ensure!(
                        !is_played,
                        "earlier_names has {earlier:?}, but both rounds have been played"
                    );
                    let RoundRecord { name, earlier_names, .. } = &mut self.rounds[index];
                    earlier_names.push(name.clone());
                    self.renames.push(Rename {
                        is_round: true,
                        from: std::mem::take(name),
                        to: listed.name.clone(),
                    });
                    self.rounds[index].name.clone_from(&listed.name);
                }
                None if self.rounds.iter().any(had_it) => {}
                None => {
                    let known = self.rounds.iter().map(|round| &*round.name);
                    return Err(unknown("played round", earlier, known).context("earlier_names"));
                }
            }
        }
        for round in self
            .rounds
            .iter_mut()
            .filter(|it| it.name != listed.name && is_same(&it.name, &listed.name))
        {
            let from = std::mem::replace(&mut round.name, listed.name.clone());
            self.renames.push(Rename { is_round: true, from, to: listed.name.clone() });
        }
        Ok(())
    }

    fn check_rounds(&mut self, class: &Class) -> Result<()> {
        let place =
            |round: &RoundRecord| class.rounds.iter().position(|listed| listed.name == round.name);
        let mut previous: Option<(usize, &str)> = None;
        for round in self.played_rounds() {
            let name = &round.name;
            let Some(place) = place(round) else {
                let unplayed = class
                    .rounds
                    .iter()
                    .map(|it| &*it.name)
                    .filter(|it| self.round_named(it).is_none());
                let guess = nearest(name, unplayed)
                    .map(|it| format!(", such as {it:?},"))
                    .unwrap_or_default();
                bail!(
                    "the round {name:?} has been played, and is missing. For a new week, put it back and add another \
                     [[round]] below it. If it only has a new name{guess} give that round earlier_names = [{name:?}]. \
                     To leave it out of the total, keep it with weight = 0"
                );
            };
            if let Some((_, before)) =
                previous.replace((place, name)).filter(|(before, _)| *before > place)
            {
                bail!(
                    "the round {before:?} was played before {name:?}, so it must stand before it"
                );
            }
            ensure!(
                class.rounds[place].db == round.db,
                "the round {name:?} was played with another db; undo that change"
            );
        }
        // A trial whose name a played round has taken is gone, as is one that isn't listed.
        let played = Vec::from_iter(self.played_rounds().map(|round| round.name.clone()));
        self.rounds.retain(|it| it.is_played || place(it).is_some() && !played.contains(&it.name));
        self.rounds.sort_by_key(place);
        Ok(())
    }

    fn rename_team(&mut self, listed: &ListedTeam, class: &Class) -> Result<()> {
        let known = self.team_named(&listed.name).or_else(|| self.team_claimed_by(listed, class));
        let team = known.unwrap_or_else(|| self.add_team(&listed.name));
        self.set_team_name(team, &listed.name);
        // The teacher has chosen its name.
        (self.teams[team].alias, self.teams[team].own_name) = (None, None);
        // The name that it has in the record comes first, since that brings the names before it.
        let mut earlier_names =
            Vec::from_iter(listed.earlier_names.iter().filter(|it| **it != listed.name));
        earlier_names.sort_by_key(|name| self.team_named(name).is_none());
        for earlier in earlier_names {
            let is_listed =
                class.teams.iter().any(|it| it.name != listed.name && is_same(&it.name, earlier));
            ensure!(!is_listed, "earlier_names has {earlier:?}, which is still a [[team]]");
            let had_it = self.teams[team].earlier_names.iter().any(|it| is_same(it, earlier));
            match self.team_named(earlier) {
                Some(other) if other == team => {}
                Some(other) => self.join_teams(other, team)?,
                None if had_it => {}
                None => {
                    let others = self.team_names().filter(|name| *name != listed.name);
                    return Err(unknown("earlier team", earlier, others).context("earlier_names"));
                }
            }
        }
        Ok(())
    }

    /// The one team, named for its file alone, whose file a new `[[team]]` claims.
    fn team_claimed_by(&self, listed: &ListedTeam, class: &Class) -> Option<usize> {
        let is_claimed = |team: &TeamRecord| {
            let is_listed = class.teams.iter().any(|it| it.answers_to(&team.name));
            let mut names = team.file_name.iter().chain([&team.name]);
            !team.name.is_empty()
                && team.site_id.is_none()
                && !is_listed
                && names.any(|it| listed.claims_file(it))
        };
        let mut claimed = (0..self.teams.len()).filter(|&index| is_claimed(&self.teams[index]));
        claimed.next().filter(|_| claimed.next().is_none())
    }

    fn set_team_name(&mut self, team: usize, name: &str) {
        let from = std::mem::replace(&mut self.teams[team].name, name.to_owned());
        if from != name {
            self.teams[team].earlier_names.push(from.clone());
            self.renames.push(Rename { is_round: false, from, to: name.to_owned() });
        }
    }

    fn join_teams(&mut self, earlier: usize, team: usize) -> Result<()> {
        let TeamRecord { name: from, earlier_names, site_id, members, .. } =
            std::mem::take(&mut self.teams[earlier]);
        for round in &mut self.rounds {
            let playing = round.entries.iter().filter(|it| it.playing_version().is_some());
            ensure!(
                playing.filter(|it| [earlier, team].contains(&it.team)).count() < 2,
                "earlier_names has {from:?}, but that is another team: both played {:?}",
                round.name
            );
            round.entries.iter_mut().filter(|it| it.team == earlier).for_each(|it| it.team = team);
        }
        let own = &mut self.teams[team];
        own.earlier_names.extend(earlier_names.into_iter().chain([from.clone()]));
        own.site_id = own.site_id.take().or(site_id);
        if own.members.is_empty() {
            own.members = members;
        }
        self.renames.push(Rename { is_round: false, from, to: own.name.clone() });
        Ok(())
    }
}
