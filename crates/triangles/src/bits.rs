//! Sets of small numbers as bits.

/// The places of a word's set bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(lowest)
    })
}

/// Whether a word has a bit set.
#[inline(always)]
pub(crate) fn has(word: u64, place: usize) -> bool {
    word >> place & 1 == 1
}
