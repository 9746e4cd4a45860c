//! A rough gain for every legal cut at once, to choose the few that are worth evaluating.
//!
//! Each placement gets a price, which is high where its owner has few others. A cut's rough gain is
//! the price of the opponent's placements that it overlaps, less that of its own. That sum over a
//! union costs only a sum over the cut's cells: a placement that overlaps it in one connected piece
//! covers one more of its cells than of the links between them. One that overlaps it in two pieces
//! counts twice, which is rare enough.

use fearless_simd::{i8x32, i16x16, prelude::*, u8x32};
use lionshare_core::Seat;

use super::kit::{BLOCK, Kit, LANES, Spot};
use super::position::Position;
use super::vectors::{class, fold, load, look_up, store};
use super::weights::POINT;

/// Prices are in parts of a point this much finer than the evaluation's, as most are tiny.
const FINER: i16 = 4;
const VECTORS: usize = BLOCK / 16;
type Block<S> = [i16x16<S>; VECTORS];

/// Room to work in. Each plane holds what seat 0 stands to lose.
#[derive(Debug)]
pub struct Policy {
    /// For each cutter: a placement's price for each cell that it covers.
    rates: Vec<Vec<i16>>,
    /// One turn's prices, at their corners.
    prices: Vec<i16>,
    /// The prices of the placements that cover each cell, each link rightward, and each downward.
    covering: [Vec<i16>; 3],
    /// The rough gains and spots found.
    found: Vec<(i16, Spot)>,
}

impl Policy {
    pub fn new(kit: &Kit) -> Policy {
        let (rates, prices) = (vec![kit.plane(); kit.cutters.len()], kit.plane());
        Policy { rates, prices, covering: std::array::from_fn(|_| kit.plane()), found: Vec::new() }
    }

    /// Up to `count` of `seat`'s legal cuts with the best rough gains, in no order.
    #[inline(always)]
    pub fn shortlist<S: Simd>(
        &mut self,
        simd: S,
        kit: &Kit,
        position: &Position,
        seat: Seat,
        count: usize,
    ) -> &[(i16, Spot)] {
        self.rate_cells(simd, kit, position);
        self.price_placements(simd, kit, position);
        self.found.clear();
        let cutters = &kit.cutters[kit.cutters_of(seat)];
        let mut bar = i16::MIN;
        for cutter in cutters[..if position.is_uncut { 1 } else { cutters.len() }].iter().rev() {
            let appeal = (cutter.curves.appeal * f64::from(POINT * i32::from(FINER))) as i16;
            for turn in cutter.turns.clone() {
                let mut last = None;
                for at in kit.blocks() {
                    let Some(fits) = widened_fits(simd, &position.fits[turn], at) else { continue };
                    let losses = self.losses(simd, kit, turn, at);
                    for index in 0..VECTORS {
                        let gains =
                            if seat == Seat::First { -losses[index] } else { losses[index] }
                                + appeal;
                        let passing =
                            (gains.simd_gt(bar).to_vector() & fits[index]).simd_ne(0).to_bitmask();
                        for lane in crate::grid::columns(passing) {
                            // In open dough, a whole run of shifts is really one idea.
                            if last.replace(gains[lane]) != Some(gains[lane]) {
                                let at = (at + 16 * index + lane) as u16;
                                self.found.push((gains[lane], Spot { turn: turn as u8, at }));
                            }
                        }
                    }
                    if self.found.len() > 2 * count {
                        bar = self.keep_best(count);
                    }
                }
            }
        }
        if self.found.len() > count {
            self.keep_best(count);
        }
        &self.found
    }

    /// Gives the worst gain that it keeps.
    fn keep_best(&mut self, count: usize) -> i16 {
        let key = |&(gain, spot): &(i16, Spot)| (!gain, spot.turn, spot.at);
        let bar = self.found.select_nth_unstable_by_key(count - 1, key).1.0;
        self.found.truncate(count);
        bar
    }

