use lionshare_core::{Game, View};
use lionshare_triangles::{Capture, Line, Point, Triangles};
use serde_json::{Value, json};

use super::Board;

impl Board for Triangles {
    fn describe(view: &View<Triangles>) -> Value {
        let place = |point: &Point| [point.x, point.y];
        let triangle = |won: &Capture| json!({ "seat": won.seat, "corners": won.corners });
        let legal = view.legal_moves(view.seat().into());
        json!({
            "points": Vec::from_iter(view.rules().points().iter().map(place)),
            "scoring": view.rules().scoring(),
            "lines": Vec::from_iter(view.history().iter().map(|step| step.played.ends())),
            "triangles": Vec::from_iter(view.captures().iter().map(triangle)),
            "legal": Vec::from_iter(legal.into_iter().map(Line::ends)),
        })
    }
}
