//! The fight for the last move.
//!
//! With a clearance, the number of moves that are left depends on which are made, and moving last is
//! worth a triangle or two. Scores apart, that is the impartial game of Node Kayles on the graph of
//! crossings. So each component has a *nimber*, and the mover can move last unless their xor is 0.

use lionshare_solving::{Cache, hash};

use super::legal_lines::LegalLines;
use crate::bits::set_bits;

/// A larger component takes more time than its nimber is worth.
const MAX_LINES: usize = 28;
/// On an unusual board even a small component can take long, so its search ends after so many positions.
const MAX_POSITIONS: usize = 4000;
const BYTES_PER_ENTRY: usize = 16;

#[derive(Debug)]
pub struct Nimbers {
    cache: Cache<u8>,
    /// For each line of the component in hand: its key, and the lines that it forbids, itself too.
    lines: Vec<(u128, u64)>,
    positions_left: usize,
}

impl Default for Nimbers {
    fn default() -> Self {
        Nimbers::with_cache(1 << 19)
    }
}

impl Nimbers {
    pub fn with_cache(bytes: usize) -> Self {
        Nimbers { cache: Cache::new(bytes / BYTES_PER_ENTRY), lines: Vec::new(), positions_left: 0 }
    }

    /// The nimber of what each of a component's lines would leave of it, unless that takes too long.
    /// The cache is for one board only.
    #[inline(always)]
    pub fn options(&mut self, legal: &LegalLines, component: &[usize]) -> Option<[u8; MAX_LINES]> {
        let mut options = [0; MAX_LINES];
        match component.len() {
            ..=2 => return Some(options),
            3..=MAX_LINES => self.lines.clear(),
            _ => return None,
        }
        for (index, &line) in component.iter().enumerate() {
            let mut forbidden = 1 << index;
            for (earlier, &other) in component[..index].iter().enumerate() {
                let crosses = u64::from(legal.cross(line, other));
                forbidden |= crosses << earlier;
                self.lines[earlier].1 |= crosses << index;
            }
            self.lines.push((hash(legal.line(line).ends().map(|end| end as u64)), forbidden));
        }
        self.positions_left = MAX_POSITIONS;
        let all = (1 << component.len()) - 1;
        for (index, option) in options[..component.len()].iter_mut().enumerate() {
            *option = self.nimber(all & !self.lines[index].1)?;
        }
        Some(options)
    }

    /// Of some lines of the component in hand, which may have fallen apart.
    fn nimber(&mut self, mut lines: u64) -> Option<u8> {
        let mut sum = 0;
        while lines != 0 {
            let (mut part, mut seen, mut key) = (1_u64 << lines.trailing_zeros(), 0_u64, 0);
            let mut forbidden_by_all = lines;
            while part != seen {
                let index = (part ^ seen).trailing_zeros() as usize;
                let (line_key, forbidden) = self.lines[index];
                (part, seen, key) = (part | forbidden & lines, seen | 1 << index, key ^ line_key);
                forbidden_by_all &= forbidden;
            }
            lines ^= part;
            sum ^= if forbidden_by_all == part { 1 } else { self.nimber_of_part(part, key)? };
        }
        Some(sum)
    }

    fn nimber_of_part(&mut self, part: u64, key: u128) -> Option<u8> {
        self.cache.probe(key).or_else(|| {
            self.positions_left = self.positions_left.checked_sub(1)?;
            let mut options = 0_u64;
            for index in set_bits(part) {
                options |= 1 << self.nimber(part & !self.lines[index].1)?;
            }
            Some(self.cache.store(key, options.trailing_ones() as u8))
        })
    }
}
