//! Sets of small numbers as bits, and other work on words.

pub(crate) use lionshare_core::set_bits;

/// Whether a word has a bit set.
#[inline(always)]
pub(crate) fn has(word: u64, place: usize) -> bool {
    word >> place & 1 == 1
}

/// The high and the low word of a product.
#[inline(always)]
pub(crate) fn wide_product(a: u64, b: u64) -> (u64, u64) {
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
