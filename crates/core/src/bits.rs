//! Loops over bitboards.

/// The indexes of a word's set bits, from the lowest.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(lowest)
    })
}

/// The row and the column of a bitboard's `n`th set bit, counted from 0. It skips whole rows.
#[inline(always)]
pub fn nth_set_bit(rows: impl Iterator<Item = u64>, mut n: usize) -> Option<(usize, usize)> {
    for (row, word) in rows.enumerate() {
        match n.checked_sub(word.count_ones() as usize) {
            Some(later) => n = later,
            None => return Some((row, set_bits(word).nth(n)?)),
        }
    }
    None
}
