//! One set of points for each order type: each way that points with no three in a row can lie,
//! mirror images counted as one. By count and with no clearance, the game depends on nothing else.

use std::collections::BTreeMap;

use lionshare_core::Seed;
use lionshare_triangles::Point;

/// The numbers of order types of 3 to 7 points, which tell the search when to stop.
const KNOWN: [usize; 5] = [1, 2, 3, 16, 135];

fn side(a: Point, b: Point, c: Point) -> i32 {
    ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)).signum()
}

fn sides(points: &[Point]) -> Vec<i32> {
    let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.flat_map(|(a, b)| (0..b).map(move |c| side(points[a], points[b], points[c]))).collect()
}

pub fn hull(points: &[Point]) -> Vec<Point> {
    let starts_an_edge = |a: &&Point| {
        points.iter().any(|b| b != *a && points.iter().all(|c| side(**a, *b, *c) >= 0))
    };
    points.iter().filter(starts_an_edge).copied().collect()
}

/// The least list of all triples' sides, with the points numbered around some corner of the hull.
fn signature(points: &[Point]) -> Option<Vec<i32>> {
    let seen_from = |corner: Point, turn: i32| {
        let mut around = Vec::from_iter(points.iter().copied().filter(|&point| point != corner));
        around.sort_by(|&a, &b| (turn * side(corner, a, b)).cmp(&0));
        around.push(corner);
        Vec::from_iter(sides(&around).into_iter().map(|side| turn * side))
    };
    let corners = if sides(points).contains(&0) { Vec::new() } else { hull(points) };
    corners.into_iter().flat_map(|corner| [1, -1].map(|turn| seen_from(corner, turn))).min()
}

/// Moves one point of a known type at random, again and again, until all the types are found.
pub fn all(count: usize) -> Vec<Vec<Point>> {
    let mut rng = Seed(1).rng();
    let mut points = Vec::from_iter((0..count as i32).map(|n| Point { x: 30 * n, y: 5 * n * n }));
    let mut found = BTreeMap::new();
    loop {
        if let Some(signature) = signature(&points) {
            found.insert(signature, points);
        }
        if found.len() == KNOWN[count - 3] {
            return found.into_values().collect();
        }
        points = found.values().nth(rng.below(found.len())).expect("there is one").clone();
        points[rng.below(count)] = Point { x: rng.below(200) as i32, y: rng.below(200) as i32 };
    }
}
