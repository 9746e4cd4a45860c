//! A position's legal lines by number, with their geometry laid out for playouts.

use crate::bits::{has, ones};
use crate::board::Board;
use crate::{Line, Scoring, Triangles};

#[derive(Debug)]
pub struct Ground<'a> {
    pub board: &'a Board,
    pub lines: Vec<Line>,
    /// The number of the line between two points.
    pub numbers: Vec<[u16; 64]>,
    /// For each line: the points that can still make an empty triangle with it.
    pub apexes: Vec<u64>,
    /// The words of [`Ground::forbids`], a line after another.
    forbidden: Vec<u64>,
    pub is_area: bool,
    pub extra_move: bool,
}

/// A set of lines by their numbers, 64 to a word.
#[derive(Clone, Copy)]
pub struct LineSet<'a>(pub &'a [u64]);

impl LineSet<'_> {
    #[inline(always)]
    pub fn contains(self, line: u16) -> bool {
        has(self.0[usize::from(line / 64)], usize::from(line % 64))
    }
}

impl<'a> Ground<'a> {
    pub fn new(game: &'a Triangles) -> Self {
        let (board, position) = (&*game.board, &game.position);
        let (lines, mut numbers) = (Vec::from_iter(position.legal()), vec![[0; 64]; 64]);
        for (number, [a, b]) in (0..).zip(lines.iter().map(|line| line.ends())) {
            (numbers[a][b], numbers[b][a]) = (number, number);
        }
        let words = lines.len().div_ceil(64);
        let mut forbidden = vec![0; lines.len() * words];
        for (number, &line) in lines.iter().enumerate() {
            let mut forbid =
                |other: usize| forbidden[number * words + other / 64] |= 1 << (other % 64);
            forbid(number);
            for (end, crossing) in board.crossings(line).enumerate() {
                ones(crossing & position.free_above(end))
                    .for_each(|other| forbid(numbers[end][other].into()));
            }
        }
        let apexes = lines.iter().map(|&line| position.apexes(board, line)).collect();
        let (is_area, extra_move) =
            (board.rules.scoring() == Scoring::Area, board.rules.extra_move());
        Ground { board, lines, numbers, apexes, forbidden, is_area, extra_move }
    }

    /// What drawing a line forbids: itself, and those that cross it.
    #[inline(always)]
    pub fn forbids(&self, line: usize) -> LineSet<'_> {
        let words = self.lines.len().div_ceil(64);
        LineSet(&self.forbidden[line * words..][..words])
    }
}
