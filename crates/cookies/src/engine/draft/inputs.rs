//! What the draft's model knows of cutters: each one's form, and how each two fit together.

use lionshare_core::Seat;

use super::super::weights::{DESCRIPTORS, descriptors};
use crate::shape::MAX_CELLS;
use crate::{Cell, Shape};

/// Small, middling and large cutters have weights of their own.
const CLASSES: usize = 3;
const PENTOMINOES: usize = 18;
const OF_CUTTER: usize = DESCRIPTORS + 4 + PENTOMINOES;
const OF_PAIR: usize = 5;
pub const INPUTS: usize = 2 * CLASSES * OF_CUTTER + 4 * CLASSES * CLASSES * OF_PAIR;

/// A cutter in its canonical rotation, and whose it is.
pub type Held = (Seat, Shape);

/// Numbers that go into consecutive inputs.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// The first of those inputs, from each seat's point of view.
    pub first: [usize; 2],
    pub values: Vec<f32>,
}

fn class(shape: &Shape) -> usize {
    (shape.size() - 4) / 3
}

pub fn of_cutter((owner, shape): Held, side: usize) -> Inputs {
    let size = shape.size() as f32;
    let squares = shape.cells().iter().filter(|cell| {
        let has = |row, column| {
            shape.cells().contains(&Cell { row: cell.row + row, column: cell.column + column })
        };
        has(0, 1) && has(1, 0) && has(1, 1)
    });
    let mut values = descriptors(&shape).to_vec();
    values.extend([
        size - (5 + 3 * class(&shape)) as f32,
        3.0 * squares.count() as f32 / size,
        f32::from(shape.height() == 1),
        // How cramped the dough is for it.
        shape.width() as f32 * (3.0 / side as f32 - 0.1),
    ]);
    values.extend(Shape::all(5).iter().map(|pentomino| Overlaps::new(&shape, pentomino).nesting()));
    let first = |viewer: Seat| (usize::from(viewer != owner) * CLASSES + class(&shape)) * OF_CUTTER;
    Inputs { first: Seat::BOTH.map(first), values }
}

pub fn of_pair(a: Held, b: Held) -> Inputs {
    let overlaps = Overlaps::new(&a.1, &b.1);
    let (smaller, by_cells) = (overlaps.smaller, &overlaps.by_cells);
    let most = by_cells.iter().rposition(|&ways| ways > 0.0).unwrap_or(0);
    let values = vec![
        overlaps.nesting(),
        f32::from(most == smaller),
        2.0 * most as f32 / smaller as f32 - 1.4,
        by_cells[smaller - 1].sqrt(),
        4.0 * by_cells.iter().sum::<f32>() / (a.1.size() * b.1.size()) as f32 - 2.4,
    ];
    let first = |viewer: Seat| {
        let mut kinds = [a, b]
            .map(|(owner, shape)| (shape.size(), usize::from(viewer != owner), class(&shape)));
        kinds.sort_unstable();
        let kind =
            kinds.iter().fold(0, |kind, (_, side, class)| (kind * 2 + side) * CLASSES + class);
        2 * CLASSES * OF_CUTTER + kind * OF_PAIR
    };
    Inputs { first: Seat::BOTH.map(first), values }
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
        const SHIFTS: usize = 2 * MAX_CELLS;
        let mut by_cells = [0.0; _];
        let (mut shared, share) = ([0u8; SHIFTS * SHIFTS], 1.0 / b.rotations().count() as f32);
        let index = |cell: &Cell| usize::from(cell.row) * SHIFTS + usize::from(cell.column);
        for turned in b.rotations() {
            let shifts = a.cells().iter().flat_map(|own| {
                turned
                    .cells()
                    .iter()
                    .map(move |other| MAX_CELLS * (SHIFTS + 1) + index(own) - index(other))
            });
            shifts.clone().for_each(|shift| shared[shift] += 1);
            shifts.for_each(|shift| {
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
