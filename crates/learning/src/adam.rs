//! Gradient descent by Adam (Kingma and Ba, 2015).

/// What it remembers of each weight's gradients.
#[derive(Debug)]
pub struct Adam {
    /// Running means of each weight's gradient, and of its square.
    moments: Vec<(f32, f32)>,
}

impl Adam {
    /// For so many weights.
    pub fn new(weights: usize) -> Adam {
        Adam { moments: vec![(0.0, 1.0); weights] }
    }

    /// Moves each weight against its gradient, by about `rate` at most.
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        // It keeps the moments of an unused weight from becoming subnormal numbers, which are slow.
        const TINY: f32 = 1e-12;
        for ((weight, slope), (mean, square)) in
            weights.iter_mut().zip(gradient).zip(&mut self.moments)
        {
            *mean = 0.9 * *mean + 0.1 * slope + TINY;
            *square = 0.99 * *square + 0.01 * slope * slope + TINY;
            *weight -= rate * *mean / (square.sqrt() + 0.05);
        }
    }
}
