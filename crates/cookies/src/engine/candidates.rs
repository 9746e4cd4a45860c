//! Cutters that are worth a trial.

use std::collections::BTreeSet;

use lionshare_core::{BySeat, Rng};

use crate::Shape;
pub use crate::players::slim_cutters::slim_cutters;

/// The cutters of `size` that fit inside `whole`, or else those that `whole` fits inside. Dough that
/// has room for the larger then has room for the smaller too.
pub fn nested(whole: &Shape, size: usize) -> Vec<Shape> {
    let mut shapes = BTreeSet::from([whole.canonical()]);
    for _ in size..whole.size() {
        shapes = shapes.iter().flat_map(shrunk).map(|shape| shape.canonical()).collect();
    }
    for _ in whole.size()..size {
        // Only the slimmest, of which there are few.
        let grown =
            Vec::from_iter(shapes.iter().flat_map(Shape::grown).map(|shape| shape.canonical()));
        let longest = grown.iter().map(Shape::width).max();
        shapes =
            grown.into_iter().filter(|shape| Some(shape.width()) == longest).take(16).collect();
    }
    shapes.into_iter().collect()
}

fn shrunk(shape: &Shape) -> impl Iterator<Item = Shape> {
    shape.cells().iter().filter_map(|gone| {
        let rest = shape.cells().iter().filter(|&cell| cell != gone);
        Shape::new(&Vec::from_iter(rest.map(|cell| (cell.row.into(), cell.column.into())))).ok()
    })
}

pub fn staircase(size: usize) -> Shape {
    Shape::shifted((0..size as i64).map(|step| (step / 2, (step + 1) / 2))).canonical()
}

/// Up to `count` cutters of a size, the likeliest to be good first.
pub fn shortlist(
    size: usize,
    earlier: BySeat<&[Shape]>,
    count: usize,
    rng: &mut Rng,
) -> Vec<Shape> {
    let slim = slim_cutters(size);
    let mut shapes = [&slim[..5], &[staircase(size)], &slim[5..]].concat();
    let mut related =
        Vec::from_iter(earlier.0.concat().iter().flat_map(|whole| nested(whole, size)));
    related.sort_by_cached_key(|_| rng.bits());
    shapes.splice(6..6, related);
    let mut others = match size {
        // The catalogues of larger sizes take too long to make.
        ..=8 => Shape::all(size).to_vec(),
        _ => (0..count).map(|_| ribbon(size, rng)).collect(),
    };
    // Sprawling cutters spoil the most for their size.
    others.sort_by_cached_key(|shape| (size + 1 - shape.width() - shape.height(), rng.bits()));
    let mut seen = BTreeSet::new();
    let distinct = shapes
        .into_iter()
        .chain(others)
        .map(|shape| shape.canonical())
        .filter(|&shape| seen.insert(shape));
    distinct.take(count).collect()
}

/// A random path that runs mostly to the right, and never back.
fn ribbon(size: usize, rng: &mut Rng) -> Shape {
    let (mut cells, bends) = (vec![(0, 0)], 1 + rng.below(4));
    for _ in 1..size {
        let (row, column) = cells[cells.len() - 1];
        cells.push(if rng.below(8) < bends { (row + 1, column) } else { (row, column + 1) });
    }
    let shape = Shape::shifted(cells.into_iter());
    if rng.below(2) == 0 { shape } else { shape.mirrored() }
}
