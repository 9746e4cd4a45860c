//! How each course site names a student's file in its download.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CourseSite {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(?<name>.+?)(_(?<attempt>\d+))?_assignsubmission_(?<kind>[a-z]+)(_(?<file>.*))?$")
});
/// The word before the date is "attempt" in the teacher's language.
static BLACKBOARD: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(?<name>.+_.+)_[^_]+_(?<attempt>\d{4}(-\d\d){5})(\.txt|_(?<file>.+))$")
});
static BRIGHTSPACE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(?<id>\d+)-\d+ - (?<name>.+?) - (?<attempt>([^-]*\d{4}[^-]*|[\d-]{10}\s+\d?)\d[:_.]?\d\d(\s?[APap]\.?[Mm]\.?)?)( ?- ?(?<file>.+))?$",
    )
});
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(((?<name>\w+?|[\w-]+?)_)??(?<late>LATE_|late_)?)(?<id>anon_[[:alnum:]]+|[1-9]\d*)_((?<number>[1-9]\d*)_(?<file>.+)|(text|link)\.html)$",
    )
});
static GRADESCOPE: LazyLock<Regex> = LazyLock::new(|| regex(r"^submission_\d+$"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| regex(r"[0-9]+"));

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// What the name of a file or a folder at the top of a download says.
#[derive(Clone, Debug, PartialEq)]
pub struct Upload {
    pub site: CourseSite,
    /// The student or group. On Blackboard the assignment's title comes first, and on Gradescope
    /// it is the folder's name.
    pub name: String,
    /// The site's id for the student, where the name has one.
    pub id: Option<String>,
    /// It is the same for all the files of one attempt.
    pub attempt: String,
    /// Canvas's number for the file, which is higher for a later one.
    pub number: u64,
    pub is_late: bool,
    /// The file's own path. A receipt or a text entry has none.
    pub file: Option<String>,
}

impl Upload {
    /// Reads a path from the top of a download.
    pub fn parse(path: &str) -> Option<Upload> {
        let (top, inside) =
            path.split_once('/').map_or((path, None), |(top, rest)| (top, Some(rest)));
        let upload = |site, parts: &Captures| {
            let part =
                |name| Some(parts.name(name)?.as_str().to_owned()).filter(|it| !it.is_empty());
            let file = Vec::from_iter(part("file").into_iter().chain(inside.map(str::to_owned)));
            let is_file = !file.is_empty() && part("kind").is_none_or(|kind| kind == "file");
            Upload {
                site,
                name: part("name").or(part("id")).unwrap_or(top.to_owned()),
                id: part("id"),
                attempt: part("attempt").unwrap_or_default(),
                number: part("number").and_then(|it| it.parse().ok()).unwrap_or(0),
                is_late: part("late").is_some(),
                file: is_file.then(|| file.join("/")),
            }
        };
        let layouts = [
            (CourseSite::Moodle, &MOODLE),
            (CourseSite::Blackboard, &BLACKBOARD),
            (CourseSite::Brightspace, &BRIGHTSPACE),
            (CourseSite::Canvas, &CANVAS),
            (CourseSite::Gradescope, &GRADESCOPE),
        ];
        let (site, parts) =
            layouts.iter().find_map(|(site, layout)| Some((*site, layout.captures(top)?)))?;
        let is_possible = match site {
            CourseSite::Canvas => {
                inside.is_none()
                    && (parts.name("name").is_some() || parts["id"].starts_with("anon"))
            }
            CourseSite::Gradescope => inside.is_some(),
            _ => true,
        };
        is_possible.then(|| upload(site, &parts))
    }
}

/// A year, month, day, hour, minute and second, in the course site's own time zone.
pub type Date = [u32; 6];

/// Reads a date whose numbers are in the order of [`Date`]. With no time, it is the day's end.
pub fn parse_date(text: &str) -> Option<Date> {
    match numbers_in(text)[..] {
        [year @ 1970..=9999, month @ 1..=12, day @ 1..=31, ref time @ ..] => Some(match *time {
            [] => [year, month, day, 23, 59, 59],
            [hour, minute] => [year, month, day, hour, minute, 59],
            [hour, minute, second, ..] => [year, month, day, hour, minute, second],
            [_] => return None,
        }),
        _ => None,
    }
}

/// Reads a date such as `Sep 14, 2026 905 PM` or `14 september 2026 2105`.
pub fn parse_brightspace_date(text: &str) -> Option<Date> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let text = text.to_lowercase().replace([':', '_', '.'], "");
    let month =
        text.split_whitespace().find_map(|word| MONTHS.iter().position(|it| word.starts_with(it)));
    let ([year, month, day], time) = match (&numbers_in(&text)[..], month) {
        (&[day, year, time], Some(month)) => ([year, month as u32 + 1, day], time),
        (&[year @ 1970..=9999, month, day, time], None) => ([year, month, day], time),
        _ => return None,
    };
    let hour = match time / 100 {
        hour if text.ends_with("am") => hour % 12,
        hour if text.ends_with("pm") => hour % 12 + 12,
        hour => hour,
    };
    Some([year, month, day, hour, time % 100, 0])
}

