//! Filling a column of the gradebook that a course site exports.

mod matching;
mod roster;
mod sheet;

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use lionshare_system::outputs::{check_outputs, write_output};

use self::matching::match_members;
use self::roster::{Roster, is_student_column};
use self::sheet::{Sheet, Text};
use crate::Class;
use crate::grades::{self, Grades, Row};
use crate::names::{folded, nearest};
use crate::record::ClassRecord;

const MAX_EXPORT_BYTES: u64 = 20 << 20;
/// The titles may stand below so many other rows.
const MAX_ROWS_ABOVE_TITLES: usize = 20;

/// Which grades go where.
#[derive(Debug, clap::Args)]
pub struct GradebookRequest {
    /// The gradebook, as Canvas, Moodle, Blackboard or Brightspace exports it. It is only read
    export: PathBuf,
    /// The start of the title of the column to fill
    #[arg(long, value_name = "TITLE")]
    column: String,
    /// The filled copy, to import
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Give this round's grade [default: the total]
    #[arg(long, value_name = "NAME")]
    round: Option<String>,
    /// Full marks [default: 100]
    #[arg(long, value_name = "N", value_parser = parse_points)]
    pub points: Option<f64>,
}

fn parse_points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok().filter(|points| (0.01..=1e6).contains(points));
    points.ok_or("full marks are a number from 0.01 to 1000000")
}

#[derive(Debug)]
pub struct FilledGradebook {
    pub title: String,
    /// The number of students who got a grade.
    pub filled: usize,
    /// The members whose grades went nowhere, each with the reason.
    pub unmatched_members: Vec<String>,
    /// The gradebook's students whose cells are as they were.
    pub unmatched_students: Vec<String>,
    /// The full marks that the gradebook states for the column.
    pub stated_points: Option<f64>,
}

impl Class {
    /// Copies an export, with grades in one of its columns.
    pub fn fill_gradebook(&self, request: &GradebookRequest) -> Result<FilledGradebook> {
        let (shown, _lock) = (request.export.display(), self.lock()?);
        check_outputs(&[&request.out], &[request.export.clone(), self.grades_path()])?;
        let record = ClassRecord::open(self)?;
        let (grades, place) = self.final_grades(&record, request.round.as_deref())?;

        let mut bytes = Vec::new();
        let read = File::open(&request.export)
            .and_then(|it| it.take(MAX_EXPORT_BYTES + 1).read_to_end(&mut bytes));
        ensure!(
            read.with_context(|| format!("cannot read {shown}"))? as u64 <= MAX_EXPORT_BYTES,
            "{shown} is larger than the limit of 20 MB"
        );
        ensure!(
            !bytes.starts_with(b"PK\x03\x04"),
            "{shown} is a workbook; export the gradebook as CSV"
        );
        let text = Text::decode(&bytes);
        let (sheet, header) = find_titles(&text.text).with_context(|| shown.to_string())?;
        let column =
            find_column(&sheet, header, &request.column).with_context(|| shown.to_string())?;
        let roster = Roster::of(&sheet, header);
        let (matched, unmatched_members) = match_members(&grades, &record, &roster);

        let has_decimal_commas = sheet.rows.iter().flatten().any(|it| has_decimal_comma(&it.text));
        let number = |row: &Row| {
            // It is the grade of `grades.csv`, scaled.
            let grade: f64 = grades::cell(&row.grades[place]).parse().unwrap_or_default();
            let points = ((grade * request.points.unwrap_or(100.0)).round() / 100.0).to_string();
            if has_decimal_commas { points.replace('.', ",") } else { points }
        };
        let numbers =
            matched.iter().map(|(&student, row)| (roster.students[student].row, number(row)));
        write_output(&request.out, text.encode(&sheet.with_numbers(column, numbers)))?;
        let unmatched =
            roster.students.iter().enumerate().filter(|(index, _)| !matched.contains_key(index));
        Ok(FilledGradebook {
            title: sheet.cell(header, column).to_owned(),
            filled: matched.len(),
            unmatched_members,
            unmatched_students: unmatched
                .map(|(_, it)| format!("{}, on line {}", it.who(), sheet.line_of(it.row)))
                .collect(),
            stated_points: stated_points(&sheet, header, column),
        })
    }

