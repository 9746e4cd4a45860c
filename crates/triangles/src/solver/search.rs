//! The null-window search: is a position worth at least `beta` to its mover?

use fearless_simd::{Level, dispatch};
use lionshare_core::Budget;
use lionshare_solving::{Answer, Bounds, Cache, Table, Team};

use super::key::Key;
use super::node::{Child, Node, Pass, cancel_lone_pairs, cost, lines_to_try};
use super::parity::{Parity, parity};
use super::regions::{Region, split};
use super::set::Set;
use super::subgame::{StandIns, Subgame};
use super::summary::{Reduction, Summary};

/// Threads split the moves of a position that has at least this many lines.
const SHARED_LINES: usize = 18;
const NODES_BETWEEN_CHECKS: u64 = 256;
/// What an entry of each cache takes.
const BYTES_PER_PARITY: usize = 16;
const BYTES_PER_SUMMARY: usize = 48;

/// What one thread keeps from search to search.
#[derive(Debug)]
pub struct ThreadData {
    parities: Cache<Parity>,
    /// A region whose parity is unknown has none.
    summaries: Cache<Option<Summary>>,
    pub nodes: u64,
}

impl ThreadData {
    pub fn new(bytes: usize) -> ThreadData {
        ThreadData {
            parities: Cache::new(bytes / 8 / BYTES_PER_PARITY),
            summaries: Cache::new((bytes - bytes / 8) / BYTES_PER_SUMMARY),
            nodes: 0,
        }
    }
}

/// One thread's part in a search. Its methods give `None` if another thread has the answer, or the
/// budget is used up.
pub struct Searcher<'a, const L: usize, const T: usize> {
    pub game: &'a Subgame<L, T>,
    pub table: Table<'a>,
    pub team: &'a Team,
    pub budget: &'a Budget<'a>,
    pub thread: &'a mut ThreadData,
    /// The regions and the moves of every position on the path.
    pub regions: Vec<Region<L, T>>,
    pub children: Vec<Child>,
    pub nodes: u64,
}

