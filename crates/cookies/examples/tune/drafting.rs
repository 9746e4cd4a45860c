//! Learns the draft's model from quick games.
//!
//! The first games have cutters of all families. Later ones have cutters that the model so far
//! prefers, so it grows most exact where it matters, and any cutter that it overrates gets tried.

use std::array;

use lionshare_cookies::lab::*;
use lionshare_cookies::{Rules, Shape};
use lionshare_core::{BySeat, Rng, Seat, Seed};

use crate::families;
use crate::shared::{no_limit, parallel_map, random_table};

/// The games of each stage, and how many of the best cutters of size 11 and 8 they draw on.
const STAGES: [(usize, [usize; 2]); 5] = [
    (24_000, [0, 0]),
    (18_000, [2000, 704]),
    (18_000, [300, 300]),
    (18_000, [80, 150]),
    (18_000, [30, 80]),
];
const ROWS: usize = INPUTS + 1;
const EPOCHS: usize = 25;
const LEARNING_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.15;
const BATCH: usize = 64;

struct Example {
    side: usize,
    cutters: BySeat<Vec<Shape>>,
    /// Seat 0's, in points.
    lead: f64,
}

pub fn learn(cutting: &Hypernetwork, seed: Seed) -> DraftWeights {
    let (mut examples, mut weights) = (Vec::new(), None);
    for stage in 0..STAGES.len() {
        examples.extend(play_stage(stage, weights.as_ref(), cutting, seed));
        weights = Some(fit(&examples, seed));
    }
    weights.expect("there are stages")
}

fn play_stage(
    stage: usize,
    weights: Option<&DraftWeights>,
    cutting: &Hypernetwork,
    seed: Seed,
) -> Vec<Example> {
    let (games, [elevens, eights]) = STAGES[stage];
    let pools = weights.map(|weights| {
        [best_elevens(weights, elevens), best_eights(weights, eights), Shape::all(5).to_vec()]
    });
    parallel_map(games, |game| {
        let mut rng = seed.child("stage", stage as u64).child("game", game as u64).rng();
        let sizes = families::sizes(&mut rng);
        let is_standard = sizes == Rules::default().sizes();
        let side = if is_standard && rng.below(16) > 0 {
            QUICK_SIDE
        } else {
            12 + rng.below(QUICK_SIDE - 11)
        };
        let rules = Rules::new(side, &sizes).expect("the side is at least the largest size");
        let cutters = match weights.zip(pools.as_ref()) {
            Some((weights, pools)) if is_standard => drafted(&rules, weights, pools, &mut rng),
            Some((weights, _)) => {
                let pools = Vec::from_iter(sizes.iter().map(|&size| pool(size, 60)));
                drafted(&rules, weights, &pools, &mut rng)
            }
            None => families::cutters(&sizes, &mut rng),
        };
        let lead = quick_game(side, &cutters, cutting, &no_limit(), &mut rng).expect("no limit");
        Example { side, cutters, lead }
    })
}

/// The best of all cutters of size 11, judged roughly.
pub fn best_elevens(weights: &DraftWeights, count: usize) -> Vec<Shape> {
    let rank = |pool: &[Shape], count: usize| {
        Forecaster::new(&Rules::default(), weights).ranked(&Holdings::default(), pool)
            [..count.min(pool.len())]
            .to_vec()
    };
    // In parts, because a forecaster remembers every cutter that it has seen.
    let parts = Vec::from_iter(Shape::all(11).chunks(4000));
    rank(&parallel_map(parts.len(), |part| rank(parts[part], count)).concat(), count)
}

/// The best cutters of size 8 beside each of the best of size 11.
fn best_eights(weights: &DraftWeights, count: usize) -> Vec<Shape> {
    let mut forecaster = Forecaster::new(&Rules::default(), weights);
    let elevens = forecaster.ranked(&Holdings::default(), &pool(11, 100));
    let mut eights = Vec::from_iter(elevens[..16].chunks(2).flat_map(|pair| {
        let holdings = forecaster.with_both(&Holdings::default(), BySeat([pair[0], pair[1]]));
        forecaster.ranked(&holdings, Shape::all(8)).into_iter().take(count)
    }));
    eights.sort();
    eights.dedup();
    eights
}

