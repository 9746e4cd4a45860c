//! The options that choose positions from a file of records or of points.

use std::iter::once;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use lionshare_arena::CaptureSettings;
use lionshare_core::{Game, Record, Seed};
use lionshare_games::{BuiltInGame, RuleOptions, Triangles};
use lionshare_system::files::{PointsOrRecords, read_points_or_records};
use lionshare_system::options::whole_number;

use crate::usage_error;

#[derive(clap::Args)]
pub struct Positions {
    /// Records of either game, or a file of points
    pub file: PathBuf,
    /// Take only this record, counted from 1
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(1..))]
    record: Option<u64>,
    /// Take the position after so many moves [default: all]
    #[arg(long, value_name = "K", value_parser = whole_number::<usize>(0..))]
    pub step: Option<usize>,
    #[command(flatten, next_help_heading = "Rules, for a file of points")]
    rules: CaptureSettings,
}

impl Positions {
    /// The chosen records, with their numbers.
    pub fn read(&self) -> Result<impl Iterator<Item = (u64, Result<Record>)> + use<>> {
        let (first, count) = self.record.map_or((1, usize::MAX), |only| (only, 1));
        let mut chosen = (1..).zip(self.records()?).skip(first as usize - 1).take(count).peekable();
        ensure!(chosen.peek().is_some(), "{} has no record {first}", self.file.display());
        Ok(chosen)
    }

    /// A file of points gives one record, of its empty board.
    fn records(&self) -> Result<Box<dyn Iterator<Item = Result<Record>>>> {
        let options = self.rules.options();
        match read_points_or_records(&self.file)? {
            PointsOrRecords::Points(points) => {
                let options = RuleOptions { board: Some(points), ..options };
                let game = Triangles::new(Triangles::rules_for(&options, Seed(0))?);
                Ok(Box::new(once(Ok(Record::of(&game)))))
            }
            PointsOrRecords::Records(_) if options != RuleOptions::default() => Err(usage_error(
                "records have their own rules; the rule options are for a file of points",
            )),
            PointsOrRecords::Records(records) => Ok(records),
        }
    }
}
