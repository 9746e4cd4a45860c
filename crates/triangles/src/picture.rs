//! A position as SVG: captured triangles, lines, and numbered points.

use std::fmt::Write;

use lionshare_core::{BySeat, Score, Step};

use crate::{Capture, Line, Point};

/// Light against dark, so that the seats differ in grey too.
const FILLS: BySeat<&str> = BySeat(["#f3b63f", "#862f52"]);
/// Any board is scaled so that its longer side has this length.
const SPAN: f64 = 400.0;
const MARGIN: f64 = 20.0;

pub(crate) fn draw(
    points: &[Point],
    history: &[Step<Line>],
    captures: &[Capture],
    BySeat([first, second]): BySeat<Score>,
) -> String {
    let extent = |axis: fn(&Point) -> i32| {
        let least = points.iter().map(axis).min().unwrap_or(0);
        (least, f64::from(points.iter().map(axis).max().unwrap_or(0) - least))
    };
    let ((left, across), (top, down)) = (extent(|point| point.x), extent(|point| point.y));
    let scale = SPAN / across.max(down);
    let length = |offset: f64| (offset * scale + MARGIN).round();
    let place = |index: usize| {
        let Point { x, y } = points[index];
        format!("{} {}", length((x - left).into()), length((y - top).into()))
    };

    let (width, height) = (length(across) + MARGIN, length(down) + MARGIN);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="9" text-anchor="middle"><title>Triangles, {first} to {second}</title><rect width="{width}" height="{height}" rx="8" fill="#fffaf0"/>"##
    );
    for capture in captures {
        let [a, b, c] = capture.corners.map(place);
        let _ = write!(svg, r#"<path d="M{a} {b} {c}Z" fill="{}"/>"#, FILLS[capture.seat]);
    }
    let ends = history.iter().map(|step| step.played.ends().map(place));
    let lines: String = ends.map(|[a, b]| format!("M{a} {b}")).collect();
    let _ = write!(svg, r##"<path d="{lines}" stroke="#2b2118" stroke-width="1.6"/>"##);
    for index in 0..points.len() {
        let _ = write!(
            svg,
            r##"<g transform="translate({})"><circle r="7" fill="#fffaf0" stroke="#2b2118"/><text y="3.2" fill="#2b2118">{index}</text></g>"##,
            place(index)
        );
    }
    svg + "</svg>\n"
}
