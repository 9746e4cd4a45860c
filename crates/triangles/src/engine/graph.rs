//! A position as the network sees it: its legal lines, and how they affect each other.

use crate::bits::{has, set_bits};
use crate::board::Board;
use crate::geometry::distance_squared;
use crate::position::Position;
use crate::{Line, Triangles};

/// A list for each line, in one allocation.
#[derive(Debug)]
pub struct Lists<T> {
    items: Vec<T>,
    starts: Vec<usize>,
}

impl<T> Lists<T> {
    #[inline(always)]
    fn new(lists: usize, items_in_each: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Lists { items: Vec::with_capacity(lists * items_in_each), starts }
    }

    #[inline(always)]
    fn end_list(&mut self) {
        self.starts.push(self.items.len());
    }

    #[inline(always)]
    pub fn of(&self, line: usize) -> &[T] {
        &self.items[self.starts[line]..self.starts[line + 1]]
    }
}

/// A triangle that a line would leave one side short.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    /// The line that would then capture it.
    pub reply: u16,
    pub is_left: bool,
    pub worth: f32,
}

/// Lines are named by their indexes in `lines`. Worths are in halves.
#[derive(Debug)]
pub struct Graph {
    /// From the shortest.
    pub lines: Vec<Line>,
    pub crossings: Lists<u16>,
    pub offers: Lists<Offer>,
    /// Each line's region. Lines are in one if they cross, or if one is the reply to the other.
    pub regions: Vec<usize>,
    pub region_count: usize,
}

impl Graph {
    #[inline(always)]
    pub fn new(geometry: &RootGeometry, position: &Position) -> Graph {
        let (count, mut legal) = (position.count, vec![0; geometry.lines.len().div_ceil(64)]);
        let (mut numbers, mut indexes) = (vec![0; count + 1], vec![0; geometry.lines.len()]);
        let mut index = 0;
        for (number, [a, b]) in geometry.lines.iter().map(|line| line.ends()).enumerate() {
            let is_legal = has(position.free[a], b);
            legal[number / 64] |= u64::from(is_legal) << (number % 64);
            (numbers[index], indexes[number]) = (number, index as u16);
            index += usize::from(is_legal);
        }
        numbers.pop();

        let (mut crossings, mut offers) = (Lists::new(count, count / 3), Lists::new(count, 4));
        for &number in &numbers {
            let words = geometry.crossings(number).iter().zip(&legal);
            for (word, (crossing, legal)) in words.enumerate() {
                for bit in set_bits(crossing & legal) {
                    crossings.items.push(indexes[64 * word + bit]);
                }
            }
            crossings.end_list();
            let [a, b] = geometry.lines[number].ends();
            let (Position { free, joined, .. }, left) = (position, geometry.board.left_of(a, b));
            let one_side_drawn = joined[a] & free[b] | joined[b] & free[a];
            for c in set_bits(geometry.apexes[number] & one_side_drawn) {
                let end = if has(free[a], c) { a } else { b };
                offers.items.push(Offer {
                    reply: indexes[usize::from(geometry.numbers[end][c])],
                    is_left: has(left, c),
                    worth: geometry.board.worth([a, b, c]) as f32,
                });
            }
            offers.end_list();
        }
        let lines = numbers.iter().map(|&number| geometry.lines[number]).collect();
        let mut graph = Graph { lines, crossings, offers, regions: Vec::new(), region_count: 0 };
        graph.find_regions();
        graph
    }

    #[inline(always)]
    fn find_regions(&mut self) {
        const UNKNOWN: usize = usize::MAX;
        let (count, regions) = (self.lines.len(), &mut self.regions);
        regions.resize(count, UNKNOWN);
        let mut fresh = Vec::with_capacity(count);
        for first in 0..count {
            if regions[first] != UNKNOWN {
                continue;
            }
            regions[first] = self.region_count;
            fresh.push(first);
            while let Some(line) = fresh.pop() {
                let replies = self.offers.of(line).iter().map(|offer| &offer.reply);
                self.crossings.of(line).iter().chain(replies).for_each(|&other| {
                    if regions[usize::from(other)] == UNKNOWN {
                        regions[usize::from(other)] = self.region_count;
                        fresh.push(other.into());
                    }
                });
            }
            self.region_count += 1;
        }
    }

    /// The number of moves in each region, if the players draw each of `lines` that they still can.
    /// Only a clearance makes it depend on the order.
    #[inline(always)]
    pub fn lengths(&self, lines: impl Iterator<Item = usize>) -> Vec<usize> {
        let (mut lengths, mut is_crossed) =
            (vec![0; self.region_count], vec![false; self.lines.len()]);
        for line in lines {
            if !is_crossed[line] {
                lengths[self.regions[line]] += 1;
                for &other in self.crossings.of(line) {
                    is_crossed[usize::from(other)] = true;
                }
            }
        }
        lengths
    }
}

/// The lines, crossings and triangles at a search's root. Every later position has a subset of them.
#[derive(Debug)]
pub struct RootGeometry<'a> {
    pub board: &'a Board,
    /// The legal lines, from the shortest. A line's number is its index here.
    pub lines: Vec<Line>,
    pub numbers: Vec<[u16; 64]>,
    /// For each line: the points that can still make an empty triangle with it.
    pub apexes: Vec<u64>,
    /// The words of [`RootGeometry::crossings`], line by line.
    crossings: Vec<u64>,
}

impl<'a> RootGeometry<'a> {
    pub fn new(game: &'a Triangles) -> Self {
        let (board, position) = (&*game.board, &game.position);
        let (mut lines, mut numbers) = (Vec::from_iter(position.legal()), vec![[0; 64]; 64]);
        lines.sort_by_key(|line| {
            let [from, to] = line.ends().map(|end| board.rules.points()[end]);
            distance_squared(from, to)
        });
        for (number, [a, b]) in (0..).zip(lines.iter().map(|line| line.ends())) {
            (numbers[a][b], numbers[b][a]) = (number, number);
        }
        let words = lines.len().div_ceil(64);
        let mut crossings = vec![0; lines.len() * words];
        for (number, &line) in lines.iter().enumerate() {
            for (end, crossing) in board.crossings(line).enumerate() {
                for other in set_bits(crossing & position.free_above(end)) {
                    let other = usize::from(numbers[end][other]);
                    crossings[number * words + other / 64] |= 1 << (other % 64);
                }
            }
        }
        let apexes = lines.iter().map(|&line| position.apexes(board, line)).collect();
        RootGeometry { board, lines, numbers, apexes, crossings }
    }

    /// The numbers of the lines that cross one, as bits.
    #[inline(always)]
    pub fn crossings(&self, number: usize) -> &[u64] {
        let words = self.lines.len().div_ceil(64);
        &self.crossings[number * words..][..words]
    }
}
