//! Hashes of 128 bits, and their places in a table.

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

/// The high and the low word of a product.
#[inline(always)]
fn wide_product(a: u64, b: u64) -> (u64, u64) {
    // In WebAssembly, a product of 128 bits is a slow call.
    if cfg!(target_family = "wasm") {
        let [(a1, a0), (b1, b0)] = [a, b].map(|word| (word >> 32, word & 0xffff_ffff));
        let middle = a1 * b0 + ((a0 * b0) >> 32);
        let carried = a0 * b1 + (middle & 0xffff_ffff);
        return (a1 * b1 + (middle >> 32) + (carried >> 32), a.wrapping_mul(b));
    }
    let product = u128::from(a) * u128::from(b);
    ((product >> 64) as u64, product as u64)
}
