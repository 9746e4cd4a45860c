//! Sets of small numbers as bits, and other work on words.

pub(crate) use lionshare_core::set_bits;

/// Whether a word has a bit set.
#[inline(always)]
pub(crate) fn has(word: u64, place: usize) -> bool {
    word >> place & 1 == 1
}
