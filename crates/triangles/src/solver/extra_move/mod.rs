//! The search with the extra move. Its positions are mostly sums of small regions, which recur in
//! countless combinations. So each region's moves are worked out once, and kept.

mod expansion;

use std::sync::Arc;

use lionshare_solving::{Answer, Bounds, Cache};

use self::expansion::{Expansion, Move, Part};
use super::key::Key;
use super::search::{Child, Context, Search};
use super::set::Set;
use super::subgame::Subgame;

/// What a cached expansion takes, on average.
const BYTES_PER_EXPANSION: usize = 1300;

/// What one thread keeps from search to search.
#[derive(Debug)]
pub struct Caches<const L: usize, const T: usize> {
    expansions: Cache<Arc<Expansion<L, T>>>,
}

impl<const L: usize, const T: usize> Caches<L, T> {
    pub fn new(bytes: usize) -> Self {
        Caches { expansions: Cache::new(bytes / BYTES_PER_EXPANSION) }
    }

    /// Tests the game's start, with only the moves of `lines`.
    pub fn test_root(
        &mut self,
        game: &Subgame<L, T>,
        context: Context,
        lines: Set<L>,
        beta: i64,
    ) -> Option<Answer> {
        let node = Node { key: Key::default(), left: game.left };
        let root = Arc::new(Expansion::new(game, game.start, node.key, lines, context.keys));
        let children = Vec::from_iter((0..).zip(&root.moves).map(|(index, played)| Child {
            played: Choice::Move { region: 0, index },
            hash: played.change.hash(),
            cost: played.cost(beta),
        }));
        let (regions, passes) = (vec![Arc::clone(&root)], Vec::new());
        let mut searcher = Searcher { game, context, children, caches: self, regions, passes };
        let (bound, choice) = searcher.try_children(&node, root.lines, None, 0, beta)?;
        Some((bound, choice.map(|choice| searcher.chosen(choice).line.into())))
    }
}

/// A move of the searcher's position.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Move {
        region: u16,
        index: u16,
    },
    /// The cheapest. A dearer one would cost more now than it could cost anybody later.
    Pass,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    key: Key,
    /// The most that the two players together can still score.
    left: i64,
}

impl Node {
    /// The position after a move, and what is evident of its value.
    #[inline(always)]
    fn after(&self, played: &Move) -> (Node, Bounds) {
        let next = Node { key: self.key.plus(played.change), left: self.left - played.scored };
        (next, if next.key.hash() == 0 { Bounds::exactly(0) } else { played.evident(next.left) })
    }
}

struct Searcher<'a, 'b, const L: usize, const T: usize> {
    game: &'b Subgame<L, T>,
    context: Context<'a>,
    children: Vec<Child<Choice>>,
    caches: &'b mut Caches<L, T>,
    /// The position at the end of the path is these regions, and passes at these prices, in order.
    regions: Vec<Arc<Expansion<L, T>>>,
    passes: Vec<i64>,
}

impl<const L: usize, const T: usize> Searcher<'_, '_, L, T> {
    fn test(&mut self, node: Node, beta: i64) -> Option<i64> {
        self.context.count_node()?;
        let (first, nodes, hash) = (self.children.len(), *self.context.nodes, node.key.hash());
        let mut bound = self.list_children(&node, beta);

        // Enhanced transposition cutoffs: the table often has a bound on a child that settles it.
        let mut end = first;
        for index in first..self.children.len() {
            let child = self.children[index];
            match self.chosen(child.played).worth(self.context.table.probe(child.hash)).cutoff(beta)
            {
                Some(known) => bound = bound.max(known),
                None => (self.children[end], end) = (child, end + 1),
            }
        }
        self.children.truncate(if bound < beta { end } else { first });
        let lines = self.regions.iter().map(|region| region.lines).sum();
        bound = bound.max(self.try_children(&node, lines, Some(hash), first, beta)?.0);
        let proved = Bounds::of_test(bound, beta, node.left);
        self.context.table.store(hash, proved, *self.context.nodes - nodes);
        Some(bound)
    }

