//! A position as the search sees it: cuts are made and taken back, and its evaluation follows.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};
use lionshare_core::Seat;

use super::features::Features;
use super::layout::{Layout, Placement};
use super::network::{Network, POINT};
use crate::Grid;

#[derive(Clone, Debug)]
pub struct Position {
    pub level: Level,
    pub layout: Arc<Layout>,
    network: Arc<Network>,
    pub features: Features,
    /// What each cell is expected to add to seat 0's lead.
    pub worths: Vec<i16>,
    /// The cells whose worth was changed by the cuts that can be taken back, and their old worths.
    changed: Vec<u16>,
    old_worths: Vec<i16>,
    made: Vec<Made>,
}

/// A cut, and the lengths of the journals before it.
#[derive(Clone, Copy, Debug)]
struct Made {
    placement: Placement,
    features_mark: usize,
    worths_mark: usize,
}

impl Position {
    pub fn new(level: Level, layout: Arc<Layout>, network: Network, dough: &Grid) -> Position {
        let mut position = Position {
            level,
            features: dispatch!(level, simd => Features::new(simd, &layout, dough)),
            worths: vec![0; layout.plane_length()],
            layout,
            network: Arc::new(network),
            changed: Vec::new(),
            old_worths: Vec::new(),
            made: Vec::new(),
        };
        dispatch!(level, simd => position.update_worths(simd));
        position.forget();
        position
    }

    /// Makes a cut, and gives its *gain*: its score and its change to the evaluation, for its maker.
    pub fn cut(&mut self, placement: Placement) -> i32 {
        let worths_mark = self.changed.len();
        let change = dispatch!(self.level, simd => {
            let features_mark = self.features.cut(simd, &self.layout, placement);
            self.made.push(Made { placement, features_mark, worths_mark });
            self.update_worths(simd)
        });
        let rotation = self.layout.rotation(placement);
        POINT * rotation.offsets.len() as i32 + sign(rotation.seat) * change
    }

    /// Takes back the last cut.
    pub fn undo(&mut self) {
        let Some(made) = self.made.pop() else { return };
        dispatch!(self.level, _simd => {
            self.features.undo(&self.layout, made.placement, made.features_mark);
        });
        let cells = self.changed.drain(made.worths_mark..);
        for (cell, worth) in cells.zip(self.old_worths.drain(made.worths_mark..)) {
            self.worths[usize::from(cell)] = worth;
        }
    }

    /// The gain of a legal cut, which is not made.
    pub fn gain(&mut self, placement: Placement) -> i32 {
        let gain = self.cut(placement);
        self.undo();
        gain
    }

    /// The cells whose features were changed by the cuts that can be taken back.
    pub fn changed(&self) -> &[u16] {
        &self.changed
    }

    /// Makes the cuts so far final.
    pub fn forget(&mut self) {
        self.features.forget();
        self.changed.clear();
        self.old_worths.clear();
        self.made.clear();
    }

    /// What the remaining dough is expected to add to `seat`'s lead.
    pub fn evaluation(&self, seat: Seat) -> i32 {
        sign(seat) * self.worths.iter().map(|&worth| i32::from(worth)).sum::<i32>()
    }

    /// Gives the change in their sum.
    #[inline(always)]
    fn update_worths<S: Simd>(&mut self, simd: S) -> i32 {
        self.features.take_changed(&mut self.changed);
        let mut change = 0;
        for &cell in &self.changed[self.old_worths.len()..] {
            let worth = self.network.worth(simd, self.features.grades(cell.into()));
            let old = std::mem::replace(&mut self.worths[usize::from(cell)], worth);
            self.old_worths.push(old);
            change += i32::from(worth) - i32::from(old);
        }
        change
    }
}

/// Turns seat 0's lead into `seat`'s.
pub fn sign(seat: Seat) -> i32 {
    if seat == Seat::First { 1 } else { -1 }
}