/// A loose draft: in each round, each seat takes its best of a few random cutters.
fn drafted(
    rules: &Rules,
    weights: &DraftWeights,
    pools: &[Vec<Shape>],
    rng: &mut Rng,
) -> BySeat<Vec<Shape>> {
    let (mut forecaster, mut holdings) = (Forecaster::new(rules, weights), Holdings::default());
    for pool in pools {
        let slim = slim_cutters(pool[0].size());
        let mut draw = |rng: &mut Rng, seat: Seat| {
            let mut few =
                Vec::from_iter((0..1 << rng.below(5)).map(|_| pool[rng.below(pool.len())]));
            // Both want the bar, so it nearly always clashes, and only the draw hands it out.
            few.retain(|&cutter| cutter != slim[0]);
            match rng.below(10) {
                0 => few = vec![slim[0]],
                1 => few = vec![slim[1 + rng.below(2)]],
                2 => few = vec![families::Family::random(rng).cutter(slim[0].size(), rng)],
                _ => {}
            }
            forecaster.ranked_for(seat, &holdings, &few).first().copied()
        };
        let held = loop {
            if let [Some(first), Some(second)] = Seat::BOTH.map(|seat| draw(rng, seat))
                && first != second
            {
                break BySeat([first, second]);
            }
        };
        holdings = forecaster.with_both(&holdings, held);
    }
    holdings.by_seat()
}

/// The model's inputs for a game, and the output that it should give.
fn encode(example: &Example, is_mirrored: bool) -> (Vec<Inputs>, f32) {
    let turn = |cutter: &Shape| if is_mirrored { cutter.mirrored().canonical() } else { *cutter };
    let of_seat = |seat| example.cutters[seat].iter().map(move |cutter| (seat, turn(cutter)));
    let held = Vec::from_iter(Seat::BOTH.into_iter().flat_map(of_seat));
    let mut all = Vec::new();
    for (index, &cutter) in held.iter().enumerate() {
        all.push(inputs::of_cutter(cutter, example.side));
        all.extend(held[..index].iter().map(|&earlier| inputs::of_pair(earlier, cutter)));
    }
    (all, (example.lead / OUTPUT_AREA / (example.side * example.side) as f64) as f32)
}

/// By least squares. Each game also counts in its mirror image.
fn fit(examples: &[Example], seed: Seed) -> DraftWeights {
    let encoded =
        parallel_map(2 * examples.len(), |index| encode(&examples[index / 2], index % 2 == 1));
    let mut rng = seed.child("fit", examples.len() as u64).rng();
    let mut weights = DraftWeights(random_table(ROWS, 0.05, &mut rng));
    let (mut adam, steps) =
        (Adam::with_weight_decay(WEIGHT_DECAY), EPOCHS * examples.len() / BATCH);
    for step in 0..steps {
        let mut gradient = vec![[0.0; HIDDEN]; ROWS];
        for _ in 0..BATCH {
            let index = rng.below(encoded.len());
            let (inputs, target) = &encoded[index];
            let mut layers = Layers::default();
            inputs.iter().for_each(|inputs| weights.add(&mut layers, inputs));
            // A game on a small dough says less.
            let sample_weight = (examples[index / 2].side as f32 / QUICK_SIDE as f32).powi(2);
            let error = sample_weight * (weights.output(&layers) - target);
            for seat in Seat::BOTH {
                let (layer, error) = (layers[seat], seat.sign() as f32 * error);
                let delta: Row = array::from_fn(|unit| {
                    if layer[unit] > 0.0 { error * weights.0[INPUTS][unit] } else { 0.0 }
                });
                add(&mut gradient[INPUTS], &layer.map(|sum| sum.max(0.0)), error);
                for Inputs { first, values } in inputs {
                    for (row, &value) in gradient[first[seat as usize]..].iter_mut().zip(values) {
                        add(row, &delta, value);
                    }
                }
            }
        }
        let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
        adam.step(weights.0.as_flattened_mut(), gradient.as_flattened(), rate);
    }
    weights
}
