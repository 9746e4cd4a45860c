//! All the geometry of one set of points, worked out once as bitsets.

use crate::bits::{LineSet, ones};
use crate::geometry::{double_area, is_near_segment, is_on_segment};
use crate::{Line, MoveError, Rules, Scoring};

/// The lines that an empty board allows are numbered in the order of their ends.
#[derive(Debug)]
pub(crate) struct Board {
    pub rules: Rules,
    pub lines: Vec<Line>,
    /// For each line: itself and those that cross it, which are what drawing it forbids.
    pub forbids: Vec<LineSet>,
    /// For each line: the points that make an empty triangle of allowed lines with it.
    pub apexes: Vec<u64>,
}

impl Board {
    pub fn new(rules: Rules) -> Board {
        let points = rules.points();
        let count = points.len();
        let pairs =
            (0..count as u8).flat_map(|a| (a + 1..count as u8).map(move |b| Line::new(a, b)));
        let lines: Vec<Line> = pairs.filter(|&line| obstacle(&rules, line).is_none()).collect();

        // left[a][b] holds the points strictly to the left of a→b.
        let mut left = vec![vec![0u64; count]; count];
        let mut joinable = vec![0u64; count];
        for [a, b] in lines.iter().map(|line| line.ends()) {
            joinable[a] |= 1 << b;
            joinable[b] |= 1 << a;
            for (index, &point) in points.iter().enumerate() {
                let side = double_area(points[a], points[b], point);
                left[a][b] |= u64::from(side > 0) << index;
                left[b][a] |= u64::from(side < 0) << index;
            }
        }

        // No allowed line runs through a point, so two cross just if each parts the other's ends.
        let sides: Vec<[u64; 3]> = (lines.iter().map(|line| line.ends()))
            .map(|[a, b]| [1 << a | 1 << b, left[a][b], left[b][a]])
            .collect();
        let parts = |line: usize, other: usize| {
            let ([_, left, right], [ends, ..]) = (sides[line], sides[other]);
            (left & ends != 0) & (right & ends != 0)
        };
        let forbids = (0..lines.len())
            .map(|line| {
                LineSet::from_fn(lines.len(), |other| {
                    (line == other) | parts(line, other) & parts(other, line)
                })
            })
            .collect();

        let inside = |a: usize, b: usize, c: usize| left[a][b] & left[b][c] & left[c][a];
        let apexes = (lines.iter().map(|line| line.ends()))
            .map(|[a, b]| {
                let empty = ones(joinable[a] & joinable[b])
                    .filter(|&c| inside(a, b, c) | inside(b, a, c) == 0);
                empty.map(|c| 1 << c).sum()
            })
            .collect();
        Board { rules, lines, forbids, apexes }
    }

    /// The number of a line that the empty board allows.
    pub fn number(&self, line: Line) -> Option<usize> {
        self.lines.binary_search(&line).ok()
    }

    /// What a triangle scores, in half points.
    #[inline]
    pub fn worth(&self, corners: [usize; 3]) -> i64 {
        match self.rules.scoring() {
            Scoring::Count => 2,
            Scoring::Area => {
                let [a, b, c] = corners.map(|corner| self.rules.points()[corner]);
                double_area(a, b, c).abs()
            }
        }
    }
}

/// What forbids `line` even on an empty board.
pub(crate) fn obstacle(rules: &Rules, line: Line) -> Option<MoveError> {
    let (points, clearance, [a, b]) = (rules.points(), rules.clearance(), line.ends());
    if b >= points.len() {
        return Some(MoveError::NoSuchPoint(b));
    } else if a == b {
        return Some(MoveError::SamePoint);
    }
    (0..points.len()).filter(|&point| point != a && point != b).find_map(|point| {
        if is_on_segment(points[point], points[a], points[b]) {
            Some(MoveError::ThroughPoint(point))
        } else {
            let near = is_near_segment(points[point], points[a], points[b], clearance);
            near.then_some(MoveError::TooNear { point, clearance })
        }
    })
}
