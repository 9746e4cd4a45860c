//! Exact predicates on integer points.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A point of the board. Pictures draw `y` downwards. JSON writes it as `[x, y]`.
///
/// ```
/// use lionshare_triangles::Point;
///
/// assert_eq!(Point::from([3, 7]), Point { x: 3, y: 7 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "[i32; 2]", from = "[i32; 2]")]
pub struct Point {
    /// Counted to the right.
    pub x: i32,
    /// Counted downwards.
    pub y: i32,
}

impl From<[i32; 2]> for Point {
    fn from([x, y]: [i32; 2]) -> Point {
        Point { x, y }
    }
}

impl From<Point> for [i32; 2] {
    fn from(point: Point) -> [i32; 2] {
        [point.x, point.y]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

#[inline(always)]
fn vector(from: Point, to: Point) -> (i64, i64) {
    (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y))
}

/// Twice the signed area of a triangle: its sign tells on which side of `a`→`b` the point `c` is.
#[inline(always)]
pub(crate) fn double_area(a: Point, b: Point, c: Point) -> i64 {
    let (ab, ac) = (vector(a, b), vector(a, c));
    ab.0 * ac.1 - ab.1 * ac.0
}

#[inline(always)]
pub(crate) fn distance_squared(a: Point, b: Point) -> u64 {
    let (x, y) = vector(a, b);
    (x * x + y * y).unsigned_abs()
}

/// A point beside a segment, as the triangle that they make. Its tests are branch-free.
#[derive(Clone, Copy)]
pub(crate) struct PointAndSegment {
    double_area: u64,
    /// Squared, like the distances from the point to the segment's ends.
    length: u64,
    to_ends: [u64; 2],
}

impl PointAndSegment {
    /// The segment from `a` to `b`, and `point`, which is neither.
    #[inline(always)]
    pub fn new(a: Point, b: Point, point: Point) -> PointAndSegment {
        PointAndSegment {
            double_area: double_area(a, b, point).unsigned_abs(),
            length: distance_squared(a, b),
            to_ends: [distance_squared(a, point), distance_squared(b, point)],
        }
    }

    /// Whether the segment's nearest place to the point is not one of its ends.
    #[inline(always)]
    fn is_alongside(self) -> bool {
        self.to_ends[0].abs_diff(self.to_ends[1]) < self.length
    }

    /// Whether the point lies on the segment.
    #[inline(always)]
    pub fn touches(self) -> bool {
        self.is_alongside() & (self.double_area == 0)
    }

    /// Whether the point is strictly closer than `clearance` to the segment.
    #[inline(always)]
    pub fn is_within(self, clearance: u32) -> bool {
        let limit = u64::from(clearance).pow(2);
        let is_near_line =
            u128::from(self.double_area).pow(2) < u128::from(limit) * u128::from(self.length);
        self.is_alongside() & is_near_line | (self.to_ends[0].min(self.to_ends[1]) < limit)
    }
}

/// The number of points on the convex hull, and twice its area.
pub(crate) fn hull(points: &[Point]) -> (usize, i64) {
    let mut sorted = points.to_vec();
    sorted.sort_unstable();
    let (mut count, mut area) = (0, 0);
    // Andrew's monotone chain: the lower half, then the upper.
    for _ in 0..2 {
        let mut chain: Vec<Point> = Vec::new();
        for &point in &sorted {
            while matches!(chain[..], [.., a, b] if double_area(a, b, point) < 0) {
                chain.pop();
            }
            chain.push(point);
        }
        count += chain.len() - 1;
        area += chain.windows(2).map(|side| double_area(points[0], side[0], side[1])).sum::<i64>();
        sorted.reverse();
    }
    (count, area)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hull_counts_the_points_on_its_sides_and_none_inside() {
        let points = [[2, 2], [0, 0], [6, 4], [3, 0], [0, 4], [6, 0]].map(Point::from);
        assert_eq!(hull(&points), (5, 2 * 24));
    }
}
