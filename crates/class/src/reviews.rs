//! The review in each team's private folder.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use lionshare_arena::review::{Games, ReviewSettings, is_in_sample, review};
use lionshare_core::{cores, for_each_parallel};
use lionshare_system::outputs::write_output;
use lionshare_system::{StopSignal, files};

use crate::private_files::{PrivateGames, RECORDS};

const REVIEW: &str = "review.txt";
/// A team's sample has this many games, or fewer where the whole class's would pass `CLASS_SAMPLE`.
const TEAM_SAMPLE: u64 = 6;
const CLASS_SAMPLE: u64 = 240;

/// Writes each team's review, of `sample` games or the default, and calls `on_team` after each.
/// `cache` is a folder that keeps every review, so that a run reviews only the samples that have changed.
pub fn write_reviews(
    teams: &[PrivateGames],
    sample: Option<u64>,
    cache: &Path,
    stop: &StopSignal,
    on_team: impl FnMut() + Send,
) -> Result<()> {
    let default = (CLASS_SAMPLE / teams.len().max(1) as u64).clamp(1, TEAM_SAMPLE);
    let on_team = Mutex::new(on_team);
    for_each_parallel(&mut vec![(); cores()], teams.iter(), |(), team| {
        let (path, sample) = (team.folder.join(REVIEW), sample.unwrap_or(default).min(team.count));
        let written = match sample {
            0 if path.exists() => fs::remove_file(&path),
            0 => Ok(()),
            _ => fs::copy(kept_review(team, sample, cache, stop)?, &path).map(drop),
        };
        on_team.lock().expect("no event panics")();
        written.with_context(|| format!("cannot write {}", path.display()))
    })
}

fn kept_review(
    team: &PrivateGames,
    sample: u64,
    cache: &Path,
    stop: &StopSignal,
) -> Result<PathBuf> {
    let records = team.folder.join(RECORDS);
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), &team.name, team.count).hash(&mut hasher);
    for (index, record) in (0..).zip(files::read_records(&records)?) {
        if is_in_sample(index, team.count, sample) {
            serde_json::to_string(&record?)?.hash(&mut hasher);
        }
    }
    let kept = cache.join(format!("{:016x}.txt", hasher.finish()));
    if !kept.exists() {
        let settings = ReviewSettings {
            player: Some(team.name.clone()),
            sample: Some(sample),
            ..Default::default()
        };
        let text = review(&Games::File(records), &settings, stop, &|_| ())?
            .to_text(Some(Path::new(RECORDS)));
        fs::create_dir_all(cache).with_context(|| format!("cannot make {}", cache.display()))?;
        write_output(&kept, text)?;
    }
    Ok(kept)
}
