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
