//! The numbers that describe each legal line to the network.

use fearless_simd::{Level, dispatch};

use super::graph::{Graph, RootGeometry};
use super::vector::greater;
use crate::bits::{has, set_bits};
use crate::position::Position;

pub const FEATURES: usize = 28;
/// This many features, from the first, are worths and are divided by the scale.
const WORTHS: usize = 10;

#[derive(Debug)]
pub struct Inputs {
    pub graph: Graph,
    pub features: Vec<[f32; FEATURES]>,
    /// The mean worth of the triangles that are left, in halves. The network's values are multiples of it.
    pub scale: f32,
    /// About how many moves are left.
    pub length: usize,
}

/// The triangles that can still be captured on one side of a line.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Side {
    /// What the line would capture.
    gain: f32,
    /// The most that a reply would capture.
    offered: f32,
    /// The greatest worth of those that lack all their sides.
    untouched: f32,
    triangles: u32,
}

impl Inputs {
    pub fn new(geometry: &RootGeometry, position: &Position) -> Inputs {
        dispatch!(Level::new(), _ => Inputs::new_inline(geometry, position))
    }

    #[inline(always)]
    fn new_inline(geometry: &RootGeometry, position: &Position) -> Inputs {
        let graph = Graph::new(geometry, position);
        let count = graph.lines.len();
        let gains = Vec::from_iter(graph.lines.iter().map(|&line| position.gain(line) as f32));
        let open = Vec::from_iter(position.open.iter().map(|&(line, gain)| {
            let [a, b] = line.ends();
            (usize::from(geometry.numbers[a][b]), gain as f32)
        }));
        let lengths = graph.lengths(0..count);
        let length: usize = lengths.iter().sum();
        let other_length: usize = graph.lengths((0..count).rev()).iter().sum();

        let (mut features, mut worths, mut triangles) = (Vec::with_capacity(count), 0.0, 0);
        for (line, [a, b]) in graph.lines.iter().map(|line| line.ends()).enumerate() {
            let (number, left) =
                (usize::from(geometry.numbers[a][b]), geometry.board.left_of(a, b));
            let Position { free, joined, .. } = position;
            let (mut sides, mut offers_a_double) = ([Side::default(); 2], false);
            let both_or_neither_drawn = joined[a] & joined[b] | free[a] & free[b];
            for c in set_bits(geometry.apexes[number] & both_or_neither_drawn) {
                let (side, worth) =
                    (&mut sides[usize::from(has(left, c))], geometry.board.worth([a, b, c]) as f32);
                let most = if has(joined[a], c) { &mut side.gain } else { &mut side.untouched };
                *most = greater(*most, worth);
                (side.triangles, worths) = (side.triangles + 1, worths + worth);
            }
            for offer in graph.offers.of(line) {
                let (side, gain) =
                    (&mut sides[usize::from(offer.is_left)], gains[usize::from(offer.reply)]);
                side.offered = greater(side.offered, gain + offer.worth);
                (side.triangles, worths) = (side.triangles + 1, worths + offer.worth);
                offers_a_double |= gain > 0.0;
            }
            // A mirror image gets the same features.
            let [first, second] = if sides[0] < sides[1] { [sides[1], sides[0]] } else { sides };
            triangles += first.triangles + second.triangles;

            let (mut blocked, mut left_open, mut next_left_open) = (0.0, 0.0, 0.0);
            for &(other, gain) in &open {
                let is_blocked = has(geometry.crossings(number)[other / 64], other % 64);
                blocked = greater(blocked, gain * flag(is_blocked));
                let gain = gain * flag(!is_blocked & (other != number));
                next_left_open = greater(next_left_open, gain.min(left_open));
                left_open = greater(left_open, gain);
            }
            let reply = greater(left_open, greater(first.offered, second.offered));
            let (crossings, region) =
                (graph.crossings.of(line).len(), lengths[graph.regions[line]]);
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
                flag(offers_a_double),
                decay(first.triangles as usize, 1.0),
                decay(second.triangles as usize, 1.0),
                decay(crossings, 1.0),
                decay(crossings, 8.0),
                flag(region == 1),
                flag(region == 2),
                decay(region, 4.0),
                parity(region),
                parity(length),
                parity(other_length),
                decay(length, 20.0),
                1.0,
            ]);
        }
        let scale = (worths / triangles.max(1) as f32).max(1.0);
        let scales: [f32; FEATURES] =
            std::array::from_fn(|index| if index < WORTHS { 1.0 / scale } else { 1.0 });
        for features in &mut features {
            features.iter_mut().zip(scales).for_each(|(feature, scale)| *feature *= scale);
        }
        Inputs { graph, features, scale, length }
    }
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
pub fn decay(count: usize, halfway: f32) -> f32 {
    halfway / (halfway + count as u32 as f32)
}
