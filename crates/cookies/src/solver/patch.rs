//! A small part of the dough in the form that the search is quickest on: each cut is a mask of cells.

use lionshare_core::{BySeat, Seat, set_bits};
use lionshare_solving::Bounds;

use super::regions::Region;
use crate::Cell;
use crate::layout::Layout;

/// A set of a patch's cells.
pub type Cells = u128;

#[derive(Clone, Debug, Default)]
pub struct Patch<'a> {
    /// The cell that each bit stands for.
    frame: &'a [Cell],
    /// Seat 0's cuts, and then seat 1's.
    cuts: Vec<Cells>,
    first_seats_count: usize,
    /// The cells that each seat's cuts cover.
    pub covered: BySeat<Cells>,
}

impl<'a> Patch<'a> {
    /// `frame` lists the region's cells, which must be few enough for a mask.
    pub fn new(layout: &Layout, region: &Region, frame: &'a [Cell]) -> Self {
        let bit = |cell| 1 << region.cells.partition_point(|&other| other < cell);
        Patch::of(frame, region.placements.len(), |seat| {
            let own = region.placements.iter().filter(move |&&it| layout.rotation(it).seat == seat);
            own.map(|&placement| layout.cells(placement).map(bit).sum())
        })
    }

    fn of<I: Iterator<Item = Cells>>(
        frame: &'a [Cell],
        most: usize,
        cuts: impl Fn(Seat) -> I,
    ) -> Self {
        let mut patch = Patch { frame, cuts: Vec::with_capacity(most), ..Patch::default() };
        for seat in Seat::BOTH {
            patch.first_seats_count = patch.cuts.len();
            for cut in cuts(seat) {
                patch.cuts.push(cut);
                patch.covered[seat] |= cut;
            }
        }
        patch
    }

    /// What is left when these cells are gone.
    pub fn without(&self, cells: Cells) -> Self {
        let left = |seat| self.cuts(seat).iter().copied().filter(move |cut| cut & cells == 0);
        Patch::of(self.frame, self.cuts.len(), left)
    }

    pub fn cuts(&self, seat: Seat) -> &[Cells] {
        BySeat(self.cuts.split_at(self.first_seats_count).into())[seat]
    }

    /// The number of both seats' cuts.
    pub fn cut_count(&self) -> usize {
        self.cuts.len()
    }

    pub fn cells(&self) -> Cells {
        self.covered[Seat::First] | self.covered[Seat::Second]
    }

    /// Where some of its cells lie on the dough.
    pub fn places(&self, cells: Cells) -> impl Iterator<Item = Cell> + Clone {
        let bits = set_bits(cells as u64).chain(set_bits((cells >> 64) as u64).map(|bit| 64 + bit));
        bits.map(|bit| self.frame[bit])
    }

    /// The cells of each of its regions.
    pub fn regions(&self) -> impl Iterator<Item = Cells> {
        let mut rest = self.cells();
        std::iter::from_fn(move || {
            let (mut region, mut before) = (rest & rest.wrapping_neg(), 0);
            while region != before && region != rest {
                before = region;
                for &cut in &self.cuts {
                    region |= if cut & region != 0 { cut } else { 0 };
                }
            }
            rest ^= region;
            (region != 0).then_some(region)
        })
    }

    /// The only seat that can cut in one of its regions, unless that is contested.
    pub fn owner(&self, region: Cells) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.covered[seat.other()] & region == 0)
    }

    /// Bounds on what `seat` gains here. A seat can pack no more than the cells that it covers, and
    /// is sure of any packing of the cells that the other seat doesn't cover.
    pub fn packing_bounds(&self, seat: Seat) -> Bounds {
        let sure = |seat: Seat| {
            let lost = self.covered[seat.other()];
            let take =
                |taken: Cells, &cut: &Cells| if taken & cut == 0 { taken | cut } else { taken };
            size(self.cuts(seat).iter().fold(lost, take) ^ lost) - size(lost)
        };
        Bounds { lower: sure(seat), upper: -sure(seat.other()) }
    }

    /// How good a cut looks for `seat`: it should be large, and spoil more for the opponent.
    pub fn promise(&self, seat: Seat, cut: Cells) -> i64 {
        let [(own_cuts, own_cells), (other_cuts, other_cells)] = [seat, seat.other()].map(|seat| {
            let (mut count, mut covered) = (0, 0);
            for &other in self.cuts(seat) {
                let fits = other & cut == 0;
                count += i64::from(fits);
                covered |= if fits { other } else { 0 };
            }
            (count, size(covered))
        });
        8 * size(cut) + 2 * own_cuts + 4 * own_cells - 4 * other_cuts - 10 * other_cells
    }
}

pub fn size(cells: Cells) -> i64 {
    cells.count_ones().into()
}
