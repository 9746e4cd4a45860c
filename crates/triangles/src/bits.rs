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

/// A set of a board's lines, by their numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LineSet(Vec<u64>);

impl LineSet {
    /// Those of the lines `0..count` that pass a test.
    pub fn from_fn(count: usize, mut holds: impl FnMut(usize) -> bool) -> LineSet {
        let mut words = vec![0; count.div_ceil(64)];
        for line in 0..count {
            words[line / 64] |= u64::from(holds(line)) << (line % 64);
        }
        LineSet(words)
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    pub fn contains(&self, line: usize) -> bool {
        self.0[line / 64] >> (line % 64) & 1 == 1
    }

    pub fn remove_all(&mut self, others: &LineSet) {
        self.0.iter_mut().zip(&others.0).for_each(|(word, other)| *word &= !other);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
    }
}
