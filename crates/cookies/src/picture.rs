//! A position as SVG: the dough, every cookie's outline, and the cutters below.

use std::fmt::Write;

use lionshare_core::{BySeat, Score, Seat};

use crate::{Cell, Cut, Shape};

/// Light against dark, so that the seats differ in grey too.
const FILLS: BySeat<&str> = BySeat(["#f3b63f", "#862f52"]);

pub(crate) fn draw(
    side: usize,
    cutters: &BySeat<Vec<Shape>>,
    cuts: impl Iterator<Item = (Seat, Cut)>,
    BySeat([first, second]): BySeat<Score>,
) -> String {
    let cutter_rows = BySeat::from_fn(|seat| cutter_row(&cutters[seat]));
    // The cutters stand side by side under the dough, shrunk if they are wider than it.
    let cutters_width = cutter_rows[Seat::First].width + cutter_rows[Seat::Second].width + 2;
    let scale = (side as f64 / cutters_width as f64).min(1.0);
    let cutters_height = cutter_rows[Seat::First].height.max(cutter_rows[Seat::Second].height);
    let (width, height) = (side + 2, (side + 3) as f64 + (scale * cutters_height as f64).ceil());

    let mut cookies = BySeat::<String>::default();
    for (seat, cut) in cuts {
        cookies[seat] += &outline(&cut);
    }
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {width} {height}" role="img" stroke-linejoin="round" stroke-width=".14"><title>Cookies, {first} to {second}</title><rect x="-1" y="-1" width="{width}" height="{height}" rx="1" fill="#fffaf0"/><rect width="{side}" height="{side}" fill="#efe2c6"/>"##
    );
    for seat in Seat::BOTH {
        let left = match seat {
            Seat::First => 0.0,
            Seat::Second => side as f64 - scale * cutter_rows[seat].width as f64,
        };
        let _ = write!(
            svg,
            r##"<g fill="{}" stroke="#fffaf0"><path d="{}"/><path transform="translate({left:.2} {}) scale({scale:.3})" d="{}"/></g>"##,
            FILLS[seat],
            cookies[seat],
            side + 1,
            cutter_rows[seat].path
        );
    }
    svg + "</svg>\n"
}

#[derive(Default)]
struct CutterRow {
    path: String,
    width: usize,
    height: usize,
}

fn cutter_row(cutters: &[Shape]) -> CutterRow {
    let mut cutter_row = CutterRow::default();
    for shape in cutters.iter().map(Shape::canonical) {
        let left = cutter_row.width + usize::from(cutter_row.width > 0);
        cutter_row.path += &outline(&Cut { shape, corner: Cell::new(0, left) });
        cutter_row.width = left + shape.width();
        cutter_row.height = cutter_row.height.max(shape.height());
    }
    cutter_row
}

/// Path data for a cookie's edge: clockwise around it, and anticlockwise around any hole.
fn outline(cut: &Cut) -> String {
    let mut edges: Vec<((u8, u8), (u8, u8))> = Vec::new();
    for Cell { row: y, column: x } in cut.cells() {
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)];
        for (from, to) in corners.into_iter().zip(corners.into_iter().skip(1)) {
            // A side that two cells share is walked both ways, and cancels.
            match edges.iter().position(|&edge| edge == (to, from)) {
                Some(shared) => drop(edges.swap_remove(shared)),
                None => edges.push((from, to)),
            }
        }
    }
    let mut path = String::new();
    while let Some(&(start, _)) = edges.first() {
        let _ = write!(path, "M{} {}", start.0, start.1);
        let mut at = start;
        while let Some(next) = edges.iter().position(|&(from, _)| from == at) {
            let (_, to) = edges.swap_remove(next);
            let _ =
                if to.0 == at.0 { write!(path, "V{}", to.1) } else { write!(path, "H{}", to.0) };
            at = to;
        }
        path.push('Z');
    }
    path
}
