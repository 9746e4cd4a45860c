//! The search of the whole dough by the game's own rules. It makes the first cut, and goes on from
//! there only through zugzwangs, which the search of the contested regions can't settle.

use std::sync::Arc;

use lionshare_core::Seat;
use lionshare_solving::{Bounds, hash};

use super::patch::Patch;
use super::regions::Region;
use super::search::{LARGEST, Node, Searcher};
use super::sums::Sum;
use super::symmetry::Symmetry;
use crate::Cell;
use crate::layout::{Layout, Placement};

/// A region, and what is worked out for it once.
#[derive(Debug)]
pub struct Part {
    pub region: Region,
    frame: Vec<Cell>,
    key: u128,
}

impl Part {
    pub fn new(layout: &Layout, symmetry: Symmetry, region: Region) -> Arc<Part> {
        let frame = Vec::from_iter(region.cells.iter().map(|&cell| layout.cell(cell)));
        let key = symmetry.key(frame.iter().copied());
        Arc::new(Part { region, frame, key })
    }
}

pub type Dough = [Arc<Part>];

/// A legal cut, and the index of its part of the dough.
pub type PlacedCut = (usize, Placement);

pub struct WholeSearcher<'a> {
    pub layout: &'a Layout,
    pub contested: Searcher<'a>,
}

impl WholeSearcher<'_> {
    /// Gives a lower bound of at least `beta` and the cut that reaches it, or an upper bound below
    /// `beta`. Only `cuts` are tried.
    pub fn try_cuts(
        &mut self,
        dough: &Dough,
        cuts: &[PlacedCut],
        beta: i64,
    ) -> Option<(i64, Option<Placement>)> {
        let mover = self.layout.rotation(cuts[0].1).seat;
        let (waiting, fighting): (Vec<_>, Vec<_>) =
            cuts.iter().partition(|&&(part, _)| dough[part].region.owner.is_some());
        let (bound, cut) = self.try_in_order(dough, &fighting, beta)?;
        if cut.is_some() || waiting.is_empty() {
            return Some((bound, cut));
        }
        // No cut in one's own territory is better than a pass.
        let passed = -self.bounds(dough, mover.other(), 1 - beta)?;
        if passed.upper < beta {
            return Some((bound.max(passed.upper), None));
        }
        let (other_bound, cut) = self.try_in_order(dough, &waiting, beta)?;
        Some((bound.max(other_bound), cut))
    }

    /// As [`WholeSearcher::try_cuts`]. It searches only the cuts that no known bound settles.
    fn try_in_order(
        &mut self,
        dough: &Dough,
        cuts: &[PlacedCut],
        beta: i64,
    ) -> Option<(i64, Option<Placement>)> {
        let (mut best, mut open) = (-LARGEST, Vec::new());
        for &(part, cut) in cuts {
            let (child, rotation) = (self.after(dough, part, cut)?, self.layout.rotation(cut));
            let (mover, points) = (rotation.seat, rotation.offsets.len() as i64);
            let (node, settled) = self.reduce(&child, mover)?;
            let settled = settled + Bounds::exactly(points);
            let known = -self.contested.known(&node, mover.other(), 1 + settled.lower - beta);
            match (known + settled).cutoff(beta) {
                Some(bound) if bound >= beta => return Some((bound, Some(cut))),
                Some(bound) => best = best.max(bound),
                None => open.push((
                    4 * settled.lower + node.rest.mean(mover) + node.core.promise(mover, 0),
                    cut,
                    child,
                )),
            }
        }
        open.sort_by_key(|&(rating, ..)| -rating);
        for (_, cut, child) in open {
            let rotation = self.layout.rotation(cut);
            let points = rotation.offsets.len() as i64;
            best = best.max(points - self.test(&child, rotation.seat.other(), 1 + points - beta)?);
            if best >= beta {
                return Some((best, Some(cut)));
            }
        }
        Some((best, None))
    }

    /// Gives a lower bound of at least `beta` on `mover`'s lead, or an upper bound below it.
    fn test(&mut self, dough: &Dough, mover: Seat, beta: i64) -> Option<i64> {
        let key =
            dough.iter().fold(hash([mover as u64, 1]), |sum, part| sum.wrapping_add(part.key));
        let known = self.bounds(dough, mover, beta)?.intersect(self.contested.table.probe(key));
        if let Some(bound) = known.cutoff(beta) {
            return Some(bound);
        }
        let (cuts, nodes) = (cuts_of(self.layout, dough, mover), self.contested.thread.nodes);
        let bound = match cuts.is_empty() {
            true => -self.test(dough, mover.other(), 1 - beta)?,
            false => self.try_cuts(dough, &cuts, beta)?.0,
        };
        let effort = self.contested.thread.nodes - nodes;
        self.contested.table.store(key, Bounds::of_test(bound, beta, LARGEST), effort);
        Some(bound)
    }

    /// What the search of the contested regions shows of `mover`'s lead.
    fn bounds(&mut self, dough: &Dough, mover: Seat, beta: i64) -> Option<Bounds> {
        let (node, territory) = self.reduce(dough, mover)?;
        let mut bounds = self.contested.test(&node, mover, beta - territory.lower)?;
        if bounds.lower + territory.lower < beta && territory.lower < territory.upper {
            bounds = bounds.intersect(self.contested.test(&node, mover, beta - territory.upper)?);
        }
        Some(bounds + territory)
    }

    /// The contested regions as a node, and what the territory adds to `seat`'s lead.
    fn reduce<'d>(&mut self, dough: &'d Dough, seat: Seat) -> Option<(Node<'d>, Bounds)> {
        let patch = |part: &'d Part| Patch::new(self.layout, &part.region, &part.frame);
        let contested = dough.iter().filter(|part| part.region.owner.is_none());
        let core = contested.max_by_key(|part| part.frame.len());
        let (mut rest, mut territory) = (Sum::default(), Bounds::exactly(0));
        for part in dough {
            if let Some(worth) = part.region.worth(self.layout, seat, self.contested.budget) {
                territory = territory + worth;
            } else if core.is_some_and(|core| Arc::ptr_eq(core, part)) {
                continue;
            } else if let Some(sum) = self.contested.thread.summaries.probe(part.key) {
                rest.add(&sum);
            } else {
                let patch = patch(part);
                rest.add(&self.contested.summary(&patch, patch.cells())?);
            }
        }
        Some((
            self.contested.node(core.map(|core| patch(core)).unwrap_or_default(), rest)?,
            territory,
        ))
    }

    fn after(&mut self, dough: &Dough, part: usize, cut: Placement) -> Option<Vec<Arc<Part>>> {
        self.contested.count_node()?;
        let remains = dough[part].region.after(self.layout, cut).into_iter();
        let remains = remains.map(|region| Part::new(self.layout, self.contested.symmetry, region));
        Some(dough[..part].iter().chain(&dough[part + 1..]).cloned().chain(remains).collect())
    }
}

pub fn cuts_of(layout: &Layout, dough: &Dough, seat: Seat) -> Vec<PlacedCut> {
    let of_part =
        |index: usize| dough[index].region.placements.iter().map(move |&cut| (index, cut));
    (0..dough.len())
        .flat_map(of_part)
        .filter(|&(_, cut)| layout.rotation(cut).seat == seat)
        .collect()
}
