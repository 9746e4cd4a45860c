//! The lines drawn on a board, and the triangles that they capture.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch};
use lionshare_core::{Score, Seat, nth_set_bit};

use crate::Line;
use crate::bits::{has, set_bits};
use crate::board::{Board, Ends};

#[derive(Clone, Debug)]
pub(crate) struct Position {
    /// For each point: those that a legal line would join it to, and those that a drawn line does.
    pub free: Ends,
    pub joined: Ends,
    /// The number of legal lines.
    pub count: usize,
    /// The legal lines that would capture, in no order, and what each would score in half points.
    pub open: Vec<(Line, i64)>,
}

/// A captured triangle.
///
/// ```
/// use lionshare_core::{Game, Score, Seat};
/// use lionshare_triangles::{Rules, Scoring, Triangles};
///
/// let rules = Rules::new([[0, 0], [4, 0], [0, 4]].map(Into::into).to_vec())?.with_scoring(Scoring::Area);
/// let mut game = Triangles::new(rules);
/// for (seat, line) in [(Seat::First, "0-1"), (Seat::Second, "0-2"), (Seat::First, "1-2")] {
///     game.play_text(seat.into(), line)?;
/// }
/// let capture = game.captures()[0];
/// assert_eq!((capture.seat, capture.corners, capture.worth), (Seat::First, [1, 2, 0], Score::whole(8)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capture {
    /// Who captured it.
    pub seat: Seat,
    /// Its points' indexes. The first two are the ends of the line that completed it.
    pub corners: [usize; 3],
    /// What it scored.
    pub worth: Score,
}

#[inline(always)]
fn count_lines(ends: &[u64]) -> usize {
    ends.iter().map(|others| others.count_ones() as usize).sum::<usize>() / 2
}

impl Position {
    pub fn empty(free: Ends) -> Position {
        Position { free, joined: [0; _], count: count_lines(&free), open: Vec::with_capacity(16) }
    }

    /// The legal lines, in order.
    pub fn legal(&self) -> impl Iterator<Item = Line> + Clone {
        (0..self.free.len())
            .flat_map(|a| set_bits(self.free_above(a)).map(move |b| Line::between(a, b)))
    }

    /// The same as `legal().nth(index)`, a point at a time.
    pub fn nth_legal(&self, index: usize) -> Option<Line> {
        let rows = (0..self.free.len()).map(|point| self.free_above(point));
        dispatch!(Level::new(), _ => nth_set_bit(rows, index)).map(|(a, b)| Line::between(a, b))
    }

    /// The points of higher index that a legal line joins this one to.
    #[inline]
    pub fn free_above(&self, point: usize) -> u64 {
        self.free[point] & u64::MAX << point
    }

    #[inline]
    pub fn allows(&self, line: Line) -> bool {
        let [a, b] = line.ends();
        b < self.free.len() && has(self.free[a], b)
    }

    /// The triangles that a legal line would capture: at most one on each side of it.
    #[inline]
    pub fn captures(&self, board: &Board, line: Line) -> impl Iterator<Item = [usize; 3]> {
        let [a, b] = line.ends();
        let triangles = set_bits(self.joined[a] & self.joined[b]).map(move |c| [a, b, c]);
        triangles.filter(|&corners| board.is_empty(corners))
    }

    /// The third corners of the empty triangles on a legal line whose other sides are drawn or legal.
    pub fn apexes(&self, board: &Board, line: Line) -> u64 {
        let [a, b] = line.ends();
        let reached = (self.free[a] | self.joined[a]) & (self.free[b] | self.joined[b]);
        set_bits(reached).map(|c| u64::from(board.is_empty([a, b, c])) << c).sum()
    }

    /// What a legal line would score, in half points.
    #[inline]
    pub fn gain(&self, line: Line) -> i64 {
        self.open.iter().find(|&&(open, _)| open == line).map_or(0, |&(_, gain)| gain)
    }

    /// A line's gain, less what the opponent nets if both then take the open captures, largest first.
    /// Of equal lines, the one that leaves the fewest captures open is better.
    pub fn static_exchange(&self, board: &Board, line: Line) -> (i64, Reverse<usize>) {
        let (gain, mut after) = (self.gain(line), self.clone());
        after.draw(board, line);
        let mut open = Vec::from_iter(after.open.iter().map(|&(_, gain)| gain));
        open.sort_unstable();
        let opponents_net = match board.rules.extra_move() {
            false => open.iter().fold(0, |smaller, capture| capture - smaller),
            true if gain > 0 => -open.iter().sum::<i64>(),
            true => open.iter().sum(),
        };
        (gain - opponents_net, Reverse(open.len()))
    }

    /// About how many moves are left. Only a clearance makes that depend on the moves.
    pub fn moves_left(&self, board: &Board) -> usize {
        let mut position = self.clone();
        std::iter::from_fn(|| position.nth_legal(0).map(|line| position.draw(board, line))).count()
    }

    /// Makes a line illegal, as if it were crossed.
    pub fn forbid(&mut self, line: Line) {
        let [a, b] = line.ends();
        self.count -= usize::from(self.allows(line));
        self.free[a] &= !(1 << b);
        self.free[b] &= !(1 << a);
        self.open.retain(|&(open, _)| open != line);
    }

    pub fn draw(&mut self, board: &Board, line: Line) {
        dispatch!(Level::new(), _ => self.draw_inline(board, line));
    }

    #[inline(always)]
    fn draw_inline(&mut self, board: &Board, line: Line) {
        let [a, b] = line.ends();
        for (end, other) in [(a, b), (b, a)] {
            self.free[end] &= !(1 << other);
            self.joined[end] |= 1 << other;
        }
        let free = &mut self.free[..board.rules.points().len()];
        for (free, crossing) in free.iter_mut().zip(board.crossings(line)) {
            *free &= !crossing;
        }
        self.count = count_lines(free);
        // `retain` would branch on each line.
        let mut kept = 0;
        for index in 0..self.open.len() {
            let [from, to] = self.open[index].0.ends();
            self.open[kept] = self.open[index];
            kept += usize::from(has(free[from], to));
        }
        self.open.truncate(kept);
        // A triangle is now one side short if one of its other sides is drawn, and one is legal.
        for c in set_bits(self.joined[a] & free[b] | self.joined[b] & free[a]) {
            if board.is_empty([a, b, c]) {
                let side = Line::between(if has(free[a], c) { a } else { b }, c);
                match self.open.iter_mut().find(|(open, _)| *open == side) {
                    Some((_, gain)) => *gain += board.worth([a, b, c]),
                    None => self.open.push((side, board.worth([a, b, c]))),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn an_apex_makes_an_empty_triangle_whose_sides_are_drawn_or_legal() {
        // A square, with point 4 inside it near the side 0-1.
        let points = [[0, 0], [10, 0], [10, 10], [0, 10], [5, 2]].map(Into::into).to_vec();
        let (board, joinable) = Board::new(Rules::new(points).unwrap());
        let mut position = Position::empty(joinable);
        let apexes = |position: &Position, a, b| {
            Vec::from_iter(set_bits(position.apexes(&board, Line::new(a, b))))
        };
        assert_eq!((apexes(&position, 0, 1), apexes(&position, 2, 3)), (vec![4], vec![0, 1, 4]));
        for (a, b) in [(2, 4), (3, 4)] {
            position.draw(&board, Line::new(a, b));
        }
        assert_eq!(apexes(&position, 2, 3), [4]);
    }
}
