//! All the geometry of one set of points: which way each three of them turn, as bitsets.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch, i64x8, prelude::*};

use crate::bits::{has, set_bits};
use crate::geometry::{PointAndSegment, double_area};
use crate::{Line, MoveError, Point, Rules, Scoring};

const LANES: usize = 8;

/// A set of points for each point. Those past the board's last are empty.
pub(crate) type Ends = [u64; *Rules::POINTS.end()];

#[derive(Debug)]
pub(crate) struct Board {
    pub rules: Rules,
    /// A row for each point a, with a set for each point b: the points strictly left of a→b.
    left: Vec<u64>,
}

impl Board {
    /// The board, and for each point those that a first line may join it to.
    ///
    /// A batch of random games makes a board every few dozen moves, so this is worth SIMD.
    pub fn new(rules: Rules) -> (Board, Ends) {
        let (left, joinable) =
            dispatch!(Level::new(), simd => orientations_and_legal_lines(simd, &rules));
        (Board { rules, left }, joinable)
    }

    #[inline(always)]
    pub fn row(&self, point: usize) -> &[u64] {
        let count = self.rules.points().len();
        &self.left[point * count..][..count]
    }

    /// The points strictly left of a→b.
    #[inline(always)]
    pub fn left_of(&self, a: usize, b: usize) -> u64 {
        self.row(a)[b]
    }

    /// For each point in turn: those to which a line from it would cross `line`. This holds among
    /// lines that run through no point.
    #[inline(always)]
    pub fn crossings(&self, line: Line) -> impl Iterator<Item = u64> {
        let [a, b] = line.ends();
        let (left, right) = (self.row(a)[b], self.row(b)[a]);
        let all_if = |holds: bool| u64::from(holds).wrapping_neg();
        // The other end is across the line, and between the rays from this end through a and b.
        self.row(a).iter().zip(self.row(b)).enumerate().map(move |(end, (from_a, from_b))| {
            (all_if(has(left, end)) & right | all_if(has(right, end)) & left) & (from_a ^ from_b)
        })
    }

    /// Whether drawing `line` forbids `other`: it is the same, or they cross.
    pub fn forbids(&self, line: Line, other: Line) -> bool {
        let separates = |line: Line, other: Line| {
            let ([a, b], [c, d]) = (line.ends(), other.ends());
            [self.row(a)[b], self.row(b)[a]].iter().all(|side| side & (1 << c | 1 << d) != 0)
        };
        line == other || separates(line, other) && separates(other, line)
    }

    /// Whether no point is inside a triangle whose sides run through none.
    #[inline(always)]
    pub fn is_empty(&self, [a, b, c]: [usize; 3]) -> bool {
        let (from_a, from_b) = (self.row(a), self.row(b));
        // Of the wedges that the sides at c make, the inner one is on c's side of a-b.
        let [if_left, if_right] =
            [from_a[b] & from_b[c] & !from_a[c], from_b[a] & from_a[c] & !from_b[c]];
        select_unpredictable(has(from_a[b], c), if_left, if_right) == 0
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

#[inline(always)]
fn orientations_and_legal_lines<S: Simd>(simd: S, rules: &Rules) -> (Vec<u64>, Ends) {
    let (points, count, clearance) = (rules.points(), rules.points().len(), rules.clearance());
    // A triangle's signed area is the sum of those that its sides make with the origin.
    let width = count.next_multiple_of(LANES);
    let mut origin_areas = vec![0; count * width];
    for (row, &from) in origin_areas.chunks_exact_mut(width).zip(points) {
        for (area, &to) in row.iter_mut().zip(points) {
            *area = double_area(Point { x: 0, y: 0 }, from, to);
        }
    }
    let (mut left, mut joinable) = (vec![0; count * count], [0; _]);
    for (a, (&from, areas_a)) in points.iter().zip(origin_areas.chunks_exact(width)).enumerate() {
        for (b, (&to, areas_b)) in
            points.iter().zip(origin_areas.chunks_exact(width)).enumerate().skip(a + 1)
        {
            // A point within the clearance makes a double area below the clearance times the
            // length. This overestimates the length, and only such points get the exact test.
            let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
            let near_area =
                i64::from(clearance) * i64::from(across.max(down) + across.min(down).div_ceil(2));
            let (mut lefts, mut rights, mut maybe_near) = (0, 0, 0);
            for (block, (to_a, to_b)) in
                areas_a.chunks_exact(LANES).zip(areas_b.chunks_exact(LANES)).enumerate()
            {
                let areas =
                    i64x8::from_slice(simd, to_b) - i64x8::from_slice(simd, to_a) + areas_a[b];
                lefts |= areas.simd_gt(0).to_bitmask() << (LANES * block);
                rights |= areas.simd_lt(0).to_bitmask() << (LANES * block);
                maybe_near |= (areas.simd_le(near_area) & areas.simd_ge(-near_area)).to_bitmask()
                    << (LANES * block);
            }
            let others = u64::MAX >> (64 - count) & !(1 << a | 1 << b);
            (left[a * count + b], left[b * count + a]) = (lefts & others, rights & others);
            let mut is_allowed = true;
            for point in set_bits(maybe_near & others) {
                let point = PointAndSegment::new(from, to, points[point]);
                is_allowed &= !(point.touches() | point.is_within(clearance));
            }
            joinable[a] |= u64::from(is_allowed) << b;
            joinable[b] |= u64::from(is_allowed) << a;
        }
    }
    (left, joinable)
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
        let pair = PointAndSegment::new(points[a], points[b], points[point]);
        if pair.touches() {
            Some(MoveError::ThroughPoint(point))
        } else {
            pair.is_within(clearance).then_some(MoveError::TooNear { point, clearance })
        }
    })
}

#[cfg(test)]
mod tests {
    use lionshare_core::Seed;

    use super::*;

    #[test]
    fn the_bitsets_agree_with_testing_each_point_on_boards_of_every_size() {
        for count in Rules::POINTS {
            let clearance = [0, 5, 17, u32::MAX][count % 4];
            let rules = Rules::standard(count, Seed(1)).unwrap().with_clearance(clearance);
            let (board, joinable) = Board::new(rules.clone());
            for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
                let is_left = |&c: &usize| {
                    double_area(rules.points()[a], rules.points()[b], rules.points()[c]) > 0
                };
                assert!(set_bits(board.left_of(a, b)).eq((0..count).filter(is_left)));
                assert_eq!(has(joinable[a], b), obstacle(&rules, Line::between(a, b)).is_none());
            }
        }
    }
}
