//! The rules of a run, as a user gives them.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use lionshare_games::{BuiltInGame, GameKind, OptionsError, RuleOptions, with_game};
use lionshare_system::files;
use lionshare_system::options::whole_number;
use lionshare_triangles::{Point, Scoring};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleSettings {
    /// Cookies: the dough's side, up to 64 [default: 50]
    #[arg(long, value_parser = whole_number::<usize>(0..))]
    side: Option<usize>,
    /// Cookies: the cutters' sizes, in the order of the draft [default: 11,8,5]
    #[arg(long, value_delimiter = ',', value_parser = whole_number::<usize>(0..))]
    sizes: Option<Vec<usize>>,
    /// Triangles: the number of random points, 3 to 64 [default: 12 to 30, at random]
    #[arg(long, value_name = "N", value_parser = whole_number::<usize>(0..))]
    points: Option<usize>,
    /// Triangles: a file of your own points
    #[arg(long = "board", value_name = "FILE", conflicts_with = "points")]
    pub board_file: Option<PathBuf>,
    /// The points themselves, as Python may give them.
    #[arg(skip)]
    pub board: Option<Vec<Point>>,
    #[command(flatten)]
    captures: CaptureSettings,
}

impl RuleSettings {
    /// The options, with the points of any board file.
    pub fn options(&self) -> Result<RuleOptions> {
        let RuleSettings { side, sizes, points, board_file, board, captures } = self.clone();
        ensure!(board.is_none() || board_file.is_none(), OptionsError::BoardAndPoints);
        let board = board_file.as_deref().map(files::read_points).transpose()?.or(board);
        let CaptureSettings { scoring, clearance, extra_move } = captures;
        Ok(RuleOptions { side, sizes, points, board, scoring, clearance, extra_move })
    }

    /// The game that the options are for, if any is given.
    pub fn game(&self) -> Result<Option<GameKind>> {
        let first = self.options()?.given().next().unwrap_or_default();
        Ok(GameKind::ALL
            .into_iter()
            .find(|&game| with_game!(game, G => G::OPTIONS).contains(&first)))
    }
}

/// The rules of triangles that don't choose its points.
#[derive(Clone, Debug, Args)]
pub struct CaptureSettings {
    /// Triangles: count or area [default: count]
    #[arg(long)]
    scoring: Option<Scoring>,
    /// Triangles: how close a line may pass to a point [default: 5, or 0 with your own points]
    #[arg(long, value_parser = whole_number::<u32>(0..))]
    clearance: Option<u32>,
    /// Triangles: a capture obliges the player to move again
    #[arg(long)]
    extra_move: bool,
}

impl CaptureSettings {
    /// These, and the other rules' defaults.
    pub fn options(&self) -> RuleOptions {
        let CaptureSettings { scoring, clearance, extra_move } = *self;
        RuleOptions { scoring, clearance, extra_move, ..Default::default() }
    }
}
