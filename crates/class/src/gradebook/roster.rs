//! The students of a gradebook, and which of them a member is.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::sheet::Sheet;
use crate::course_sites::{CourseSite, Person};
use crate::names::folded;

/// The titles of columns, as [`letters`] gives them.
const ID_TITLES: [&str; 11] = [
    "id",
    "sisuserid",
    "sisloginid",
    "integrationid",
    "username",
    "studentid",
    "sid",
    "idnumber",
    "orgdefinedid",
    "emailaddress",
    "email",
];
const FULL_NAME_TITLES: [&str; 4] = ["student", "name", "fullname", "studentname"];
const FIRST_NAME_TITLES: [&str; 2] = ["firstname", "givenname"];
const LAST_NAME_TITLES: [&str; 3] = ["lastname", "surname", "familyname"];

/// A name without its case, accents, spaces and punctuation, which sites change.
fn letters(name: &str) -> String {
    name.to_lowercase().nfkd().filter(|c| c.is_alphanumeric()).collect()
}

pub fn is_student_column(title: &str) -> bool {
    [&ID_TITLES[..], &FULL_NAME_TITLES, &FIRST_NAME_TITLES, &LAST_NAME_TITLES]
        .concat()
        .contains(&&*letters(title))
}

pub struct Student {
    pub row: usize,
    /// As the gradebook writes it.
    pub name: String,
    /// By their columns' titles. Blank ones are left out.
    ids: Vec<(String, String)>,
    /// Its name's letters, with the first name first and with it last.
    spellings: [String; 2],
}

impl Student {
    pub fn has_id(&self) -> bool {
        !self.ids.is_empty()
    }

    /// For a message.
    pub fn who(&self) -> String {
        let id = self.ids.first().map(|(_, id)| id);
        id.map_or(self.name.clone(), |id| format!("{} ({id})", self.name).trim().to_owned())
    }
}

pub struct Roster {
    pub students: Vec<Student>,
    pub has_id_column: bool,
    by_id: HashMap<String, BTreeSet<usize>>,
    by_spelling: HashMap<String, BTreeSet<usize>>,
}

pub struct Candidates {
    pub students: Vec<usize>,
    pub evidence: Evidence,
}

/// What a member has in common with a student, from the weakest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Evidence {
    /// An id or a name, but for one slip of the keys.
    NearMiss,
    Name,
    Id,
}

impl Roster {
    pub fn of(sheet: &Sheet, header: usize) -> Roster {
        let titles = Vec::from_iter(sheet.rows[header].iter().map(|cell| letters(&cell.text)));
        let column = |names: &[&str]| titles.iter().position(|title| names.contains(&&**title));
        let id_columns =
            Vec::from_iter((0..titles.len()).filter(|&it| ID_TITLES.contains(&&*titles[it])));
        let student = |row: usize| {
            let cell = |names| column(names).map_or("", |column| sheet.cell(row, column));
            let full = cell(&FULL_NAME_TITLES);
            let (last, first) = match (cell(&LAST_NAME_TITLES), cell(&FIRST_NAME_TITLES)) {
                ("", "") => full
                    .split_once(',')
                    .or(full.rsplit_once(' ').map(|(first, last)| (last, first)))
                    .unwrap_or((full, "")),
                names => names,
            };
            let ids =
                id_columns.iter().map(|&it| (titles[it].clone(), plain_id(sheet.cell(row, it))));
            let ids = Vec::from_iter(ids.filter(|(_, id)| !id.is_empty()));
            let name = match full.trim() {
                "" => format!("{} {}", first.trim(), last.trim()).trim().to_owned(),
                full => full.to_owned(),
            };
            let is_student = !(name.is_empty() && ids.is_empty())
                && letters(full) != "pointspossible"
                && letters(last) != "pointspossible";
            is_student.then(|| Student {
                row,
                spellings: [format!("{first}{last}"), format!("{last}{first}")]
                    .map(|it| letters(&it)),
                name,
                ids,
            })
        };
        let students = Vec::from_iter((header + 1..sheet.rows.len()).filter_map(student));
        let (mut by_id, mut by_spelling) =
            (HashMap::<_, BTreeSet<_>>::new(), HashMap::<_, BTreeSet<_>>::new());
        for (index, Student { ids, spellings, .. }) in students.iter().enumerate() {
            ids.iter().for_each(|(_, id)| _ = by_id.entry(id.clone()).or_default().insert(index));
            spellings
                .iter()
                .for_each(|it| _ = by_spelling.entry(it.clone()).or_default().insert(index));
        }
        Roster { students, has_id_column: !id_columns.is_empty(), by_id, by_spelling }
    }

    /// Those with a member's id or, if there are none, those with its name. For a member that the
    /// teacher typed, it is otherwise those who are one slip away.
    pub fn candidates(&self, member: &str, person: Option<&Person>) -> Candidates {
        let site = person.map(|person| person.site);
        let name = letters(person.and_then(|person| person.name.as_deref()).unwrap_or(member));
        // An id means something only in its own site's column.
        let own_column = match site {
            Some(CourseSite::Canvas) => Some("id"),
            Some(CourseSite::Blackboard) => Some("username"),
            _ => None,
        };
        let counts = |student: &Student, title: &str| match site {
            None => true,
            Some(CourseSite::Canvas | CourseSite::Blackboard) => own_column == Some(title),
            Some(CourseSite::Moodle) => false,
            // The number in its downloads is seldom one that its gradebook has.
            Some(CourseSite::Brightspace) => student.spellings.contains(&name),
            Some(CourseSite::Gradescope) => title != "id",
        };
        let with_id = |id: &str| {
            let id = plain_id(id);
            let has_it = |index: &usize| {
                let student = &self.students[*index];
                student.ids.iter().any(|(title, own)| *own == id && counts(student, title))
            };
            Some(Vec::from_iter(self.by_id.get(&id)?.iter().copied().filter(has_it)))
                .filter(|it| !it.is_empty())
        };
        if let Some(students) = with_id(member).or_else(|| with_id(person?.email.as_deref()?)) {
            return Candidates { students, evidence: Evidence::Id };
        }
        // A namesake who has another id in that column is someone else.
        let could_be = |index: &usize| {
            self.students[*index].ids.iter().all(|(title, _)| own_column != Some(title))
        };
        let namesakes =
            self.by_spelling.get(&name).filter(|_| !name.is_empty()).into_iter().flatten();
        let students = Vec::from_iter(namesakes.copied().filter(could_be));
        if !students.is_empty() || person.is_some() {
            return Candidates { students, evidence: Evidence::Name };
        }
        let near =
            [(&self.by_id, plain_id(member)), (&self.by_spelling, name)].map(|(known, typed)| {
                let is_near = move |(key, _): &(&String, _)| {
                    key.len().abs_diff(typed.len()) <= 1 && strsim::osa_distance(key, &typed) == 1
                };
                known.iter().filter(is_near).flat_map(|(_, students)| students)
            });
        let students = BTreeSet::from_iter(near.into_iter().flatten().copied());
        Candidates { students: students.into_iter().collect(), evidence: Evidence::NearMiss }
    }
}

/// Brightspace puts `#` before an id, and a spreadsheet drops a number's leading zeros or adds `.0`.
fn plain_id(id: &str) -> String {
    let id = folded(id.trim().trim_start_matches('#'));
    id.trim_end_matches(".0").parse::<u128>().map_or(id, |number| number.to_string())
}
