//! A position's table and threads.

use std::thread;

use lionshare_core::Budget;
use lionshare_solving::{Answer, Memory, Prover, Team};

use super::node::{Node, Pass};
use super::parity::Parity;
use super::search::{Searcher, ThreadData};
use super::set::Set;
use super::subgame::{OpenTriangle, STAND_IN_COUNT, Subgame};
use crate::Triangles;

/// With the largest sets, a ply takes up to 15 KB of stack, and a game may have over 200 plies.
const LARGE_STACK_BYTES: usize = 32 << 20;

pub struct SizedProver<const L: usize, const T: usize> {
    game: Subgame<L, T>,
    root: Node<L, T>,
    table: Memory,
    threads: Vec<ThreadData>,
    team: Team,
}

impl<const L: usize, const T: usize> SizedProver<L, T> {
    /// At most `left` can still be scored.
    pub fn boxed(
        game: &Triangles,
        open: &[OpenTriangle],
        left: i64,
        table: Memory,
        threads: Vec<ThreadData>,
    ) -> Box<dyn Prover> {
        let game = Subgame::new(game, open);
        let root = Node { state: game.start, left, pass: Pass::Nobody, parity: Parity::Unknown };
        let team = Team::new(threads.len());
        Box::new(SizedProver::<L, T> { game, root, table, threads, team })
    }
}

impl<const L: usize, const T: usize> Prover for SizedProver<L, T> {
    fn test(&mut self, only: Option<usize>, beta: i64, budget: &Budget) -> Option<Answer> {
        let SizedProver { game, root, table, threads, team } = self;
        // A core may have stand-ins beside all that is left.
        let table = table.table(root.left + STAND_IN_COUNT as i64 * game.mean_worth);
        let lines = only.map_or(root.state.legal, Set::of);
        team.first_answer(threads, |thread| {
            let (regions, children, nodes) = (Vec::new(), Vec::new(), thread.nodes);
            let mut searcher =
                Searcher { game, table, team, budget, thread, regions, children, nodes };
            let mut search = || searcher.test_root(*root, lines, beta);
            let answer = match L {
                ..=2 => search(),
                _ => on_large_stack(search),
            };
            thread.nodes = searcher.nodes;
            answer
        })
    }

    fn nodes(&self) -> u64 {
        self.threads.iter().map(|thread| thread.nodes).sum()
    }
}

/// There is no answer if the system has no thread for it.
fn on_large_stack(search: impl FnOnce() -> Option<Answer> + Send) -> Option<Answer> {
    thread::scope(|scope| {
        let spawned =
            thread::Builder::new().stack_size(LARGE_STACK_BYTES).spawn_scoped(scope, search);
        spawned.ok()?.join().expect("no search panics")
    })
}
