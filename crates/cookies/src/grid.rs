use std::fmt;

use lionshare_core::set_bits;

use crate::shape::MAX_CELLS;
use crate::{Cell, Cut, Rules};

/// Empty rows below the dough let a shape be tried in any row without a test for the edge.
const ROWS: usize = Rules::MAX_SIDE + MAX_CELLS;

/// A set of cells as a bitboard: a word for each row, with column 0 in its lowest bit.
///
/// ```
/// use lionshare_cookies::{Cell, Cookies, Rules};
/// use lionshare_core::Game;
///
/// let game = Cookies::new(Rules::new(4, &[4])?);
/// assert_eq!(game.dough().rows()[..5], [0b1111, 0b1111, 0b1111, 0b1111, 0]);
/// assert!(game.dough().contains(Cell { row: 3, column: 0 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Grid(pub(crate) [u64; ROWS]);

impl Grid {
    pub(crate) const EMPTY: Grid = Grid([0; ROWS]);

    pub(crate) fn square(side: usize) -> Grid {
        let mut grid = Grid::EMPTY;
        grid.0[..side].fill(u64::MAX >> (Rules::MAX_SIDE - side));
        grid
    }

    /// Its 64 rows, from the top.
    #[inline]
    pub fn rows(&self) -> &[u64] {
        &self.0[..Rules::MAX_SIDE]
    }

    /// Whether it holds `cell`.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let row =
            self.0.get(usize::from(cell.row)).and_then(|row| row.checked_shr(cell.column.into()));
        row.is_some_and(|bits| bits & 1 == 1)
    }

    /// Its number of cells.
    #[inline]
    pub fn count(&self) -> usize {
        self.rows().iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Its cells, in reading order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let rows = self.rows().iter().enumerate();
        rows.flat_map(|(row, &bits)| set_bits(bits).map(move |column| Cell::new(row, column)))
    }

    #[inline]
    pub(crate) fn remove(&mut self, cut: &Cut) {
        for cell in cut.cells() {
            self.0[usize::from(cell.row)] &= !(1 << cell.column);
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, cut: &Cut) {
        for cell in cut.cells() {
            self.0[usize::from(cell.row)] |= 1 << cell.column;
        }
    }

    /// The cells within `steps` of one that it lacks, or of the outside.
    pub(crate) fn surroundings(&self, steps: usize) -> Grid {
        let mut near = Grid(self.0.map(|row| !row)).dilated(steps);
        near.0[..steps].fill(u64::MAX);
        near.0.iter_mut().for_each(|row| *row |= !(u64::MAX << steps) | !(u64::MAX >> steps));
        near
    }

    /// Its cells, and those within `steps` of one.
    pub(crate) fn dilated(mut self, steps: usize) -> Grid {
        for _ in 0..steps {
            let mut above = 0;
            for row in 0..Rules::MAX_SIDE {
                let bits = self.0[row];
                self.0[row] |= bits << 1 | bits >> 1 | above | self.0[row + 1];
                above = bits;
            }
        }
        self
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let height = self.0.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
        write!(f, "Grid({:x?})", &self.0[..height])
    }
}

#[cfg(test)]
mod tests {
    use lionshare_core::Seed;

    use super::*;
    use crate::Shape;

    #[test]
    fn nearness_agrees_with_measuring_from_each_cell() {
        let (mut rng, whole) = (Seed(1).rng(), Grid::square(Rules::MAX_SIDE));
        let (mut dough, mut cut_cells) = (whole.clone(), Grid::EMPTY);
        for _ in 0..30 {
            let shape = *rng.pick(Shape::all(5)).unwrap();
            let cut = Cut { shape, corner: Cell::new(rng.below(60), rng.below(60)) };
            dough.remove(&cut);
            cut_cells.insert(&cut);
        }
        assert_eq!(dough.count() + cut_cells.count(), whole.count());

        let (near, surroundings) = (cut_cells.clone().dilated(3), dough.surroundings(3));
        let cut_cells = Vec::from_iter(cut_cells.cells());
        for cell in whole.cells() {
            let steps =
                |other: &Cell| cell.row.abs_diff(other.row) + cell.column.abs_diff(other.column);
            let is_near = cut_cells.iter().any(|other| steps(other) <= 3);
            let is_by_an_edge = [cell.row, cell.column].iter().any(|at| !(3..61).contains(at));
            assert_eq!(near.contains(cell), is_near, "{cell}");
            assert_eq!(surroundings.contains(cell), is_near || is_by_an_edge, "{cell}");
        }
    }

    /// Tests compare games by their `Debug` text, so it must tell any two doughs or cutters apart.
    #[test]
    fn debug_shows_every_cell() {
        assert_eq!(format!("{:?}", Shape::all(2)[0]), "Shape(0,0;0,1)");
        assert_eq!(format!("{:?}", Grid::square(3)), "Grid([7, 7, 7])");
    }
}
