//! What stays the same through one game's cutting: the cutters, and where each cell is in a plane.
//!
//! A plane has a number for each cell, row after row, with empty columns between the rows and a
//! margin at both ends. So a shape is a list of offsets, and no loop needs a test for an edge.

use std::ops::Range;

use lionshare_core::{BySeat, Game, Seat};

use crate::shape::MAX_CELLS;
use crate::{Cell, Cookies, Cut, Grid, Rules, Shape};

/// The distance from a cell to the one below it. It is the same for all sides, as a constant is faster.
pub const STRIDE: usize = Rules::MAX_SIDE + 1;
/// The engine reads this many rows of a plane at a time, so the margins leave room for that.
pub const BLOCK_ROWS: usize = 4;
const MARGIN: usize = (MAX_CELLS + BLOCK_ROWS) * STRIDE;

/// A cut, in the layout's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    /// An index into [`Layout::rotations`].
    pub rotation: u8,
    /// Its corner's index in a plane.
    pub corner: u16,
}

/// One rotation of a cutter.
#[derive(Debug)]
pub struct Rotation {
    pub shape: Shape,
    pub seat: Seat,
    /// Its cells' offsets from its corner, in ascending order.
    pub offsets: Vec<usize>,
    /// Its cells as a word for each row, as in a [`Grid`].
    pub rows: Vec<u64>,
}

#[derive(Debug)]
pub struct Layout {
    pub side: usize,
    /// The dough's part of a plane.
    pub span: Range<usize>,
    pub rotations: Vec<Rotation>,
    /// Each cutter's range of `rotations`: seat 0's, then seat 1's, each from the smallest.
    pub cutters: Vec<Range<usize>>,
}

impl Layout {
    pub fn new(side: usize, shapes: &BySeat<Vec<Shape>>) -> Layout {
        let (mut rotations, mut cutters) = (Vec::<Rotation>::new(), Vec::new());
        for seat in Seat::BOTH {
            let mut own = shapes[seat].clone();
            own.sort_by_key(Shape::size);
            for cutter in own {
                let first = rotations.len();
                rotations
                    .extend(cutter.canonical().rotations().map(|shape| Rotation::new(shape, seat)));
                cutters.push(first..rotations.len());
            }
        }
        Layout { side, span: MARGIN..MARGIN + side * STRIDE, rotations, cutters }
    }

    /// For a game whose draft is over.
    pub fn of(game: &Cookies) -> Layout {
        Layout::new(game.rules().side(), &game.draft.cutters)
    }

    /// A cutter in one of its rotations.
    pub fn shape(&self, cutter: usize) -> &Shape {
        &self.rotations[self.cutters[cutter].start].shape
    }

    /// The length of a plane, with its margins.
    pub fn plane_length(&self) -> usize {
        self.span.end + MARGIN
    }

    /// The indexes of a seat's cutters.
    #[inline(always)]
    pub fn cutters_of(&self, seat: Seat) -> Range<usize> {
        let each = self.cutters.len() / 2;
        each * seat as usize..each * (seat as usize + 1)
    }

    /// The indexes of all the rotations of a seat's cutters.
    pub fn rotations_of(&self, seat: Seat) -> Range<usize> {
        let own = &self.cutters[self.cutters_of(seat)];
        own[0].start..own[own.len() - 1].end
    }

    /// Those that the next cut may use: on a whole dough, only the smallest cutter's.
    pub fn allowed_rotations(&self, seat: Seat, dough: &Grid) -> Range<usize> {
        match dough.count() == self.side * self.side {
            true => self.cutters[self.cutters_of(seat).start].clone(),
            false => self.rotations_of(seat),
        }
    }

    #[inline(always)]
    pub fn rotation(&self, placement: Placement) -> &Rotation {
        &self.rotations[usize::from(placement.rotation)]
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        MARGIN + usize::from(cell.row) * STRIDE + usize::from(cell.column)
    }

    #[inline(always)]
    pub fn cell(&self, index: usize) -> Cell {
        let offset = index - MARGIN;
        Cell::new(offset / STRIDE, offset % STRIDE)
    }

    /// The indexes of a placement's cells.
    #[inline(always)]
    pub fn cells(&self, placement: Placement) -> impl Iterator<Item = usize> {
        let corner = usize::from(placement.corner);
        self.rotation(placement).offsets.iter().map(move |offset| corner + offset)
    }

    /// The index of a placement's first cell in reading order.
    pub fn first_cell(&self, placement: Placement) -> usize {
        usize::from(placement.corner) + self.rotation(placement).offsets[0]
    }

    #[inline]
    pub fn cut(&self, placement: Placement) -> Cut {
        Cut { shape: self.rotation(placement).shape, corner: self.cell(placement.corner.into()) }
    }

    /// # Panics
    /// If the cut is not made with one of the cutters.
    pub fn placement(&self, cut: &Cut) -> Placement {
        let rotation = self.rotations.iter().position(|rotation| rotation.shape == cut.shape);
        Placement {
            rotation: rotation.expect("a game's cuts are made with its cutters") as u8,
            corner: self.index(cut.corner) as u16,
        }
    }
}

impl Rotation {
    fn new(shape: Shape, seat: Seat) -> Rotation {
        let (mut offsets, mut rows) = (Vec::new(), vec![0; shape.height()]);
        for cell in shape.cells() {
            offsets.push(usize::from(cell.row) * STRIDE + usize::from(cell.column));
            rows[usize::from(cell.row)] |= 1 << cell.column;
        }
        Rotation { shape, seat, offsets, rows }
    }
}
