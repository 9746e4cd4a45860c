//! A few numbers that describe a cutter of any size, as inputs to what is learned.

use crate::Shape;

pub const TRAITS: usize = 7;

/// Each is from about -1 to 1, and near 0 for an ordinary cutter of 8 cells, except the first.
pub fn traits(shape: &Shape) -> [f32; TRAITS] {
    let (size, height, width) = (shape.size() as f32, shape.height() as f32, shape.width() as f32);
    let smallness = (8.0 - size).max(0.0) / 3.0;
    let largeness = (size - 8.0).max(0.0) / 3.0;
    let length = 2.0 * height.max(width) / size - 1.3;
    let spread = 3.0 * (height + width) / (size + 1.0) - 2.6;
    let straightness = f32::from(height.min(width) == 1.0);
    let symmetry = f32::from(shape.rotations().count() < 4);
    [1.0, smallness, largeness, length, spread, straightness * smallness, symmetry]
}
