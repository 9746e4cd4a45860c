//! The search without the extra move. It is mostly of one region at a time, with bounds for the rest.

mod following;
mod node;
mod parity;
mod policy;

use fearless_simd::{Level, dispatch};
use lionshare_solving::{Answer, Bounds, Cache};

use self::following::Summary;
pub use self::node::Move;
use self::node::{Node, Pass, cancel_lone_pairs, cost, lines_to_try};
use self::parity::Parity;
use self::policy::LINES_FOR_POLICY;
pub use self::policy::Policy;
use super::regions::{Region, split};
use super::search::{Child, Context, Search};
use super::set::Set;
use super::subgame::Subgame;
use crate::network::evaluator::Evaluator;

/// What an entry of each cache takes.
const BYTES_PER_PARITY: usize = 16;
const BYTES_PER_SUMMARY: usize = 48;

/// The batches in which a position's moves are looked up in the table.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    GreatestCapture,
    Captures,
    Killer,
    Safe,
    Rest,
}

const STAGES: [Stage; 5] =
    [Stage::GreatestCapture, Stage::Captures, Stage::Killer, Stage::Safe, Stage::Rest];

/// What one thread keeps from search to search.
#[derive(Debug)]
pub struct Caches {
    parities: Cache<Parity>,
    /// A region whose parity is unknown has none.
    summaries: Cache<Option<Summary>>,
    evaluator: Box<Evaluator>,
}

impl Caches {
    pub fn new(bytes: usize, has_policy: bool) -> Caches {
        let evaluator_bytes = if has_policy { bytes / 4 } else { 0 };
        let bytes = bytes - evaluator_bytes;
        Caches {
            evaluator: Box::new(Evaluator::with_cache(evaluator_bytes)),
            parities: Cache::new(bytes / 7 / BYTES_PER_PARITY),
            summaries: Cache::new((bytes - bytes / 7) / BYTES_PER_SUMMARY),
        }
    }

    /// Tests the game's start, with only the moves of `lines`.
    pub fn test_root<const L: usize, const T: usize>(
        &mut self,
        game: &Subgame<L, T>,
        policy: Option<&Policy>,
        context: Context,
        lines: Set<L>,
        beta: i64,
    ) -> Option<Answer> {
        let (root, mut regions) =
            (Node::new(game.start, game.left, Pass::Nobody, Parity::Unknown), Vec::new());
        split(game, root.state, &mut regions, context.keys);
        let mut searcher = Searcher {
            game,
            policy,
            context,
            children: Vec::new(),
            caches: self,
            regions,
            killers: [0; _],
        };
        let (bound, played) = searcher.try_lines(&root, 0, lines, None, beta)?;
        Some((bound, played.and_then(|played| played.line)))
    }
}

struct Searcher<'a, 'b, const L: usize, const T: usize> {
    game: &'b Subgame<L, T>,
    policy: Option<&'b Policy>,
    context: Context<'a>,
    children: Vec<Child<Move>>,
    caches: &'b mut Caches,
    /// The regions of every position on the path.
    regions: Vec<Region<L, T>>,
    /// By ply, the last line that reached `beta` without a capture.
    killers: [usize; 256],
}

impl<const L: usize, const T: usize> Searcher<'_, '_, L, T> {
    fn test(&mut self, node: Node<L, T>, beta: i64) -> Option<i64> {
        self.context.count_node()?;
        let regions = self.regions.len();
        let bound = dispatch!(Level::new(), _simd => self.search(node, beta));
        self.regions.truncate(regions);
        bound
    }

    #[inline(always)]
    fn search(&mut self, mut node: Node<L, T>, beta: i64) -> Option<i64> {
        let first = self.regions.len();
        split(self.game, node.state, &mut self.regions, self.context.keys);
        let (reduction, core) = self.reduce(&node, first)?;
        node.parity = reduction.parity;
        if let Some(bound) = reduction.known(&self.context.table).cutoff(beta) {
            return Some(bound);
        }
        let (nodes, rest) = (*self.context.nodes, reduction.rest);
        // Where it is likely to be enough, the core is searched alone: to fail low though the rest
        // adds its most, or to fail high though it adds its least.
        let core_beta = match self.game.mean_worth {
            _ if reduction.core_hash == reduction.hash => None,
            margin if rest.lower == rest.upper || beta - rest.upper >= margin => {
                Some(beta - rest.upper)
            }
            margin => Some(beta - rest.lower).filter(|&core_beta| core_beta <= -margin),
        };
        if let Some(core_beta) = core_beta {
            let proved = Bounds::of_test(self.test(core, core_beta)?, core_beta, core.left);
            if let Some(bound) = (proved + rest).cutoff(beta) {
                return Some(bound);
            }
        }
        cancel_lone_pairs(&mut node, &mut self.regions, first);
        let lines = lines_to_try(&self.regions[first..]);
        let (bound, played) = self.try_lines(&node, first, lines, Some(reduction.hash), beta)?;
        if let Some(Move { line: Some(line), gain: 0, .. }) = played {
            self.killers[usize::from(node.ply)] = line;
        }
        let proved = Bounds::of_test(bound, beta, reduction.left);
        self.context.table.store(reduction.hash, proved, *self.context.nodes - nodes);
        Some(bound)
    }

