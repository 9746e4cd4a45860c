//! The numbers that describe each legal line to the network.

use fearless_simd::{Level, dispatch};
use lionshare_learning::greater;

use super::graph::{Edge, Graph};
use super::legal_lines::LegalLines;
use super::nimbers::Nimbers;
use super::root_geometry::RootGeometry;
use super::tempo::Tempo;
use crate::position::Position;

pub const FEATURES: usize = 42;

#[derive(Debug)]
pub struct Inputs {
    pub graph: Graph,
    pub features: Vec<[f32; FEATURES]>,
    /// Each line's weight in the value. It falls with its crossings, as does its chance of being drawn.
    pub shares: Vec<f32>,
    /// Whether the mover is set to have the last turn.
    pub is_last: bool,
}

/// The triangles that can still be captured on one side of a line. Worths are multiples of the scale.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Side {
    /// What the line would capture.
    gain: f32,
    /// The most that a reply would capture.
    offered: f32,
    /// The greatest worth of those that lack all their sides.
    untouched: f32,
    triangles: u32,
    /// Whether a reply would capture two.
    offers_a_double: bool,
}

impl Inputs {
    pub fn new(geometry: &RootGeometry, position: &Position, nimbers: &mut Nimbers) -> Inputs {
        dispatch!(Level::new(), _ => Inputs::new_inline(geometry, position, nimbers))
    }

    #[inline(always)]
    fn new_inline(geometry: &RootGeometry, position: &Position, nimbers: &mut Nimbers) -> Inputs {
        let legal = LegalLines::new(geometry, position);
        let (tempo, components) = Tempo::new(&legal, nimbers);
        let graph = Graph::new(&legal, components);
        let (sides, (whole, regions)) = (sides(&graph), tempo.lengths(&graph));
        let gains = sides.iter().map(|[left, right]| left.gain + right.gain).enumerate();
        let open = Vec::from_iter(gains.filter(|&(_, gain)| gain > 0.0));
        let is_solved = flag(tempo.guessed_lines == 0);

        let (mut features, mut shares) =
            (Vec::with_capacity(sides.len()), Vec::with_capacity(sides.len()));
        for (line, [left, right]) in sides.into_iter().enumerate() {
            // A mirror image gets the same features.
            let (first, second) = if left < right { (right, left) } else { (left, right) };
            let (mut blocked, mut left_open, mut next_left_open) = (0.0, 0.0, 0.0);
            for &(other, gain) in &open {
                let is_blocked = legal.cross(line, other);
                blocked = greater(blocked, gain * flag(is_blocked));
                let gain = gain * flag(!is_blocked & (other != line));
                next_left_open = greater(next_left_open, gain.min(left_open));
                left_open = greater(left_open, gain);
            }
            let reply = greater(left_open, greater(first.offered, second.offered));
            let (crossings, region) = (legal.crossing_count(line), regions[graph.region(line)]);
            let own = tempo.lines[line];
            shares.push(decay(crossings, 1.0) / 8.0);
            features.push([
                first.gain,
                second.gain,
                first.offered,
                second.offered,
                first.untouched,
                second.untouched,
                blocked,
                left_open,
                next_left_open,
                reply,
                flag(first.gain > 0.0),
                flag(second.gain > 0.0),
                flag(first.offered > 0.0),
                flag(second.offered > 0.0),
                flag(reply > 0.0),
                flag(first.offers_a_double | second.offers_a_double),
                flag(first.triangles == 0) + flag(second.triangles == 0),
                decay(first.triangles as usize, 1.0),
                decay(second.triangles as usize, 1.0),
                decay(crossings, 1.0),
                decay(crossings, 8.0),
                flag(region.moves[0] == 1),
                flag(region.moves[0] == 2),
                flag(region.moves[0] != region.moves[1]),
                decay(region.moves[0], 4.0),
                parity(region.moves[0]),
                parity(region.turns()),
                decay(whole.moves[0], 20.0),
                parity(whole.moves[0]),
                parity(whole.moves[1]),
                parity(whole.turns()),
                is_solved,
                is_solved * (flag(tempo.nimber == 0) - 0.5),
                is_solved * (flag(tempo.nimber ^ own.before ^ own.after == 0) - 0.5),
                flag(tempo.nimber > 1),
                decay(tempo.contested_components, 1.0),
                decay(tempo.guessed_lines, 30.0),
                flag(own.is_contested),
                flag(own.is_guessed),
                flag(own.before > 1),
                flag(own.before ^ own.after != 1),
                1.0,
            ]);
        }
        let is_last = if geometry.extra_move { whole.turns() % 2 == 0 } else { tempo.nimber != 0 };
        Inputs { graph, features, shares, is_last }
    }
}

/// Both sides of each line.
#[inline(always)]
fn sides(graph: &Graph) -> Vec<[Side; 2]> {
    /// Counts an edge's triangle on its side.
    #[inline(always)]
    fn add<'a, const N: usize>(sides: &'a mut [[Side; 2]], edge: &Edge<N>) -> &'a mut Side {
        let side = &mut sides[usize::from(edge.to)][usize::from(edge.is_left)];
        side.triangles += 1;
        side
    }
    let mut sides = vec![[Side::default(); 2]; graph.lines.len()];
    for capture in &graph.captures {
        add(&mut sides, capture).gain = capture.worth;
    }
    for offer in &graph.offers {
        let [left, right] = sides[usize::from(offer.from[0])];
        let (side, gain) = (add(&mut sides, offer), left.gain + right.gain);
        side.offered = greater(side.offered, gain + offer.worth);
        side.offers_a_double |= gain > 0.0;
    }
    for edge in &graph.untouched {
        let side = add(&mut sides, edge);
        side.untouched = greater(side.untouched, edge.worth);
    }
    sides
}

#[inline(always)]
fn flag(holds: bool) -> f32 {
    u8::from(holds).into()
}

#[inline(always)]
fn parity(count: usize) -> f32 {
    flag(count % 2 == 1) - 0.5
}

/// 1 for a count of 0, and a half for a count of `halfway`.
#[inline(always)]
fn decay(count: usize, halfway: f32) -> f32 {
    halfway / (halfway + count as u32 as f32)
}
