use std::time::Duration;

use lionshare_core::{Game, View};
use lionshare_triangles::{Capture, Line, MoveError, Point, Triangles};
use serde_json::{Value, json};

use super::Board;

impl Board for Triangles {
    const PATIENCE: Duration = Duration::from_secs(2);

    fn obstacle(error: &MoveError) -> Value {
        match error {
            MoveError::Crosses(line) => json!({ "line": line.ends() }),
            MoveError::ThroughPoint(point) | MoveError::TooNear { point, .. } => {
                json!({ "point": point })
            }
            _ => Value::Null,
        }
    }

    fn describe(view: &View<Triangles>) -> Value {
        let place = |point: &Point| [point.x, point.y];
        let triangle = |won: &Capture| json!({ "seat": won.seat, "corners": won.corners });
        let legal = view.legal_moves(view.seat().into());
        json!({
            "points": Vec::from_iter(view.rules().points().iter().map(place)),
            "scoring": view.rules().scoring(),
            "clearance": view.rules().clearance(),
            "extra_move": view.rules().extra_move(),
            "lines": Vec::from_iter(view.history().iter().map(|step| step.played.ends())),
            "triangles": Vec::from_iter(view.captures().iter().map(triangle)),
            "legal": Vec::from_iter(legal.into_iter().map(Line::ends)),
        })
    }
}