    /// Tries `lines` and the mover's pass in `node`, whose regions are the last from `first_region` on.
    // Inlining this and `child` gains a tenth of the speed, but would make the offline app too large.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn try_lines(
        &mut self,
        node: &Node<L, T>,
        first_region: usize,
        mut lines: Set<L>,
        hash: Option<u128>,
        beta: i64,
    ) -> Option<(i64, Option<Move>)> {
        let (game, table, first) = (self.game, self.context.table, self.children.len());
        let mut pass = (node.pass == Pass::Mover).then_some(None);
        let mut best = if lines.is_empty() && pass.is_none() { 0 } else { -node.left };
        // Enhanced transposition cutoffs: mostly the table already shows that some move reaches
        // `beta`. Looking one up is slow, so the likeliest come first, in batches.
        for stage in STAGES {
            let batch = lines
                & match stage {
                    Stage::GreatestCapture => game
                        .greatest_capture(&node.state)
                        .map_or(Set::EMPTY, |(line, _)| Set::of(line)),
                    Stage::Captures => game.captures(&node.state),
                    Stage::Killer => Set::of(self.killers[usize::from(node.ply)]),
                    Stage::Safe => {
                        lines - game.sides(node.state.lacking[0] - node.state.lacking[2])
                    }
                    Stage::Rest => lines,
                };
            lines = lines - batch;
            let start = self.children.len();
            for line in batch.members().map(Some).chain(pass.take_if(|_| stage == Stage::Safe)) {
                let played = self.child(node, first_region, line)?;
                table.prefetch(played.reduction.hash);
                table.prefetch(played.reduction.core_hash);
                self.children.push(Child { played, hash: played.reduction.core_hash, cost: 0 });
            }
            let (children, mut end) = (&mut self.children, start);
            for index in start..children.len() {
                let child = children[index];
                match child.played.known(&table).cutoff(beta) {
                    Some(bound) if bound >= beta => {
                        children.truncate(first);
                        return Some((bound, Some(child.played)));
                    }
                    Some(bound) => best = best.max(bound),
                    None => (children[end], end) = (child, end + 1),
                }
            }
            children.truncate(end);
        }
        if let children @ [_, _, ..] = &mut self.children[first..] {
            for child in children.iter_mut() {
                child.cost = cost(game, node, &child.played);
            }
            let is_large = |region: &Region<L, T>| region.lines.len() >= LINES_FOR_POLICY;
            if let Some(policy) = self.policy
                && self.regions[first_region..].iter().any(is_large)
            {
                policy.adjust_costs(&mut self.caches.evaluator, game, &node.state, children);
            }
        }
        let (bound, played) = self.try_children(node, node.state.legal.len(), hash, first, beta)?;
        Some((bound.max(best), played))
    }

    /// A move of `node`, whose regions are the last from `first` on.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn child(&mut self, node: &Node<L, T>, first: usize, line: Option<usize>) -> Option<Move> {
        let ((next, gain), end) = (node.after(self.game, line), self.regions.len());
        for index in first..end {
            let region = self.regions[index];
            if line.is_some_and(|line| region.lines.contains(line)) {
                let remains = next.state.only(region.lines, region.triangles);
                split(self.game, remains, &mut self.regions, self.context.keys);
            } else {
                self.regions.push(region);
            }
        }
        let (reduction, _) = self.reduce(&next, end)?;
        self.regions.truncate(end);
        Some(Move { line, gain, reduction })
    }
}

impl<'a, const L: usize, const T: usize> Search<'a> for Searcher<'a, '_, L, T> {
    type Node = Node<L, T>;
    type Move = Move;

    fn context(&self) -> &Context<'a> {
        &self.context
    }

    fn children(&mut self) -> &mut Vec<Child<Move>> {
        &mut self.children
    }

    #[inline(always)]
    fn test_move(&mut self, node: &Node<L, T>, played: &Move, beta: i64) -> Option<i64> {
        if let Some(bound) = played.known(&self.context.table).cutoff(beta) {
            return Some(bound);
        }
        let (next, gain) = node.after(self.game, played.line);
        Some(gain - self.test(next, gain - beta + 1)?)
    }
}
