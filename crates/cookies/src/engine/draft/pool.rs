//! The cutters of a size that the draft considers.

use std::collections::BTreeSet;

use lionshare_core::Seed;

use crate::Shape;
use crate::slim_cutters::{bar, slim_cutters};

/// The catalogues of larger sizes take too long to make, and to go through.
const LARGEST_CATALOGUED: usize = 8;

/// Up to `count` different cutters, with the kinds that are often good first.
pub fn pool(size: usize, count: usize) -> Vec<Shape> {
    let (mut first, mut seen) = (slim_cutters(size), BTreeSet::new());
    let regular = [staircase(size), block(size)].map(|shape| [shape, shape.mirrored()]);
    // They come after the bar and the two Ls.
    first.splice(3..3, regular.concat());
    let others = std::iter::once_with(|| random_cutters(size, count)).flatten();
    let all = first.into_iter().chain(others).map(|shape| shape.canonical());
    all.filter(|&shape| seen.insert(shape)).take(count).collect()
}

/// The whole catalogue shuffled, or else `count` cutters that are grown at random from bars.
fn random_cutters(size: usize, count: usize) -> Vec<Shape> {
    let mut rng = Seed(size as u64).rng();
    if size <= LARGEST_CATALOGUED {
        let mut all = Shape::all(size).to_vec();
        all.sort_by_cached_key(|_| rng.bits());
        return all;
    }
    let mut grow = |shape: Shape, _| *rng.pick(&Vec::from_iter(shape.grown())).unwrap_or(&shape);
    let lengths = (0..count).map(|index| 2 + index % (size - 3));
    lengths.map(|length| (length..size).fold(bar(length), &mut grow)).collect()
}

fn staircase(size: usize) -> Shape {
    Shape::shifted((0..size as i64).map(|step| (step / 2, (step + 1) / 2)))
}

/// Two rows, of which one may be a cell short.
fn block(size: usize) -> Shape {
    Shape::shifted((0..size as i64).map(|step| (step % 2, step / 2)))
}
