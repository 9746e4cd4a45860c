//! Reading a stream of records, one at a time.

use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use encoding_rs_io::DecodeReaderBytes;
use lionshare_core::{Record, RecordError};
use serde_json::{Deserializer, Value};

use crate::UnknownGame;

/// The limit on one record. The longest game's is under 50 KB.
const MAX_RECORD_BYTES: usize = 1 << 20;

/// Why a record can't be read or replayed.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("the file is truncated: it ends inside a record, at line {0}")]
    Truncated(usize),
    #[error("not a Lionshare record, or a truncated or damaged one: {0}")]
    NotJson(serde_json::Error),
    #[error(transparent)]
    Invalid(#[from] RecordError),
    #[error(transparent)]
    UnknownGame(#[from] UnknownGame),
    #[error(transparent)]
    Io(io::Error),
}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> ReadError {
        if error.is_eof() {
            ReadError::Truncated(error.line())
        } else if error.is_io() {
            ReadError::Io(error.into())
        } else {
            ReadError::NotJson(error)
        }
    }
}

/// The records in `input`, with one in memory at a time. They end where the JSON breaks.
pub fn read_records(input: impl Read) -> impl Iterator<Item = Result<Record, ReadError>> {
    read_json_values(input).map(|json| Ok(json?.try_into()?))
}

/// The JSON values in `input`, each within a record's limit. They end where the JSON breaks.
pub fn read_json_values(input: impl Read) -> impl Iterator<Item = Result<Value, ReadError>> {
    let bytes_left = Arc::new(AtomicUsize::new(MAX_RECORD_BYTES));
    let input =
        LimitedReader { input: DecodeReaderBytes::new(input), bytes_left: bytes_left.clone() };
    Deserializer::from_reader(BufReader::new(input)).into_iter::<Value>().map(move |json| {
        bytes_left.store(MAX_RECORD_BYTES, Relaxed);
        Ok(json?)
    })
}

/// Fails once it has read `bytes_left`, so that no file can fill the memory with one record.
struct LimitedReader<R> {
    input: R,
    bytes_left: Arc<AtomicUsize>,
}

impl<R: Read> Read for LimitedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        let Some(left) = self.bytes_left.load(Relaxed).checked_sub(count) else {
            return Err(io::Error::other("it is larger than a record's limit of 1 MB"));
        };
        self.bytes_left.store(left, Relaxed);
        Ok(count)
    }
}
