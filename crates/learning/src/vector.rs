//! A row of weights or of activations, and the arithmetic on it, which compiles to SIMD.
//!
//! It uses only operations that give the same result on every machine.

use std::array;
use std::ops::{Add, AddAssign, Mul};

/// `N` is a multiple of 16.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Vector<const N: usize>(pub [f32; N]);

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Multiply,
    Max,
}

impl<const N: usize> Vector<N> {
    pub const ZERO: Self = Vector([0.0; N]);

    #[inline(always)]
    pub fn combine(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..N {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    fn apply(self, operation: Operation, other: Self) -> Self {
        match operation {
            Operation::Add => self.combine(other, |a, b| a + b),
            Operation::Multiply => self.combine(other, |a, b| a * b),
            Operation::Max => self.combine(other, greater),
        }
    }

    /// The offline app is linked for size, and then the compiler finds no SIMD by itself.
    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn apply(mut self, operation: Operation, other: Self) -> Self {
        use std::arch::wasm32::{f32x4_add, f32x4_mul, f32x4_pmax, v128};
        use zerocopy::transmute;

        let (fours, others) = (self.0.as_chunks_mut::<4>().0, other.0.as_chunks::<4>().0);
        for index in 0..N / 4 {
            let [a, b]: [v128; 2] = [transmute!(fours[index]), transmute!(others[index])];
            fours[index] = transmute!(match operation {
                Operation::Add => f32x4_add(a, b),
                Operation::Multiply => f32x4_mul(a, b),
                Operation::Max => f32x4_pmax(b, a),
            });
        }
        self
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.apply(Operation::Max, other)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        let mut sums = [0.0; 4];
        for four in (self * other).0.as_chunks::<4>().0 {
            sums = array::from_fn(|lane| sums[lane] + four[lane]);
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }
}

impl<const N: usize> Default for Vector<N> {
    fn default() -> Self {
        Vector::ZERO
    }
}

impl<const N: usize> std::borrow::Borrow<[f32; N]> for Vector<N> {
    #[inline(always)]
    fn borrow(&self) -> &[f32; N] {
        &self.0
    }
}

impl<const N: usize> Add for Vector<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.apply(Operation::Add, other)
    }
}

impl<const N: usize> AddAssign for Vector<N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Lane by lane.
impl<const N: usize> Mul for Vector<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.apply(Operation::Multiply, other)
    }
}

impl<const N: usize> Mul<f32> for Vector<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Vector([factor; N])
    }
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
