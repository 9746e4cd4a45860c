//! Every cutter of a size.

use std::collections::HashSet;
use std::sync::OnceLock;

use crate::Shape;
use crate::shape::MAX_CELLS;

impl Shape {
    /// The [canonical](Shape::canonical) rotation of every cutter of `size`, the flattest first.
    /// There are none of size 0 or above 12.
    ///
    /// ```
    /// assert_eq!(lionshare_cookies::Shape::all(4).len(), 7);
    /// ```
    pub fn all(size: usize) -> &'static [Shape] {
        static BY_SIZE: [OnceLock<Vec<Shape>>; MAX_CELLS + 1] = [const { OnceLock::new() }; _];
        BY_SIZE.get(size).map_or(&[], |list| list.get_or_init(|| enumerate(size)))
    }

    /// The shapes that are this one and one more cell, some of them twice.
    pub(crate) fn grown(&self) -> impl Iterator<Item = Shape> {
        let beside = |(row, column)| {
            [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
        };
        let neighbours =
            self.places().flat_map(beside).filter(|&new| self.places().all(|old| old != new));
        neighbours.map(|new| Shape::shifted(self.places().chain([new])))
    }
}

fn enumerate(size: usize) -> Vec<Shape> {
    if size <= 1 {
        return vec![Shape::shifted([(0, 0)].into_iter()); size];
    }
    let grown: HashSet<Shape> = Shape::all(size - 1).iter().flat_map(Shape::grown).collect();
    let mut cutters: Vec<Shape> = grown.iter().map(Shape::canonical).collect();
    cutters.sort_unstable_by_key(|&cutter| (cutter.height(), cutter));
    cutters.dedup();
    cutters
}
