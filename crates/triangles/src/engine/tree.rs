//! The positions that have been searched, and which of their moves to try next, by PUCT. Orders of
//! moves that draw the same lines are transpositions, and share a node.
//!
//! A value is the mover's future score less the opponent's, in halves.

use std::collections::HashMap;
use std::ops::Range;

use lionshare_learning::greater;

use crate::Line;

/// At about 300 bytes each.
const MAX_NODES: usize = 300_000;
/// PUCT's c: the weight of a line's prior. This and the next two are multiples of the node's scale.
const EXPLORATION_CONSTANT: f32 = 2.0;
/// An untried line counts as this much better than its node. The value head finds much that the
/// policy misses, so it pays to try many lines.
const FIRST_PLAY_URGENCY: f32 = 0.1;
/// A line that falls this far short of the best counts half as much in its node's value.
const BACKUP_TOLERANCE: f32 = 0.4;
const UNTRIED: u32 = u32::MAX;

/// What the network says of a position.
#[derive(Debug)]
pub struct Leaf {
    pub value: f32,
    pub scale: f32,
    /// From the likeliest.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
struct Node {
    /// The network's value. `value` is the one backed up from the children.
    estimate: f32,
    value: f32,
    scale: f32,
    visits: u32,
    edges: Range<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub line: Line,
    pub moves_again: bool,
    pub visits: u32,
    gain: f32,
    prior: f32,
    child: u32,
}

impl Edge {
    pub fn new(line: Line, gain: i64, moves_again: bool, prior: f32) -> Edge {
        Edge { line, moves_again, visits: 0, gain: gain as f32, prior, child: UNTRIED }
    }

    pub fn child(&self) -> Option<usize> {
        (self.child != UNTRIED).then_some(self.child as usize)
    }
}

/// A node, and the index of the edge that was taken from it.
pub type Step = (usize, usize);

#[derive(Debug, Default)]
pub struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The nodes, by their positions' keys.
    indexes: HashMap<u64, u32>,
}

impl Tree {
    /// From 0 to 1.
    pub fn load(&self) -> f32 {
        self.nodes.len() as f32 / MAX_NODES as f32
    }

    pub fn contains(&self, key: u64) -> bool {
        self.indexes.contains_key(&key)
    }

    /// Adds a node that no other leads to.
    pub fn add_root(&mut self, leaf: Leaf) -> usize {
        let (Leaf { value, scale, edges }, first) = (leaf, self.edges.len() as u32);
        self.edges.extend(edges);
        let edges = first..self.edges.len() as u32;
        self.nodes.push(Node { estimate: value, value, scale, visits: 0, edges });
        self.nodes.len() - 1
    }

    /// Adds a position, unless another thread has.
    pub fn add(&mut self, key: u64, leaf: Leaf) {
        if !self.contains(key) {
            let index = self.add_root(leaf);
            self.indexes.insert(key, index as u32);
        }
    }

    pub fn visits(&self, node: usize) -> u32 {
        self.nodes[node].visits
    }

    pub fn edges(&self, node: usize) -> &[Edge] {
        let Range { start, end } = self.nodes[node].edges;
        &self.edges[start as usize..end as usize]
    }

    /// A tried line's value to its maker.
    pub fn value(&self, edge: &Edge) -> Option<f32> {
        let child = &self.nodes[edge.child()?];
        Some(edge.gain + if edge.moves_again { child.value } else { -child.value })
    }

    /// The index of the edge with the highest PUCT score.
    pub fn select(&self, id: usize) -> usize {
        let node = &self.nodes[id];
        let exploration = EXPLORATION_CONSTANT * node.scale * ((1 + node.visits) as f32).sqrt();
        let mut best = (f32::MIN, 0);
        for (index, edge) in self.edges(id).iter().enumerate() {
            let value = self.value(edge).unwrap_or(node.value + FIRST_PLAY_URGENCY * node.scale);
            let score = value + exploration * edge.prior / (1 + edge.visits) as f32;
            if score > best.0 {
                best = (score, index);
            }
            // The rest are untried too, and less likely.
            if edge.visits == 0 {
                break;
            }
        }
        best.1
    }

    /// Counts a visit on the way down. Like a virtual loss, that turns other threads to other lines.
    pub fn visit(&mut self, (id, index): Step) -> Edge {
        let node = &mut self.nodes[id];
        let edge = &mut self.edges[node.edges.start as usize + index];
        (node.visits, edge.visits) = (node.visits + 1, edge.visits + 1);
        *edge
    }

    /// Ends a path at the position with this key, and updates the values along it.
    pub fn back_up(&mut self, path: &[Step], key: u64) {
        let &(last, index) = path.last().expect("the root has a move");
        self.edges[self.nodes[last].edges.start as usize + index].child = self.indexes[&key];
        for &(id, _) in path.iter().rev() {
            self.nodes[id].value = self.mean_value(id);
        }
    }

    /// The mean of the estimate and of the lines' values, by their visits. A bad line counts for
    /// little, since nobody need draw it.
    fn mean_value(&self, id: usize) -> f32 {
        let Node { estimate, scale, .. } = self.nodes[id];
        let visited = self.edges(id).iter().take_while(|edge| edge.visits > 0);
        let tried = visited.filter_map(|edge| Some((self.value(edge)?, edge.visits as f32)));
        let best = tried.clone().fold(f32::MIN, |best, (value, _)| greater(best, value));
        let (mut sum, mut weights) = (estimate, 1.0);
        for (value, visits) in tried {
            let shortfall = (best - value) / (BACKUP_TOLERANCE * scale);
            let weight = visits / (1.0 + shortfall * shortfall);
            (sum, weights) = (sum + weight * value, weights + weight);
        }
        sum / weights
    }
}
