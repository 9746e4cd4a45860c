//! A position's table and threads.

use std::sync::Arc;

use lionshare_core::{Budget, Game, Seat};
use lionshare_solving::{Answer, Limit, Memory, Problem, Prover, Resources, Solvable, Team};

use super::patch::Cells;
use super::regions::Region;
use super::search::{LARGEST, Searcher, ThreadData};
use super::symmetry::Symmetry;
use super::whole::{Part, PlacedCut, WholeSearcher, cuts_of};
use crate::layout::Layout;
use crate::{Cookies, Move};

const CUTS: Limit = Limit { most: Cookies::MAX_MOVES, of: "legal cuts" };
const CELLS: Limit =
    Limit { most: Cells::BITS as usize, of: "cells in a region where both players can cut" };
/// A position with fewer placements in any contested region is searched on one thread.
const PLACEMENTS_FOR_THREADS: usize = 100;
/// About what an entry of a cache takes, with its summaries and their options.
const BYTES_PER_CACHED_SUM: u64 = 640;
const MAX_CACHED_SUMS: u64 = 420_000;
const SMALLEST_FOOTPRINT: u64 = 2 << 20;

struct CuttingProver {
    layout: Layout,
    symmetry: Symmetry,
    granularity: i64,
    dough: Vec<Arc<Part>>,
    /// In the order of the problem's moves.
    cuts: Vec<PlacedCut>,
    table: Memory,
    threads: Vec<ThreadData>,
    team: Team,
}

/// The game on only these regions of its dough, in which `mover` has a cut.
pub fn problem(
    game: &Cookies,
    layout: Layout,
    regions: Vec<Region>,
    mover: Seat,
    resources: Resources,
) -> Problem<Move> {
    let (symmetry, sizes) = (Symmetry::of(&layout), game.rules().sizes());
    let divides_all = |&divisor: &usize| sizes.iter().all(|size| size % divisor == 0);
    let granularity = (1..=sizes[0]).rfind(divides_all).unwrap_or(1) as i64;
    let cells = regions.iter().map(|region| region.cells.len() as i64).sum::<i64>();

    let contested = || regions.iter().filter(|region| region.owner.is_none());
    let most_cells = contested().map(|region| region.cells.len()).max().unwrap_or(0);
    let largest = contested().map(|region| region.placements.len()).max().unwrap_or(0);
    // More memory than the position needs would cost more to clear than it saves.
    let placements = contested().map(|region| region.placements.len()).sum::<usize>();
    let bytes = resources.table_bytes().min(1 << (17 + placements / 20).min(40));
    let most = (resources.megabytes as u64).saturating_mul(1 << 20);
    let threads = if largest < PLACEMENTS_FOR_THREADS { 1 } else { resources.threads };
    let cache = (bytes / 2 / BYTES_PER_CACHED_SUM / threads as u64).min(MAX_CACHED_SUMS) as usize;

    let dough =
        Vec::from_iter(regions.into_iter().map(|region| Part::new(&layout, symmetry, region)));
    let (mut cuts, allowed) =
        (cuts_of(&layout, &dough, mover), layout.allowed_rotations(mover, game.dough()));
    cuts.retain(|(_, cut)| allowed.contains(&cut.rotation.into()));
    let moves = Vec::from_iter(cuts.iter().map(|&(_, cut)| Move::Cut(layout.cut(cut))));
    let exceeded = CUTS.check(cuts.len()).and(CELLS.check(most_cells)).err();
    let prover = exceeded.is_none().then(|| -> Box<dyn Prover> {
        let table =
            Memory::new(usize::try_from(bytes / 2).unwrap_or(usize::MAX), resources.huge_pages);
        let team = Team::new(threads);
        // The table has half of `bytes`, and the caches' own entries an eighth at most.
        let footprint = ((most - bytes / 8 * 5) / threads as u64).max(SMALLEST_FOOTPRINT);
        let threads = (0..threads).map(|_| ThreadData::new(cache, footprint)).collect();
        Box::new(CuttingProver { layout, symmetry, granularity, dough, cuts, table, threads, team })
    });
    let (lead, left) = (game.score().margin(mover).halves(), 2 * (cells - cells % granularity));
    Problem { exceeded, prover, moves, lead, left, granularity: 2 * granularity, step: 0 }
}

impl Prover for CuttingProver {
    fn test(&mut self, only: Option<usize>, beta: i64, budget: &Budget) -> Option<Answer> {
        let CuttingProver { layout, symmetry, granularity, dough, cuts, table, threads, team } =
            self;
        let (table, symmetry, granularity) = (table.table(2 * LARGEST), *symmetry, *granularity);
        let tried = only.map_or(&cuts[..], |index| &cuts[index..=index]);
        let (bound, best) = team.first_answer(threads, |thread| {
            let contested = Searcher { symmetry, granularity, table, team, budget, thread };
            // The search counts in whole points.
            WholeSearcher { layout, contested }.try_cuts(dough, tried, (beta + 1) >> 1)
        })?;
        Some((2 * bound, cuts.iter().position(|&(_, cut)| Some(cut) == best)))
    }

    fn nodes(&self) -> u64 {
        self.threads.iter().map(|thread| thread.nodes).sum()
    }
}
