//! A course site's download, as one attempt for each student or group.

mod layouts;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use lionshare_bots::{Listing, Rejection, Submission, is_named_as_bot};
use lionshare_system::files::{extension, has_code_extension};
use serde::{Deserialize, Serialize};
use yaml_rust2::{Yaml, YamlLoader};

use self::layouts::parse_brightspace_date;
pub use self::layouts::{CourseSite, Date, Upload, parse_date};
use crate::names::folded;

pub const GRADESCOPE_METADATA: &str = "submission_metadata.yml";
const MAX_METADATA_BYTES: u64 = 200 << 20;
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// What a course site says of a member.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Person {
    pub site: CourseSite,
    pub name: Option<String>,
    pub email: Option<String>,
}

/// The files that a student or a group handed in at one time.
pub struct Attempt {
    pub site: CourseSite,
    /// The student's or the group's name, as the site has it.
    pub name: String,
    /// By what lasts from week to week on that site.
    pub members: Vec<(String, Person)>,
    /// The names that its files or folders have at the top of the download.
    pub entries: Vec<String>,
    pub date: Option<Date>,
    pub is_late: bool,
    listing: Arc<Listing>,
    /// Each with its path in the listing, from the earliest.
    uploads: Vec<(String, Upload)>,
}

impl Attempt {
    /// The same for one student or group in every week.
    pub fn site_id(&self) -> String {
        site_id(self.site, self.members.iter().map(|(member, _)| &**member))
    }

    pub fn has_code(&self) -> bool {
        let mut files = self.uploads.iter().filter_map(|(_, upload)| upload.file.as_deref());
        files.any(|file| may_be_bot(file) || is_archive(file))
    }

    /// Puts Moodle's number after the student's name, if `is_needed` holds for the result.
    pub fn number_if(&mut self, is_needed: impl Fn(&str) -> bool) {
        let numbered = format!("{} ({})", self.name, self.uploads[0].1.attempt);
        if self.site == CourseSite::Moodle && is_needed(&numbered) {
            self.members[0].0.clone_from(&numbered);
            self.name = numbered;
        }
    }

    /// Moodle's name and number for the student. The number holds for one assignment.
    pub fn moodle_sender(&self) -> Option<(String, String)> {
        let Upload { site, name, attempt, .. } = &self.uploads[0].1;
        (*site == CourseSite::Moodle).then(|| (folded(name), attempt.clone()))
    }

    /// It is higher for a later attempt, where the site shows that.
    pub fn order(&self) -> Option<(Option<Date>, u64)> {
        let number = self.uploads.last().map_or(0, |(_, upload)| upload.number);
        Some((self.date, number)).filter(|order| *order != (None, 0))
    }

    /// Its files together, under their own names.
    pub fn read(&self) -> Result<Submission, Rejection> {
        let files =
            self.uploads.iter().filter_map(|(path, it)| Some((path.clone(), it.file.clone()?)));
        let files = Vec::from_iter(files);
        if files.is_empty() {
            return Err(Rejection::new("has no submission", "it handed in no file"));
        }
        match self.site {
            CourseSite::Canvas => self.listing.submission(&self.without_canvas_numbers(files)),
            _ => self.listing.submission(&files),
        }
    }

    /// Canvas adds `-1`, `-2` and so on to a name that the student has used before. A name keeps
    /// its number if the code mentions it, and data also keep theirs if that tells two files apart.
    fn without_canvas_numbers(&self, files: Vec<(String, String)>) -> Vec<(String, String)> {
        let is_code = |name: &str| has_code_extension(Path::new(name)) || is_named_as_bot(name);
        let code = files.iter().filter(|(_, name)| is_code(name));
        let code = String::from_iter(code.map(|(path, _)| text_of(&self.listing, path)));
        let mut by_name = BTreeMap::new();
        for (path, given) in &files {
            let name = if code.contains(given) { given.clone() } else { without_number(given) };
            let namesakes = files.iter().filter(|(_, other)| without_number(other) == name);
            if !is_code(given) && namesakes.count() > 1 {
                by_name.insert(given.clone(), path.clone());
            }
            by_name.insert(name, path.clone());
        }
        by_name.into_iter().map(|(name, path)| (path, name)).collect()
    }
}

pub fn site_id<'a>(site: CourseSite, members: impl Iterator<Item = &'a str>) -> String {
    let mut members = Vec::from_iter(members.map(folded));
    members.sort();
    format!("{site:?}: {}", members.join(", "))
}

