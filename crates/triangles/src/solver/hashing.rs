//! Positions' keys, and their places in a table. A key is a sum over the position's regions, so a
//! move changes only one term.

use crate::bits::wide_product;

/// The sum of some regions' terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key {
    sum: u128,
    /// Under strict alternation, two lone moves of equal gain change nothing: whoever is better off
    /// without them answers one with the other. So their terms cancel here.
    lone: u128,
}

impl Key {
    #[inline(always)]
    pub fn of(words: impl IntoIterator<Item = u64>) -> Key {
        Key { sum: hash(words), lone: 0 }
    }

    #[inline(always)]
    pub fn of_lone_move(gain: i64) -> Key {
        Key { sum: 0, lone: hash([gain as u64]) }
    }

    #[inline(always)]
    pub fn plus(self, other: Key) -> Key {
        Key { sum: self.sum.wrapping_add(other.sum), lone: self.lone ^ other.lone }
    }

    #[inline(always)]
    pub fn hash(self) -> u128 {
        self.sum.wrapping_add(self.lone)
    }
}

#[inline(always)]
pub fn hash(words: impl IntoIterator<Item = u64>) -> u128 {
    let (mut low, mut high) = (0, 0);
    for word in words {
        (low, high) = (mix(low ^ word, 0), mix(high ^ word, 1));
    }
    u128::from(mix(high, 0)) << 64 | u128::from(mix(low, 1))
}

/// One of `count` slots, by the high half of a hash. The low half is left to check an entry.
#[inline(always)]
pub fn slot(hash: u128, count: usize) -> usize {
    wide_product((hash >> 64) as u64, count as u64).0 as usize
}

/// The two halves of a product with an odd constant, folded together.
#[inline(always)]
fn mix(word: u64, which: usize) -> u64 {
    const ODD: [u64; 2] = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];
    let (high, low) = wide_product(word ^ ODD[1 - which], ODD[which]);
    high ^ low
}
