//! The grades, and `grades.csv`. `docs/class.md` states their formula.

use std::collections::HashMap;
use std::iter;

use anyhow::Result;
use lionshare_arena::spreadsheet::{csv_file, text_cell};
use lionshare_arena::tournament::{Plan, Standings};

use crate::Class;
use crate::names::{folded, is_same};
use crate::record::{ClassRecord, EntryState, RoundRecord};

/// A finished round's grade for each team that played, by its label there.
pub type TeamGrades = Option<HashMap<String, f64>>;

#[derive(Debug)]
pub struct Grades {
    /// The names of the played rounds.
    pub rounds: Vec<String>,
    pub rows: Vec<Row>,
}

/// A member's grades, or those of a team without members.
#[derive(Debug)]
pub struct Row {
    /// The member's latest team.
    pub team: String,
    pub member: Option<String>,
    /// The team's name on the site, if that is another.
    alias: Option<String>,
    /// One for each round, and then the total. An unfinished round gives none.
    pub grades: Vec<Option<f64>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Owner {
    Member(String),
    Team(usize),
}

/// `plan` has the labels that the teams entered with.
pub fn team_grades(round: &RoundRecord, plan: &Plan, standings: &Standings) -> TeamGrades {
    let grades = standings.rows.iter().zip(&standings.stats).map(|(row, stats)| {
        (plan.players[stats.index].label.clone(), 100.0 * row.score_rate.unwrap_or(0.0))
    });
    (round.is_stored_in(plan) && standings.played == plan.total_games()).then(|| grades.collect())
}

impl Grades {
    /// `by_round` has an item for each round of the record.
    pub fn of(class: &Class, record: &ClassRecord, by_round: &[TeamGrades]) -> Grades {
        let played =
            Vec::from_iter(record.rounds.iter().zip(by_round).filter(|(round, _)| round.is_played));
        let zeros = Vec::from_iter(played.iter().map(|(_, grades)| grades.as_ref().map(|_| 0.0)));
        let (mut rows, mut places) = (Vec::<Row>::new(), HashMap::new());
        let mut add = |team: usize, member: Option<&String>, grade: Option<(usize, f64)>| {
            let owner = member.map_or(Owner::Team(team), |member| Owner::Member(folded(member)));
            let place = *places.entry(owner).or_insert(rows.len());
            let mut grades = rows.get(place).map_or(&zeros, |row| &row.grades).clone();
            grade.into_iter().for_each(|(round, grade)| grades[round] = Some(grade));
            let team = &record.teams[team];
            let alias = Some(team.public_name().to_owned()).filter(|alias| *alias != team.name);
            let row = Row { team: team.name.clone(), member: member.cloned(), alias, grades };
            if place == rows.len() { rows.push(row) } else { rows[place] = row }
        };
        for (index, (round, grades)) in played.iter().enumerate() {
            for entry in &round.entries {
                let grade = entry
                    .playing_version()
                    .and_then(|_| Some((index, *grades.as_ref()?.get(&entry.label)?)));
                entry.members.iter().for_each(|member| add(entry.team, Some(member), grade));
                if entry.members.is_empty()
                    && !entry.is_withdrawn
                    && entry.state != EntryState::Removed
                {
                    add(entry.team, None, grade);
                }
            }
        }
        for team in class.teams.iter().filter_map(|listed| record.team_named(&listed.name)) {
            let members = &record.teams[team].members;
            members
                .iter()
                .map(Some)
                .chain(members.is_empty().then_some(None))
                .for_each(|it| add(team, it, None));
        }

        let weights = Vec::from_iter(
            played
                .iter()
                .map(|(round, _)| class.round(Some(&round.name)).map_or(0.0, |it| it.weight)),
        );
        rows.iter_mut().for_each(|row| row.grades.push(weighted_mean(&row.grades, &weights)));
        rows.sort_by(|a, b| a.team.cmp(&b.team));
        Grades { rounds: played.iter().map(|(round, _)| round.name.clone()).collect(), rows }
    }

    pub fn to_csv(&self) -> Result<String> {
        let has_aliases = self.rows.iter().any(|row| row.alias.is_some());
        csv_file(|writer| {
            let rounds = self.rounds.iter().map(String::as_str);
            let header = ["team", "member"]
                .into_iter()
                .chain(rounds)
                .chain(["total"])
                .chain(has_aliases.then_some("alias"));
            writer.write_record(header.map(text_cell))?;
            for Row { team, member, alias, grades } in &self.rows {
                let names = [team, member.as_deref().unwrap_or("")].map(text_cell);
                let alias = has_aliases.then(|| text_cell(alias.as_deref().unwrap_or("")));
                writer
                    .write_record(names.into_iter().chain(grades.iter().map(cell)).chain(alias))?;
            }
            Ok(())
        })
    }

