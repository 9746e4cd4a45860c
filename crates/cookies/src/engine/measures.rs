//! Numbers that describe a cutter, and how two fit together, as inputs to what is learned. Each is
//! from about -1 to 1.

use std::array;

use crate::shape::MAX_CELLS;
use crate::{Cell, Shape};

/// Small, middling and large cutters have weights of their own.
pub const CLASSES: usize = 3;
pub const OF_FORM: usize = 10;
pub const PENTOMINOES: usize = 18;
pub const OF_OUTLINE: usize = 5;
pub const OF_PAIR: usize = 5;
pub const OF_CONTACT: usize = 2;

/// The side of a square table of all the shifts that make two cutters overlap or touch.
const SHIFTS: usize = 2 * MAX_CELLS + 1;

pub fn class(shape: &Shape) -> usize {
    (shape.size() - 4) / 3
}

/// The first is always 1.
pub fn of_form(shape: &Shape) -> [f32; OF_FORM] {
    let (size, height, width) = (shape.size() as f32, shape.height() as f32, shape.width() as f32);
    let smallness = (8.0 - size).max(0.0) / 3.0;
    let largeness = (size - 8.0).max(0.0) / 3.0;
    let length = 2.0 * height.max(width) / size - 1.3;
    let spread = 3.0 * (height + width) / (size + 1.0) - 2.6;
    let straightness = f32::from(height.min(width) == 1.0);
    let symmetry = f32::from(shape.rotations().count() < 4);
    let size_in_class = size - (5 + 3 * class(shape)) as f32;
    let squares = shape.cells().iter().filter(|cell| {
        let has = |row, column| {
            shape.cells().contains(&Cell { row: cell.row + row, column: cell.column + column })
        };
        has(0, 1) && has(1, 0) && has(1, 1)
    });
    let thickness = 3.0 * squares.count() as f32 / size;
    [
        1.0,
        smallness,
        largeness,
        length,
        spread,
        straightness * smallness,
        symmetry,
        size_in_class,
        thickness,
        straightness,
    ]
}

/// How it lies along a straight edge, and in a lane.
pub fn of_outline(shape: &Shape) -> [f32; OF_OUTLINE] {
    let (size, height, width) = (shape.size() as f32, shape.height(), shape.width());
    let mut on_sides = [0.0f32; 4];
    for cell in shape.cells() {
        let (row, column) = (usize::from(cell.row), usize::from(cell.column));
        let is_on = [row == 0, row == height - 1, column == 0, column == width - 1];
        on_sides = array::from_fn(|side| on_sides[side] + f32::from(is_on[side]));
    }
    on_sides.sort_by(|a, b| b.total_cmp(a));
    [
        3.0 * on_sides[0] / size - 1.5,
        3.0 * on_sides[1] / size - 1.0,
        f32::from(height.min(width) == 2),
        f32::from(height.min(width) == 3),
        3.0 * size / (height * width) as f32 - 2.0,
    ]
}

/// How freely each pentomino fits inside it.
pub fn pentomino_nestings(shape: &Shape) -> impl Iterator<Item = f32> {
    Shape::all(5).iter().map(|pentomino| Overlaps::new(shape, pentomino).nesting())
}

pub fn of_pair(a: &Shape, b: &Shape) -> [f32; OF_PAIR] {
    let overlaps = Overlaps::new(a, b);
    let (smaller, by_cells) = (overlaps.smaller, &overlaps.by_cells);
    let most = by_cells.iter().rposition(|&ways| ways > 0.0).unwrap_or(0);
    [
        overlaps.nesting(),
        f32::from(most == smaller),
        2.0 * most as f32 / smaller as f32 - 1.4,
        by_cells[smaller - 1].sqrt(),
        4.0 * by_cells.iter().sum::<f32>() / (a.size() * b.size()) as f32 - 2.4,
    ]
}

/// How snugly two cutters can lie side by side, by the edges that they then share: in the best
/// rotation, and as a mean over the rotations.
pub fn of_contact(a: &Shape, b: &Shape) -> [f32; OF_CONTACT] {
    let most_edges = Vec::from_iter(b.rotations().map(|turned| {
        let mut edges = [0u8; SHIFTS * SHIFTS];
        let beside = |shift| [shift - SHIFTS, shift - 1, shift + 1, shift + SHIFTS];
        shifts(a, &turned).flat_map(beside).for_each(|shift| edges[shift] += 1);
        shifts(a, &turned).for_each(|shift| edges[shift] = 0);
        f32::from(edges.into_iter().fold(0, u8::max)) / a.size().min(b.size()) as f32
    }));
    let mean = most_edges.iter().sum::<f32>() / most_edges.len() as f32;
    [2.0 * most_edges.into_iter().fold(0.0, f32::max) - 1.6, 2.0 * mean - 1.4]
}

/// For each cell of `a` and each of `b`, the shift that lays one on the other.
fn shifts(a: &Shape, b: &Shape) -> impl Iterator<Item = usize> {
    let index = |cell: &Cell| usize::from(cell.row) * SHIFTS + usize::from(cell.column);
    a.cells().iter().flat_map(move |own| {
        b.cells().iter().map(move |other| MAX_CELLS * (SHIFTS + 1) + index(own) - index(other))
    })
}

/// The ways to lay one cutter over another.
struct Overlaps {
    /// By the number of cells that they then share, as a mean over the rotations.
    by_cells: [f32; MAX_CELLS + 1],
    smaller: usize,
    larger: usize,
}

impl Overlaps {
    fn new(a: &Shape, b: &Shape) -> Overlaps {
        let mut by_cells = [0.0; _];
        let (mut shared, share) = ([0u8; SHIFTS * SHIFTS], 1.0 / b.rotations().count() as f32);
        for turned in b.rotations() {
            shifts(a, &turned).for_each(|shift| shared[shift] += 1);
            shifts(a, &turned).for_each(|shift| {
                by_cells[usize::from(std::mem::take(&mut shared[shift]))] += share
            });
        }
        by_cells[0] = 0.0;
        Overlaps { by_cells, smaller: a.size().min(b.size()), larger: a.size().max(b.size()) }
    }

    /// How freely the smaller fits inside the larger: 0 if it doesn't, and at most about 2.
    fn nesting(&self) -> f32 {
        2.0 * (self.by_cells[self.smaller] / (self.larger - self.smaller + 1) as f32).sqrt()
    }
}

/// Whether the smaller of two cutters fits inside the larger.
#[cfg(feature = "lab")]
pub fn nests(a: &Shape, b: &Shape) -> bool {
    Overlaps::new(a, b).nesting() > 0.0
}
