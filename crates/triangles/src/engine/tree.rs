//! Monte Carlo tree search, which widens each position's moves in the order of their merit.
//!
//! It uses only arithmetic that gives the same result on every machine.

use fearless_simd::{Level, dispatch};
use lionshare_core::{Budget, Rng};

use super::playout::{Ground, Sketch};

/// A position gets its own moves after this many playouts.
const PLAYOUTS_TO_EXPAND: u32 = 4;
/// A position tries this many moves for each square root of its playouts. Fewer played worse.
const WIDENING: f32 = 0.6;
/// The weight of a move's uncertainty beside its mean reward. Less played worse by count.
const CURIOSITY: f32 = 0.25;
/// Below the root, only this many of a position's best moves are kept.
const MAX_MOVES: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// The line that leads here.
    pub line: u16,
    children: u16,
    first_child: u32,
    pub visits: u32,
    /// The sum of the playouts' rewards, from -1 to 1 each, for the player who drew the line.
    reward: f32,
}

/// A line at the root, and what its playouts showed.
#[derive(Clone, Copy, Debug)]
pub struct Tried {
    pub line: usize,
    pub visits: u64,
    /// The sum of the playouts' final leads, in halves.
    pub leads: f64,
}

/// Searches until the budget, whose unit is a playout, is used. `scale` is a typical triangle's worth.
pub fn search(
    ground: &Ground,
    root: &Sketch,
    scale: f32,
    max_nodes: usize,
    budget: &Budget,
    mut rng: Rng,
) -> Vec<Tried> {
    let (mut nodes, mut sketch, mut path) = (vec![Node::default()], root.clone(), Vec::new());
    expand(&mut nodes, 0, ground, root, usize::MAX, &mut rng);
    let mut leads = vec![0.0; nodes.len()];
    dispatch!(Level::new(), _simd => loop {
        for _ in 0..16 {
            sketch.copy(root);
            path.clear();
            let mut at = 0;
            while !sketch.legal.is_empty() {
                if nodes[at].children == 0 {
                    if nodes[at].visits < PLAYOUTS_TO_EXPAND || nodes.len() >= max_nodes {
                        break;
                    }
                    expand(&mut nodes, at, ground, &sketch, MAX_MOVES, &mut rng);
                }
                at = select(&nodes, at);
                path.push((at, sketch.sign));
                sketch.play(ground, nodes[at].line.into());
            }
            sketch.play_out(ground, &mut rng);
            // A win counts most, but a wider one is surer.
            let reward = sketch.lead as f32 / (sketch.lead.abs() as f32 + 2.0 * scale);
            nodes[0].visits += 1;
            leads[path[0].0] += sketch.lead as f64;
            for &(at, sign) in &path {
                nodes[at].visits += 1;
                nodes[at].reward += sign as f32 * reward;
            }
        }
        if budget.spend(16) || nodes[0].visits >= 1 << 22 {
            break;
        }
    });
    let tried = nodes.iter().zip(leads).skip(1);
    tried
        .map(|(node, leads)| Tried { line: node.line.into(), visits: node.visits.into(), leads })
        .collect()
}

#[inline(always)]
fn expand(
    nodes: &mut Vec<Node>,
    at: usize,
    ground: &Ground,
    sketch: &Sketch,
    most: usize,
    rng: &mut Rng,
) {
    let mut lines = Vec::with_capacity(sketch.legal.len());
    for &line in &sketch.legal {
        lines.push((-sketch.merit(ground, line.into()), rng.bits() as u32, line));
    }
    if lines.len() > most {
        lines.select_nth_unstable(most);
        lines.truncate(most);
    }
    lines.sort_unstable();
    (nodes[at].first_child, nodes[at].children) = (nodes.len() as u32, lines.len() as u16);
    nodes.extend(lines.into_iter().map(|(.., line)| Node { line, ..Node::default() }));
}

#[inline(always)]
fn select(nodes: &[Node], at: usize) -> usize {
    let (parent, root) = (nodes[at], (nodes[at].visits as f32).sqrt());
    let width = usize::from(parent.children).min(1 + (WIDENING * root) as usize);
    let (first, urge) = (parent.first_child as usize, CURIOSITY * root.sqrt());
    let mut best = (f32::MIN, first);
    for (at, child) in (first..).zip(&nodes[first..first + width]) {
        if child.visits == 0 {
            return at;
        }
        let visits = child.visits as f32;
        let promise = (child.reward + urge * visits.sqrt()) / visits;
        if promise > best.0 {
            best = (promise, at);
        }
    }
    best.1
}
