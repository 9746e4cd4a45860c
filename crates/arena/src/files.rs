//! Users' files: records, read one at a time, and points.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytes;
use lionshare_core::Record;
use lionshare_triangles::{Point, parse_points};
use serde_json::{Deserializer, Value};

/// The longest game's record is under 50 KB, and a 300×400 grid of points is 240 KB.
const MAX_BYTES: usize = 1 << 20;

fn open(path: &Path) -> Result<impl Read + use<>> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    Ok(DecodeReaderBytes::new(file))
}

/// A small text file's content.
///
/// # Errors
/// If it can't be read as text, or is larger than 1 MB.
pub fn read_text(path: &Path) -> Result<String> {
    text_of(open(path)?, path)
}

fn text_of(input: impl Read, path: &Path) -> Result<String> {
    let text = io::read_to_string(input.take(MAX_BYTES as u64 + 1));
    let text = text.with_context(|| format!("cannot read {} as text", path.display()))?;
    ensure!(
        text.len() <= MAX_BYTES,
        "{}: the file is larger than the limit of 1 MB",
        path.display()
    );
    Ok(text)
}

/// The points of a board file.
///
/// # Errors
/// If it can't be read, or holds no board. The error names the file and the line.
pub fn read_points(path: &Path) -> Result<Vec<Point>> {
    parse_points(&read_text(path)?).with_context(|| path.display().to_string())
}

/// A file's records in order, holding one in memory at a time. They end where the JSON breaks.
///
/// # Errors
/// If the file can't be opened.
pub fn read_records(path: &Path) -> Result<impl Iterator<Item = Result<Record>> + use<>> {
    Ok(records_of(open(path)?))
}

fn records_of(input: impl Read) -> impl Iterator<Item = Result<Record>> {
    let allowance = Arc::new(AtomicUsize::new(MAX_BYTES));
    let input = BufReader::new(Rationed { input, allowance: allowance.clone() });
    Deserializer::from_reader(input).into_iter::<Value>().map(move |json| {
        allowance.store(MAX_BYTES, Relaxed);
        Ok(json.map_err(explain)?.try_into()?)
    })
}

/// The content of a file that may be of either kind.
pub enum Positions {
    /// As [`read_points`] gives them.
    Points(Vec<Point>),
    /// As [`read_records`] gives them.
    Records(Box<dyn Iterator<Item = Result<Record>>>),
}

/// Reads records if the file starts with one of their keys in it, and otherwise points.
///
/// # Errors
/// Those of [`read_points`] and [`read_records`].
pub fn read_positions(path: &Path) -> Result<Positions> {
    let (mut input, mut start) = (open(path)?, Vec::new());
    let read = input.by_ref().take(64 * 1024).read_to_end(&mut start);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    let text = String::from_utf8_lossy(&start);
    let has_records = ["\"format\"", "\"game\"", "\"moves\""].iter().any(|key| text.contains(key));
    let input = io::Cursor::new(start).chain(input);
    Ok(match has_records {
        true => Positions::Records(Box::new(records_of(input))),
        false => Positions::Points(
            parse_points(&text_of(input, path)?).with_context(|| path.display().to_string())?,
        ),
    })
}

/// As [`read_records`], for a file's content.
pub fn parse_records(bytes: &[u8]) -> impl Iterator<Item = Result<Record>> {
    records_of(DecodeReaderBytes::new(bytes))
}

fn explain(error: serde_json::Error) -> anyhow::Error {
    if error.is_eof() {
        anyhow!("the file is truncated: it ends inside a record, at line {}", error.line())
    } else if error.is_io() {
        io::Error::from(error).into()
    } else {
        anyhow!("not a Lionshare record, or a truncated or damaged one: {error}")
    }
}

/// Fails once it has read its allowance, so that no file can fill the memory with one record.
struct Rationed<R> {
    input: R,
    allowance: Arc<AtomicUsize>,
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        let left = self.allowance.load(Relaxed).checked_sub(count);
        let left =
            left.ok_or_else(|| io::Error::other("it is larger than a record's limit of 1 MB"))?;
        self.allowance.store(left, Relaxed);
        Ok(count)
    }
}
