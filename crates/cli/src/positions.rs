//! The options that choose positions from a file of records.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::value_parser;

#[derive(clap::Args)]
pub struct Positions {
    /// Take only this record, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    record: Option<u64>,
    /// Take the position after so many moves [default: all]
    #[arg(long, value_name = "K")]
    pub step: Option<usize>,
}

impl Positions {
    /// The chosen ones of a file's records, with their numbers.
    pub fn choose<R, I: Iterator<Item = R>>(
        &self,
        file: &Path,
        records: I,
    ) -> Result<impl Iterator<Item = (u64, R)> + use<R, I>> {
        let (first, count) = self.record.map_or((1, usize::MAX), |only| (only, 1));
        let mut chosen = (1..).zip(records).skip(first as usize - 1).take(count).peekable();
        ensure!(chosen.peek().is_some(), "{} has no record {first}", file.display());
        Ok(chosen)
    }
}
