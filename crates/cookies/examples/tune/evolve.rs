//! Tunes the weights on the results of games, by an evolution strategy with Adam's steps.

use lionshare_cookies::lab::Weights;
use lionshare_core::{BySeat, Rng, Seed};

use crate::parallel_map;
use crate::styles::{POOL, Style, likely_cutters, play};

/// The evaluation is local, so a small dough teaches as much in less time.
const SIDE: usize = 34;
const STEPS: u64 = 300;
const PROBES_A_STEP: usize = 128;
/// How far a probe moves each weight, as a part of it.
const SPREAD: f64 = 0.1;

fn numbers(weights: &mut [Weights; 2]) -> impl Iterator<Item = &mut f64> {
    weights.iter_mut().flat_map(|half| half.0.as_flattened_mut())
}

pub fn evolve(mut weights: [Weights; 2], seed: Seed) -> [Weights; 2] {
    let count = numbers(&mut weights).count();
    let (mut momentum, mut power) = (vec![0.0; count], None);
    for step in 0..STEPS {
        let rng = |number: usize| seed.child("step", step).child("probe", number as u64).rng();
        let mut slope = vec![0.0; count];
        for (noise, advantage) in
            parallel_map(PROBES_A_STEP, |number| probe(&weights, number, rng(number)))
        {
            for (slope, noise) in slope.iter_mut().zip(noise) {
                *slope += noise * advantage.clamp(-4.0, 4.0);
            }
        }
        let square = slope.iter().map(|part| part * part).sum::<f64>() / count as f64;
        let power = *power.insert(0.95 * power.unwrap_or(square) + 0.05 * square);
        let rate = 0.035 * (1.0 - step as f64 / STEPS as f64);
        for ((weight, momentum), slope) in numbers(&mut weights).zip(&mut momentum).zip(slope) {
            *momentum = 0.7 * *momentum + 0.3 * slope;
            *weight = (*weight * (1.0 + rate * *momentum / power.sqrt())).clamp(0.1, 255.0);
        }
        if step % 60 == 0 || step == STEPS - 1 {
            eprintln!(
                "step {step} of {STEPS}: shares against the pool {:.1?}",
                shares(&weights, seed)
            );
        }
    }
    weights
}

/// A direction, and by how much the weights do better along it than against it. One probe in three
/// plays the two against each other, and the rest play the pool.
fn probe(weights: &[Weights; 2], number: usize, mut rng: Rng) -> (Vec<f64>, f64) {
    let noise = Vec::from_iter(weights.iter().flat_map(|half| noise(half.0.len(), &mut rng)));
    let [plus, minus] = [SPREAD, -SPREAD].map(|spread| {
        let mut moved = weights.clone();
        numbers(&mut moved).zip(&noise).for_each(|(weight, noise)| *weight *= 1.0 + spread * noise);
        moved
    });
    let BySeat([first, second]) = likely_cutters(&mut rng);
    let share = |styles| play(SIDE, BySeat([&first, &second]), BySeat(styles), rng.clone());
    let [plus, minus] = [&plus, &minus].map(Style::Territory);
    let advantage = match POOL.get(number % (POOL.len() * 3 / 2)) {
        Some(&style) => share([plus, style]) - share([minus, style]),
        None => share([plus, minus]) - share([minus, plus]),
    };
    (noise, advantage)
}

/// Neighbouring weights move partly together, which finds a curve's height before its detail.
fn noise(rows: usize, rng: &mut Rng) -> Vec<f64> {
    let mut sign = || rng.below(2) as f64 * 2.0 - 1.0;
    let mut noise = Vec::new();
    for _ in 0..rows / 3 {
        let (curve, knots) = (sign(), [(); 5].map(|()| sign()));
        for size in [(); 3].map(|()| sign()) {
            noise.extend(knots.map(|knot| 0.7 * curve + knot + size + 0.7 * sign()));
        }
    }
    noise.extend([(); 5].map(|()| sign()));
    noise
}

fn shares(weights: &[Weights; 2], seed: Seed) -> [f64; POOL.len()] {
    POOL.map(|style| {
        let shares = parallel_map(100, |game| {
            let mut rng = seed.child("check", game as u64).rng();
            let BySeat([first, second]) = likely_cutters(&mut rng);
            play(SIDE, BySeat([&first, &second]), BySeat([Style::Territory(weights), style]), rng)
        });
        shares.iter().sum::<f64>() / 100.0
    })
}
