use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt;
use std::sync::OnceLock;

use crate::{Cell, MoveError, Rules};

/// The most cells that a shape has, and so its greatest height or width.
pub(crate) const MAX_CELLS: usize = *Rules::SIZES.end();

/// A cutter turned one way: up to 12 connected cells, shifted to touch row 0 and column 0.
///
/// ```
/// use lionshare_cookies::Shape;
///
/// let ell: Shape = "5,5;6,5;7,5;7,6".parse()?;
/// assert_eq!(ell.to_string(), "0,0;1,0;2,0;2,1");
/// assert!(ell.is_rotation_of(&ell.rotated()));
/// assert!(!ell.is_rotation_of(&ell.mirrored()));
/// # Ok::<(), lionshare_cookies::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    /// In reading order, then zeros.
    cells: [Cell; MAX_CELLS],
    size: u8,
    height: u8,
    width: u8,
}

impl Shape {
    /// The shape of some `(row, column)` cells, which may be anywhere and in any order.
    ///
    /// # Errors
    /// If there are none or more than 12, if one is repeated, or if they aren't connected.
    pub fn new(cells: &[(u32, u32)]) -> Result<Shape, MoveError> {
        if !(1..=MAX_CELLS).contains(&cells.len()) {
            return Err(MoveError::CellCount(cells.len()));
        }
        let mut repeats = (1..cells.len()).filter(|&index| cells[..index].contains(&cells[index]));
        if let Some((row, column)) = repeats.next().map(|index| cells[index]) {
            return Err(MoveError::RepeatedCell { row, column });
        }
        if !is_connected(cells) {
            return Err(MoveError::Disconnected);
        }
        Ok(Shape::shifted(cells.iter().map(|&(row, column)| (row.into(), column.into()))))
    }

    /// The [canonical](Shape::canonical) rotation of every cutter of `size`, the flattest first.
    /// There are none of size 0 or above 12.
    ///
    /// ```
    /// assert_eq!(lionshare_cookies::Shape::all(4).len(), 7);
    /// ```
    pub fn all(size: usize) -> &'static [Shape] {
        static BY_SIZE: [OnceLock<Vec<Shape>>; MAX_CELLS + 1] = [const { OnceLock::new() }; _];
        BY_SIZE.get(size).map_or(&[], |list| list.get_or_init(|| enumerate(size)))
    }

    /// The shapes that are this one and one more cell, some of them twice.
    pub(crate) fn grown(&self) -> impl Iterator<Item = Shape> {
        let beside = |(row, column)| {
            [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
        };
        let neighbours =
            self.places().flat_map(beside).filter(|&new| self.places().all(|old| old != new));
        neighbours.map(|new| Shape::shifted(self.places().chain([new])))
    }

    /// The shape of cells that are known to be few, distinct and connected.
    pub(crate) fn shifted(places: impl Iterator<Item = (i64, i64)> + Clone) -> Shape {
        let top = places.clone().map(|(row, _)| row).min().unwrap_or(0);
        let left = places.clone().map(|(_, column)| column).min().unwrap_or(0);
        let mut shape = Shape { cells: Default::default(), size: 0, height: 0, width: 0 };
        for (row, column) in places {
            let cell = Cell { row: (row - top) as u8, column: (column - left) as u8 };
            shape.cells[usize::from(shape.size)] = cell;
            shape.size += 1;
            shape.height = shape.height.max(cell.row + 1);
            shape.width = shape.width.max(cell.column + 1);
        }
        shape.cells[..shape.size.into()].sort_unstable();
        shape
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = (i64, i64)> + Clone {
        self.cells().iter().map(|cell| (cell.row.into(), cell.column.into()))
    }

    /// Its cells, in reading order.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells[..self.size()]
    }

    /// Its number of cells, which is what a cut with it scores.
    #[inline]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// Its number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// Its number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// A quarter turn clockwise.
    #[must_use]
    pub fn rotated(&self) -> Shape {
        // Columns become rows, so a counting sort by column keeps the reading order.
        let mut places = [0; MAX_CELLS + 1];
        self.cells().iter().for_each(|cell| places[usize::from(cell.column) + 1] += 1);
        (1..MAX_CELLS).for_each(|column| places[column] += places[column - 1]);
        let mut turned = Shape { height: self.width, width: self.height, ..*self };
        for cell in self.cells().iter().rev() {
            let place = &mut places[usize::from(cell.column)];
            turned.cells[*place] = Cell { row: cell.column, column: self.height - 1 - cell.row };
            *place += 1;
        }
        turned
    }

    /// Its mirror image, which may be another cutter.
    #[must_use]
    pub fn mirrored(&self) -> Shape {
        Shape::shifted(self.places().map(|(row, column)| (row, -column)))
    }

    /// Its 1, 2 or 4 different rotations, clockwise from itself.
    pub fn rotations(&self) -> impl Iterator<Item = Shape> + use<> {
        let start = *self;
        std::iter::successors(Some(start), move |turn| {
            Some(turn.rotated()).filter(|&next| next != start)
        })
    }

    /// Whether the two are the same cutter.
    pub fn is_rotation_of(&self, other: &Shape) -> bool {
        self.rotations().any(|turn| turn == *other)
    }

    /// The rotation that [`Shape::all`] lists for this cutter. It is no taller than it is wide.
    #[must_use]
    pub fn canonical(&self) -> Shape {
        let first_of_halves = |shape: Shape| shape.min(shape.upside_down());
        match self.height.cmp(&self.width) {
            Ordering::Less => first_of_halves(*self),
            Ordering::Greater => first_of_halves(self.rotated()),
            Ordering::Equal => first_of_halves(*self).min(first_of_halves(self.rotated())),
        }
    }

    /// A half turn, which reverses the reading order.
    fn upside_down(&self) -> Shape {
        let mut turned = *self;
        for (new, old) in turned.cells.iter_mut().zip(self.cells().iter().rev()) {
            *new = Cell { row: self.height - 1 - old.row, column: self.width - 1 - old.column };
        }
        turned
    }
}