/// `bot.py` for `bot-2.py`.
fn without_number(name: &str) -> String {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let is_number =
        |text: &str| (1..=3).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_digit());
    let bare = stem.rsplit_once('-').filter(|(bare, number)| !bare.is_empty() && is_number(number));
    format!("{}{ending}", bare.map_or(stem, |(bare, _)| bare))
}

fn text_of(listing: &Listing, path: &str) -> String {
    String::from_utf8_lossy(&listing.read(path, MAX_TEXT_BYTES).unwrap_or_default()).into_owned()
}

/// Some files of a listing, and the folder that they all lie in.
pub struct Contents {
    pub listing: Arc<Listing>,
    /// It is empty, or ends with `/`.
    pub folder: String,
    pub paths: Vec<String>,
}

impl Contents {
    /// The paths, from the folder.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().map(|path| &path[self.folder.len()..])
    }

    fn uploads(&self) -> Vec<(String, Upload)> {
        let has_metadata = self.names().any(|name| name == GRADESCOPE_METADATA);
        let uploads = self
            .paths
            .iter()
            .zip(self.names())
            .filter_map(|(path, name)| Some((path.clone(), Upload::parse(name)?)));
        uploads
            .filter(|(_, upload)| has_metadata || upload.site != CourseSite::Gradescope)
            .collect()
    }

    /// Whether these are a download, with no other code among them. One student's own files may
    /// have names like Canvas's, such as `mcts_2_1_final.py`, so for a single student it takes more.
    pub fn is_download(&self, container: &str) -> bool {
        let uploads = self.uploads();
        let taken = HashSet::<&String>::from_iter(uploads.iter().map(|(path, _)| path));
        let is_plain = |(_, upload): &(String, Upload)| {
            let file = without_number(upload.file.as_deref().unwrap_or_default());
            upload.site != CourseSite::Canvas
                || upload.id != uploads[0].1.id
                || is_named_as_bot(&file)
                || extension(&file) == "zip"
        };
        let is_named_as_one = folded(container).contains("submissions");
        let has_other_code =
            self.paths.iter().any(|path| !taken.contains(path) && may_be_bot(path));
        !uploads.is_empty() && !has_other_code && (is_named_as_one || uploads.iter().any(is_plain))
    }

    /// Every attempt among these files.
    pub fn attempts(&self) -> Result<Vec<Attempt>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (path, upload) in self.uploads() {
            let student = upload.id.clone().unwrap_or(upload.name.clone());
            groups
                .entry((upload.site, student, upload.attempt.clone()))
                .or_default()
                .push((path, upload));
        }
        let has_gradescope = groups.keys().any(|(site, ..)| *site == CourseSite::Gradescope);
        let metadata = if has_gradescope { self.gradescope_metadata()? } else { Yaml::Null };
        let blackboard = groups.keys().filter(|(site, ..)| *site == CourseSite::Blackboard);
        let title = shared_title(&Vec::from_iter(blackboard.map(|(_, start, _)| &**start)));
        let attempt = |uploads| self.attempt(uploads, &title, &metadata);
        let mut attempts = groups.into_values().map(attempt).collect::<Result<Vec<_>>>()?;
        tell_moodle_namesakes_apart(&mut attempts)?;
        Ok(attempts)
    }

    fn attempt(
        &self,
        mut uploads: Vec<(String, Upload)>,
        title: &str,
        metadata: &Yaml,
    ) -> Result<Attempt> {
        uploads.sort_by_key(|(_, upload)| upload.number);
        let Upload { site, mut name, id, attempt, is_late, .. } =
            uploads[uploads.len() - 1].1.clone();
        let person =
            |name: Option<&str>| Person { site, name: name.map(str::to_owned), email: None };
        let (members, date) = match site {
            CourseSite::Canvas | CourseSite::Moodle => {
                (vec![(id.unwrap_or(name.clone()), person(Some(&name)))], None)
            }
            CourseSite::Brightspace => (
                vec![(id.unwrap_or_default(), person(Some(&name)))],
                parse_brightspace_date(&attempt),
            ),
            CourseSite::Blackboard => {
                let receipt = uploads.iter().find(|(_, upload)| upload.file.is_none());
                let receipt =
                    receipt.map(|(path, _)| text_of(&self.listing, path)).unwrap_or_default();
                let (username, full_name) = blackboard_student(&name, title, &receipt);
                restore_blackboard_names(&mut uploads, &receipt);
                name.clone_from(&username);
                (vec![(username, person(full_name))], parse_date(&attempt))
            }
            CourseSite::Gradescope => {
                let members = gradescope_members(&metadata[&*name][":submitters"]);
                ensure!(!members.is_empty(), "{GRADESCOPE_METADATA} has no submitters for {name}");
                let date = metadata[&*name][":created_at"].as_str().and_then(parse_date);
                name = Vec::from_iter(
                    members.iter().map(|(id, it)| &**it.name.as_ref().unwrap_or(id)),
                )
                .join(" and ");
                (members, date)
            }
        };
        let top = |path: &String| path[self.folder.len()..].split('/').next().map(str::to_owned);
        let entries = uploads.iter().filter_map(|(path, _)| top(path)).collect();
        Ok(Attempt {
            site,
            name,
            members,
            entries,
            date,
            is_late,
            listing: self.listing.clone(),
            uploads,
        })
    }

    fn gradescope_metadata(&self) -> Result<Yaml> {
        let bytes = self
            .listing
            .read(&format!("{}{GRADESCOPE_METADATA}", self.folder), MAX_METADATA_BYTES)?;
        let text = String::from_utf8_lossy(&bytes);
        let documents = YamlLoader::load_from_str(text.trim_start_matches('\u{feff}'))
            .context(GRADESCOPE_METADATA)?;
        Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
    }
}

