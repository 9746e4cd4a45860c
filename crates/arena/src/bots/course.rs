//! Java players of the 2015 course, compiled into a cache with the bridge that speaks for them.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use directories::ProjectDirs;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{Confinement, Launch};

const BRIDGE: &str = include_str!("../../embedded/Bridge.java");

pub(super) fn launch(folder: &Path, confinement: Confinement) -> Result<Launch> {
    let shown = folder.display();
    ensure!(folder.join("Player.java").is_file(), "there is no Player.java in {shown}");
    // A group's folder may be a link into the course, so links are followed only as a last resort.
    let has_simulator = |group: &PathBuf| group.with_file_name("sim").join("Player.java").is_file();
    let spellings = [PathBuf::from_iter(folder.components()), folder.canonicalize()?];
    let Some(group) = spellings.into_iter().find(has_simulator) else {
        bail!("the course's cc2/sim folder is not beside {shown}");
    };
    let course = group.ancestors().nth(2).context("the player's folder must be in cc2/")?;
    let name = group.file_name().unwrap_or_default().to_string_lossy();
    let tool = |name| {
        which::which(name)
            .with_context(|| format!("cc2: players need a JDK, and {name} is not on the PATH"))
    };
    let classes = compiled(&tool("javac")?, course, &group)?;
    // One thread for the collector, since a game has one core.
    let options = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp"];
    let words =
        [&*classes.to_string_lossy(), "Bridge", &format!("cc2.{name}.Player")].map(String::from);
    Ok(Launch {
        program: tool("java")?,
        arguments: options.map(String::from).into_iter().chain(words).collect(),
        start_in: course.to_owned(),
        folders: vec![group.clone(), classes],
        confinement,
    })
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let paths = visible.map(walkdir::DirEntry::into_path);
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "java")).collect()
}

/// The folder of a group's classes, which is named by all that they are made from.
fn compiled(javac: &Path, course: &Path, group: &Path) -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    (BRIDGE, group.file_name(), javac.canonicalize()?).hash(&mut hasher);
    // A player may import another group's classes.
    for source in sources(&group.with_file_name("")) {
        (source.strip_prefix(course)?, fs::read(&source).ok()).hash(&mut hasher);
    }
    let cache = ProjectDirs::from("", "", "lionshare").context("you have no cache folder")?;
    let cache = cache.cache_dir().join("cc2");
    let classes = cache.join(format!("{:016x}", hasher.finish()));
    if classes.join("Bridge.class").is_file() {
        return Ok(classes);
    }

    let draft = fs::create_dir_all(&cache).and_then(|()| TempDir::new_in(&cache));
    let draft = draft.with_context(|| format!("cannot write to the cache {}", cache.display()))?;
    let bridge = draft.path().join("Bridge.java");
    fs::write(&bridge, BRIDGE)?;
    let output = Command::new(javac)
        .args(["-nowarn", "-proc:none", "-encoding", "UTF-8", "-Xmaxerrs", "5", "-sourcepath"])
        .arg(course)
        // An empty class path keeps the course folder's stale classes out.
        .args(["-cp".as_ref(), draft.path(), "-d".as_ref(), draft.path(), &bridge])
        .args(sources(group))
        .output()
        .context("cannot run javac")?;
    let complaints = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "it does not compile:\n{:.4000}", complaints.trim_end());
    match fs::rename(draft.path(), &classes) {
        // Another run may have got there first.
        Err(error) if !classes.join("Bridge.class").is_file() => Err(error.into()),
        _ => Ok(classes),
    }
}