fn enumerate(size: usize) -> Vec<Shape> {
    if size <= 1 {
        return vec![Shape::shifted([(0, 0)].into_iter()); size];
    }
    let grown: HashSet<Shape> = Shape::all(size - 1).iter().flat_map(Shape::grown).collect();
    let mut cutters: Vec<Shape> = grown.iter().map(Shape::canonical).collect();
    cutters.sort_unstable_by_key(|&cutter| (cutter.height(), cutter));
    cutters.dedup();
    cutters
}

fn is_connected(cells: &[(u32, u32)]) -> bool {
    let touch = |a: (u32, u32), b: (u32, u32)| {
        matches!((a.0.abs_diff(b.0), a.1.abs_diff(b.1)), (0, 1) | (1, 0))
    };
    let (mut reached, mut visited) = (1u16, 0u16);
    while reached != visited {
        let from = (reached & !visited).trailing_zeros() as usize;
        visited |= 1 << from;
        for (index, &cell) in cells.iter().enumerate() {
            reached |= u16::from(touch(cells[from], cell)) << index;
        }
    }
    reached.count_ones() as usize == cells.len()
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Shape({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_turns_agree_with_turning_each_cell_and_sorting() {
        let turn =
            |shape: &Shape| Shape::shifted(shape.places().map(|(row, column)| (column, -row)));
        for cutter in Shape::all(8).iter().chain(Shape::all(MAX_CELLS).iter().step_by(50)) {
            let turns = Vec::from_iter(
                std::iter::successors(Some(*cutter), |last| Some(turn(last))).take(4),
            );
            let flattest = turns.iter().min_by_key(|turn| (turn.height, turn.cells)).unwrap();
            for shape in &turns {
                assert_eq!((shape.rotated(), shape.canonical()), (turn(shape), *flattest));
            }
        }
    }
}
