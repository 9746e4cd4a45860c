//! What the null-window searches share: their limits, and the trial of a position's moves.

use lionshare_core::Budget;
use lionshare_solving::{Cache, Table, Team};

use super::key::Key;

/// Threads split the moves of a position that has at least this many lines.
const SHARED_LINES: usize = 18;
const NODES_BETWEEN_CHECKS: u64 = 256;

/// One thread's part in a search.
pub struct Context<'a> {
    pub table: Table<'a>,
    pub team: &'a Team,
    pub budget: &'a Budget<'a>,
    /// The thread's nodes in all its searches, and the number at which they outgrow the table.
    pub nodes: &'a mut u64,
    pub most_nodes: u64,
    /// The canonical keys of some plain ones.
    pub keys: &'a mut Cache<Key>,
}

#[derive(Clone, Copy, Debug)]
pub struct Child<M> {
    pub played: M,
    /// Of the position that its search would mostly be of.
    pub hash: u128,
    /// The cheapest is searched first.
    pub cost: i64,
}

impl Context<'_> {
    /// Counts a node. It gives `None` if another thread has stopped, or the budget or the table is used up.
    #[inline(always)]
    pub fn count_node(&mut self) -> Option<()> {
        *self.nodes += 1;
        let must_stop = self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS)
            && (self.team.has_answer()
                || self.budget.spend(NODES_BETWEEN_CHECKS)
                || *self.nodes >= self.most_nodes);
        (!must_stop).then_some(())
    }
}

/// A search for whether a position is worth at least `beta` to its mover. It gives a *bound*: a lower
/// bound of at least `beta`, or an upper bound below it. `None` means that it has to stop.
pub trait Search<'a> {
    type Node;
    type Move: Copy;

    fn context(&self) -> &Context<'a>;

    /// The moves that are to be searched, of every position on the path.
    fn children(&mut self) -> &mut Vec<Child<Self::Move>>;

    /// A bound on what a move is worth to its maker.
    fn test_move(&mut self, node: &Self::Node, played: &Self::Move, beta: i64) -> Option<i64>;

    /// Searches the children from `first` on, and takes them off the list. It gives their best bound,
    /// and the move that reaches `beta`. With the `hash` of `node`, which has so many `lines`, it
    /// also ends when another thread has found such a move.
    #[inline(always)]
    fn try_children(
        &mut self,
        node: &Self::Node,
        lines: usize,
        hash: Option<u128>,
        first: usize,
        beta: i64,
    ) -> Option<(i64, Option<Self::Move>)> {
        let Context { table, team, .. } = *self.context();
        let (is_shared, end) = (team.has_helpers() && lines >= SHARED_LINES, self.children().len());
        let (mut best, mut best_move, mut index) = (i64::MIN, None, first);
        while let children = self.children()
            && index < children.len()
            && best < beta
        {
            if let Some(cheapest) = (index..end).min_by_key(|&other| children[other].cost) {
                children.swap(index, cheapest);
            }
            let child = children[index];
            index += 1;
            if is_shared && index > first + 1 && index <= end && team.is_busy(child.hash) {
                children.push(child);
            } else if let Some(own) = hash.filter(|_| is_shared).map(|hash| table.probe(hash))
                && own.lower >= beta
            {
                best = own.lower;
            } else {
                let _visit = is_shared.then(|| team.visit(child.hash));
                best = best.max(self.test_move(node, &child.played, beta)?);
                best_move = (best >= beta).then_some(child.played);
            }
        }
        self.children().truncate(first);
        Some((best, best_move))
    }
}
