//! The null-window search of the contested regions: is the mover's lead there at least `beta`?
//!
//! It leaves out territory, though a cut there is a way to wait, and having to move can hurt. So each
//! bound is proved against a seat that may pass at will. That nearly always settles the question. If
//! it doesn't, the position is a zugzwang, which `whole.rs` searches by the game's own rules.

use lionshare_core::{Budget, BySeat, Seat};
use lionshare_solving::{Bounds, Cache, Table, Team, hash};

use super::footprint::Footprint;
use super::patch::{Cells, Patch, size};
use super::sums::Sum;
use super::symmetry::Symmetry;
use crate::Rules;

/// More than any lead.
pub const LARGEST: i64 = (Rules::MAX_SIDE * Rules::MAX_SIDE) as i64;
/// Threads split the cuts of a core that has at least this many.
const SHARED_CUTS: usize = 50;
/// A core with no more cuts than this is summarised even if it is alone.
const SUMMARISED_CUTS: usize = 6;
const NODES_BETWEEN_CHECKS: u64 = 64;

/// What one thread keeps from search to search.
#[derive(Debug)]
pub struct ThreadData {
    /// Regions as sums, by their keys.
    pub summaries: Cache<Sum>,
    footprint: Footprint,
    largest_footprint: u64,
    pub nodes: u64,
}

impl ThreadData {
    pub fn new(cached_sums: usize, largest_footprint: u64) -> ThreadData {
        let (summaries, footprint) = (Cache::new(cached_sums), Footprint::default());
        ThreadData { summaries, footprint, largest_footprint, nodes: 0 }
    }

    /// Empties the cache if the summaries take too much. Gives `None` if most of them are in use.
    fn make_room(&mut self) -> Option<()> {
        if self.footprint.bytes() <= self.largest_footprint {
            return Some(());
        }
        self.summaries.clear();
        (self.footprint.bytes() <= self.largest_footprint / 4 * 3).then_some(())
    }
}

/// A position. Its largest contested region, the *core*, is searched cut by cut unless it is small.
#[derive(Clone, Debug, Default)]
pub struct Node<'a> {
    pub core: Patch<'a>,
    pub core_key: u128,
    pub rest: Sum,
}

/// A move of a node.
#[derive(Clone, Copy)]
enum Choice {
    Cut(Cells),
    /// The indexes of a game of the rest, and of one of its options.
    Option(usize, usize),
}

/// One thread's part in a search. Its methods give `None` if another thread has the answer, or the
/// budget or the memory is used up.
pub struct Searcher<'a> {
    pub symmetry: Symmetry,
    /// Every lead is a multiple of this.
    pub granularity: i64,
    pub table: Table<'a>,
    pub team: &'a Team,
    pub budget: &'a Budget<'a>,
    pub thread: &'a mut ThreadData,
}

impl Node<'_> {
    fn hash(&self, mover: Seat) -> u128 {
        self.core_key.wrapping_add(self.rest.key()) ^ hash([mover as u64])
    }
}

