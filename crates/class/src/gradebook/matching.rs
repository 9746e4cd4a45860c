//! Which row of grades is which student's. A doubtful one goes to nobody.

use std::collections::{BTreeMap, HashMap};
use std::ptr;

use super::roster::{Evidence, Roster};
use crate::grades::{Grades, Row};
use crate::names::folded;
use crate::record::{ClassRecord, Entry};

/// The row of grades for each student who is surely one member, and why each other member has no student.
pub fn match_members<'a>(
    grades: &'a Grades,
    record: &ClassRecord,
    roster: &Roster,
) -> (BTreeMap<usize, &'a Row>, Vec<String>) {
    let (mut claims, mut sure, mut unmatched) =
        (BTreeMap::<usize, Vec<_>>::new(), Vec::new(), Vec::new());
    for row in &grades.rows {
        let member = row.member.as_ref().unwrap_or(&row.team);
        let found = roster.candidates(member, record.people.get(&folded(member)));
        found
            .students
            .iter()
            .for_each(|&it| claims.entry(it).or_default().push((row, found.evidence)));
        let students = Vec::from_iter(found.students.iter().map(|&it| roster.students[it].who()));
        match found.students[..] {
            _ if found.students.is_empty() || found.evidence == Evidence::NearMiss => {
                unmatched.push(format!("{} is not in the gradebook", row.who()));
            }
            [student] => sure.push((student, row, found.evidence)),
            _ => unmatched.push(format!("{} could be {}", row.who(), students.join(" or "))),
        }
    }
    // A rival with weaker evidence matters only if it has a grade that this member lacks.
    let rival_of = |&(student, row, evidence): &(usize, &Row, Evidence)| {
        claims[&student].iter().find(|&&(other, its_evidence)| {
            !ptr::eq(other, row)
                && (its_evidence >= evidence || rounds_missed(row, other).next().is_some())
        })
    };
    let doubted = doubted_teammates(&claims, record);
    let doubt_of = |student: usize| {
        claims[&student].iter().find_map(|(it, _)| doubted.get(&folded(it.member.as_ref()?)))
    };
    let is_filled = |claim: &&(usize, &Row, Evidence)| {
        let has_place = !roster.has_id_column || roster.students[claim.0].has_id();
        has_place && rival_of(claim).is_none() && doubt_of(claim.0).is_none()
    };
    let matched =
        BTreeMap::from_iter(sure.iter().filter(is_filled).map(|&(student, row, _)| (student, row)));
    for claim @ &(index, row, _) in sure.iter().filter(|it| !is_filled(it)) {
        let (member, student) = (row.who(), roster.students[index].who());
        unmatched.push(match (matched.get(&index), rival_of(claim), doubt_of(index)) {
            (Some(other), ..) => format!("{member} could be {student}, who has the grade of {}", other.who()),
            (_, Some((rival, _)), _) => format!(
                "{member} is one of several members who could be {student}, as is {}. If they are one student, give each round the same member with: lionshare class members",
                rival.who()
            ),
            (.., Some(teammate)) => format!("{member} may have a part in the grade of {teammate}, who seems to have handed in for that team"),
            // Moodle would give that grade to the student of the row before.
            _ => format!("{member} has no id in the gradebook, so the site couldn't place the grade"),
        });
    }
    (matched, unmatched)
}

/// The rounds, and at last the total, in which `other` has a grade above 0 and `row` has none.
fn rounds_missed<'a>(row: &'a Row, other: &'a Row) -> impl Iterator<Item = usize> + 'a {
    (0..row.grades.len()).filter(|&it| other.grades[it] > Some(0.0) && row.grades[it] <= Some(0.0))
}

/// The members of each team that had no code in a round, in which one of them seems to have played under
/// another name. Each comes with that name.
fn doubted_teammates(
    claims: &BTreeMap<usize, Vec<(&Row, Evidence)>>,
    record: &ClassRecord,
) -> HashMap<String, String> {
    let (played, mut doubted) = (Vec::from_iter(record.played_rounds()), HashMap::new());
    let pairs = claims.values().flat_map(|rows| {
        rows.iter().flat_map(move |one| rows.iter().map(move |other| (one.0, other.0)))
    });
    for (row, other) in pairs {
        let entries =
            rounds_missed(row, other).filter_map(|it| played.get(it)).flat_map(|it| &it.entries);
        let has_member =
            |entry: &&Entry| row.member.as_ref().is_some_and(|it| entry.members.contains(it));
        for entry in entries.filter(|it| it.playing_version().is_none()).filter(has_member) {
            doubted.extend(entry.members.iter().map(|member| (folded(member), other.who())));
        }
    }
    doubted
}