fn numbers_in(text: &str) -> Vec<u32> {
    NUMBER.find_iter(text).map(|number| number.as_str().parse().unwrap_or(u32::MAX)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn each_sites_names_are_read() {
        for (path, expected) in [
            ("doejane_4821_99102_bot.py", "Canvas doejane 4821 bot.py"),
            ("doe_jane_LATE_4821_99102_2_bot-1.py", "Canvas doe_jane 4821 late 2_bot-1.py"),
            ("núñezjosé_7_link.html", "Canvas núñezjosé 7"),
            ("LATE_anon_x3Kp9_12_bot.py", "Canvas anon_x3Kp9 anon_x3Kp9 late bot.py"),
            ("Jane Doe_731_assignsubmission_file_/lib/a.py", "Moodle Jane Doe lib/a.py"),
            ("Jane Doe_731_assignsubmission_file_my_bot.py", "Moodle Jane Doe my_bot.py"),
            ("Default group_assignsubmission_onlinetext/onlinetext.html", "Moodle Default group"),
            (
                "Week 1_jdoe_attempt_2026-09-14-21-05-33_1_2_bot.py",
                "Blackboard Week 1_jdoe 1_2_bot.py",
            ),
            ("Week 1_jdoe_poging_2026-09-14-21-05-33.txt", "Blackboard Week 1_jdoe"),
            (
                "48213-77120 - Jane Roe-Doe - Sep 14, 2026 905 PM/bot.py",
                "Brightspace Jane Roe-Doe 48213 bot.py",
            ),
            (
                "48213-77120 - Jane Doe - Sep 14, 2026 1205 AM - my-bot 2026 100.py",
                "Brightspace Jane Doe 48213 my-bot 2026 100.py",
            ),
            ("submission_28411/src/bot.py", "Gradescope submission_28411 src/bot.py"),
            ("group07_late_48213.py", ""),
            ("bot_2026_09_14.py", ""),
            ("12_34_bot.py", ""),
            ("team_7_2026_final/bot.py", ""),
        ] {
            let words =
                Upload::parse(path).map(|Upload { site, name, id, is_late, file, .. }| {
                    [Some(format!("{site:?} {name}")), id, is_late.then(|| "late".to_owned()), file]
                });
            assert_eq!(Vec::from_iter(words.into_iter().flatten().flatten()).join(" "), expected);
        }
    }

    #[test]
    fn brightspaces_dates_are_in_order() {
        let dates = [
            "Sep 9, 2026 1159 PM",
            "Sep 14, 2026 1205 AM",
            "Sep 14, 2026 905 AM",
            "Sept 14, 2026 12_05\u{202f}PM",
            "14 september 2026 2105",
            "2026-10-01 0005",
            "Jan 2, 2027 100 PM",
        ];
        let read = dates.map(|date| Upload::parse(&format!("1-2 - A - {date}/b")).unwrap().attempt);
        assert!(read.map(|date| parse_brightspace_date(&date).unwrap()).is_sorted_by(|a, b| a < b));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn a_file_keeps_its_own_name(name in "[a-zé]{1,8}", file in "[a-z][a-z0-9_ .-]{0,12}") {
            for path in [
                format!("{name}_12_34_{file}"),
                format!("{name}_12_assignsubmission_file_{file}"),
                format!("Week_{name}_attempt_2026-09-14-21-05-33_{file}"),
                format!("1-2 - {name} - Sep 14, 2026 905 PM - {file}"),
            ] {
                prop_assert_eq!(Upload::parse(&path).and_then(|it| it.file), Some(file.clone()));
            }
        }
    }
}
