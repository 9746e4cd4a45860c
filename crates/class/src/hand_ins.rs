//! What has been handed in: teams' own folders, zips and files, and course sites' downloads.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use lionshare_bots::{BotLimits, Listing, Rejection, Submission, composed, is_named_as_bot};
use lionshare_system::files::{extension, is_code};

use crate::course_sites::{
    Attempt, Contents, CourseSite, GRADESCOPE_METADATA, Upload, is_archive, may_be_bot,
};

/// A download is looked for in so many wrappers, each a folder or a zip.
const MAX_WRAPPERS: usize = 6;

/// One submission, whose team is yet to be found.
pub enum HandIn {
    Plain(PlainEntry),
    Site(Attempt),
}

/// A folder, zip or file that is named for its team.
pub struct PlainEntry {
    pub path: PathBuf,
    pub file_name: String,
    /// Without its extension.
    pub name: String,
    /// Two of the bots in it, if it seems to hold several teams' work.
    pub several_bots: Option<[String; 2]>,
}

impl HandIn {
    /// The student's, the group's or the file's name.
    pub fn name(&self) -> &str {
        match self {
            HandIn::Plain(entry) => &entry.name,
            HandIn::Site(attempt) => &attempt.name,
        }
    }

    /// The names of its files or folders, as the teacher sees them.
    pub fn file_names(&self) -> &[String] {
        match self {
            HandIn::Plain(entry) => std::slice::from_ref(&entry.file_name),
            HandIn::Site(attempt) => &attempt.entries,
        }
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        if let HandIn::Site(attempt) = self { Some(attempt) } else { None }
    }

    pub fn read(&self, limits: &BotLimits) -> Result<Submission, Rejection> {
        match self {
            HandIn::Plain(entry) => Submission::read(&entry.path, limits),
            HandIn::Site(attempt) => attempt.read(),
        }
    }
}

/// What these files and folders hold, and the names of those that are no submission. A name for which
/// `is_team` holds is that team's own, however much it looks like a course site's.
pub fn find_hand_ins(
    entries: &[PathBuf],
    is_team: impl Fn(&str) -> bool,
) -> Result<(Vec<HandIn>, Vec<String>)> {
    let listing = Arc::new(Listing::of(entries));
    let mut paths_by_entry = BTreeMap::<_, Vec<_>>::new();
    for path in listing.paths() {
        paths_by_entry
            .entry(path.split('/').next().unwrap_or(path))
            .or_default()
            .push(path.to_owned());
    }
    let has_metadata = paths_by_entry.contains_key(GRADESCOPE_METADATA);
    let mut unpacked =
        Contents { listing: listing.clone(), folder: String::new(), paths: Vec::new() };
    let (mut hand_ins, mut ignored) = (Vec::new(), Vec::new());
    for path in entries {
        let file_name = composed(&path.file_name().unwrap_or_default().to_string_lossy());
        let stem = file_name
            .rsplit_once('.')
            .filter(|_| !path.is_dir())
            .map_or(&*file_name, |(stem, _)| stem);
        let name = stem.trim_end_matches(".tar").trim().to_owned();
        let paths = paths_by_entry.remove(&*file_name).unwrap_or_default();
        let upload = paths.first().and_then(|first| Upload::parse(first));
        let is_upload = upload.is_some_and(|it| has_metadata || it.site != CourseSite::Gradescope)
            && !is_team(&name);
        let may_be_submission = path.is_dir() || is_archive(&file_name) || is_code(path);
        if is_upload || file_name == GRADESCOPE_METADATA {
            unpacked.paths.extend(paths);
        } else if name.is_empty() || !may_be_submission {
            ignored.push(file_name);
        } else {
            let contents = without_wrappers(Contents {
                listing: listing.clone(),
                folder: String::new(),
                paths,
            });
            if !is_code(path) && contents.is_download(&name) {
                hand_ins
                    .extend(contents.attempts().context(file_name)?.into_iter().map(HandIn::Site));
                continue;
            }
            let several_bots = two_bots_in(&contents);
            hand_ins.push(HandIn::Plain(PlainEntry {
                path: path.clone(),
                file_name,
                name,
                several_bots,
            }));
        }
    }
    hand_ins.extend(unpacked.attempts()?.into_iter().map(HandIn::Site));
    Ok((last_attempts(hand_ins)?, ignored))
}

/// Goes into a folder or a zip for as long as that holds all the code, and is no student's upload.
fn without_wrappers(mut contents: Contents) -> Contents {
    for depth in 0..MAX_WRAPPERS {
        let code = Vec::from_iter(contents.names().filter(|name| may_be_bot(name)));
        let Some(&first) = code.first().filter(|_| depth == 0 || !contents.is_download("")) else {
            break;
        };
        contents = match first.split_once('/') {
            Some((top, _)) if code.iter().all(|name| name.starts_with(&format!("{top}/"))) => {
                let folder = format!("{}{top}/", contents.folder);
                let paths = contents
                    .paths
                    .iter()
                    .filter(|path| path.starts_with(&folder))
                    .cloned()
                    .collect();
                Contents { listing: contents.listing, folder, paths }
            }
            None if code.len() == 1 && extension(first) == "zip" => {
                let Ok(zip) = contents.listing.of_zip(&format!("{}{first}", contents.folder))
                else {
                    break;
                };
                let paths = zip.paths().into_iter().map(str::to_owned).collect();
                Contents { listing: Arc::new(zip), folder: String::new(), paths }
            }
            _ => break,
        };
    }
    contents
}

/// Two folders, zips or files side by side that each seem to be a bot, with none that is the bot.
fn two_bots_in(contents: &Contents) -> Option<[String; 2]> {
    if contents.names().any(|name| !name.contains('/') && is_named_as_bot(name)) {
        return None;
    }
    let is_bot = |name: &&str| {
        let is_called_bot =
            name.rsplit('/').next().is_some_and(|file| file.to_lowercase().contains("bot."));
        is_named_as_bot(name)
            || extension(name) == "zip"
            || is_called_bot && may_be_bot(name) && !name.contains("test")
    };
    let tops = BTreeSet::from_iter(
        contents.names().filter(is_bot).filter_map(|name| name.split('/').next()),
    );
    let mut tops = tops.into_iter().map(str::to_owned);
    Some([tops.next()?, tops.next()?])
}

/// Keeps each student's last attempt that has code, so that a report sent after it does no harm.
fn last_attempts(hand_ins: Vec<HandIn>) -> Result<Vec<HandIn>> {
    let (mut kept, mut by_student) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for hand_in in hand_ins {
        match hand_in {
            HandIn::Site(attempt) => by_student.entry(attempt.site_id()).or_default().push(attempt),
            plain => kept.push(plain),
        }
    }
    for mut attempts in by_student.into_values() {
        attempts.sort_by_key(|attempt| (attempt.has_code(), attempt.order()));
        let with_code = Vec::from_iter(attempts.iter().filter(|attempt| attempt.has_code()));
        if let [first, second, ..] = with_code[..]
            && first.order().is_none()
        {
            let [first, second] = [first, second].map(|attempt| &attempt.entries[0]);
            bail!(
                "nothing shows which of {first:?} and {second:?} is the later attempt; keep only one"
            );
        }
        kept.extend(attempts.pop().map(HandIn::Site));
    }
    Ok(kept)
}