    /// The grades, and the place in each row of those that are asked for.
    fn final_grades(&self, record: &ClassRecord, round: Option<&str>) -> Result<(Grades, usize)> {
        self.check_databases(record, None)?;
        let chosen = &record.rounds[record.played_round(self, round)?];
        let mut by_round = Vec::new();
        for kept in &record.rounds {
            let (_, grades) = self.private_results(record, kept)?;
            let counts = if round.is_some() {
                kept.name == chosen.name
            } else {
                kept.is_played && self.round(Some(&kept.name))?.weight > 0.0
            };
            ensure!(
                grades.is_some() || !counts,
                "the round {:?} is unfinished; run it first",
                kept.name
            );
            if let Some(note) = self.pending_withdrawals(record, kept).filter(|_| counts) {
                bail!(note);
            }
            by_round.push(grades);
        }
        let grades = Grades::of(self, record, &by_round);
        let place = grades.rounds.iter().position(|name| round.is_some() && *name == chosen.name);
        let place = place.unwrap_or(grades.rounds.len());
        ensure!(
            grades.rows.iter().all(|row| row.grades[place].is_some()),
            "there is no total, since every played round has weight = 0"
        );
        Ok((grades, place))
    }
}

/// The sheet, by the separator that shows the most columns of students, and its row of titles.
fn find_titles(text: &str) -> Result<(Sheet<'_>, usize)> {
    let with_titles = |separator| {
        let sheet = Sheet::parse(text, separator);
        let count =
            |row: usize| sheet.rows[row].iter().filter(|it| is_student_column(&it.text)).count();
        let header = (0..sheet.rows.len().min(MAX_ROWS_ABOVE_TITLES + 1))
            .rev()
            .max_by_key(|&row| count(row))?;
        Some((count(header), header, sheet)).filter(|(count, ..)| *count > 0)
    };
    let best = b"\t;,".iter().copied().filter_map(with_titles).max_by_key(|(count, ..)| *count);
    let (_, header, sheet) = best.context(
        "it has no column of students with an English title, such as Student, ID, Username, First name or Email address",
    )?;
    Ok((sheet, header))
}

/// The one column whose title starts with `start`. `Week 1` is no start of `Week 10`.
fn find_column(sheet: &Sheet, header: usize, start: &str) -> Result<usize> {
    ensure!(!start.trim().is_empty(), "--column needs the start of a title");
    let (wanted, title) = (folded(start), |column: usize| sheet.cell(header, column));
    let of_grades = || (1..sheet.rows[header].len()).filter(|&it| !is_student_column(title(it)));
    let rest = |column: usize| folded(title(column)).strip_prefix(&wanted).map(str::to_owned);
    let splits_number = |rest: &str| {
        wanted.ends_with(|c: char| c.is_ascii_digit())
            && rest.starts_with(|c: char| c.is_ascii_digit())
    };
    let mut found = Vec::from_iter(
        of_grades().filter(|&it| rest(it).is_some_and(|rest| !splits_number(&rest))),
    );
    if found.iter().any(|&it| folded(title(it)) == wanted) {
        found.retain(|&it| folded(title(it)) == wanted);
    }
    match found[..] {
        [column] => Ok(column),
        [] => {
            let holding = of_grades().map(title).find(|it| folded(it).contains(&wanted));
            let hint = holding
                .or_else(|| nearest(start, of_grades().map(title)))
                .map(|it| format!("; the nearest is {it:?}"));
            bail!(
                "no column of grades has a title that starts with {start:?}{}",
                hint.unwrap_or_default()
            )
        }
        _ => bail!(
            "several titles start with {start:?}: {:?}; give more of one",
            Vec::from_iter(found.into_iter().map(title))
        ),
    }
}

fn has_decimal_comma(cell: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    cell.trim()
        .split_once(',')
        .is_some_and(|(whole, part)| is_digits(whole) && is_digits(part) && part.len() != 3)
}

/// Canvas has a row for them. Blackboard and Brightspace have them in the title.
fn stated_points(sheet: &Sheet, header: usize, column: usize) -> Option<f64> {
    let row = (header + 1..sheet.rows.len()).find(|&row| sheet.cell(row, 0) == "Points Possible");
    let in_title = || {
        ["Total Pts:", "MaxPoints:"]
            .iter()
            .find_map(|it| Some(sheet.cell(header, column).split_once(it)?.1))
    };
    let text = row.map(|row| sheet.cell(row, column)).or_else(in_title)?;
    text.trim().split([' ', '>', ']']).next()?.replace(',', ".").parse().ok()
}
