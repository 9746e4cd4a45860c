//! How a Java bot, or a player for the 2015 interface, is built and run.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lazy_regex::{regex_captures, regex_replace_all};

use super::files::{Files, split};
use super::recipe::{Recipe, words};

/// The source of the class `Bridge`, which speaks the bot protocol for a player of the course.
const BRIDGE: &str = include_str!("../../embedded/Bridge.java");
/// Students' sources run no annotation processor, and mean the same in every locale.
const JAVAC_OPTIONS: [&str; 4] = ["-nowarn", "-proc:none", "-encoding", "UTF-8"];
/// One thread for the collector, since a game has one core.
const JAVA_OPTIONS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];
/// What a 2015 player needs of the course's simulator, for a submission that comes without it.
const SIMULATOR: [(&str, &str); 5] = [
    ("cc2/sim/Dough.java", include_str!("../../embedded/sim/Dough.java")),
    ("cc2/sim/Move.java", include_str!("../../embedded/sim/Move.java")),
    ("cc2/sim/Player.java", include_str!("../../embedded/sim/Player.java")),
    ("cc2/sim/Point.java", include_str!("../../embedded/sim/Point.java")),
    ("cc2/sim/Shape.java", include_str!("../../embedded/sim/Shape.java")),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// A 2015 player there sees the dough as the course's simulator showed it.
    Course,
    /// A 2015 player there sees the dough in a rotation that the seed picks.
    Submission,
}

/// The files of a group's folder in `cc2/`, and of each folder beside it that their sources mention,
/// with the path of its player.
pub fn course_files(folder: &Path, hidden: &[PathBuf]) -> Result<(Files, String)> {
    let shown = folder.display();
    ensure!(folder.join("Player.java").is_file(), "there is no Player.java in {shown}");
    // A group's folder may be a link into the course, so links are followed only as a last resort.
    let has_simulator = |group: &PathBuf| group.with_file_name("sim").join("Player.java").is_file();
    let spellings = [PathBuf::from_iter(folder.components()), folder.canonicalize()?];
    let group = spellings.into_iter().find(has_simulator);
    let group =
        group.with_context(|| format!("the course's cc2/sim folder is not beside {shown}"))?;
    let name_of =
        |folder: &Path| folder.file_name().unwrap_or_default().to_string_lossy().into_owned();

    let beside = fs::read_dir(group.with_file_name(""))?.flatten().map(|entry| entry.path());
    let mut others = BTreeSet::from_iter(beside.filter(|it| it.is_dir() && *it != group));
    let (mut files, mut next) = (Files::default(), Some(group.clone()));
    while let Some(folder) = next {
        files.add_folder(&folder, &format!("cc2/{}/", name_of(&folder)), hidden)?;
        let sources = files.by_path.keys().filter(|path| path.ends_with(".java"));
        let sources = String::from_iter(sources.map(|path| files.text(path)));
        let is_mentioned = |other: &PathBuf| sources.contains(&format!("cc2.{}.", name_of(other)));
        next = others.extract_if(.., is_mentioned).next();
    }
    Ok((files, format!("cc2/{}/Player.java", name_of(&group))))
}

pub fn is_course_player(source: &str) -> bool {
    source.contains("cc2.sim") && package_of(source) != Some("cc2.sim")
}

pub fn recipe(submitted: &Files, entry: &str, origin: Origin) -> Result<Recipe> {
    let (source, (folder, name)) = (submitted.text(entry), split(entry));
    let is_course_player = origin == Origin::Course || is_course_player(&source);
    let package = package_of(&source).map(|it| format!("{it}.")).unwrap_or_default();
    let package_folder = package.replace('.', "/");
    let public_class = regex_captures!(r"(?m)^public (?:final )?class +([^\s{</\\.]+)", &source)
        .map(|(_, name)| name);
    let public_class = public_class.filter(|_| origin == Origin::Submission);
    let class = public_class.unwrap_or(if is_course_player { "Player" } else { "Bot" });

    // The compiler wants a class in a file of its name, in the folder of its package.
    let root = folder.strip_suffix(&package_folder).filter(|it| it.is_empty() || it.ends_with('/'));
    let mut files = match root {
        Some(root) => submitted.moved(root, ""),
        None => submitted.moved(folder, &package_folder),
    };
    let content =
        files.by_path.remove(&format!("{package_folder}{name}")).context("it has no bot")?;
    files.by_path.insert(format!("{package_folder}{class}.java"), content);

    let is_compiled = |path: &&String| {
        let is_beside = split(path).0 == package_folder && path.ends_with(".java");
        is_beside && !files.text(path).contains("org.junit")
    };
    let mut build = [words(["javac"]), words(JAVAC_OPTIONS)].concat();
    build.extend(words(["-sourcepath", ".", "-cp", ".classes", "-d", ".classes"]));
    build.extend(files.by_path.keys().filter(is_compiled).map(|path| format!("./{path}")));
    let mut run = [words(["java"]), words(JAVA_OPTIONS), words(["-cp", ".classes"])].concat();
    let main_class = format!("{package}{class}");
    if is_course_player {
        add_course(&mut files);
        build.push("Bridge.java".to_owned());
        run.extend(words(["Bridge", &main_class]));
        run.extend((origin == Origin::Submission).then(|| "varied".to_owned()));
    } else {
        run.push(main_class);
    }
    let kind = if is_course_player { "2015 Java" } else { "Java" };
    Ok(Recipe { kind, files, build, run, is_course_player, name: None })
}

fn package_of(source: &str) -> Option<&str> {
    regex_captures!(r"(?m)^package +([^\s;./\\]+(?:\.[^\s;./\\]+)*)", source).map(|(_, name)| name)
}

fn add_course(files: &mut Files) {
    files.by_path.insert("Bridge.java".to_owned(), BRIDGE.into());
    for (path, source) in SIMULATOR {
        files.by_path.entry(path.to_owned()).or_insert_with(|| source.into());
    }
    // In the course's one tree, an unused import of another team's class did no harm.
    let paths = Vec::from_iter(files.by_path.keys().filter(|it| it.ends_with(".java")).cloned());
    let exists = |name: &str| {
        let name = format!("{}/", name.replace('.', "/"));
        paths.iter().any(|path| name.starts_with(&path.replace(".java", "/")))
    };
    for path in &paths {
        let source = files.text(path);
        let source = regex_replace_all!(
            r"import +(cc2[\w.]*\w) *;",
            &source,
            |import: &str, name| if exists(name) { import.to_owned() } else { String::new() }
        );
        files
            .by_path
            .entry(path.clone())
            .and_modify(|content| content.bytes = source.as_bytes().into());
    }
}