    /// Lists the moves that may be best, and gives the best bound of those that need no search.
    #[inline(always)]
    fn list_children(&mut self, node: &Node, beta: i64) -> i64 {
        let (Searcher { context, children, regions, passes, .. }, mut bound) = (self, -node.left);
        let mut consider = |choice, played: &Move| {
            let (next, evident) = node.after(played);
            if let Some(known) = played.worth(evident).cutoff(beta) {
                bound = bound.max(known);
            } else {
                context.table.prefetch(next.key.hash());
                let cost = played.cost(beta);
                children.push(Child { played: choice, hash: next.key.hash(), cost });
            }
        };
        // A turn ends in one region, after all the captures in the others. So a region in which it
        // can't end yet may as well come first.
        let forced = regions.iter().position(|region| region.captures == region.moves.len());
        let with_captures = regions.iter().filter(|region| region.captures > 0).count();
        for (number, region) in regions.iter().enumerate() {
            let is_open =
                forced.map_or(with_captures == 0 || region.captures > 0, |only| only == number);
            if is_open && regions[..number].iter().all(|earlier| earlier.key != region.key) {
                for (index, played) in (0..).zip(&region.moves) {
                    if played.is_capture || with_captures < 2 {
                        consider(Choice::Move { region: number as u16, index }, played);
                    }
                }
            }
        }
        if let (0, Some(&price)) = (with_captures, passes.first()) {
            consider(Choice::Pass, &Move::pass(price));
        }
        bound
    }

    #[inline(always)]
    fn chosen(&self, choice: Choice) -> Move {
        match choice {
            Choice::Move { region, index } => {
                self.regions[usize::from(region)].moves[usize::from(index)]
            }
            Choice::Pass => Move::pass(self.passes[0]),
        }
    }

    /// Adds the passes among `parts`, or takes them away again. Two at one price cancel.
    fn toggle_passes(&mut self, parts: &[Part]) {
        for part in parts {
            let &Part::Pass(price) = part else { continue };
            match self.passes.binary_search(&price) {
                Ok(index) => _ = self.passes.remove(index),
                Err(index) => self.passes.insert(index, price),
            }
        }
    }

    /// Tests `next`, which is the position with the `parts` that a move has left.
    #[inline(always)]
    fn test_after(&mut self, played: &Move, parts: &[Part], next: Node, beta: i64) -> Option<i64> {
        self.toggle_passes(parts);
        let bound = match played.is_capture {
            true => played.scored + self.test(next, beta - played.scored)?,
            false => -played.scored - self.test(next, 1 - beta - played.scored)?,
        };
        self.toggle_passes(parts);
        Some(bound)
    }
}

impl<'a, const L: usize, const T: usize> Search<'a> for Searcher<'a, '_, L, T> {
    type Node = Node;
    type Move = Choice;

    fn context(&self) -> &Context<'a> {
        &self.context
    }

    fn children(&mut self) -> &mut Vec<Child<Choice>> {
        &mut self.children
    }

    fn test_move(&mut self, node: &Node, &choice: &Choice, beta: i64) -> Option<i64> {
        let played = self.chosen(choice);
        let (next, evident) = node.after(&played);
        let known = evident.intersect(self.context.table.probe(next.key.hash()));
        if let Some(bound) = played.worth(known).cutoff(beta) {
            return Some(bound);
        }
        let Choice::Move { region, .. } = choice else {
            return self.test_after(&played, &[Part::Pass(played.scored)], next, beta);
        };
        let (whole, others) = (self.regions.swap_remove(region.into()), self.regions.len());
        for part in whole.parts(&played) {
            let &Part::Region(hash) = part else { continue };
            let (expansions, keys) = (&mut self.caches.expansions, &mut *self.context.keys);
            self.regions.push(expansions.probe(hash).unwrap_or_else(|| {
                expansions.store(hash, Arc::new(whole.of_part(self.game, &played, hash, keys)))
            }));
        }
        let bound = self.test_after(&played, whole.parts(&played), next, beta)?;
        self.regions.truncate(others);
        self.regions.push(whole);
        self.regions.swap(region.into(), others);
        Some(bound)
    }
}
