//! Gradient descent by Muon (Jordan and others, 2024), which moves a matrix about as far in each of
//! its directions. A deep network learns from far fewer examples than with Adam.

use crate::Matrix;

const MOMENTUM: f32 = 0.9;
/// The coefficients of x, x³ and x⁵. Applied five times, it takes most of 0 to 1 close to 1.
const POLYNOMIAL: [f32; 3] = [3.4445, -4.775, 2.0315];

/// The optimiser's state for one square matrix.
#[derive(Clone, Debug, Default)]
pub struct Muon<const N: usize> {
    momentum: Matrix<N, N>,
}

impl<const N: usize> Muon<N> {
    /// Moves the weights against their gradient, and shrinks them by `rate` times `weight_decay`.
    pub fn step(
        &mut self,
        weights: &mut Matrix<N, N>,
        gradient: &Matrix<N, N>,
        rate: f32,
        weight_decay: f32,
    ) {
        self.momentum = weighted_sum(&self.momentum, MOMENTUM, gradient, 1.0);
        let direction = orthogonalised(weighted_sum(&self.momentum, MOMENTUM, gradient, 1.0));
        *weights = weighted_sum(weights, 1.0 - rate * weight_decay, &direction, -rate);
    }
}

/// The matrix with its singular values near 1, by the Newton-Schulz iteration.
fn orthogonalised<const N: usize>(mut matrix: Matrix<N, N>) -> Matrix<N, N> {
    let norm = matrix.0.iter().map(|&row| row.dot(row)).sum::<f32>().sqrt();
    matrix.0 = matrix.0.map(|row| row * (1.0 / (norm + 1e-9)));
    let [linear, cubic, quintic] = POLYNOMIAL;
    for _ in 0..5 {
        let square = product(&matrix, &matrix.transposed());
        let factor = weighted_sum(&square, cubic, &product(&square, &square), quintic);
        matrix = weighted_sum(&matrix, linear, &product(&factor, &matrix), 1.0);
    }
    matrix
}

fn product<const N: usize>(a: &Matrix<N, N>, b: &Matrix<N, N>) -> Matrix<N, N> {
    let mut product = Matrix::default();
    b.add_products(&a.0, &mut product.0);
    product
}

fn weighted_sum<const N: usize>(
    a: &Matrix<N, N>,
    of_a: f32,
    b: &Matrix<N, N>,
    of_b: f32,
) -> Matrix<N, N> {
    Matrix(std::array::from_fn(|row| a.0[row] * of_a + b.0[row] * of_b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_about_as_long_in_a_weak_direction_as_in_a_strong_one() {
        let (mut weights, mut gradient) = (Matrix::<16, 16>::default(), Matrix::default());
        (gradient.0[0].0[1], gradient.0[2].0[3]) = (50.0, -1.0);
        Muon::default().step(&mut weights, &gradient, 0.1, 0.0);
        for step in [-weights.0[0].0[1], weights.0[2].0[3]] {
            assert!((0.06..0.13).contains(&step), "{step}");
        }
        assert_eq!(weights.0.iter().flat_map(|row| row.0).filter(|&it| it != 0.0).count(), 2);
    }
}
