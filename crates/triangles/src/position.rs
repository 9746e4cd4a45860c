//! The lines drawn on a board, without turns or scores.

use crate::bits::{LineSet, ones};
use crate::board::Board;

#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub legal: LineSet,
    /// For each point: the points that a drawn line joins it to.
    pub joined: Vec<u64>,
}

impl Position {
    pub fn empty(board: &Board) -> Position {
        let legal = LineSet::from_fn(board.lines.len(), |_| true);
        Position { legal, joined: vec![0; board.rules.points().len()] }
    }

    /// The triangles that a legal line would capture: at most one on each side of it.
    #[inline]
    pub fn captures(&self, board: &Board, line: usize) -> impl Iterator<Item = [usize; 3]> + use<> {
        let [a, b] = board.lines[line].ends();
        ones(board.apexes[line] & self.joined[a] & self.joined[b]).map(move |c| [a, b, c])
    }

    /// What a legal line would score, in half points.
    #[inline]
    pub fn gain(&self, board: &Board, line: usize) -> i64 {
        self.captures(board, line).map(|corners| board.worth(corners)).sum()
    }

    pub fn draw(&mut self, board: &Board, line: usize) {
        let [a, b] = board.lines[line].ends();
        self.joined[a] |= 1 << b;
        self.joined[b] |= 1 << a;
        self.legal.remove_all(&board.forbids[line]);
    }
}
