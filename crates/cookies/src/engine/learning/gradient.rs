//! The gradients of the squared errors of the network and of the policy, for one game's weights.

use std::array;

use lionshare_core::{Rng, Seat};

use super::super::features::BUCKETS;
use super::super::weights::{HIDDEN, OUTPUT_WEIGHT, Row, Weights, add};
use super::self_play::{Buckets, CellExample, CutExample, Examples, SearchExample};

/// A sample is this many cells for the network, and one position's cuts for the policy.
const CELLS_PER_SAMPLE: usize = 256;
/// One sample in this many has a searched position too, since a game has few of them.
const SAMPLES_PER_SEARCH: usize = 3;
/// What a searched cut's error counts for, beside a cell's.
pub const SEARCH_WEIGHT: f32 = 0.1;

/// For a random sample of the examples of some games, which all had the same cutters.
#[inline(always)]
pub fn sample_gradient(weights: &Weights, games: &[Examples], rng: &mut Rng) -> Weights {
    let cells = (0..CELLS_PER_SAMPLE)
        .filter_map(|_| rng.pick(games).and_then(|game| rng.pick(&game.cells)));
    let cells = Vec::from_iter(cells.copied());
    let game = &games[rng.below(games.len())];
    let cuts = rng.pick(&game.cuts).map_or(&[][..], Vec::as_slice);
    let searched = rng.pick(&game.searches).filter(|_| rng.below(SAMPLES_PER_SEARCH) == 0);
    gradient(weights, &cells, cuts, searched.map_or(&[][..], Vec::as_slice))
}

/// For some cells, one position's cuts and one position's searched cuts, in the shape of the weights.
#[inline(always)]
pub fn gradient(
    weights: &Weights,
    cells: &[CellExample],
    cuts: &[CutExample],
    searched: &[SearchExample],
) -> Weights {
    let totals = weights.totals();
    let mut gradient = Weights::zeros(totals.len() / (2 * BUCKETS));
    for cell in cells {
        let pass = Pass::new(&totals, &cell.buckets);
        pass.add_gradient(pass.value() - cell.value, &mut gradient.network);
    }
    add_search(&totals, searched, &mut gradient.network);
    add_cuts(weights, cuts, &mut gradient);
    // A bucket's row is part of the total of every bucket above it.
    for feature in gradient.network.chunks_exact_mut(2 * BUCKETS) {
        for row in (2..feature.len()).rev() {
            let above = feature[row];
            add(&mut feature[row - 2], &above, 1.0);
        }
    }
    gradient
}

/// The network, run on one cell.
struct Pass<'a> {
    buckets: &'a [u8],
    hidden: [Row; 2],
}

impl<'a> Pass<'a> {
    #[inline(always)]
    fn new(totals: &[Row], buckets: &'a Buckets) -> Pass<'a> {
        let (buckets, mut hidden) = (&buckets[..totals.len() / (2 * BUCKETS)], [[0.0; HIDDEN]; 2]);
        for (feature, &bucket) in buckets.iter().enumerate() {
            for seat in Seat::BOTH {
                add(
                    &mut hidden[seat as usize],
                    &totals[Weights::row(feature, bucket.into(), seat)],
                    1.0,
                );
            }
        }
        Pass { buckets, hidden }
    }

    #[inline(always)]
    fn value(&self) -> f32 {
        let [first, second] = &self.hidden;
        let leads: Row = array::from_fn(|unit| first[unit].max(0.0) - second[unit].max(0.0));
        OUTPUT_WEIGHT * leads.iter().sum::<f32>()
    }

    #[inline(always)]
    fn add_gradient(&self, error: f32, gradient: &mut [Row]) {
        for seat in Seat::BOTH {
            let (hidden, slope) =
                (&self.hidden[seat as usize], seat.sign() as f32 * OUTPUT_WEIGHT * error);
            let delta: Row = array::from_fn(|unit| if hidden[unit] > 0.0 { slope } else { 0.0 });
            for (feature, &bucket) in self.buckets.iter().enumerate() {
                add(&mut gradient[Weights::row(feature, bucket.into(), seat)], &delta, 1.0);
            }
        }
    }
}

/// An error that all of a position's cuts share changes no choice, so it is left out.
#[inline(always)]
fn add_search(totals: &[Row], cuts: &[SearchExample], gradient: &mut [Row]) {
    let (mut passes, mut errors) = (Vec::new(), Vec::from_iter(cuts.iter().map(|cut| -cut.change)));
    for (index, cut) in cuts.iter().enumerate() {
        for (sign, cells) in [(-1.0, &cut.before), (1.0, &cut.after)] {
            for buckets in cells {
                let pass = Pass::new(totals, buckets);
                errors[index] += sign * pass.value();
                passes.push((index, sign, pass));
            }
        }
    }
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    for (index, sign, pass) in &passes {
        pass.add_gradient(SEARCH_WEIGHT * sign * (errors[*index] - mean), gradient);
    }
}

/// Here too, a shared error is left out.
fn add_cuts(weights: &Weights, cuts: &[CutExample], gradient: &mut Weights) {
    let value = |[first, second]: [u8; 2]| weights.policy[usize::from(first)][usize::from(second)];
    let errors = Vec::from_iter(cuts.iter().map(|cut| {
        cut.changes.iter().map(|&[before, after]| value(after) - value(before)).sum::<f32>()
            - cut.gain
    }));
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    for (cut, error) in cuts.iter().zip(errors) {
        for &[before, after] in &cut.changes {
            for ([first, second], delta) in [(after, error - mean), (before, mean - error)] {
                gradient.policy[usize::from(first)][usize::from(second)] += delta;
            }
        }
    }
}
