//! A few numbers that describe a cutter of any size, as inputs to what is learned.

use lionshare_core::Seat;

use super::layout::Layout;
use crate::Shape;
use crate::shape::MAX_CELLS;

pub const TRAITS: usize = 7;

/// Each is from about -1 to 1, and near 0 for an ordinary cutter of 8 cells, except the first.
pub fn traits(shape: &Shape) -> [f32; TRAITS] {
    let (size, height, width) = (shape.size() as f32, shape.height() as f32, shape.width() as f32);
    let smallness = (8.0 - size).max(0.0) / 3.0;
    let largeness = (size - 8.0).max(0.0) / 3.0;
    let spread = 3.0 * (height + width) / (size + 1.0) - 2.6;
    let straightness = f32::from(height.min(width) == 1.0);
    let symmetry = f32::from(shape.rotations().count() < 4);
    [1.0, smallness, largeness, length(shape), spread, straightness * smallness, symmetry]
}

pub const TRAITS_IN_GAME: usize = TRAITS + 2 * RELATIONS;
const RELATIONS: usize = 4;

/// A cutter's traits, and then how it relates to its owner's cutters and to the opponent's.
pub fn traits_in_game(layout: &Layout, cutter: usize) -> [f32; TRAITS_IN_GAME] {
    let shape = layout.shape(cutter);
    let owner = layout.rotations[layout.cutters[cutter].rotations.start].seat;
    let relations = |seat: Seat| -> [f32; RELATIONS] {
        let others = Vec::from_iter(layout.cutters_of(seat).map(|other| layout.shape(other)));
        let nests = |other: &&&Shape| {
            other.size() != shape.size() && Overlaps::new(shape, other).nesting() > 0.0
        };
        let (smaller, larger) =
            others.split_at(others.partition_point(|other| other.size() < shape.size()));
        let nested = |others: &[&Shape]| others.iter().filter(nests).count() as f32;
        let (smallest, middling) = smaller.split_at(smaller.len().min(1));
        [
            nested(smallest),
            nested(middling).min(1.0),
            nested(larger).min(2.0) / 2.0,
            length(others[0]),
        ]
    };
    let all = [&traits(shape)[..], &relations(owner), &relations(owner.other())].concat();
    all.try_into().expect("they are all there")
}

fn length(shape: &Shape) -> f32 {
    2.0 * shape.height().max(shape.width()) as f32 / shape.size() as f32 - 1.3
}

/// The ways to lay one cutter over another.
pub struct Overlaps {
    /// By the number of cells that they then share, as a mean over the rotations.
    pub by_cells: [f32; MAX_CELLS + 1],
    pub smaller: usize,
    larger: usize,
}

impl Overlaps {
    pub fn new(a: &Shape, b: &Shape) -> Overlaps {
        const SHIFTS: usize = 2 * MAX_CELLS;
        let mut by_cells = [0.0; _];
        let (mut shared, share) = ([0u8; SHIFTS * SHIFTS], 1.0 / b.rotations().count() as f32);
        let index = |cell: &crate::Cell| usize::from(cell.row) * SHIFTS + usize::from(cell.column);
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
    pub fn nesting(&self) -> f32 {
        2.0 * (self.by_cells[self.smaller] / (self.larger - self.smaller + 1) as f32).sqrt()
    }
}