    /// What `grades.csv` has, unless it is missing or has been saved in another form.
    pub fn last_written(class: &Class) -> Option<Grades> {
        let mut file = csv::Reader::from_path(class.grades_path()).ok()?;
        let plain = |cell: &str| {
            cell.strip_prefix('\'')
                .filter(|rest| text_cell(rest) == cell)
                .unwrap_or(cell)
                .to_owned()
        };
        let header = Vec::from_iter(file.headers().ok()?.iter().map(plain));
        let total = header.iter().rposition(|title| title == "total").filter(|&it| it >= 2)?;
        let row = |cells: csv::StringRecord| Row {
            team: plain(&cells[0]),
            member: Some(plain(&cells[1])).filter(|member| !member.is_empty()),
            alias: None,
            grades: (2..=total).map(|column| cells[column].parse().ok()).collect(),
        };
        let rows = file.records().map(|cells| cells.ok().map(row)).collect::<Option<_>>()?;
        Some(Grades { rounds: header[2..total].to_vec(), rows })
    }

    /// A line for each row whose grades in the `earlier` rounds have changed. It is no news that a new
    /// round has changed a total, or that its newcomers have 0 for the rounds before it.
    pub fn changes_since(&self, earlier: &Grades, record: &ClassRecord) -> Vec<String> {
        let present_name = |old: &String| {
            let round = record.rounds.iter().find(|it| {
                iter::once(&it.name).chain(&it.earlier_names).any(|name| is_same(name, old))
            });
            round.map_or(old, |round| &round.name).clone()
        };
        let titles = Vec::from_iter(earlier.rounds.iter().map(present_name));
        let columns = Vec::from_iter(
            titles.iter().map(|title| self.rounds.iter().position(|it| it == title)),
        );
        let has_new_round = self.rounds.iter().any(|round| !titles.contains(round));
        let owner = |row: &Row| match &row.member {
            Some(member) => Ok(Owner::Member(folded(member))),
            None => record.find_team(&row.team).map(Owner::Team).map_err(|_| row.team.clone()),
        };
        let [old, new] = [earlier, self]
            .map(|it| HashMap::<_, _>::from_iter(it.rows.iter().map(|row| (owner(row), row))));
        let gone = earlier.rows.iter().filter(|row| !new.contains_key(&owner(row)));
        let line = |row: &Row| {
            let [was, is] = [&old, &new].map(|rows| rows.get(&owner(row)).map(|row| &row.grades));
            let change = |title: &str, old: usize, new: Option<usize>| {
                let [was, is] = [was.map(|it| it[old]), is.zip(new).map(|(it, new)| it[new])]
                    .map(|it| cell(&it.flatten()));
                let is_newcomers_zero = has_new_round && was.is_empty() && is == "0.0";
                let [was, is] =
                    [was, is].map(|it| if it.is_empty() { "none".to_owned() } else { it });
                (was != is && !is_newcomers_zero).then(|| format!("{title} from {was} to {is}"))
            };
            let mut changes = Vec::from_iter(
                (0..titles.len()).filter_map(|it| change(&titles[it], it, columns[it])),
            );
            if !has_new_round || !changes.is_empty() {
                changes.extend(change("total", titles.len(), Some(self.rounds.len())));
            }
            (!changes.is_empty()).then(|| format!("{}: {}", row.who(), changes.join(", ")))
        };
        self.rows.iter().chain(gone).filter_map(line).collect()
    }
}

impl Row {
    /// The member and the team, for a message.
    pub fn who(&self) -> String {
        let member = self.member.as_ref().filter(|member| **member != self.team);
        member.map_or(self.team.clone(), |member| format!("{member} ({})", self.team))
    }
}

pub fn cell(grade: &Option<f64>) -> String {
    grade.map_or(String::new(), |grade| format!("{grade:.1}"))
}

fn weighted_mean(grades: &[Option<f64>], weights: &[f64]) -> Option<f64> {
    let counted =
        grades.iter().zip(weights).filter_map(|(grade, weight)| Some(((*grade)?, weight)));
    let (sum, all_weights) = counted.fold((0.0, 0.0), |(sum, all_weights), (grade, weight)| {
        (sum + grade * weight, all_weights + weight)
    });
    (all_weights > 0.0).then(|| sum / all_weights)
}
