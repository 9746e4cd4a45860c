use std::fmt;

/// A square of the dough or of a shape, counted from 0 at the top left.
///
/// ```
/// assert_eq!(lionshare_cookies::Cell { row: 3, column: 7 }.to_string(), "3,7");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counted downwards.
    pub row: u8,
    /// Counted to the right.
    pub column: u8,
}

impl Cell {
    #[inline]
    pub(crate) fn new(row: usize, column: usize) -> Cell {
        Cell { row: row as u8, column: column as u8 }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}
