//! Users' files of text, points and records.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use lionshare_core::Record;
use lionshare_games::{ReadError, parse_points};
use lionshare_triangles::Point;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

/// A 300×400 grid of points is 240 KB.
const MAX_TEXT_BYTES: usize = 1 << 20;

const SOURCE_EXTENSIONS: &[&str] = &[
    "bat", "c", "cc", "cjs", "cpp", "cs", "go", "h", "hpp", "hs", "java", "jl", "js", "kt", "lua",
    "mjs", "ml", "php", "pl", "ps1", "py", "r", "rb", "rs", "scala", "sh", "ts",
];
const COMPILED_EXTENSIONS: &[&str] =
    &["class", "dll", "dylib", "exe", "jar", "pyd", "pyz", "so", "wasm"];

/// A path's extension, in lower case.
pub fn extension(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether `path` is a file of source code, by its extension or its `#!` line.
pub fn is_source(path: &Path) -> bool {
    match &*extension(path) {
        "" => infer::text::is_shellscript(&start_of(path)),
        other => SOURCE_EXTENSIONS.contains(&other) && path.is_file(),
    }
}

/// Whether `path` is a file of source code or of compiled code, by its extension.
pub fn is_code(path: &Path) -> bool {
    has_code_extension(path) && path.is_file()
}

/// As [`is_code`], for a file that need not be on the disk.
pub fn has_code_extension(path: &Path) -> bool {
    [SOURCE_EXTENSIONS, COMPILED_EXTENSIONS].concat().contains(&&*extension(path))
}

/// Enough of a regular file to tell its type. Anything else has no start.
pub(crate) fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(8192).read_to_end(&mut start));
    }
    start
}

/// A small text file's content.
pub fn read_text(path: &Path) -> Result<String> {
    text_of(DecodeReaderBytes::new(open(path)?), path)
}

/// Reads TOML whose keys may be in any letter case.
pub fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut root = DeTable::parse(text)?;
    lower_keys(root.get_mut())?;
    T::deserialize(Deserializer::from(root)).map_err(|mut error| {
        error.set_input(Some(text));
        match error.message() {
            "invalid type: map, expected a sequence" => anyhow::Error::new(error)
                .context("a table that can be repeated needs double brackets, [[like this]]"),
            _ => error.into(),
        }
    })
}

fn lower_keys(table: &mut DeTable) -> Result<()> {
    for (key, mut value) in std::mem::take(table) {
        let values = match value.get_mut() {
            DeValue::Array(items) => Vec::from_iter(items.iter_mut().map(Spanned::get_mut)),
            other => vec![other],
        };
        for value in values {
            if let DeValue::Table(inner) = value {
                lower_keys(inner)?;
            }
        }
        let lower = Spanned::new(key.span(), key.get_ref().to_lowercase().into());
        ensure!(
            table.insert(lower, value).is_none(),
            "{:?} is written in two letter cases; use one",
            key.get_ref()
        );
    }
    Ok(())
}

pub fn read_points(path: &Path) -> Result<Vec<Point>> {
    points_of(&read_text(path)?, path)
}

/// A file's records in order, with one in memory at a time. They end where the JSON breaks.
pub fn read_records(path: &Path) -> Result<impl Iterator<Item = Result<Record>> + use<>> {
    Ok(records_of(open_records(path)?))
}

fn open_records(path: &Path) -> Result<File> {
    ensure!(
        !infer::archive::is_sqlite(&start_of(path)),
        "{0} is a database; the command \"lionshare report {0} --out FILE\" writes its records",
        path.display()
    );
    open(path)
}

/// The content of a file that may be of either kind.
pub enum PointsOrRecords {
    Points(Vec<Point>),
    Records(Box<dyn Iterator<Item = Result<Record>>>),
}

/// Reads records if one of their keys is near the start of the file, and otherwise points.
pub fn read_points_or_records(path: &Path) -> Result<PointsOrRecords> {
    let mut input = DecodeReaderBytes::new(open_records(path)?);
    let mut start = Vec::new();
    let read = input.by_ref().take(64 * 1024).read_to_end(&mut start);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    let text = String::from_utf8_lossy(&start);
    let has_records = ["\"format\"", "\"game\"", "\"moves\""].iter().any(|key| text.contains(key));
    let input = io::Cursor::new(start).chain(input);
    Ok(match has_records {
        true => PointsOrRecords::Records(Box::new(records_of(input))),
        false => PointsOrRecords::Points(points_of(&text_of(input, path)?, path)?),
    })
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

fn text_of(input: impl Read, path: &Path) -> Result<String> {
    let file = path.display();
    let text = io::read_to_string(input.take(MAX_TEXT_BYTES as u64 + 1));
    let text = text.with_context(|| format!("cannot read {file} as text"))?;
    ensure!(text.len() <= MAX_TEXT_BYTES, "{file}: the file is larger than the limit of 1 MB");
    Ok(text)
}

fn points_of(text: &str, path: &Path) -> Result<Vec<Point>> {
    parse_points(text).with_context(|| path.display().to_string())
}

fn records_of(input: impl Read) -> impl Iterator<Item = Result<Record>> {
    lionshare_games::read_records(input).map(|record| match record {
        // Callers tell a failure of the system from a bad file by the error's type.
        Err(ReadError::Io(error)) => Err(error.into()),
        other => Ok(other?),
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::parse_toml;

    type Tables = BTreeMap<String, Vec<BTreeMap<String, u8>>>;

    #[test]
    fn a_keys_letter_case_is_free_and_an_error_shows_its_line() {
        let parse = parse_toml::<Tables>;
        assert_eq!(parse("[[ROUND]]\nGames = 2").unwrap(), parse("[[round]]\ngames = 2").unwrap());
        assert!(parse("[[a]]\n\nGames = 'x'").unwrap_err().to_string().contains("line 3"));
        assert!(parse("[[a]]\nb = 1\nB = 2").unwrap_err().to_string().contains("two letter cases"));
    }
}