    #[inline(always)]
    fn rate_cells<S: Simd>(&mut self, simd: S, kit: &Kit, position: &Position) {
        for at in kit.span.clone().step_by(LANES) {
            for seat in Seat::BOTH {
                let mut total = u8x32::splat(simd, 1);
                for cutter in kit.cutters_of(seat) {
                    total += class(load::<S, _, 1>(simd, &position.coverage[cutter], at)[0]);
                }
                let total = (total >> 1).min(15);
                for cutter in kit.cutters_of(seat) {
                    let own = class(load::<S, _, 1>(simd, &position.coverage[cutter], at)[0]);
                    let curves = &kit.cutters[cutter].curves;
                    let rate = look_up(simd, &curves.scarcity, own).saturating_add(look_up(
                        simd,
                        &curves.loneliness,
                        total,
                    ));
                    let (low, high) = rate.widen();
                    let (low, high): (i16x16<S>, i16x16<S>) = (low.bitcast(), high.bitcast());
                    let rates = if seat == Seat::First { [low, high] } else { [-low, -high] };
                    store(rates, &mut self.rates[cutter], at);
                }
            }
            let (low, high) = load::<S, i8x32<S>, 1>(simd, &position.worth, at)[0].widen();
            store([low * FINER, high * FINER], &mut self.covering[0], at);
        }
        self.covering[1].fill(0);
        self.covering[2].fill(0);
    }

    #[inline(always)]
    fn price_placements<S: Simd>(&mut self, simd: S, kit: &Kit, position: &Position) {
        let zeros = [i16x16::splat(simd, 0); VECTORS];
        for (turn, fits) in kit.turns.iter().zip(&position.fits) {
            // A bit for each block that has a price, or is within a placement's reach of one.
            let (mut priced, reach) = (0u64, turn.cells[turn.cells.len() - 1].div_ceil(BLOCK));
            for (number, at) in kit.blocks().enumerate() {
                let mut prices = zeros;
                if let Some(fits) = widened_fits(simd, fits, at) {
                    let cells = turn.cells.iter().map(|cell| at + cell);
                    prices = fold(
                        simd,
                        zeros,
                        &self.rates[turn.cutter],
                        cells,
                        #[inline(always)]
                        |a, b| a + b,
                    );
                    for index in 0..VECTORS {
                        prices[index] &= fits[index];
                    }
                    priced |= ((2 << reach) - 1) << number;
                }
                store(prices, &mut self.prices, at);
            }
            for (plane, offsets) in
                self.covering.iter_mut().zip([&turn.cells, &turn.links[0], &turn.links[1]])
            {
                for (number, at) in kit.blocks().enumerate() {
                    if priced >> number & 1 == 1 {
                        let (before, corners) =
                            (load(simd, plane, at), offsets.iter().map(|offset| at - offset));
                        let after: Block<S> = fold(
                            simd,
                            before,
                            &self.prices,
                            corners,
                            #[inline(always)]
                            |a, b| a + b,
                        );
                        store(after, plane, at);
                    }
                }
            }
        }
    }

    /// What seat 0 loses by a cut with `turn` at each corner of a block.
    #[inline(always)]
    fn losses<S: Simd>(&self, simd: S, kit: &Kit, turn: usize, at: usize) -> Block<S> {
        let (turn, zeros) = (&kit.turns[turn], [i16x16::splat(simd, 0); VECTORS]);
        let cells = turn.cells.iter().map(|cell| at + cell);
        let mut losses = fold(
            simd,
            zeros,
            &self.covering[0],
            cells,
            #[inline(always)]
            |a, b| a + b,
        );
        for (plane, links) in self.covering[1..].iter().zip([&turn.links[0], &turn.needed_down]) {
            losses = fold(
                simd,
                losses,
                plane,
                links.iter().map(|link| at + link),
                #[inline(always)]
                |a, b| a - b,
            );
        }
        losses
    }
}

/// A block's fits as masks, unless it has none.
#[inline(always)]
fn widened_fits<S: Simd>(simd: S, fits: &[u8], at: usize) -> Option<Block<S>> {
    let [a, b, c, d]: [u8x32<S>; 4] = load(simd, fits, at);
    let mut masks = [i16x16::splat(simd, 0); VECTORS];
    for (index, bytes) in [a, b, c, d].into_iter().enumerate() {
        (masks[2 * index], masks[2 * index + 1]) = bytes.bitcast::<i8x32<S>>().widen();
    }
    (a | b | c | d).simd_ne(0).any_true().then_some(masks)
}
