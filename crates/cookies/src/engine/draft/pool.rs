//! The cutters of a size that the draft considers.

use std::collections::BTreeSet;

use lionshare_core::Seed;

use crate::Shape;
use crate::players::slim_cutters::bar;
pub use crate::players::slim_cutters::slim_cutters;

/// The catalogues of larger sizes take too long to make, and to go through.
const LARGEST_CATALOGUED: usize = 8;

/// Up to `count` different cutters, with the kinds that are often good first.
pub fn pool(size: usize, count: usize) -> Vec<Shape> {
    let slim = slim_cutters(size);
    let regular =
        [staircase(size), block(size)].into_iter().flat_map(|shape| [shape, shape.mirrored()]);
    let mut rng = Seed(size as u64).rng();
    let others = std::iter::once_with(|| match size {
        ..=LARGEST_CATALOGUED => {
            let mut all = Shape::all(size).to_vec();
            all.sort_by_cached_key(|_| rng.bits());
            all
        }
        _ => {
            let mut grow =
                |shape: Shape, _| *rng.pick(&Vec::from_iter(shape.grown())).unwrap_or(&shape);
            (0..count)
                .map(|index| 2 + index % (size - 3))
                .map(|core| (core..size).fold(bar(core), &mut grow))
                .collect()
        }
    });
    let mut seen = BTreeSet::new();
    let all = slim[..3]
        .iter()
        .copied()
        .chain(regular)
        .chain(slim[3..].iter().copied())
        .chain(others.flatten());
    all.map(|shape| shape.canonical()).filter(|&shape| seen.insert(shape)).take(count).collect()
}

pub fn staircase(size: usize) -> Shape {
    Shape::shifted((0..size as i64).map(|step| (step / 2, (step + 1) / 2)))
}

/// Two rows, of which one may be a cell short.
fn block(size: usize) -> Shape {
    Shape::shifted((0..size as i64).map(|step| (step % 2, step / 2)))
}
