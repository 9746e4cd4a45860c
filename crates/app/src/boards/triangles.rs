use std::time::Duration;

use lionshare_core::{Game, Seat, Seed, View};
use lionshare_triangles::{Capture, Line, MoveError, Point, Rules, Scoring, Triangles};
use serde::Serialize;
use ts_rs::TS;

use super::{AnyBoard, AppGame, Obstacle};

/// Each point of a casual board is the farthest from the others among so many random ones.
const CANDIDATES_A_POINT: usize = 8;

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

    fn puzzle_start(seed: Seed) -> Triangles {
        let standard = Rules::standard(9 + seed.rng().below(4), seed).expect("it is a valid count");
        Triangles::new(Triangles::casual_rules(standard, seed))
    }

    /// Mitchell's best-candidate sampling, which leaves few slivers.
    fn casual_rules(standard: Rules, seed: Seed) -> Rules {
        let mut points: Vec<Point> = Vec::new();
        for index in 0..standard.points().len() {
            let distance_squared = |new: &&Point| {
                points.iter().map(|old| (new.x - old.x).pow(2) + (new.y - old.y).pow(2)).min()
            };
            let candidates = Rules::standard(CANDIDATES_A_POINT, seed.child("point", index as u64));
            let candidates = candidates.expect("it is a valid count");
            points.extend(candidates.points().iter().max_by_key(distance_squared).copied());
        }
        let spread = Rules::new(points).map(|rules| {
            rules
                .with_clearance(standard.clearance())
                .with_scoring(standard.scoring())
                .with_extra_move(standard.extra_move())
        });
        spread.unwrap_or(standard)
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
