//! The most that one seat can cut from a region of its own.

use lionshare_core::Budget;
use lionshare_solving::Bounds;

use super::regions::Region;
use crate::layout::{Layout, Placement};
use crate::work::UNIT;

const NARROWEST_BEAM: usize = 8;
const WIDEST_BEAM: usize = 2048;

#[derive(Debug)]
pub struct Packing {
    pub placements: Vec<Placement>,
    /// Its own points, and the most that any packing has. They differ only if the beam was too narrow.
    pub points: Bounds,
}

impl Packing {
    pub fn is_exact(&self) -> bool {
        self.points.lower == self.points.upper
    }
}

#[derive(Clone, Debug)]
struct Partial {
    /// A bit for each of the region's cells that is covered and not yet passed.
    ahead: Vec<u64>,
    /// The cells that were passed uncovered.
    waste: i32,
    /// An index into the list of choices.
    last_choice: Option<usize>,
}

/// A beam search. It tries wider beams while the budget lasts, until the packing is proved best.
pub fn pack(layout: &Layout, region: &Region, budget: &Budget) -> Packing {
    let mut best = pack_in_beam(layout, region, NARROWEST_BEAM);
    let mut beam = 4 * NARROWEST_BEAM;
    // A unit of the budget is about 100 tries of a placement.
    let cost = |beam: usize| (beam * region.placements.len() / 100) as u64;
    while !best.is_exact()
        && beam <= WIDEST_BEAM
        && budget.used() < 0.5
        && 2 * cost(beam) < budget.units(UNIT)
    {
        let wider = pack_in_beam(layout, region, beam);
        budget.spend(cost(beam));
        if wider.points.lower >= best.points.lower {
            best = wider;
        }
        beam *= 4;
    }
    best
}

/// Dynamic programming over the cells in reading order. Partial packings that cover the same cells
/// ahead have the same future, so only the best of them is kept, and at most `beam` in all.
fn pack_in_beam(layout: &Layout, region: &Region, beam: usize) -> Packing {
    let cells = &region.cells;
    let words = cells.len().div_ceil(64);
    let mask = |placement: Placement| {
        let mut mask = vec![0u64; words];
        for cell in layout.cells(placement) {
            let bit = cells.partition_point(|&other| other < cell);
            mask[bit / 64] |= 1 << (bit % 64);
        }
        mask
    };

    let mut partials = vec![Partial { ahead: vec![0; words], waste: 0, last_choice: None }];
    // Each choice is a placement, and the choice before it.
    let mut choices: Vec<(Placement, Option<usize>)> = Vec::new();
    let (mut rest, mut least_dropped_waste) = (&region.placements[..], i32::MAX);
    for (index, &cell) in cells.iter().enumerate() {
        let starting;
        (starting, rest) =
            rest.split_at(rest.partition_point(|&next| layout.first_cell(next) == cell));
        let masks = Vec::from_iter(starting.iter().map(|&placement| mask(placement)));
        let (word, bit) = (index / 64, 1 << (index % 64));
        for earlier in 0..partials.len() {
            for (&placement, mask) in starting.iter().zip(&masks) {
                let Partial { ahead, waste, last_choice } = &partials[earlier];
                if ahead.iter().zip(mask).all(|(ahead, mask)| ahead & mask == 0) {
                    choices.push((placement, *last_choice));
                    let ahead = ahead.iter().zip(mask).map(|(ahead, mask)| ahead | mask).collect();
                    partials.push(Partial {
                        ahead,
                        waste: *waste,
                        last_choice: Some(choices.len() - 1),
                    });
                }
            }
        }
        for partial in &mut partials {
            partial.waste += i32::from(partial.ahead[word] & bit == 0);
            partial.ahead[word] &= !bit;
        }
        partials.sort_by(|a, b| (&a.ahead, a.waste).cmp(&(&b.ahead, b.waste)));
        partials.dedup_by(|later, first| later.ahead == first.ahead);
        if partials.len() > beam {
            partials.sort_by_key(|partial| partial.waste);
            least_dropped_waste = least_dropped_waste.min(partials[beam].waste);
            partials.truncate(beam);
        }
    }

    let best = &partials[0];
    let chosen = std::iter::successors(best.last_choice, |&choice| choices[choice].1);
    let points = |waste: i32| cells.len() as i64 - i64::from(waste);
    Packing {
        placements: chosen.map(|choice| choices[choice].0).collect(),
        points: Bounds {
            lower: points(best.waste),
            upper: points(best.waste.min(least_dropped_waste)),
        },
    }
}
