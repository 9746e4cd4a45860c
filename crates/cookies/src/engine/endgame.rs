//! The exact solver, for positions with little contested dough.
//!
//! A region that only one seat can cut is worth its best packing, and is not searched. But a cut
//! there is also a way to wait, and having to move can hurt. So the rest is searched twice: once
//! with only the opponent free to pass, for a lower bound, and once with only the mover, for an upper
//! bound. The two nearly always agree. If not, all regions are searched together.

use std::collections::HashMap;
use std::ops::Range;

use lionshare_core::{Budget, BySeat, Seat};

use super::layout::{Layout, Placement};
use super::regions::{Region, find_regions, pack};
use crate::Grid;

/// A set of the searched placements, by their indexes.
type Set = u128;
/// A table is emptied at this many entries, which keeps the two under 50 MB.
const MAX_ENTRIES: usize = 200_000;
/// This many positions make a unit of the budget.
const POSITIONS_PER_UNIT: u64 = 32;
/// More than any lead.
const INFINITY: i32 = 1 << 20;

/// A cut, and the lead that its maker gains from here to the end.
#[derive(Clone, Copy, Debug)]
pub struct SolvedCut {
    pub placement: Placement,
    pub lead: i32,
    /// If not, `lead` is a lower bound, apart from any error in a large region's packing.
    pub is_exact: bool,
}

/// `mover`'s best `count` cuts from the best, unless too much is contested or the budget runs out.
pub fn solve(
    layout: &Layout,
    dough: &Grid,
    mover: Seat,
    count: usize,
    budget: &Budget,
) -> Option<Vec<SolvedCut>> {
    let (regions, allowed) = (find_regions(layout, dough), layout.allowed_rotations(mover, dough));
    let question = Question { mover, allowed, count };
    let cuts = solve_apart(layout, &regions, &question, budget)?;
    if cuts[0].is_exact {
        return Some(cuts);
    }
    let whole = Solver::new(layout, &regions, budget);
    Some(whole.and_then(|mut whole| whole.best_cuts(&question, None)).unwrap_or(cuts))
}

/// The best `count` of `mover`'s cuts with the `allowed` rotations are wanted.
struct Question {
    mover: Seat,
    allowed: Range<usize>,
    count: usize,
}

/// Searches only the contested regions, once with each seat free to pass.
fn solve_apart(
    layout: &Layout,
    regions: &[Region],
    question: &Question,
    budget: &Budget,
) -> Option<Vec<SolvedCut>> {
    let Question { mover, count, .. } = *question;
    let contested = Vec::from_iter(regions.iter().filter(|region| region.owner.is_none()).cloned());
    let mut solver = Solver::new(layout, &contested, budget)?;
    let everything = solver.everything();

    // Territory is the regions that only one seat can cut.
    let (mut waiting_cuts, mut territory_lead, mut is_territory_exact) = (Vec::new(), 0, true);
    for region in regions {
        let Some(owner) = region.owner else { continue };
        let packing = pack(layout, region, budget);
        territory_lead += mover.sign() * owner.sign() * packing.points;
        is_territory_exact &= packing.is_exact;
        if owner == mover {
            waiting_cuts.extend(packing.placements);
        }
    }

    let mut cuts = solver.best_cuts(question, Some(mover.other()))?;
    if !waiting_cuts.is_empty() {
        let lead = -solver.value(everything, mover.other(), Some(mover.other()))?;
        let waiting = |&placement| SolvedCut { placement, lead, is_exact: false };
        cuts.extend(waiting_cuts.iter().map(waiting));
    }
    cuts.sort_by_key(|cut| -cut.lead);
    cuts.truncate(count);

    let is_best_proved = cuts.first()?.lead == solver.value(everything, mover, Some(mover))?;
    for cut in &mut cuts {
        let (points, rest) = solver.after(cut.placement);
        let at_best = points - solver.value(rest, mover.other(), Some(mover))?;
        cut.is_exact = is_territory_exact && cut.lead == at_best;
        cut.lead += territory_lead;
    }
    cuts[0].is_exact &= is_best_proved;
    Some(cuts)
}

/// A position of the search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    /// The placements that are still legal.
    live: Set,
    mover: Seat,
    /// The seat that may pass. With none, the rules are the game's own.
    passer: Option<Seat>,
}

/// Alpha-beta over sets of placements.
struct Solver<'a> {
    placements: Vec<Placement>,
    sizes: Vec<i32>,
    /// For each placement: those that overlap it, with itself.
    overlaps: Vec<Set>,
    of_seat: BySeat<Set>,
    /// The transposition table: a lower and an upper bound on each value.
    bounds: HashMap<Node, (i32, i32)>,
    packings: HashMap<Set, i32>,
    positions: u64,
    budget: &'a Budget<'a>,
}

impl<'a> Solver<'a> {
    fn new(layout: &Layout, regions: &[Region], budget: &'a Budget<'a>) -> Option<Self> {
        let placements =
            Vec::from_iter(regions.iter().flat_map(|region| &region.placements).copied());
        if placements.len() > Set::BITS as usize {
            return None;
        }
        let (mut covering, mut of_seat) = (vec![0; layout.plane_length()], BySeat([0; 2]));
        for (index, &placement) in placements.iter().enumerate() {
            of_seat[layout.rotation(placement).seat] |= 1 << index;
            layout.cells(placement).for_each(|cell| covering[cell] |= 1 << index);
        }
        let overlaps =
            |&placement| layout.cells(placement).fold(0, |set, cell| set | covering[cell]);
        let size = |&placement| layout.rotation(placement).shape.size() as i32;
        Some(Solver {
            sizes: placements.iter().map(size).collect(),
            overlaps: placements.iter().map(overlaps).collect(),
            placements,
            of_seat,
            bounds: HashMap::new(),
            packings: HashMap::new(),
            positions: 0,
            budget,
        })
    }

