use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};

/// Where a run's randomness starts. It gives the same numbers on every machine.
///
/// ```
/// use lionshare_core::Seed;
///
/// let board = Seed(7).child("board", 0);
/// assert_eq!(board.rng().below(100), board.rng().below(100));
/// assert_ne!(board, Seed(7).child("board", 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// An independent seed for one purpose. It is below 2⁵³, so that any JSON reader keeps it whole.
    #[must_use]
    pub fn child(self, purpose: &str, number: u64) -> Seed {
        let words = purpose.bytes().map(u64::from).chain([number]);
        Seed(words.fold(mix(self.0), |hash, word| mix(hash ^ word)) >> 11)
    }

    /// A generator that starts from this seed.
    pub fn rng(self) -> Rng {
        Rng(Pcg64Mcg::seed_from_u64(self.0))
    }
}

/// One step of SplitMix64.
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// A random generator, made by [`Seed::rng`].
///
/// It does its own sampling, because `rand`'s may change between versions and seeded games may not.
///
/// ```
/// use lionshare_core::Seed;
///
/// let mut rng = Seed(7).rng();
/// assert!(rng.below(6) < 6);
/// assert_eq!(rng.best([(1, "low"), (3, "high"), (2, "middle")]), Some("high"));
/// ```
#[derive(Clone, Debug)]
pub struct Rng(Pcg64Mcg);

impl Rng {
    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, uniform to within `bound` parts in 2⁶⁴. It is 0 if `bound` is.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// The item with the greatest key, with ties broken uniformly at random.
    #[inline(always)]
    pub fn best<T, K: Ord>(&mut self, scored: impl IntoIterator<Item = (K, T)>) -> Option<T> {
        let mut scored = scored.into_iter();
        let ((mut best_key, mut best), mut ties) = (scored.next()?, 1);
        for (key, item) in scored {
            if key > best_key {
                (best_key, best, ties) = (key, item, 1);
            } else if key == best_key {
                ties += 1;
                if self.below(ties) == 0 {
                    best = item;
                }
            }
        }
        Some(best)
    }
}
