//! A line's embedding, and the arithmetic on it, which compiles to SIMD.
//!
//! It uses only operations that give the same result on every machine.

use std::array;
use std::ops::{Add, AddAssign, Mul};

pub const WIDTH: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub struct Vector(pub [f32; WIDTH]);

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Multiply,
    Max,
}

impl Vector {
    pub const ZERO: Vector = Vector([0.0; WIDTH]);

    #[cfg(any(test, feature = "lab", not(target_feature = "simd128")))]
    #[inline(always)]
    pub fn combine(mut self, other: Vector, combine: impl Fn(f32, f32) -> f32) -> Vector {
        for lane in 0..WIDTH {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    fn apply(self, operation: Operation, other: Vector) -> Vector {
        match operation {
            Operation::Add => self.combine(other, |a, b| a + b),
            Operation::Multiply => self.combine(other, |a, b| a * b),
            Operation::Max => self.combine(other, greater),
        }
    }

    /// The offline app is linked for size, and then the compiler finds no SIMD by itself.
    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn apply(self, operation: Operation, other: Vector) -> Vector {
        use std::arch::wasm32::{f32x4_add, f32x4_mul, f32x4_pmax, v128};
        use zerocopy::transmute;

        let [mut a, b]: [[v128; WIDTH / 4]; 2] = [transmute!(self.0), transmute!(other.0)];
        for four in 0..WIDTH / 4 {
            a[four] = match operation {
                Operation::Add => f32x4_add(a[four], b[four]),
                Operation::Multiply => f32x4_mul(a[four], b[four]),
                Operation::Max => f32x4_pmax(b[four], a[four]),
            };
        }
        Vector(transmute!(a))
    }

    #[inline(always)]
    pub fn max(self, other: Vector) -> Vector {
        self.apply(Operation::Max, other)
    }

    #[inline(always)]
    pub fn dot(self, other: Vector) -> f32 {
        let products = self.apply(Operation::Multiply, other).0;
        let mut sums = [0.0; 4];
        for four in products.as_chunks::<4>().0 {
            sums = array::from_fn(|lane| sums[lane] + four[lane]);
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }

    /// The sum of a matrix's rows, each times an input.
    #[inline(always)]
    pub fn product<const N: usize>(inputs: &[f32; N], rows: &[Vector; N]) -> Vector {
        let mut sum = Vector::ZERO;
        for index in 0..N {
            sum += rows[index] * inputs[index];
        }
        sum
    }
}

impl Add for Vector {
    type Output = Vector;

    #[inline(always)]
    fn add(self, other: Vector) -> Vector {
        self.apply(Operation::Add, other)
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Vector) {
        *self = *self + other;
    }
}

impl Mul<f32> for Vector {
    type Output = Vector;

    #[inline(always)]
    fn mul(self, factor: f32) -> Vector {
        self.apply(Operation::Multiply, Vector([factor; WIDTH]))
    }
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
