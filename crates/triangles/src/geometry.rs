//! Exact predicates on integer points.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A point of the board. Pictures draw `y` downwards. JSON writes it as `[x, y]`.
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

fn dot(origin: Point, a: Point, b: Point) -> i64 {
    let (a, b) = (vector(origin, a), vector(origin, b));
    a.0 * b.0 + a.1 * b.1
}

pub(crate) fn distance_squared(a: Point, b: Point) -> i64 {
    dot(a, b, b)
}

/// Whether `point` lies on the segment from `a` to `b`.
pub(crate) fn is_on_segment(point: Point, a: Point, b: Point) -> bool {
    double_area(a, b, point) == 0 && dot(point, a, b) <= 0
}

/// Whether `point` is strictly closer than `clearance` to the segment from `a` to `b`.
pub(crate) fn is_near_segment(point: Point, a: Point, b: Point, clearance: u32) -> bool {
    let limit = i128::from(clearance).pow(2);
    if dot(a, b, point) > 0 && dot(b, a, point) > 0 {
        i128::from(double_area(a, b, point)).pow(2) < limit * i128::from(distance_squared(a, b))
    } else {
        i128::from(distance_squared(point, a).min(distance_squared(point, b))) < limit
    }
}

/// The number of the convex hull's corners, and twice its area.
pub(crate) fn hull(points: &[Point]) -> (usize, i64) {
    let mut sorted = points.to_vec();
    sorted.sort_unstable();
    let (mut corners, mut area) = (0, 0);
    // Andrew's monotone chain: the lower half, then the upper.
    for _ in 0..2 {
        let mut chain: Vec<Point> = Vec::new();
        for &point in &sorted {
            while matches!(chain[..], [.., a, b] if double_area(a, b, point) <= 0) {
                chain.pop();
            }
            chain.push(point);
        }
        corners += chain.len() - 1;
        area += chain.windows(2).map(|side| double_area(points[0], side[0], side[1])).sum::<i64>();
        sorted.reverse();
    }
    (corners, area)
}