/// Such a file is meant as a submission, although only a zip can be unpacked.
pub fn is_archive(path: &str) -> bool {
    ["zip", "7z", "bz2", "gz", "rar", "tar", "tgz", "xz"].contains(&&*extension(path))
}

/// Whether a file is code, or a zip.
pub fn may_be_bot(path: &str) -> bool {
    has_code_extension(Path::new(path)) || is_named_as_bot(path) || extension(path) == "zip"
}

/// The assignment's title with its `_`, which all of Blackboard's names start with. One student
/// alone doesn't show it.
fn shared_title(starts: &[&str]) -> String {
    let first = starts.first().filter(|first| starts.iter().any(|it| it != *first)).unwrap_or(&"");
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    titles.find(|title| starts.iter().all(|it| it.starts_with(title))).unwrap_or("").to_owned()
}

/// The username at the end of `start`, and the student's name. A title and a username may both
/// hold a `_`, but the receipt begins `Name: Jane Doe (jdoe)`.
fn blackboard_student<'a>(start: &str, title: &str, receipt: &'a str) -> (String, Option<&'a str>) {
    let stated = receipt
        .lines()
        .next()
        .and_then(|line| line.split_once(": ")?.1.trim().strip_suffix(')')?.rsplit_once(" ("));
    match stated.filter(|(_, username)| start.ends_with(&format!("_{username}"))) {
        Some((name, username)) => (username.to_owned(), Some(name)),
        None if title.is_empty() => (start.rsplit('_').next().unwrap_or(start).to_owned(), None),
        None => (start[title.len()..].to_owned(), None),
    }
}

/// Blackboard mangles some files' names, and its receipt has each one's original on the line before.
fn restore_blackboard_names(uploads: &mut [(String, Upload)], receipt: &str) {
    let lines = Vec::from_iter(receipt.lines().map(str::trim));
    for pair in lines.windows(2) {
        let names =
            pair[0].strip_prefix("Original filename: ").zip(pair[1].strip_prefix("Filename: "));
        let Some((original, stored)) = names else { continue };
        for (_, upload) in
            uploads.iter_mut().filter(|(path, it)| it.file.is_some() && path.ends_with(stored))
        {
            upload.file = Some(original.to_owned());
        }
    }
}

fn gradescope_members(submitters: &Yaml) -> Vec<(String, Person)> {
    let member = |submitter: &Yaml| {
        let [id, email, name] = [":sid", ":email", ":name"].map(|key| {
            let text = submitter[key].as_str().map(|text| text.trim().to_owned());
            text.or(submitter[key].as_i64().map(|it| it.to_string())).filter(|it| !it.is_empty())
        });
        Some((
            id.or(email.clone()).or(name.clone())?,
            Person { site: CourseSite::Gradescope, name, email },
        ))
    };
    submitters.as_vec().into_iter().flatten().filter_map(member).collect()
}

/// Moodle gives only a name that lasts, so two students who share one keep this assignment's number.
fn tell_moodle_namesakes_apart(attempts: &mut [Attempt]) -> Result<()> {
    let mut counts = HashMap::<String, usize>::new();
    for attempt in attempts.iter().filter(|it| it.site == CourseSite::Moodle) {
        *counts.entry(attempt.site_id()).or_default() += 1;
    }
    let shared = counts.values().filter(|&&count| count > 1).count();
    if shared > 1 && 2 * shared >= counts.len() {
        bail!("most names come twice, as if two of Moodle's downloads were mixed; keep only one");
    }
    for attempt in attempts.iter_mut().filter(|it| counts.get(&it.site_id()) > Some(&1)) {
        attempt.number_if(|_| true);
    }
    Ok(())
}
