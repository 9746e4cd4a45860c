//! Gradient descent by Adam (Kingma and Ba, 2015).

/// The optimiser's state for one list of weights.
#[derive(Clone, Debug, Default)]
pub struct Adam {
    /// Running means of each weight's gradient, and of its square.
    moments: Vec<(f32, f32)>,
    weight_decay: f32,
}

impl Adam {
    /// Each step also shrinks the weights by this much times its rate, as in AdamW.
    pub fn with_weight_decay(weight_decay: f32) -> Adam {
        Adam { moments: Vec::new(), weight_decay }
    }

    /// Moves each weight against its gradient, by about the learning `rate` at most.
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        // It keeps the moments of an unused weight from becoming subnormal numbers, which are slow.
        const TINY: f32 = 1e-12;
        self.moments.resize(weights.len(), (0.0, 1.0));
        for ((weight, gradient), (mean, square)) in
            weights.iter_mut().zip(gradient).zip(&mut self.moments)
        {
            *mean = 0.9 * *mean + 0.1 * gradient + TINY;
            *square = 0.99 * *square + 0.01 * gradient * gradient + TINY;
            *weight -= rate * *mean / (square.sqrt() + 0.05) + rate * self.weight_decay * *weight;
        }
    }
}
