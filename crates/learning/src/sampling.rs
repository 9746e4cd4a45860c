//! Random numbers and probabilities that are the same on every machine.

use lionshare_core::Rng;

/// A number from 0 to 1.
pub fn uniform(rng: &mut Rng) -> f32 {
    rng.below(1 << 24) as f32 / (1 << 24) as f32
}

/// A weight to start from, between `-spread` and `spread`.
pub fn random_weight(spread: f32, rng: &mut Rng) -> f32 {
    (rng.below(2001) as f32 / 1000.0 - 1.0) * spread
}

/// An index, with the chance that `probabilities` gives it.
pub fn pick(probabilities: &[f32], rng: &mut Rng) -> usize {
    let (drawn, mut sum) = (uniform(rng), 0.0);
    let reaches = |probability: &f32| {
        sum += probability;
        sum > drawn
    };
    probabilities.iter().position(reaches).unwrap_or(0)
}

/// Probabilities in proportion to the exponentials of `logits`.
pub fn softmax(logits: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let most = logits.clone().fold(f32::MIN, f32::max);
    // The library's exponential differs between machines.
    let exp = |power: f32| (0..8).fold(1.0 + power.max(-30.0) / 256.0, |root, _| root * root);
    let mut probabilities = Vec::from_iter(logits.map(|logit| exp(logit - most)));
    let sum: f32 = probabilities.iter().sum();
    probabilities.iter_mut().for_each(|probability| *probability /= sum);
    probabilities
}
