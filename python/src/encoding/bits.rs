//! Bitboards as masks.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

/// Fills a mask with the low bits of some words, each given with the number of them to take.
pub fn unpack(words: impl Iterator<Item = (u64, usize)>, mask: &mut [u8]) {
    dispatch!(Level::new(), simd => {
        let [zeros, ones] = [u8x64::splat(simd, 0), u8x64::splat(simd, 1)];
        let mut rest = mask;
        for (word, count) in words {
            let bytes = mask8x64::from_bitmask(simd, word).select(ones, zeros);
            // A whole vector is quicker to write, and the next word overwrites the excess.
            match rest.get_mut(..64) {
                Some(whole) => bytes.store_slice(whole),
                None => rest[..count].copy_from_slice(&bytes.as_slice()[..count]),
            }
            rest = &mut rest[count..];
        }
    });
}

/// As [`unpack`], with eight bits in each byte, from its lowest. A word has no bits beyond its number.
pub fn pack(words: impl Iterator<Item = (u64, usize)>, mut bytes: &mut [u8]) {
    let (mut waiting, mut waiting_bits) = (0u128, 0);
    for (word, count) in words {
        waiting |= u128::from(word) << waiting_bits;
        waiting_bits += count;
        if waiting_bits >= 64 {
            let place = bytes.split_off_mut(..8).expect("there is room for the bits");
            place.copy_from_slice(&(waiting as u64).to_le_bytes());
            (waiting, waiting_bits) = (waiting >> 64, waiting_bits - 64);
        }
    }
    bytes.iter_mut().zip((waiting as u64).to_le_bytes()).for_each(|(byte, last)| *byte = last);
}

/// Finds item `index` among groups of these sizes. Gives its group, and its index within that.
///
/// It has no branch to mispredict, so the processor can work on several games' choices at once.
#[inline(always)]
pub fn locate(sizes: impl IntoIterator<Item = u32>, index: u32) -> (usize, u32) {
    let (mut group, mut group_start, mut end) = (0, 0, 0);
    for size in sizes {
        end += size;
        group += usize::from(end <= index);
        group_start = select_unpredictable(end <= index, end, group_start);
    }
    (group, index - group_start)
}

/// The place of the set bit that has `index` others between the start of `places` and it.
pub fn nth_one(bytes: &[u8], places: Range<usize>, index: u32) -> usize {
    let bytes = &bytes[places.start / 8..places.end.div_ceil(8)];
    // Only within a dispatch is counting bits one instruction.
    dispatch!(Level::new(), _simd => {
        let index = index + (bytes[0] & !(u8::MAX << (places.start % 8))).count_ones();
        let words = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        let (word, index) = locate(words.map(u64::count_ones), index);
        let (byte, index) = locate(bytes[8 * word..].iter().take(8).map(|it| it.count_ones()), index);
        let byte = 8 * word + byte;
        let (bit, _) = locate((0..8).map(|bit| u32::from(bytes[byte] >> bit & 1)), index);
        8 * (places.start / 8 + byte) + bit
    })
}
