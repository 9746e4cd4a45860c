//! Where a shape fits: the dough, shifted once for each of the shape's cells, and intersected.

use fearless_simd::{Level, dispatch, prelude::*, u64x4};
use lionshare_core::nth_set_bit;

use crate::{Cell, Cut, Grid, Rules, Shape};

const LANES: usize = 4;
const BLOCKS: usize = Rules::MAX_SIDE / LANES;

/// Every place where one shape fits, as the set of its corners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placements {
    pub shape: Shape,
    pub corners: Grid,
    pub count: usize,
}

impl Placements {
    pub fn find(dough: &Grid, shape: &Shape) -> Placements {
        Placements::find_at(Level::new(), dough, shape)
    }

    fn find_at(level: Level, dough: &Grid, shape: &Shape) -> Placements {
        let mut found = Placements { shape: *shape, corners: Grid::EMPTY, count: 0 };
        dispatch!(level, simd => {
            let blocks = corner_blocks(simd, dough, shape);
            for (block, rows) in blocks.iter().zip(found.corners.0.chunks_exact_mut(LANES)) {
                block.store_slice(rows);
            }
            found.count = count_bits(simd, &blocks);
        });
        found
    }

    /// The number of places where `shape` fits, without keeping them.
    pub fn count(dough: &Grid, shape: &Shape) -> usize {
        dispatch!(Level::new(), simd => count_bits(simd, &corner_blocks(simd, dough, shape)))
    }

    /// Whether `shape` fits anywhere. It usually does in the first few rows.
    pub fn exist(dough: &Grid, shape: &Shape) -> bool {
        dispatch!(Level::new(), simd => {
            for first_row in (0..Rules::MAX_SIDE).step_by(LANES) {
                let mut corners = u64x4::splat(simd, u64::MAX);
                for cell in shape.cells() {
                    let rows = &dough.0[first_row + usize::from(cell.row)..][..LANES];
                    corners &= u64x4::from_slice(simd, rows) >> u32::from(cell.column);
                }
                if corners.simd_eq(0).any_false() {
                    return true;
                }
            }
            false
        })
    }

    #[inline]
    pub fn cuts(&self) -> impl Iterator<Item = Cut> {
        self.corners.cells().map(|corner| Cut { shape: self.shape, corner })
    }

    /// The same as `cuts().nth(index)`, a row at a time.
    pub fn nth(&self, index: usize) -> Option<Cut> {
        let (row, column) = nth_set_bit(self.corners.rows().iter().copied(), index)?;
        Some(Cut { shape: self.shape, corner: Cell::new(row, column) })
    }
}

#[inline(always)]
fn corner_blocks<S: Simd>(simd: S, dough: &Grid, shape: &Shape) -> [u64x4<S>; BLOCKS] {
    let mut blocks = [u64x4::splat(simd, u64::MAX); BLOCKS];
    for cell in shape.cells() {
        let rows = &dough.0[cell.row.into()..][..Rules::MAX_SIDE];
        let shift = u64x4::splat(simd, cell.column.into());
        for (index, block) in blocks.iter_mut().enumerate() {
            *block &= u64x4::from_slice(simd, &rows[LANES * index..][..LANES]) >> shift;
        }
    }
    blocks
}

#[inline(always)]
fn count_bits<S: Simd>(simd: S, blocks: &[u64x4<S>; BLOCKS]) -> usize {
    let mut counts = u64x4::splat(simd, 0);
    for block in blocks {
        counts += block.count_ones();
    }
    counts.reduce_sum() as usize
}

/// The scalar level, then every SIMD level that this machine has.
#[cfg(test)]
pub(crate) fn every_level() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse2().map(Level::Sse2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx2().map(Level::Avx2));
    }
    levels
}

#[cfg(test)]
mod tests {
    use lionshare_core::Seed;

    use super::*;

    #[test]
    fn every_simd_level_agrees_with_scalar_and_with_testing_each_cell() {
        let mut rng = Seed(1).rng();
        for _ in 0..900 {
            let side = 12 + rng.below(53);
            let mut dough = Grid::square(side);
            for _ in 0..rng.below(side * side) {
                dough.0[rng.below(side)] &= !(1 << rng.below(side));
            }
            let size = 4 + rng.below(9);
            let shape = rng.pick(Shape::all(size)).unwrap().rotated();
            let fits = |corner: &Cell| {
                Cut { shape, corner: *corner }.cells().all(|cell| dough.contains(cell))
            };
            let plain: Vec<Cell> = Grid::square(64).cells().filter(fits).collect();

            let scalar = Placements::find_at(Level::fallback(), &dough, &shape);
            assert_eq!(scalar.corners.cells().collect::<Vec<_>>(), plain);
            assert_eq!(
                (scalar.count, Placements::count(&dough, &shape)),
                (plain.len(), plain.len())
            );
            assert_eq!(Placements::exist(&dough, &shape), !plain.is_empty());
            let index = rng.below(plain.len() + 1);
            assert_eq!(scalar.nth(index), scalar.cuts().nth(index));
            for level in every_level() {
                assert_eq!(Placements::find_at(level, &dough, &shape), scalar, "{level:?}");
            }
        }
    }
}
