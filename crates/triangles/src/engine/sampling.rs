//! Random numbers and probabilities that are the same on every machine.

use lionshare_core::Rng;

/// A number from 0 to 1.
pub fn uniform(rng: &mut Rng) -> f32 {
    rng.below(1 << 24) as f32 / (1 << 24) as f32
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
