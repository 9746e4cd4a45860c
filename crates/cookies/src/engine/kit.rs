//! What stays the same through one game's cutting: the layout of planes, and the cutters in it.
//!
//! A plane has a number for each cell, row after row, with a column of nothing between the rows
//! and a margin at both ends. So a shape is a list of offsets, and no loop needs a test for an edge.

use std::ops::Range;

use lionshare_core::{BySeat, Seat};

use super::weights::{Curves, UNITS, Weights};
use crate::shape::MAX_CELLS;
use crate::{Cell, Cut, Shape};

/// The cells that a vector of bytes holds, and so the width of the window around a cut.
pub const LANES: usize = 32;
/// The cells that a loop handles at once: four vectors, to share the work of finding them.
pub const BLOCK: usize = 4 * LANES;

/// A cut, as the engine names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// An index into [`Kit::turns`].
    pub turn: u8,
    /// Its corner in a plane.
    pub at: u16,
}

/// One rotation of a cutter.
#[derive(Debug)]
pub struct Turn {
    pub shape: Shape,
    pub seat: Seat,
    /// An index into [`Kit::cutters`].
    pub cutter: usize,
    /// Its cells' offsets from its corner, in a plane.
    pub cells: Vec<usize>,
    /// The same in a window, whose rows are [`LANES`] long.
    pub window_cells: Vec<usize>,
    /// Those of `cells` that have another to their right, and those that have one below.
    pub links: [Vec<usize>; 2],
    /// Links downward without those that close a square.
    pub needed_down: Vec<usize>,
    /// For each other turn: the rows of a window around this one that mark the corners at which the
    /// other overlaps it.
    pub shadows: Vec<Vec<[u8; LANES]>>,
}

#[derive(Debug)]
pub struct Cutter {
    pub turns: Range<usize>,
    pub curves: Curves,
}

#[derive(Debug)]
pub struct Kit {
    pub stride: usize,
    /// The dough's part of a plane, in whole blocks.
    pub span: Range<usize>,
    pub turns: Vec<Turn>,
    /// Seat 0's, then seat 1's, each from the smallest.
    pub cutters: Vec<Cutter>,
    pub caps: BySeat<[u8; UNITS]>,
}

impl Kit {
    /// `weights` are for each seat's cutters.
    pub fn new(side: usize, cutters: BySeat<&[Shape]>, weights: BySeat<&Weights>) -> Kit {
        let stride = (side + 1).max(LANES);
        let margin = ((MAX_CELLS + 4) * stride).next_multiple_of(BLOCK);
        let span = margin..margin + (side * stride).next_multiple_of(BLOCK);
        let caps = weights.map(Weights::caps);
        let mut kit = Kit { stride, span, turns: Vec::new(), cutters: Vec::new(), caps };
        for seat in Seat::BOTH {
            let mut own = cutters[seat].to_vec();
            own.sort_by_key(Shape::size);
            for cutter in own {
                let (first, index) = (kit.turns.len(), kit.cutters.len());
                kit.turns
                    .extend(cutter.rotations().map(|shape| Turn::new(shape, seat, index, stride)));
                let curves = weights[seat].curves(cutter.size());
                kit.cutters.push(Cutter { turns: first..kit.turns.len(), curves });
            }
        }
        let shapes = Vec::from_iter(kit.turns.iter().map(|turn| turn.shape));
        for turn in &mut kit.turns {
            turn.shadows = shapes.iter().map(|other| shadow(&turn.shape, other)).collect();
        }
        kit
    }

    pub fn plane<T: Clone + Default>(&self) -> Vec<T> {
        vec![T::default(); self.span.end + self.span.start]
    }

    #[inline(always)]
    pub fn blocks(&self) -> impl Iterator<Item = usize> + use<> {
        self.span.clone().step_by(BLOCK)
    }

    /// The indexes of a seat's cutters.
    #[inline(always)]
    pub fn cutters_of(&self, seat: Seat) -> Range<usize> {
        let each = self.cutters.len() / 2;
        each * seat as usize..each * (seat as usize + 1)
    }

    pub fn place(&self, cell: Cell) -> usize {
        self.span.start + usize::from(cell.row) * self.stride + usize::from(cell.column)
    }

    pub fn cut(&self, Spot { turn, at }: Spot) -> Cut {
        let offset = usize::from(at) - self.span.start;
        let corner = Cell::new(offset / self.stride, offset % self.stride);
        Cut { shape: self.turns[usize::from(turn)].shape, corner }
    }
}

impl Turn {
    fn new(shape: Shape, seat: Seat, cutter: usize, stride: usize) -> Turn {
        let offsets = |stride: usize| {
            Vec::from_iter(
                shape
                    .cells()
                    .iter()
                    .map(|cell| usize::from(cell.row) * stride + usize::from(cell.column)),
            )
        };
        let cells = offsets(stride);
        let linked = |step: usize| {
            Vec::from_iter(cells.iter().copied().filter(|at| cells.contains(&(at + step))))
        };
        let links = [linked(1), linked(stride)];
        let needed_down =
            links[1].iter().copied().filter(|at| !links[1].contains(&(at + 1))).collect();
        Turn {
            shape,
            seat,
            cutter,
            window_cells: offsets(LANES),
            cells,
            links,
            needed_down,
            shadows: Vec::new(),
        }
    }
}

/// The columns of a window that lie to the left of the cut.
#[inline(always)]
pub fn left_margin(cut: &Shape) -> usize {
    (LANES - cut.width()) / 2
}

/// Its first row is `other.height() - 1` above the cut's. Placements that would stick out of the
/// window are left out, which only a straight cutter of 12 can do.
fn shadow(cut: &Shape, other: &Shape) -> Vec<[u8; LANES]> {
    let mut rows = vec![[0; LANES]; cut.height() + other.height() - 1];
    for own in cut.cells() {
        for cell in other.cells() {
            let row = usize::from(own.row) + other.height() - 1 - usize::from(cell.row);
            let column =
                (left_margin(cut) + usize::from(own.column)).checked_sub(cell.column.into());
            if let Some(column) = column.filter(|column| column + other.width() <= LANES) {
                rows[row][column] = u8::MAX;
            }
        }
    }
    rows
}
