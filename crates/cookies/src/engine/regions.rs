//! The dough that can still be cut, split into regions that no placement joins.

use lionshare_core::Seat;

use super::layout::{Layout, Placement};
use crate::Grid;
use crate::placements::Placements;

/// All the placements of one region, in the order of their first cells.
#[derive(Debug)]
pub struct Region {
    pub placements: Vec<Placement>,
    /// The only seat that can cut here, unless the region is contested.
    pub owner: Option<Seat>,
}

impl Region {
    /// The cells that its placements cover, in reading order.
    pub fn cells(&self, layout: &Layout) -> Vec<usize> {
        let mut cells =
            Vec::from_iter(self.placements.iter().flat_map(|&placement| layout.cells(placement)));
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

pub fn placements(layout: &Layout, dough: &Grid) -> Vec<Placement> {
    let mut placements = Vec::new();
    for (index, rotation) in layout.rotations.iter().enumerate() {
        placements.extend(Placements::find(dough, &rotation.shape).corners.cells().map(|corner| {
            Placement { rotation: index as u8, corner: layout.index(corner) as u16 }
        }));
    }
    placements
}

pub fn regions(layout: &Layout, dough: &Grid) -> Vec<Region> {
    let placements = placements(layout, dough);
    // A union-find forest over the cells.
    let mut parents = Vec::from_iter(0..layout.plane_length());
    let root = |parents: &mut [usize], mut cell: usize| {
        while parents[cell] != cell {
            parents[cell] = parents[parents[cell]];
            cell = parents[cell];
        }
        cell
    };
    for &placement in &placements {
        let first = root(&mut parents, layout.first_cell(placement));
        for cell in layout.cells(placement) {
            let other = root(&mut parents, cell);
            parents[other] = first;
        }
    }
    let mut sorted = Vec::from_iter(placements.iter().map(|&placement| {
        let first = layout.first_cell(placement);
        (root(&mut parents, first), first, placement)
    }));
    sorted.sort_unstable();
    let region = |members: &[(usize, usize, Placement)]| {
        let placements = Vec::from_iter(members.iter().map(|member| member.2));
        let seat = layout.rotation(placements[0]).seat;
        let is_owned = placements.iter().all(|&other| layout.rotation(other).seat == seat);
        Region { placements, owner: is_owned.then_some(seat) }
    };
    sorted.chunk_by(|a, b| a.0 == b.0).map(region).collect()
}
