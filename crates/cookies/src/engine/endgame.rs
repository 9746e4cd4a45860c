//! When the engine calls the solver, and what it asks.

use std::time::Duration;

use lionshare_core::{Budget, Game, Outlook, Score};
use lionshare_solving::{Problem, Resources, Solvable};

use crate::layout::Layout;
use crate::solver::matchups::Matchups;
use crate::solver::{Region, find_regions, problem, solve_round};
use crate::work::UNIT;
use crate::{Cookies, Move, Question};

/// The solver is not tried with more contested cells than this.
pub const SOLVER_CELLS: usize = 600;
/// About what one of the solver's nodes takes.
const SOLVER_NODE: Duration = Duration::from_nanos(750);
const SOLVER_MEGABYTES: usize = 48;
const NODES_PER_MEGABYTE: u64 = 20_000;
/// The nodes that setting up the solver for one set of cutters is counted as.
const SET_UP_NODES: u64 = 500;

/// A cut, and the lead in points that its maker is expected to gain from here to the end.
pub type RatedCut = (Move, Outlook);

/// The solver for one position.
pub struct Endgame {
    problem: Problem<Move>,
    /// The mover's lead in the territory that is left out of the problem, since its best packing is
    /// not proved. With any such territory, no value is exact.
    unproved_lead: Option<i64>,
}

impl Endgame {
    /// `None` unless the solver has a fair chance within the budget.
    pub fn in_reach(game: &Cookies, threads: usize, budget: &Budget) -> Option<Endgame> {
        let (mover, layout) = (game.turn().mover()?, Layout::of(game));
        let mut regions = find_regions(&layout, game.dough());
        let nodes = nodes(budget).units(SOLVER_NODE);
        if expected_doublings(&regions) > f64::from(nodes.max(1).ilog2()) {
            return None;
        }
        let mut unproved_lead = None;
        regions.retain(|region| {
            let worth = region.worth(&layout, mover, budget);
            let Some(worth) = worth.filter(|worth| worth.lower < worth.upper) else { return true };
            // Each owner is sure of the packing that was found.
            let lead = if region.owner == Some(mover) { worth.lower } else { worth.upper };
            *unproved_lead.get_or_insert(0) += lead;
            false
        });
        let resources = resources(threads, nodes);
        Some(Endgame { problem: problem(game, layout, regions, mover, resources), unproved_lead })
    }

    /// The best cut or a given one, unless the budget runs out.
    pub fn prove(&mut self, question: Question, budget: &Budget) -> Option<RatedCut> {
        self.prove_in_nodes(question, &nodes(budget))
    }

    /// The best `count` cuts from the best. If the budget runs out after the first, the others may
    /// be fewer, and not the best.
    pub fn best_cuts(&mut self, count: usize, budget: &Budget) -> Option<Vec<RatedCut>> {
        let budget = &nodes(budget);
        let mut best = vec![self.prove_in_nodes(Question::Value, budget)?];
        for (index, cut) in self.problem.moves.clone().into_iter().enumerate() {
            let last = best.get(count - 1).map(|(_, outlook)| outlook.margin);
            if cut == best[0].0 || last == Some(best[0].1.margin) {
                continue;
            }
            let to_beat = last
                .map(|margin| Score::whole(margin as i64 - self.unproved_lead.unwrap_or(0) + 1));
            if to_beat.is_none_or(|value| self.problem.reaches(index, value, budget) == Some(true))
            {
                let Some(rated) = self.prove_in_nodes(Question::Line(cut), budget) else { break };
                best.insert(best.partition_point(|known| known.1.margin >= rated.1.margin), rated);
                best.truncate(count);
            }
        }
        Some(best)
    }

    fn prove_in_nodes(&mut self, question: Question, budget: &Budget) -> Option<RatedCut> {
        let proof = self.problem.solve(question, budget, &mut |_| ());
        let margin = proof.value()?.to_f64() + self.unproved_lead.unwrap_or(0) as f64;
        Some((proof.best?, Outlook { margin, is_exact: self.unproved_lead.is_none() }))
    }
}

/// A draft's round with exact leads, if the dough is small enough to prove them within the budget.
pub fn solved_round(game: &Cookies, budget: &Budget) -> Option<Matchups> {
    let budget = &nodes(budget);
    let nodes = budget.units(SOLVER_NODE);
    solve_round(game, (nodes / SET_UP_NODES).min(u32::MAX.into()) as usize, |start| {
        let mut problem =
            (!budget.spend(SET_UP_NODES)).then(|| start.problem(resources(1, nodes)))?;
        Some(problem.solve(Question::Value, budget, &mut |_| ()).value()?.to_f64())
    })
}

fn resources(threads: usize, nodes: u64) -> Resources {
    let fillable_megabytes = (1 + nodes / NODES_PER_MEGABYTE).min(SOLVER_MEGABYTES as u64) as usize;
    Resources { threads, megabytes: SOLVER_MEGABYTES, fillable_megabytes, huge_pages: false }
}

/// The same budget, with a node as its unit.
fn nodes<'a>(budget: &Budget<'a>) -> Budget<'a> {
    budget.converted(UNIT.div_duration_f64(SOLVER_NODE))
}

/// The logarithm of the nodes that the solver is likely to need.
fn expected_doublings(regions: &[Region]) -> f64 {
    let contested = regions.iter().filter(|region| region.owner.is_none());
    let sizes = Vec::from_iter(contested.map(|region| region.placements.len()));
    let largest = sizes.iter().copied().max().unwrap_or(0) as f64;
    // Beside several others, the largest region is searched in full, and not by alpha-beta.
    if sizes.len() <= 3 { 4.0 + largest / 22.0 } else { 8.0 + largest / 10.0 }
}
