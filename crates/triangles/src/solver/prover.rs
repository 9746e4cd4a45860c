//! A position's table and threads.

use std::thread;

use lionshare_core::{Budget, Game};
use lionshare_solving::{Answer, Cache, Memory, Prover, Resources, Team};

use super::alternating::Policy;
use super::key::{BYTES_PER_KEY, Key};
use super::search::Context;
use super::set::Set;
use super::subgame::{OpenTriangle, STAND_IN_COUNT, Subgame};
use super::{alternating, extra_move};
use crate::Triangles;

/// With the largest sets, a ply takes up to 15 KB of stack, and a game may have over 200 plies.
const LARGE_STACK_BYTES: usize = 32 << 20;
/// For what each thread keeps of regions.
const MAX_CACHE_BYTES: u64 = 2 << 20;
/// When a search has a node for every so many bytes of the table, it begins again with one that is
/// so many times as large. A needlessly large table costs more to clear and to reach than it saves.
const BYTES_PER_NODE: u64 = 16;
const GROWTH: u64 = 16;

pub struct SizedProver<const L: usize, const T: usize> {
    game: Subgame<L, T>,
    extra_move: bool,
    policy: Option<Policy>,
    resources: Resources,
    /// For the table and the caches together.
    bytes: u64,
    table: Memory,
    threads: Vec<Thread<L, T>>,
    team: Team,
}

struct Thread<const L: usize, const T: usize> {
    caches: Caches<L, T>,
    keys: Cache<Key>,
    nodes: u64,
}

enum Caches<const L: usize, const T: usize> {
    Alternating(alternating::Caches),
    ExtraMove(extra_move::Caches<L, T>),
}

impl<const L: usize, const T: usize> SizedProver<L, T> {
    /// At most `left` can still be scored. The search is likely to take so many `nodes`.
    pub fn boxed(
        game: &Triangles,
        open: &[OpenTriangle],
        left: i64,
        resources: Resources,
        nodes: u64,
    ) -> Box<dyn Prover> {
        let mut prover = SizedProver::<L, T> {
            game: Subgame::new(game, open, left),
            extra_move: game.rules().extra_move(),
            policy: Policy::new(game, nodes),
            resources,
            bytes: 0,
            table: Memory::new(0, false),
            threads: Vec::new(),
            team: Team::new(resources.threads),
        };
        prover.allocate(nodes.saturating_mul(8 * BYTES_PER_NODE).max(1 << 17));
        Box::new(prover)
    }

    /// Makes the table and the caches anew. Near the limit it takes all that it may, so that a table
    /// never has to be replaced by one that is hardly larger.
    fn allocate(&mut self, wanted: u64) {
        let (Resources { threads, huge_pages, .. }, most) =
            (self.resources, self.resources.table_bytes());
        self.bytes = if wanted > most / 4 { most } else { wanted };
        let cache = (self.bytes / 4 / threads as u64).min(MAX_CACHE_BYTES) as usize;
        let table = usize::try_from(self.bytes).unwrap_or(usize::MAX) - threads * cache;
        self.table = Memory::new(table, huge_pages);
        let (key_bytes, has_policy) = (cache / 8, self.policy.is_some());
        let thread = |index| Thread {
            caches: match self.extra_move {
                false => {
                    Caches::Alternating(alternating::Caches::new(cache - key_bytes, has_policy))
                }
                true => Caches::ExtraMove(extra_move::Caches::new(cache - key_bytes)),
            },
            keys: Cache::new(key_bytes / BYTES_PER_KEY),
            nodes: self.threads.get(index).map_or(0, |old: &Thread<L, T>| old.nodes),
        };
        self.threads = (0..threads).map(thread).collect();
    }

    /// It gives up when a thread has `most_nodes`.
    fn search(
        &mut self,
        lines: Set<L>,
        beta: i64,
        budget: &Budget,
        most_nodes: u64,
    ) -> Option<Answer> {
        let SizedProver { game, policy, table, threads, team, .. } = self;
        // A core may have stand-ins beside all that is left.
        let table = table.table(game.left + STAND_IN_COUNT as i64 * game.mean_worth);
        team.first_answer(threads, |Thread { caches, keys, nodes: total_nodes }| {
            // The threads' totals may share a cache line, so each counts on its own stack.
            let nodes = &mut { *total_nodes };
            let context = Context { table, team, budget, nodes, most_nodes, keys };
            let search = || match caches {
                Caches::Alternating(caches) => {
                    caches.test_root(game, policy.as_ref(), context, lines, beta)
                }
                Caches::ExtraMove(caches) => caches.test_root(game, context, lines, beta),
            };
            let answer = if L <= 2 { search() } else { on_large_stack(search) };
            *total_nodes = *nodes;
            answer
        })
    }
}

impl<const L: usize, const T: usize> Prover for SizedProver<L, T> {
    fn test(&mut self, only: Option<usize>, beta: i64, budget: &Budget) -> Option<Answer> {
        let lines = only.map_or(self.game.start.legal, Set::of);
        loop {
            let most_nodes = match self.bytes < self.resources.table_bytes() {
                true => self.bytes / BYTES_PER_NODE / self.threads.len() as u64,
                false => u64::MAX,
            };
            let answer = self.search(lines, beta, budget, most_nodes);
            let is_outgrown = self.threads.iter().any(|thread| thread.nodes >= most_nodes);
            if answer.is_some() || !is_outgrown || budget.used() >= 1.0 {
                return answer;
            }
            self.allocate(self.bytes.saturating_mul(GROWTH));
        }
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

#[cfg(test)]
mod tests {
    use lionshare_core::{Seed, Unlimited};

    use super::*;
    use crate::solver::{most_left, open_triangles};
    use crate::{Rules, Scoring};

    #[test]
    fn a_wrong_forecast_of_the_nodes_less_than_doubles_them() {
        let game =
            Triangles::new(Rules::standard(13, Seed(2)).unwrap().with_scoring(Scoring::Area));
        let resources =
            Resources { threads: 1, megabytes: 64, fillable_megabytes: 64, huge_pages: false };
        let [(cramped, answer), (roomy, same)] = [1 << 11, u64::MAX].map(|forecast| {
            let (open, left) = (open_triangles(&game), most_left(&game));
            let mut prover = SizedProver::<2, 8>::boxed(&game, &open, left, resources, forecast);
            let (bound, _) = prover.test(None, 1, &Budget::whole(&Unlimited)).unwrap();
            (prover.nodes(), bound >= 1)
        });
        assert_eq!(answer, same);
        assert!(roomy > 100_000 && cramped < 2 * roomy, "{cramped} and {roomy}");
    }
}
