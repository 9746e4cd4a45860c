//! Monte Carlo tree search with the network at its leaves, on any number of threads.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

use lionshare_core::{Budget, Game, Rng, map_parallel};
use lionshare_learning::sampling::{softmax, uniform};

use super::tree::{Edge, Leaf, Step, Tree};
use crate::network::evaluator::{Evaluated, Evaluator, merge_twins};
use crate::network::root_geometry::RootGeometry;
use crate::network::weights::Network;
use crate::position::Position;
use crate::{Line, Triangles};

/// Below the root, only this many of a position's best lines are kept.
const MAX_EDGES: usize = 12;
/// Up to this much is added to each logit at the root, so that seeds give different games.
const ROOT_NOISE: f32 = 0.2;
/// Below 1, it makes the priors flatter than the network's policy.
const PRIOR_INVERSE_TEMPERATURE: f32 = 0.8;
/// A small game's tree never fills, so this ends its search.
const MAX_VISITS: u32 = 1 << 20;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// The best line. It stops once no other can overtake that.
    Move,
    /// The best lines, and their values.
    Analysis,
    /// Among lines that are all proved optimal, the one that does best if the opponent plays as
    /// `medium` does.
    Trap,
    /// Values that can be compared, for which the first lines get equal visits.
    Comparison,
}

#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    pub game: &'a Triangles,
    pub goal: Goal,
    /// If there are any, the first line is one of these.
    pub first_lines: &'a [Line],
    pub threads: usize,
}

/// The way from the root to a position that is new, or in which the game is over.
struct Descent {
    path: Vec<Step>,
    position: Position,
    is_opponents_turn: bool,
}

impl Search<'_> {
    /// The first lines that were tried, from the most visited, and their values in halves. A unit
    /// of the budget is a visit. What `tree` holds from earlier in the game is used again.
    pub fn run(&self, tree: &mut Tree, budget: &Budget, rng: &mut Rng) -> Vec<(Line, f32)> {
        if tree.load() > 0.5 {
            *tree = Tree::default();
        }
        let geometry = RootGeometry::new(self.game);
        let mut evaluators = Vec::from_iter((0..self.threads).map(|_| Evaluator::default()));
        let root = tree.add_root(self.root(&mut evaluators[0], &geometry, rng));
        let shared = Mutex::new(&mut *tree);
        let lock = || shared.lock().expect("no thread panics");
        map_parallel(&mut evaluators, self.threads, |evaluator, _| {
            let mut tree = lock();
            loop {
                let descent = self.descend(&mut tree, root);
                let key = self.key(&descent);
                if !tree.contains(key) {
                    drop(tree);
                    let leaf = self.leaf(evaluator, &geometry, &descent);
                    tree = lock();
                    tree.add(key, leaf);
                }
                tree.back_up(&descent.path, key);
                if self.is_finished(&tree, root, budget) {
                    return Some(());
                }
            }
        });
        let edges = tree.edges(root).iter();
        let mut tried = Vec::from_iter(edges.filter_map(|edge| Some((edge, tree.value(edge)?))));
        tried.sort_by(|a, b| b.0.visits.cmp(&a.0.visits).then(b.1.total_cmp(&a.1)));
        tried.into_iter().map(|(edge, value)| (edge.line, value)).collect()
    }

    /// Counts a visit, and says whether it is the last.
    fn is_finished(&self, tree: &Tree, root: usize, budget: &Budget) -> bool {
        let (visits, is_spent) = (tree.visits(root), budget.spend(1));
        if self.goal == Goal::Comparison && (visits as usize) < self.first_lines.len() {
            return false;
        }
        if is_spent || tree.load() >= 1.0 || visits >= MAX_VISITS {
            return true;
        } else if self.goal != Goal::Move || !visits.is_multiple_of(64) {
            return false;
        }
        let (most, next) = tree.edges(root).iter().fold((0, 0), |(most, next), edge| {
            (edge.visits.max(most), edge.visits.min(most).max(next))
        });
        let used = budget.used();
        f64::from(most - next) * used > f64::from(visits) * (1.0 - used)
    }

    fn descend(&self, tree: &mut Tree, root: usize) -> Descent {
        let (mut path, mut position) = (Vec::with_capacity(32), self.game.position.clone());
        let (mut next, mut is_opponents_turn) = (Some(root), false);
        while let Some(id) = next.filter(|_| position.count > 0) {
            let visits_equally = match self.goal {
                Goal::Trap => is_opponents_turn,
                Goal::Comparison => id == root,
                Goal::Move | Goal::Analysis => false,
            };
            let index = match visits_equally {
                true => tree.visits(id) as usize % tree.edges(id).len(),
                false => tree.select(id),
            };
            let edge = tree.visit((id, index));
            path.push((id, index));
            position.draw(&self.game.board, edge.line);
            (next, is_opponents_turn) = (edge.child(), is_opponents_turn == edge.moves_again);
        }
        Descent { path, position, is_opponents_turn }
    }

    /// A trap's values depend on who is to move, and are no use to other searches.
    fn key(&self, descent: &Descent) -> u64 {
        let (mut hasher, points) = (DefaultHasher::new(), self.game.rules().points().len());
        descent.position.joined[..points].hash(&mut hasher);
        (self.goal == Goal::Trap).then_some(descent.is_opponents_turn).hash(&mut hasher);
        hasher.finish()
    }

    fn root(&self, evaluator: &mut Evaluator, geometry: &RootGeometry, rng: &mut Rng) -> Leaf {
        self.evaluate(evaluator, geometry, &self.game.position, |lines| {
            if !self.first_lines.is_empty() {
                lines.retain(|(line, _)| self.first_lines.contains(line));
            }
            if matches!(self.goal, Goal::Move | Goal::Trap) {
                merge_twins(lines);
            }
            for (_, logit) in lines.iter_mut() {
                // The policy is no guide to traps.
                *logit =
                    if self.goal == Goal::Trap { 0.0 } else { *logit + ROOT_NOISE * uniform(rng) };
            }
            lines.sort_by(|a, b| b.1.total_cmp(&a.1));
        })
    }

    fn leaf(&self, evaluator: &mut Evaluator, geometry: &RootGeometry, descent: &Descent) -> Leaf {
        self.evaluate(evaluator, geometry, &descent.position, |lines| {
            if self.goal == Goal::Trap && descent.is_opponents_turn {
                let exchange = |line| descent.position.static_exchange(&self.game.board, line);
                let best = lines.iter().map(|&(line, _)| exchange(line)).max();
                lines.retain(|&(line, _)| Some(exchange(line)) == best);
            }
            merge_twins(lines);
            lines.truncate(MAX_EDGES);
        })
    }

    /// A position with the lines that `revise` leaves. They have their logits, and are in that order.
    fn evaluate(
        &self,
        evaluator: &mut Evaluator,
        geometry: &RootGeometry,
        position: &Position,
        revise: impl FnOnce(&mut Vec<(Line, f32)>),
    ) -> Leaf {
        let Evaluated { inputs, value, lines } =
            evaluator.evaluate(Network::of(self.game.rules()), geometry, position);
        let mut lines =
            lines.into_iter().map(|(index, logit)| (inputs.graph.lines[index], logit)).collect();
        revise(&mut lines);
        let priors = softmax(lines.iter().map(|&(_, logit)| PRIOR_INVERSE_TEMPERATURE * logit));
        let edges = lines.into_iter().zip(priors).map(|((line, _), prior)| {
            let gain = position.gain(line);
            Edge::new(line, gain, geometry.extra_move && gain > 0, prior)
        });
        Leaf { value, scale: inputs.graph.scale, edges: edges.collect() }
    }
}
