//! Bitboards as masks.

use fearless_simd::{Level, dispatch, i8x64, mask8x64, prelude::*};

/// Fills a mask with the low bits of some words, each given with the number of them to take.
pub fn unpack(words: impl Iterator<Item = (u64, usize)>, mask: &mut [i8]) {
    dispatch!(Level::new(), simd => {
        let [zeros, ones] = [i8x64::splat(simd, 0), i8x64::splat(simd, 1)];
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
