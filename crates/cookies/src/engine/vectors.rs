//! The two loops that all of the engine's planes are made with.

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::weights::Curve;

/// `N` vectors from a plane.
#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S>, const N: usize>(
    simd: S,
    plane: &[V::Element],
    at: usize,
) -> [V; N] {
    let cells = &plane[at..at + N * V::LEN];
    let mut vectors = [V::from_slice(simd, &cells[..V::LEN]); N];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = V::from_slice(simd, &cells[index * V::LEN..][..V::LEN]);
    }
    vectors
}

#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S>, const N: usize>(
    vectors: [V; N],
    plane: &mut [V::Element],
    at: usize,
) {
    let cells = &mut plane[at..at + N * V::LEN];
    for (index, vector) in vectors.iter().enumerate() {
        vector.store_slice(&mut cells[index * V::LEN..][..V::LEN]);
    }
}

/// Combines `total` with the vectors at each of `places` in a plane.
#[inline(always)]
pub fn fold<S: Simd, V: SimdBase<S>, const N: usize>(
    simd: S,
    mut total: [V; N],
    plane: &[V::Element],
    places: impl Iterator<Item = usize>,
    combine: impl Fn(V, V) -> V,
) -> [V; N] {
    for at in places {
        let shifted: [V; N] = load(simd, plane, at);
        for index in 0..N {
            total[index] = combine(total[index], shifted[index]);
        }
    }
    total
}

/// The class, 0 to 15, of a count of up to 48 placements: exact up to 5, and then by fours.
#[inline(always)]
pub fn class<S: Simd>(count: u8x32<S>) -> u8x32<S> {
    count.min((count + 15) >> 2)
}

#[inline(always)]
pub fn look_up<S: Simd>(simd: S, curve: &Curve, class: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::from_slice(simd, curve)).swizzle_dyn_within_blocks(class)
}
