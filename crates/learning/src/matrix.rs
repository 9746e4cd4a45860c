//! A layer's weights, and their products with many vectors at once.

use std::array;
use std::borrow::Borrow;

use fearless_simd::{Level, dispatch};

use crate::Vector;

/// A row for each of `INPUTS`, which is even.
#[derive(Clone, Copy, Debug)]
pub struct Matrix<const INPUTS: usize, const N: usize>(pub [Vector<N>; INPUTS]);

impl<const INPUTS: usize, const N: usize> Matrix<INPUTS, N> {
    /// Adds each input's product with the matrix to its output.
    #[inline(never)]
    pub fn add_products(&self, inputs: &[impl Borrow<[f32; INPUTS]>], outputs: &mut [Vector<N>]) {
        assert_eq!(inputs.len(), outputs.len());
        dispatch!(Level::new(), _ => {
            // Two inputs share each load of a row. The sums of more wouldn't fit in most machines' registers.
            for first in (0..inputs.len()).step_by(2) {
                let second = (first + 1).min(inputs.len() - 1);
                let (a, b) = (inputs[first].borrow(), inputs[second].borrow());
                let (mut sum_a, mut sum_b) = (outputs[first], outputs[second]);
                for row in 0..INPUTS {
                    sum_a += self.0[row] * a[row];
                    sum_b += self.0[row] * b[row];
                }
                (outputs[first], outputs[second]) = (sum_a, sum_b);
            }
        });
    }

    /// `sum`, and one input's product with the matrix.
    #[inline(always)]
    pub fn add_product(&self, input: &Vector<INPUTS>, sum: Vector<N>) -> Vector<N> {
        let mut sums = [sum];
        self.add_products(std::slice::from_ref(input), &mut sums);
        sums[0]
    }

    /// Adds the gradient of [`Matrix::add_products`], from the derivatives at its outputs.
    #[inline(never)]
    pub fn add_outer_products(
        &mut self,
        inputs: &[impl Borrow<[f32; INPUTS]>],
        deltas: &[Vector<N>],
    ) {
        const { assert!(INPUTS.is_multiple_of(2)) };
        dispatch!(Level::new(), _ => {
            for (pair, rows) in self.0.as_chunks_mut::<2>().0.iter_mut().enumerate() {
                let [mut first, mut second] = *rows;
                for (input, &delta) in inputs.iter().zip(deltas) {
                    first += delta * input.borrow()[2 * pair];
                    second += delta * input.borrow()[2 * pair + 1];
                }
                *rows = [first, second];
            }
        });
    }

    pub fn transposed(&self) -> Matrix<N, INPUTS> {
        Matrix(array::from_fn(|row| Vector(array::from_fn(|lane| self.0[lane].0[row]))))
    }
}

impl<const INPUTS: usize, const N: usize> Default for Matrix<INPUTS, N> {
    fn default() -> Self {
        Matrix([Vector::ZERO; INPUTS])
    }
}
