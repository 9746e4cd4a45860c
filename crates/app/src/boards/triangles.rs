use std::time::Duration;

use lionshare_core::{Game, Seat, View};
use lionshare_triangles::{Capture, Line, MoveError, Scoring, Triangles};
use serde::Serialize;
use ts_rs::TS;

use super::{AnyBoard, AppGame, Obstacle};

/// A line is the indexes of its two points.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TrianglesBoard {
    /// Each is x and y.
    points: Vec<[i32; 2]>,
    #[ts(type = r#""count" | "area""#)]
    scoring: Scoring,
    clearance: u32,
    extra_move: bool,
    /// In the order in which they were drawn.
    lines: Vec<[usize; 2]>,
    /// In the order in which they were captured.
    triangles: Vec<CapturedTriangle>,
    /// The lines that the seat may draw now.
    legal: Vec<[usize; 2]>,
}

#[derive(Clone, Debug, Serialize, TS)]
struct CapturedTriangle {
    seat: Seat,
    corners: [usize; 3],
}

impl AppGame for Triangles {
    const ENGINE_CLOCK: Duration = Duration::from_secs(2);

    fn board(view: &View<Triangles>) -> AnyBoard {
        let rules = view.rules();
        let triangle = |&Capture { seat, corners, .. }| CapturedTriangle { seat, corners };
        AnyBoard::Triangles(TrianglesBoard {
            points: rules.points().iter().map(|&point| point.into()).collect(),
            scoring: rules.scoring(),
            clearance: rules.clearance(),
            extra_move: rules.extra_move(),
            lines: view.history().iter().map(|step| step.played.ends()).collect(),
            triangles: view.captures().iter().map(triangle).collect(),
            legal: view.legal_moves(view.seat().into()).into_iter().map(Line::ends).collect(),
        })
    }

    fn obstacle(error: &MoveError) -> Option<Obstacle> {
        match *error {
            MoveError::Crosses(line) => Some(Obstacle::Line(line.ends())),
            MoveError::ThroughPoint(point) | MoveError::TooNear { point, .. } => {
                Some(Obstacle::Point(point))
            }
            _ => None,
        }
    }
}
