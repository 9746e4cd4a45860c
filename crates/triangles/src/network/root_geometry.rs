//! The lines, crossings and triangles at a search's root. Every later position has a subset of them.

use crate::bits::{has, set_bits};
use crate::geometry::distance_squared;
use crate::{Line, Triangles};

#[derive(Debug)]
pub struct RootGeometry {
    pub extra_move: bool,
    /// The legal lines, from the shortest. A line's *number* is its index here, and every drawn line
    /// has the next number after them.
    pub lines: Vec<Line>,
    /// Those that can still be captured.
    pub triangles: Vec<Triangle>,
    /// The words of [`RootGeometry::crossings`], line by line.
    crossings: Vec<u64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// Each side's number, and whether the triangle is on its left.
    pub sides: [(u16, bool); 3],
    /// In halves.
    pub worth: f32,
}

impl RootGeometry {
    pub fn new(game: &Triangles) -> Self {
        let (board, position) = (&*game.board, &game.position);
        let mut lines = Vec::from_iter(position.legal());
        lines.sort_by_cached_key(|line| {
            let [from, to] = line.ends().map(|end| board.rules.points()[end]);
            distance_squared(from, to)
        });
        let mut numbers = vec![[lines.len() as u16; 64]; board.rules.points().len()];
        for (number, [a, b]) in (0..).zip(lines.iter().map(|line| line.ends())) {
            (numbers[a][b], numbers[b][a]) = (number, number);
        }
        let words = lines.len().div_ceil(64);
        let (mut crossings, mut triangles) = (vec![0; lines.len() * words], Vec::new());
        for (number, &line) in lines.iter().enumerate() {
            for (end, crossing) in board.crossings(line).enumerate() {
                for other in set_bits(crossing & position.free_above(end)) {
                    let other = usize::from(numbers[end][other]);
                    crossings[number * words + other / 64] |= 1 << (other % 64);
                }
            }
            let [a, b] = line.ends();
            let is_shortest = |&c: &usize| numbers[a][b] < numbers[a][c].min(numbers[b][c]);
            for c in set_bits(position.apexes(board, line)).filter(is_shortest) {
                let sides = [[a, b, c], [b, c, a], [c, a, b]].map(|[from, to, apex]| {
                    (numbers[from][to], has(board.left_of(from.min(to), from.max(to)), apex))
                });
                triangles.push(Triangle { sides, worth: board.worth([a, b, c]) as f32 });
            }
        }
        RootGeometry { extra_move: board.rules.extra_move(), lines, triangles, crossings }
    }

    /// The numbers of the lines that cross one, as bits.
    #[inline(always)]
    pub fn crossings(&self, number: usize) -> &[u64] {
        let words = self.lines.len().div_ceil(64);
        &self.crossings[number * words..][..words]
    }
}