impl<const L: usize, const T: usize> Searcher<'_, L, T> {
    /// Gives a lower bound of at least `beta` and a line that reaches it, or an upper bound below
    /// `beta`. Only `lines` are tried.
    pub fn test_root(&mut self, node: Node<L, T>, lines: Set<L>, beta: i64) -> Option<Answer> {
        split(self.game, node.state, &mut self.regions);
        self.list_children(&node, 0, lines)?;
        self.try_children(&node, None, 0, beta)
    }

    /// The exact value of a small position, by MTD(f).
    fn value(&mut self, node: Node<L, T>) -> Option<i64> {
        let (mut lower, mut upper, mut bound) = (-node.left, node.left, 0);
        while lower < upper {
            let beta = bound.max(lower + 1);
            bound = self.test(node, beta)?;
            *if bound >= beta { &mut lower } else { &mut upper } = bound;
        }
        Some(lower)
    }

    /// Gives a lower bound of at least `beta`, or an upper bound below it.
    fn test(&mut self, node: Node<L, T>, beta: i64) -> Option<i64> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS)
            && (self.team.has_answer() || self.budget.spend(NODES_BETWEEN_CHECKS))
        {
            return None;
        }
        let (regions, children) = (self.regions.len(), self.children.len());
        let bound = dispatch!(Level::new(), _simd => self.search(node, beta));
        self.regions.truncate(regions);
        self.children.truncate(children);
        bound
    }

    #[inline(always)]
    fn search(&mut self, mut node: Node<L, T>, beta: i64) -> Option<i64> {
        let first = self.regions.len();
        split(self.game, node.state, &mut self.regions);
        let (reduction, core) = self.reduce(&node, first)?;
        node.parity = reduction.parity;
        if let Some(bound) = reduction.known(&self.table).cutoff(beta) {
            return Some(bound);
        }
        let nodes = self.nodes;
        if reduction.core_hash != reduction.hash {
            // Search the core alone: first to fail low though the rest adds its most, and then to
            // fail high though it adds its least.
            for rest in [reduction.rest.upper, reduction.rest.lower] {
                let bound = self.test(core, beta - rest)?;
                let proved = Bounds::of_test(bound, beta - rest, core.left);
                if let Some(bound) = (proved + reduction.rest).cutoff(beta) {
                    return Some(bound);
                }
            }
        }
        let bound = self.search_moves(node, reduction.hash, first, beta)?;
        let proved = Bounds::of_test(bound, beta, node.left);
        self.table.store(reduction.hash, proved, self.nodes - nodes);
        Some(bound)
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        mut node: Node<L, T>,
        hash: u128,
        first_region: usize,
        beta: i64,
    ) -> Option<i64> {
        // Most positions follow a blunder, and the table shows that the greatest capture refutes it.
        if let Some((line, _)) = self.game.greatest_capture(&node.state) {
            let lower = self.child(&node, first_region, Some(line))?.known(&self.table).lower;
            if lower >= beta {
                return Some(lower);
            }
        }
        if !self.game.extra_move {
            cancel_lone_pairs(&mut node, &mut self.regions, first_region);
        }
        let lines = lines_to_try(self.game, &node.state, &self.regions[first_region..]);
        let first = self.children.len();
        self.list_children(&node, first_region, lines)?;
        Some(self.try_children(&node, Some(hash), first, beta)?.0)
    }

    /// Adds a child for each of `lines`, and for the mover's pass.
    #[inline(always)]
    fn list_children(
        &mut self,
        node: &Node<L, T>,
        first_region: usize,
        mut lines: Set<L>,
    ) -> Option<()> {
        let pass = (node.pass == Pass::Mover).then_some(None);
        for line in std::iter::from_fn(|| lines.pop()).map(Some).chain(pass) {
            let child = self.child(node, first_region, line)?;
            self.children.push(child);
        }
        Some(())
    }

    /// A move of `node`, whose regions are the last from `first` on.
    // Inlining this and `try_children` gains a tenth of the speed, but would make the offline app
    // too large.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn child(&mut self, node: &Node<L, T>, first: usize, line: Option<usize>) -> Option<Child> {
        let ((next, gain), end) = (node.after(self.game, line), self.regions.len());
        for index in first..end {
            let region = self.regions[index];
            if line.is_some_and(|line| region.lines.contains(line)) {
                let remains = next.state.only(region.lines, region.triangles);
                split(self.game, remains, &mut self.regions);
            } else {
                self.regions.push(region);
            }
        }
        let (reduction, _) = self.reduce(&next, end)?;
        self.regions.truncate(end);
        let moves_again = self.game.extra_move && gain > 0;
        Some(Child { line, gain, moves_again, reduction, cost: 0 })
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn try_children(
        &mut self,
        node: &Node<L, T>,
        hash: Option<u128>,
        first: usize,
        beta: i64,
    ) -> Option<Answer> {
        // Enhanced transposition cutoffs: the table often has a bound on a child that settles it.
        let reductions = self.children[first..].iter().map(|child| &child.reduction);
        std::hint::black_box(reductions.fold(0, |all, Reduction { hash, core_hash, .. }| {
            all ^ self.table.prefetch(*hash) ^ self.table.prefetch(*core_hash)
        }));
        let is_over = self.children.len() == first;
        let (mut best, mut end) = (if is_over { 0 } else { -node.left }, first);
        for index in first..self.children.len() {
            let child = self.children[index];
            match child.known(&self.table).cutoff(beta) {
                Some(bound) if bound >= beta => return Some((bound, child.line)),
                Some(bound) => best = best.max(bound),
                None => (self.children[end], end) = (child, end + 1),
            }
        }
        self.children.truncate(end);
        if end - first > 1 {
            for child in &mut self.children[first..] {
                child.cost = cost(self.game, node, child);
            }
        }

        let is_shared = self.team.has_helpers() && node.state.legal.len() >= SHARED_LINES;
        let mut index = first;
        while index < self.children.len() {
            if index < end {
                let cheapest = (index..end).min_by_key(|&other| self.children[other].cost)?;
                self.children.swap(index, cheapest);
            }
            let child = self.children[index];
            index += 1;
            let mut visit = None;
            if is_shared {
                let position = child.reduction.core_hash;
                if index > first + 1 && index <= end && self.team.is_busy(position) {
                    self.children.push(child);
                    continue;
                } else if let Some(own) =
                    hash.map(|hash| self.table.probe(hash)).filter(|own| own.lower >= beta)
                {
                    return Some((own.lower, child.line));
                }
                visit = Some(self.team.visit(position));
            }
            let bound = self.test_child(node, &child, beta);
            drop(visit);
            if bound? >= beta {
                return Some((bound?, child.line));
            }
            best = best.max(bound?);
        }
        Some((best, None))
    }

    #[inline(always)]
    fn test_child(&mut self, node: &Node<L, T>, child: &Child, beta: i64) -> Option<i64> {
        if let Some(bound) = child.known(&self.table).cutoff(beta) {
            return Some(bound);
        }
        let (next, gain) = node.after(self.game, child.line);
        Some(match child.moves_again {
            true => gain + self.test(next, beta - gain)?,
            false => gain - self.test(next, gain - beta + 1)?,
        })
    }

    /// The reduction of `node`, whose regions are the last from `first` on, and its core.
    #[inline(always)]
    fn reduce(&mut self, node: &Node<L, T>, first: usize) -> Option<(Reduction, Node<L, T>)> {
        let (game, mut key, mut largest) = (self.game, Key::default(), (0, 0, first));
        for (index, region) in (first..).zip(&self.regions[first..]) {
            key = key.plus(region.key);
            if region.lone_gain.is_none() {
                largest = largest.max((region.lines.len(), region.key.hash() as u64, index));
            }
        }
        let (largest, _, largest_index) = largest;
        let (Node { left, parity, .. }, hash, rest) =
            (*node, node.pass.hash(key), Bounds::exactly(0));
        let whole =
            Reduction { hash, left, core_hash: hash, core_left: left, rest, parity, largest };
        // With the extra move, nobody can be sure to answer a move in its own region.
        if game.extra_move || largest == 0 {
            return Some((whole, *node));
        }

        let mut core = Node { parity: self.parity_of(node, first), ..*node };
        let (mut key, mut stand_ins, mut worth) = (Key::default(), StandIns::NONE, rest);
        for index in first..self.regions.len() {
            let region = self.regions[index];
            let summary = match region.lone_gain {
                _ if index == largest_index => None,
                Some(gain) => Some(Summary::of_lone_move(game, gain)),
                None => match self.thread.summaries.probe(region.key.hash()) {
                    Some(summary) => summary,
                    None => self.summarise(node, &region)?,
                },
            };
            let Some(summary) = summary else {
                key = key.plus(region.key);
                continue;
            };
            core.state = core.state.without(region.lines, region.triangles);
            core.left -= summary.total;
            (stand_ins, worth) = (stand_ins.plus(summary.stand_ins), worth + summary.worth);
        }
        let lone_moves = game.stand_ins(stand_ins);
        (core.state, core.left) =
            (core.state.with(&lone_moves.state), core.left + lone_moves.total);
        let rest = match core.parity {
            Parity::Odd => worth,
            Parity::Even => -worth,
            Parity::Unknown => Bounds::within(worth.upper),
        };
        let core_hash = node.pass.hash(key.plus(lone_moves.key));
        let reduction =
            Reduction { core_hash, core_left: core.left, rest, parity: core.parity, ..whole };
        Some((reduction, core))
    }

    #[inline(always)]
    fn parity_of(&mut self, node: &Node<L, T>, first: usize) -> Parity {
        if node.parity != Parity::Unknown {
            return node.parity;
        }
        let of_pass = if node.pass == Pass::Nobody { Parity::Even } else { Parity::Odd };
        self.regions[first..].iter().fold(of_pass, |sum, region| match region.lone_gain {
            Some(_) => sum.plus(Parity::Odd),
            None => sum.plus(parity(self.game, region.lines, &mut self.thread.parities)),
        })
    }

    /// Solves a region of `node` alone. The outer `None` means that the search has to stop.
    #[inline(never)]
    fn summarise(&mut self, node: &Node<L, T>, region: &Region<L, T>) -> Option<Option<Summary>> {
        let (game, hash) = (self.game, region.key.hash());
        let makes_even = match parity(game, region.lines, &mut self.thread.parities) {
            Parity::Even => StandIns::of(0),
            Parity::Odd => StandIns::NONE,
            Parity::Unknown => return Some(self.thread.summaries.store(hash, None)),
        };
        let alone = node.state.only(region.lines, region.triangles);
        let others = node.state.without(region.lines, region.triangles);
        let (total, left) = (game.total_of_a_game(alone), node.left - game.total_of_a_game(others));
        let mut with_capture_of = |triangles| {
            let stand_ins = StandIns::of(triangles).plus(makes_even);
            let lone_moves = game.stand_ins(stand_ins);
            let (state, left) = (alone.with(&lone_moves.state), left + lone_moves.total);
            // The last mover can follow to the end. The other player can follow too, but is left to
            // move here when the rest of the game is over, as if after a pass.
            let plain = Node { state, left, pass: Pass::Nobody, parity: Parity::Even };
            let passing = Node { pass: Pass::Mover, parity: Parity::Odd, ..plain };
            let (lower, upper) = (-self.value(plain)?, self.value(passing)?);
            Some(Summary { stand_ins, worth: Bounds { lower, upper }, total })
        };
        let mut summary = with_capture_of(0)?;
        // The bounds are apart if it pays to move first, and a capture of that size offsets it.
        if game.has_equal_worths && summary.width() > 0 {
            let triangles = (summary.width() / game.mean_worth + 1) / 2;
            let offset = with_capture_of(triangles.min(2) as usize)?;
            summary = std::cmp::min_by_key(summary, offset, Summary::width);
        }
        Some(self.thread.summaries.store(hash, Some(summary)))
    }
}
