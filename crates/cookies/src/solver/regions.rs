//! The dough that can still be cut, split into regions that no placement joins.

use std::sync::OnceLock;

use lionshare_core::{Budget, Seat};
use lionshare_solving::Bounds;

use super::packing::pack;
use crate::Grid;
use crate::layout::{Layout, Placement};
use crate::placements::Placements;

#[derive(Clone, Debug)]
pub struct Region {
    /// In the order of their first cells.
    pub placements: Vec<Placement>,
    /// The cells that they cover, in reading order.
    pub cells: Vec<usize>,
    /// The only seat that can cut here, unless the region is contested.
    pub owner: Option<Seat>,
    packed: OnceLock<Bounds>,
}

impl Region {
    fn new(layout: &Layout, placements: Vec<Placement>) -> Region {
        let mut cells =
            Vec::from_iter(placements.iter().flat_map(|&placement| layout.cells(placement)));
        cells.sort_unstable();
        cells.dedup();
        let seat = layout.rotation(placements[0]).seat;
        let is_owned = placements.iter().all(|&other| layout.rotation(other).seat == seat);
        Region { placements, cells, owner: is_owned.then_some(seat), packed: OnceLock::new() }
    }

    /// Bounds on what it adds to `seat`'s lead, if it is territory. They are worked out once.
    pub fn worth(&self, layout: &Layout, seat: Seat, budget: &Budget) -> Option<Bounds> {
        let owner = self.owner?;
        let packed = *self.packed.get_or_init(|| pack(layout, self, budget).points);
        Some(if owner == seat { packed } else { -packed })
    }

    /// The regions that one of its placements leaves of it.
    pub fn after(&self, layout: &Layout, cut: Placement) -> Vec<Region> {
        let mut is_cut = vec![false; layout.plane_length()];
        layout.cells(cut).for_each(|cell| is_cut[cell] = true);
        let fits = |&placement: &Placement| layout.cells(placement).all(|cell| !is_cut[cell]);
        split(layout, &Vec::from_iter(self.placements.iter().copied().filter(fits)))
    }
}

pub fn find_placements(layout: &Layout, dough: &Grid) -> Vec<Placement> {
    let mut placements = Vec::new();
    for (index, rotation) in layout.rotations.iter().enumerate() {
        placements.extend(Placements::find(dough, &rotation.shape).corners.cells().map(|corner| {
            Placement { rotation: index as u8, corner: layout.index(corner) as u16 }
        }));
    }
    placements
}

/// The dough's regions. Cells that nobody can cut are in none.
pub fn find_regions(layout: &Layout, dough: &Grid) -> Vec<Region> {
    split(layout, &find_placements(layout, dough))
}

fn split(layout: &Layout, placements: &[Placement]) -> Vec<Region> {
    // A union-find forest over the cells.
    let mut parents = Vec::from_iter(0..layout.plane_length() as u16);
    let root = |parents: &mut [u16], mut cell: usize| {
        while usize::from(parents[cell]) != cell {
            parents[cell] = parents[usize::from(parents[cell])];
            cell = parents[cell].into();
        }
        cell
    };
    for &placement in placements {
        let first = root(&mut parents, layout.first_cell(placement));
        for cell in layout.cells(placement) {
            let other = root(&mut parents, cell);
            parents[other] = first as u16;
        }
    }
    let mut sorted = Vec::from_iter(placements.iter().map(|&placement| {
        let first = layout.first_cell(placement);
        (root(&mut parents, first), first, placement)
    }));
    sorted.sort_unstable();
    let regions = sorted.chunk_by(|a, b| a.0 == b.0);
    regions.map(|members| Region::new(layout, members.iter().map(|it| it.2).collect())).collect()
}
