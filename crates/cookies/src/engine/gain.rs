//! What one cut does to the evaluation, worked out in a window around it without making it.

use fearless_simd::{i8x32, i16x16, prelude::*, u8x32};
use lionshare_core::Seat;

use super::kit::{Kit, LANES, Spot, left_margin};
use super::position::{Position, cell_worth};
use super::vectors::{fold, load, store};
use super::weights::POINT;
use crate::shape::MAX_CELLS;

/// The window's row that the cut starts in. A placement that it spoils starts up to 11 rows above,
/// and that placement's cells are found by looking up to 11 rows and a part further up.
const CUT_ROW: usize = 2 * MAX_CELLS;
const ROWS: usize = CUT_ROW + 2 * MAX_CELLS + 4;

#[derive(Clone, Debug)]
#[repr(align(64))]
struct Rows([u8; ROWS * LANES]);

/// Room to work in.
#[derive(Debug)]
pub struct Window {
    /// For each turn: the corners of its placements that the cut spoils.
    spoilt: Vec<Rows>,
    /// For each cutter: the coverage that each cell loses. It is all 0 between calls.
    lost: Vec<Rows>,
}

impl Window {
    pub fn new(kit: &Kit) -> Window {
        let empty = Rows([0; _]);
        Window {
            spoilt: vec![empty.clone(); kit.turns.len()],
            lost: vec![empty; kit.cutters.len()],
        }
    }

    /// The cut's score, and the change in the evaluation, for the seat that makes it.
    #[inline(always)]
    pub fn gain<S: Simd>(&mut self, simd: S, kit: &Kit, position: &Position, spot: Spot) -> i32 {
        let cut = &kit.turns[usize::from(spot.turn)];
        let zero = u8x32::splat(simd, 0);
        let corner = usize::from(spot.at) - left_margin(&cut.shape);
        let in_plane = |row: usize| corner + row * kit.stride - CUT_ROW * kit.stride;
        let below_cut = CUT_ROW + cut.shape.height();

        // Reading these back at once, shifted, would stall the processor. So all are written first.
        let (mut victims, mut reach) = (0u64, 0);
        for (index, (turn, spoilt)) in kit.turns.iter().zip(&mut self.spoilt).enumerate() {
            let (above, fits, mut any) = (turn.shape.height() - 1, &position.fits[index], zero);
            for (row, shadow) in (CUT_ROW - above..).zip(&cut.shadows[index]) {
                let [fits]: [u8x32<S>; 1] = load(simd, fits, in_plane(row));
                let corners = fits & u8x32::from_slice(simd, shadow);
                store([corners], &mut spoilt.0, row * LANES);
                any |= corners;
            }
            let is_victim = any.simd_ne(zero).any_true();
            victims |= u64::from(is_victim) << index;
            reach = reach.max(above * usize::from(is_victim));
        }

        for index in crate::grid::columns(victims) {
            let (turn, spoilt) = (&kit.turns[index], &mut self.spoilt[index].0);
            let (above, lost) = (turn.shape.height() - 1, &mut self.lost[turn.cutter].0);
            for row in (CUT_ROW - above..below_cut + above).step_by(4) {
                let at = row * LANES;
                let (before, corners) =
                    (load(simd, lost, at), turn.window_cells.iter().map(|cell| at - cell));
                store::<S, u8x32<S>, 4>(
                    fold(
                        simd,
                        before,
                        spoilt,
                        corners,
                        #[inline(always)]
                        |a, b| a - b,
                    ),
                    lost,
                    at,
                );
            }
            for row in CUT_ROW..below_cut {
                store([zero], spoilt, row * LANES);
            }
        }

        let mut change = i16x16::splat(simd, 0);
        for row in CUT_ROW - reach..below_cut + reach {
            let at = in_plane(row);
            let [after] = cell_worth(
                simd,
                kit,
                #[inline(always)]
                |cutter| {
                    let [had]: [u8x32<S>; 1] = load(simd, &position.coverage[cutter], at);
                    let [lost]: [u8x32<S>; 1] = load(simd, &self.lost[cutter].0, row * LANES);
                    [had - lost]
                },
            );
            let [before]: [i8x32<S>; 1] = load(simd, &position.worth, at);
            change += after.pairwise_widening_add() - before.pairwise_widening_add();
            for lost in &mut self.lost {
                store([zero], &mut lost.0, row * LANES);
            }
        }
        let change = change.pairwise_widening_add().reduce_sum();
        POINT * cut.shape.size() as i32 + if cut.seat == Seat::First { change } else { -change }
    }
}