impl Searcher<'_> {
    /// Bounds on `mover`'s lead. They show whether it is at least `beta`, except in a zugzwang.
    pub fn test(&mut self, node: &Node, mover: Seat, beta: i64) -> Option<Bounds> {
        let (mut known, nodes) = (self.known(node, mover, beta), self.thread.nodes);
        if known.cutoff(beta).is_some() {
            return Some(known);
        }
        let (own, lead) = (node.hash(mover), node.rest.lead_of(mover));
        // A zugzwang is marked by an entry for its `beta`, so that it is searched only once.
        let mark = own ^ hash([(beta - lead) as u64, 0]);
        if self.table.probe(mark) == Bounds::exactly(0) {
            return Some(known);
        }
        let mut found = self.try_moves(node, mover, beta)?;
        // An upper bound must also hold for a pass, which is searched only if that can settle `beta`.
        found.upper = match found.upper < beta {
            true => found.upper.max(-self.after_a_pass(node, mover.other(), 1 - beta)?),
            false => LARGEST,
        };
        known = known.intersect(found);
        self.table.store(own, known + Bounds::exactly(-lead), self.thread.nodes - nodes);
        if known.cutoff(beta).is_none() {
            self.table.store(mark, Bounds::exactly(0), self.thread.nodes - nodes);
        }
        Some(known)
    }

    /// A lower bound for a mover that may not pass in its turn, as the two would never end.
    fn after_a_pass(&mut self, node: &Node, mover: Seat, beta: i64) -> Option<i64> {
        let (known, nodes) = (self.known(node, mover, beta), self.thread.nodes);
        if known.cutoff(beta).is_some() {
            return Some(known.lower);
        }
        let lower = self.try_moves(node, mover, beta)?.lower.max(known.lower);
        let found = Bounds { lower, ..known } + Bounds::exactly(-node.rest.lead_of(mover));
        self.table.store(node.hash(mover), found, self.thread.nodes - nodes);
        Some(lower)
    }

    /// The bounds that take no search. The table is read only if the others leave `beta` open.
    pub fn known(&self, node: &Node, mover: Seat, beta: i64) -> Bounds {
        let Bounds { lower, upper } = node.rest.bounds(mover) + node.core.packing_bounds(mover);
        let round_down = |lead: i64| lead - lead.rem_euclid(self.granularity);
        let bounds = Bounds { lower: -round_down(-lower), upper: round_down(upper) };
        if bounds.cutoff(beta).is_some() {
            return bounds;
        }
        bounds.intersect(
            self.table.probe(node.hash(mover)) + Bounds::exactly(node.rest.lead_of(mover)),
        )
    }

    /// Bounds on the best of the mover's moves.
    fn try_moves(&mut self, node: &Node, mover: Seat, beta: i64) -> Option<Bounds> {
        let (mut best, mut choices) = (Bounds::exactly(-LARGEST), choices(node, mover));
        let is_shared = self.team.has_helpers() && node.core.cut_count() >= SHARED_CUTS;
        let (count, mut index) = (choices.len(), 0);
        while let Some(&choice) = choices.get(index) {
            let child = self.child(node, mover, choice)?;
            index += 1;
            let mut visit = None;
            if is_shared {
                let position = child.hash(mover);
                if (2..=count).contains(&index) && self.team.is_busy(position) {
                    choices.push(choice);
                    continue;
                } else if let own = self.known(node, mover, beta)
                    && own.lower >= beta
                {
                    return Some(own);
                }
                visit = Some(self.team.visit(position));
            }
            let bounds = self.test(&child, mover.other(), 1 - beta);
            drop(visit);
            best = best.max(-bounds?);
            if best.lower >= beta {
                return Some(Bounds { upper: LARGEST, ..best });
            }
        }
        Some(best)
    }

    fn child<'p>(&mut self, node: &Node<'p>, mover: Seat, choice: Choice) -> Option<Node<'p>> {
        self.count_node()?;
        match choice {
            Choice::Cut(cut) => {
                let mut rest = node.rest.clone();
                rest.add(&Sum::settled(mover, size(cut)));
                self.node(node.core.without(cut), rest)
            }
            Choice::Option(game, option) => {
                let mut child = node.clone();
                let game = child.rest.games.remove(game);
                child.rest.add(&game.options[mover][option]);
                Some(child)
            }
        }
    }

    /// The position of a patch beside `rest`.
    pub fn node<'p>(&mut self, patch: Patch<'p>, mut rest: Sum) -> Option<Node<'p>> {
        let mut core: Cells = 0;
        for mut region in patch.regions() {
            if patch.owner(region).is_none() && size(region) > size(core) {
                std::mem::swap(&mut region, &mut core);
            }
            if region != 0 {
                rest.add(&self.summary(&patch, region)?);
            }
        }
        let patch = if core == patch.cells() { patch } else { patch.without(!core) };
        // Only summaries give close bounds, which matter more as the other games multiply.
        if patch.cut_count() > SUMMARISED_CUTS + rest.games.len().pow(2) {
            return Some(Node {
                core_key: self.symmetry.key(patch.places(core)),
                core: patch,
                rest,
            });
        } else if core != 0 {
            rest.add(&self.summary(&patch, core)?);
        }
        Some(Node { rest, ..Node::default() })
    }

    /// One region of a patch as a sum, from all the ways in which it can be played.
    pub fn summary(&mut self, patch: &Patch, region: Cells) -> Option<Sum> {
        let key = self.symmetry.key(patch.places(region));
        if let Some(sum) = self.thread.summaries.probe(key) {
            return Some(sum);
        }
        let alone = patch.without(!region);
        let sum = match patch.owner(region) {
            Some(owner) => Sum::settled(owner, self.packed(&alone, owner)?),
            None => {
                let mut options = BySeat::<Vec<Sum>>::default();
                for seat in Seat::BOTH {
                    for &cut in alone.cuts(seat) {
                        options[seat]
                            .push(self.sum(&alone.without(cut), Sum::settled(seat, size(cut)))?);
                    }
                }
                self.thread.make_room()?;
                Sum::of_options(options, &self.thread.footprint)
            }
        };
        Some(self.thread.summaries.store(key, sum))
    }

    /// `sum`, and all the regions of a patch.
    fn sum(&mut self, patch: &Patch, mut sum: Sum) -> Option<Sum> {
        self.count_node()?;
        for region in patch.regions() {
            sum.add(&self.summary(patch, region)?);
        }
        Some(sum)
    }

    /// The most that `owner` can cut from its territory. The first cell is in one cut, or in none.
    fn packed(&mut self, territory: &Patch, owner: Seat) -> Option<i64> {
        let cells = territory.cells();
        let (first, mut best) = (cells & cells.wrapping_neg(), 0);
        let cuts = territory.cuts(owner).iter().filter(|&cut| cut & first != 0);
        for (removed, points) in cuts.map(|&cut| (cut, size(cut))).chain([(first, 0)]) {
            if best + self.granularity <= points + size(cells ^ removed) {
                let rest = self.sum(&territory.without(removed), Sum::default())?;
                best = best.max(points + rest.lead_of(owner));
            }
        }
        Some(best)
    }

    pub fn count_node(&mut self) -> Option<()> {
        self.thread.nodes += 1;
        let is_over = self.thread.nodes.is_multiple_of(NODES_BETWEEN_CHECKS)
            && (self.team.has_answer() || self.budget.spend(NODES_BETWEEN_CHECKS));
        (!is_over).then_some(())
    }
}

/// The mover's moves from the likeliest best: the core's cuts, and then the other games' options.
fn choices(node: &Node, mover: Seat) -> Vec<Choice> {
    const CORE_FIRST: i64 = 1 << 32;
    let cuts = node.core.cuts(mover).iter();
    let mut rated = Vec::from_iter(
        cuts.map(|&cut| (CORE_FIRST + node.core.promise(mover, cut), Choice::Cut(cut))),
    );
    let games = &node.rest.games;
    for (index, game) in games.iter().enumerate() {
        if index == 0 || games[index - 1].key != game.key {
            let gains = game.gains(mover).enumerate();
            rated.extend(gains.map(|(option, gain)| (gain, Choice::Option(index, option))));
        }
    }
    rated.sort_by_key(|&(rating, _)| -rating);
    rated.into_iter().map(|(_, choice)| choice).collect()
}
