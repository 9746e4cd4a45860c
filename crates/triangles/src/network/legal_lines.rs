//! A position's legal lines, and which of them cross.

use std::hint::select_unpredictable;

use super::root_geometry::RootGeometry;
use crate::Line;
use crate::bits::{has, set_bits};
use crate::position::Position;

/// These bits mark the index of a line that is no longer legal.
pub const DRAWN: u16 = 1 << 14;
pub const CROSSED: u16 = 1 << 15;

/// A line is named by its *index* among them, from the shortest.
#[derive(Debug)]
pub struct LegalLines<'a> {
    pub geometry: &'a RootGeometry,
    /// By the root's numbers.
    pub indexes: Vec<u16>,
    numbers: Vec<usize>,
    /// Their numbers, as bits.
    all: Vec<u64>,
}

impl<'a> LegalLines<'a> {
    #[inline(always)]
    pub fn new(geometry: &'a RootGeometry, position: &Position) -> Self {
        let (root_count, mut numbers) = (geometry.lines.len(), vec![0; position.count + 1]);
        let (mut all, mut indexes) =
            (vec![0; root_count.div_ceil(64)], vec![DRAWN; root_count + 1]);
        let mut index = 0;
        for (number, [a, b]) in geometry.lines.iter().map(|line| line.ends()).enumerate() {
            let is_legal = has(position.free[a], b);
            let mark = select_unpredictable(has(position.joined[a], b), DRAWN, CROSSED);
            all[number / 64] |= u64::from(is_legal) << (number % 64);
            indexes[number] = select_unpredictable(is_legal, index as u16, mark);
            numbers[index] = number;
            index += usize::from(is_legal);
        }
        numbers.pop();
        LegalLines { geometry, indexes, numbers, all }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    #[inline(always)]
    pub fn line(&self, line: usize) -> Line {
        self.geometry.lines[self.numbers[line]]
    }

    #[inline(always)]
    pub fn cross(&self, line: usize, other: usize) -> bool {
        self.is_among(other, self.crossing_bits(line))
    }

    /// The lines that cross one, from the shortest.
    #[inline(always)]
    pub fn crossings(&self, line: usize) -> impl Iterator<Item = usize> {
        let words = self.crossing_bits(line).iter().zip(&self.all).enumerate();
        words.flat_map(|(word, (crossing, all))| self.members(word, crossing & all))
    }

    #[inline(always)]
    pub fn crossing_count(&self, line: usize) -> usize {
        let words = self.crossing_bits(line).iter().zip(&self.all);
        words.map(|(crossing, all)| (crossing & all).count_ones() as usize).sum()
    }

    /// Visits each *component*: a set of lines that crossings connect.
    #[inline(always)]
    pub fn for_each_component(&self, mut visit: impl FnMut(&[usize])) {
        let (mut rest, mut component) = (self.all.clone(), Vec::with_capacity(self.count()));
        for (first, &number) in self.numbers.iter().enumerate() {
            if !self.is_among(first, &rest) {
                continue;
            }
            rest[number / 64] ^= 1 << (number % 64);
            component.clear();
            component.push(first);
            let mut next = 0;
            while let Some(&line) = component.get(next) {
                let words = self.crossing_bits(line).iter().zip(&mut rest).enumerate();
                for (word, (crossing, rest)) in words {
                    self.members(word, crossing & *rest).for_each(|other| component.push(other));
                    *rest &= !crossing;
                }
                next += 1;
            }
            visit(&component);
        }
    }

    /// Which lines are drawn, if the players draw each of `order` that they still can.
    #[inline(always)]
    pub fn greedy_game(&self, order: impl Iterator<Item = usize>) -> Vec<bool> {
        let (mut is_drawn, mut rest) = (vec![false; self.count()], self.all.clone());
        for line in order {
            if self.is_among(line, &rest) {
                is_drawn[line] = true;
                for (rest, crossing) in rest.iter_mut().zip(self.crossing_bits(line)) {
                    *rest &= !crossing;
                }
            }
        }
        is_drawn
    }

    #[inline(always)]
    fn crossing_bits(&self, line: usize) -> &'a [u64] {
        self.geometry.crossings(self.numbers[line])
    }

    #[inline(always)]
    fn is_among(&self, line: usize, bits: &[u64]) -> bool {
        has(bits[self.numbers[line] / 64], self.numbers[line] % 64)
    }

    #[inline(always)]
    fn members(&self, word: usize, bits: u64) -> impl Iterator<Item = usize> {
        set_bits(bits).map(move |bit| usize::from(self.indexes[64 * word + bit]))
    }
}