    fn everything(&self) -> Set {
        self.of_seat[Seat::First] | self.of_seat[Seat::Second]
    }

    /// A first cut's points among the searched regions, and what it leaves of them.
    fn after(&self, placement: Placement) -> (i32, Set) {
        match self.placements.iter().position(|&searched| searched == placement) {
            Some(index) => (self.sizes[index], self.everything() & !self.overlaps[index]),
            None => (0, self.everything()),
        }
    }

    fn best_cuts(&mut self, question: &Question, passer: Option<Seat>) -> Option<Vec<SolvedCut>> {
        let Question { mover, count, .. } = *question;
        let mut best = Vec::<SolvedCut>::new();
        let mut cuts = self.ordered(self.everything(), mover);
        cuts.retain(|&index| question.allowed.contains(&self.placements[index].rotation.into()));
        for index in cuts {
            let placement = self.placements[index];
            let (points, rest) = self.after(placement);
            let threshold = best.get(count - 1).map_or(-INFINITY, |cut| cut.lead);
            let next = Node { live: rest, mover: mover.other(), passer };
            let lead = points - self.search(next, -INFINITY, points - threshold)?;
            let place = best.partition_point(|cut| cut.lead >= lead);
            best.insert(place, SolvedCut { placement, lead, is_exact: passer.is_none() });
            best.truncate(count);
        }
        Some(best)
    }

    fn value(&mut self, live: Set, mover: Seat, passer: Option<Seat>) -> Option<i32> {
        self.search(Node { live, mover, passer }, -INFINITY, INFINITY)
    }

    /// The mover's lead from here on. One outside `alpha..beta` is only a bound.
    fn search(&mut self, node: Node, alpha: i32, beta: i32) -> Option<i32> {
        let Node { live, mover, passer } = node;
        let contested = if passer.is_some() { self.contested(live) } else { live };
        let [own, other] =
            [mover, mover.other()].map(|seat| live & !contested & self.of_seat[seat]);
        let settled = self.packed(own)? - self.packed(other)?;
        if contested == 0 {
            return Some(settled);
        }
        let node = Node { live: contested, ..node };
        Some(settled + self.search_contested(node, alpha - settled, beta - settled)?)
    }

    fn search_contested(&mut self, node: Node, alpha: i32, beta: i32) -> Option<i32> {
        self.count_position()?;
        let Node { live, mover, passer } = node;
        let (lower, upper) = self.bounds.get(&node).copied().unwrap_or((-INFINITY, INFINITY));
        if lower >= beta || lower == upper {
            return Some(lower);
        } else if upper <= alpha {
            return Some(upper);
        }
        let (alpha, beta) = (alpha.max(lower), beta.min(upper));
        let cuts = self.ordered(live, mover);
        let pass = (cuts.is_empty() || passer == Some(mover)).then_some(None);
        let mut best = -INFINITY;
        for cut in cuts.into_iter().map(Some).chain(pass) {
            let (points, rest) =
                cut.map_or((0, live), |index| (self.sizes[index], live & !self.overlaps[index]));
            let next = Node { live: rest, mover: mover.other(), passer };
            best = best.max(points - self.search(next, points - beta, points - alpha.max(best))?);
            if best >= beta {
                break;
            }
        }
        let lower = if best > alpha { best } else { lower };
        let upper = if best < beta { best } else { upper };
        self.bounds.insert(node, (lower, upper));
        Some(best)
    }

    /// The mover's cuts, from the likeliest best: large ones that spoil much for the opponent.
    fn ordered(&self, live: Set, mover: Seat) -> Vec<usize> {
        let mut cuts = Vec::from_iter(members(live & self.of_seat[mover]));
        cuts.sort_by_key(|&index| {
            let spoilt =
                |seat: Seat| (self.overlaps[index] & live & self.of_seat[seat]).count_ones() as i32;
            spoilt(mover) - 4 * spoilt(mover.other()) - 4 * self.sizes[index]
        });
        cuts
    }

    /// The placements in the regions where both seats can cut.
    fn contested(&self, live: Set) -> Set {
        let first_seat = members(live & self.of_seat[Seat::First]);
        let overlapped = first_seat.fold(0, |set, index| set | self.overlaps[index]);
        self.connected(overlapped & live & self.of_seat[Seat::Second], live)
    }

    /// The placements that a chain of overlaps joins to `start`.
    fn connected(&self, start: Set, live: Set) -> Set {
        let (mut reached, mut visited) = (start, 0);
        while let Some(index) = members(reached & !visited).next() {
            visited |= 1 << index;
            reached |= self.overlaps[index] & live;
        }
        reached
    }

    /// The most points that one seat's placements can make together.
    fn packed(&mut self, live: Set) -> Option<i32> {
        let Some(first) = members(live).next() else { return Some(0) };
        let region = self.connected(1 << first, live);
        let points = match self.packings.get(&region) {
            Some(&points) => points,
            None => {
                self.count_position()?;
                let with = self.sizes[first] + self.packed(region & !self.overlaps[first])?;
                let points = with.max(self.packed(region ^ 1 << first)?);
                self.packings.insert(region, points);
                points
            }
        };
        Some(points + self.packed(live ^ region)?)
    }

    /// Gives `None` when the budget is used up.
    fn count_position(&mut self) -> Option<()> {
        if self.bounds.len().max(self.packings.len()) >= MAX_ENTRIES {
            self.bounds.clear();
            self.packings.clear();
        }
        self.positions += 1;
        let is_used_up = self.positions.is_multiple_of(POSITIONS_PER_UNIT) && self.budget.spend(1);
        (!is_used_up).then_some(())
    }
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
