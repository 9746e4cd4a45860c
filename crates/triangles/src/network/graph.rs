//! A position as the network sees it: its legal lines, and the edges along which they affect each other.

use super::legal_lines::{CROSSED, DRAWN, LegalLines};
use crate::Line;

/// A line hears from only this many of those that cross it. More gave no better values.
const MAX_CROSSINGS: usize = 4;

/// It leads to a line or a region from `N` lines. For a triangle, they are the sides that it lacks.
#[derive(Clone, Copy, Debug)]
pub struct Edge<const N: usize> {
    pub to: u16,
    pub from: [u16; N],
    /// Whether its triangle is on the left of `to`.
    pub is_left: bool,
    /// Its triangle's worth, as a multiple of the scale.
    pub worth: f32,
}

impl Edge<1> {
    #[inline(always)]
    fn without_triangle(to: usize, from: usize) -> Self {
        Edge { to: to as u16, from: [from as u16], is_left: false, worth: 0.0 }
    }
}

/// Lines are named by their indexes in `lines`.
#[derive(Debug, Default)]
pub struct Graph {
    pub lines: Vec<Line>,
    pub crossings: Vec<Edge<1>>,
    /// The triangles that lack one, two and three sides. Each has an edge to each of those.
    pub captures: Vec<Edge<0>>,
    pub offers: Vec<Edge<1>>,
    pub untouched: Vec<Edge<2>>,
    /// From each line in turn to its region. Lines are in one if they cross, or if an offer joins them.
    pub regions: Vec<Edge<1>>,
    pub region_count: usize,
    /// The mean worth of the triangles that are left, in halves.
    pub scale: f32,
}

impl Graph {
    /// `components` has, for each line, the first line of its component.
    #[inline(always)]
    pub fn new(legal: &LegalLines, components: Vec<usize>) -> Graph {
        let count = legal.count();
        let mut graph = Graph {
            lines: (0..count).map(|line| legal.line(line)).collect(),
            crossings: Vec::with_capacity(MAX_CROSSINGS * count),
            ..Graph::default()
        };
        for line in 0..count {
            for other in legal.crossings(line).take(MAX_CROSSINGS) {
                graph.crossings.push(Edge::without_triangle(line, other));
            }
        }
        graph.add_triangles(legal);
        graph.add_regions(components);
        graph
    }

    #[inline(always)]
    pub fn region(&self, line: usize) -> usize {
        self.regions[line].to.into()
    }

    #[inline(always)]
    fn add_triangles(&mut self, legal: &LegalLines) {
        // The triangles that are left, with the sides that they lack first. A branch on each would be slow.
        let (mut left, mut count) = (legal.geometry.triangles.clone(), 0);
        let (mut worths, mut edges) = (0.0, 0);
        for triangle in &legal.geometry.triangles {
            let (mut lacking, mut marks) = (0, 0);
            left[count].sides = [(DRAWN, false); 3];
            left[count].worth = triangle.worth;
            for (number, is_left) in triangle.sides {
                let line = legal.indexes[usize::from(number)];
                left[count].sides[lacking] = (line, is_left);
                (lacking, marks) = (lacking + usize::from(line < DRAWN), marks | line);
            }
            let lacking = lacking * usize::from(marks & CROSSED == 0);
            (worths, edges) = (worths + triangle.worth * lacking as u8 as f32, edges + lacking);
            count += usize::from(lacking > 0);
        }
        self.scale = (worths / edges.max(1) as f32).max(1.0);
        self.captures.reserve(count.min(2 * self.lines.len()));
        self.offers.reserve(edges);
        self.untouched.reserve(edges);
        for triangle in &left[..count] {
            #[inline(always)]
            fn edge<const N: usize>(side: (u16, bool), from: [u16; N], worth: f32) -> Edge<N> {
                Edge { to: side.0, from, is_left: side.1, worth }
            }
            let ([a, b, c], worth) = (triangle.sides, triangle.worth / self.scale);
            match (b.0, c.0) {
                (DRAWN, _) => self.captures.push(edge(a, [], worth)),
                (_, DRAWN) => self.offers.extend([edge(a, [b.0], worth), edge(b, [a.0], worth)]),
                _ => self.untouched.extend([
                    edge(a, [b.0, c.0], worth),
                    edge(b, [a.0, c.0], worth),
                    edge(c, [a.0, b.0], worth),
                ]),
            }
        }
    }

    /// Joins the components by union-find, in which a line's parent is never after it.
    #[inline(always)]
    fn add_regions(&mut self, mut parents: Vec<usize>) {
        for offer in self.offers.iter().step_by(2) {
            let [a, b] = [offer.to, offer.from[0]].map(|line| {
                let mut root = usize::from(line);
                while parents[root] != root {
                    parents[root] = parents[parents[root]];
                    root = parents[root];
                }
                root
            });
            parents[a.max(b)] = a.min(b);
        }
        self.regions.reserve(parents.len());
        for (line, parent) in parents.into_iter().enumerate() {
            let region = if parent == line { self.region_count } else { self.region(parent) };
            self.regions.push(Edge::without_triangle(region, line));
            self.region_count += usize::from(parent == line);
        }
    }
}
