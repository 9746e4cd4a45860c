//! The dough as the engine sees it: where each cutter fits, and what each cell is worth.

use std::ops::Range;

use fearless_simd::{Level, dispatch, i8x32, prelude::*, u8x32};
use lionshare_core::Seat;

use super::kit::{BLOCK, Kit, LANES, Spot};
use super::vectors::{class, fold, load, look_up, store};
use super::weights::UNITS;
use crate::Grid;

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    /// All ones where there is dough.
    dough: Vec<u8>,
    /// For each turn: all ones at the corners where it fits.
    pub fits: Vec<Vec<u8>>,
    /// For each cutter: the number of its placements that cover each cell.
    pub coverage: Vec<Vec<u8>>,
    /// What each cell is expected to add to seat 0's lead.
    pub worth: Vec<i8>,
    pub is_uncut: bool,
}

impl Position {
    pub fn new(level: Level, kit: &Kit, dough: &Grid, is_uncut: bool) -> Position {
        let mut position = Position {
            dough: kit.plane(),
            fits: vec![kit.plane(); kit.turns.len()],
            coverage: vec![kit.plane(); kit.cutters.len()],
            worth: kit.plane(),
            is_uncut,
        };
        for cell in dough.cells() {
            position.dough[kit.place(cell)] = u8::MAX;
        }
        dispatch!(level, simd => position.refresh(simd, kit, kit.span.clone()));
        position
    }

    /// Becomes a copy of `other`, without allocating.
    pub fn copy(&mut self, kit: &Kit, other: &Position) {
        let planes = [&mut self.dough].into_iter().chain(&mut self.fits).chain(&mut self.coverage);
        let sources = [&other.dough].into_iter().chain(&other.fits).chain(&other.coverage);
        for (plane, source) in planes.zip(sources) {
            plane[kit.span.clone()].copy_from_slice(&source[kit.span.clone()]);
        }
        self.worth.copy_from_slice(&other.worth);
        self.is_uncut = other.is_uncut;
    }

    /// Makes a cut, and works out again only the rows that it can reach.
    pub fn cut(&mut self, level: Level, kit: &Kit, spot: Spot) {
        let (cells, at) = (&kit.turns[usize::from(spot.turn)].cells, usize::from(spot.at));
        for offset in cells {
            self.dough[at + offset] = 0;
        }
        self.is_uncut = false;
        let cut = at + cells[0]..at + cells[cells.len() - 1] + 1;
        dispatch!(level, simd => self.refresh(simd, kit, cut));
    }

    /// The evaluation: what the remaining dough is expected to add to seat 0's lead.
    pub fn prospect(&self) -> i32 {
        self.worth.iter().map(|&worth| i32::from(worth)).sum()
    }

    /// The number of cells that both seats can still cut.
    pub fn contested(&self, kit: &Kit) -> usize {
        let covered = |seat: Seat, at: usize| {
            let mut any = [0; BLOCK];
            for plane in &self.coverage[kit.cutters_of(seat)] {
                any.iter_mut().zip(&plane[at..at + BLOCK]).for_each(|(any, count)| *any |= count);
            }
            any
        };
        let in_block = |at| {
            let both = covered(Seat::First, at).into_iter().zip(covered(Seat::Second, at));
            usize::from(both.map(|(first, second)| first.min(second).min(1)).sum::<u8>())
        };
        kit.blocks().map(in_block).sum()
    }

    #[inline(always)]
    fn refresh<S: Simd>(&mut self, simd: S, kit: &Kit, changed: Range<usize>) {
        let blocks = |before: usize, after: usize| {
            let start = (changed.start - before).max(kit.span.start) / LANES * LANES;
            (start..(changed.end + after).min(kit.span.end)).step_by(BLOCK)
        };
        let reach = |turn: usize| kit.turns[turn].cells.last().copied().unwrap_or(0);
        for (index, (turn, fits)) in kit.turns.iter().zip(&mut self.fits).enumerate() {
            for at in blocks(reach(index), 0) {
                let (all, cells) = ([u8x32::splat(simd, u8::MAX); 4], turn.cells.iter());
                store(
                    fold(
                        simd,
                        all,
                        &self.dough,
                        cells.map(|cell| at + cell),
                        #[inline(always)]
                        |a, b| a & b,
                    ),
                    fits,
                    at,
                );
            }
        }
        let mut longest = 0;
        for (cutter, coverage) in kit.cutters.iter().zip(&mut self.coverage) {
            let reach = cutter.turns.clone().map(reach).max().unwrap_or(0);
            longest = longest.max(reach);
            for at in blocks(reach, reach) {
                let mut count = [u8x32::splat(simd, 0); 4];
                for turn in cutter.turns.clone() {
                    let corners = kit.turns[turn].cells.iter().map(|cell| at - cell);
                    // All ones is -1.
                    count = fold(
                        simd,
                        count,
                        &self.fits[turn],
                        corners,
                        #[inline(always)]
                        |a, b| a - b,
                    );
                }
                store(count, coverage, at);
            }
        }
        for at in blocks(longest, longest) {
            let worth = cell_worth::<S, 4>(
                simd,
                kit,
                #[inline(always)]
                |cutter| load(simd, &self.coverage[cutter], at),
            );
            store(worth, &mut self.worth, at);
        }
    }
}

/// The worth of `N` vectors of cells to seat 0, from each cutter's coverage of them.
///
/// It is a network so small that it runs on bytes. Each unit is a player's claim to a cell, up to a
/// cap, less the opponent's threat to it, and never below 0.
#[inline(always)]
pub fn cell_worth<S: Simd, const N: usize>(
    simd: S,
    kit: &Kit,
    coverage: impl Fn(usize) -> [u8x32<S>; N],
) -> [i8x32<S>; N] {
    let zero = u8x32::splat(simd, 0);
    let (mut claims, mut threats) = ([[[zero; UNITS]; N]; 2], [[[zero; UNITS]; N]; 2]);
    for seat in Seat::BOTH {
        let (mut claim, mut threat) = ([[zero; UNITS]; N], [[zero; UNITS]; N]);
        for cutter in kit.cutters_of(seat) {
            let (curves, counts) = (&kit.cutters[cutter].curves, coverage(cutter));
            for index in 0..N {
                let class = class(counts[index]);
                for unit in 0..UNITS {
                    claim[index][unit] = claim[index][unit].saturating_add(look_up(
                        simd,
                        &curves.claim[unit],
                        class,
                    ));
                    threat[index][unit] = threat[index][unit].saturating_add(look_up(
                        simd,
                        &curves.threat[unit],
                        class,
                    ));
                }
            }
        }
        (claims[seat as usize], threats[seat as usize]) = (claim, threat);
    }
    let mut worth = [i8x32::splat(simd, 0); N];
    for index in 0..N {
        let mut held = [zero; 2];
        for seat in 0..2 {
            for unit in 0..UNITS {
                let claim = claims[seat][index][unit].min(kit.caps.0[seat][unit]);
                held[seat] =
                    held[seat].saturating_add(claim.saturating_sub(threats[1 - seat][index][unit]));
            }
        }
        worth[index] = (held[0].min(127) - held[1].min(127)).bitcast();
    }
    worth
}
