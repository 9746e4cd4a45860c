//! The second phase: taking turns to cut the dough.

use lionshare_core::{BySeat, Rng, Seat};

use crate::placements::Placements;
use crate::{Cut, Grid, MoveError, Rules, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Cutting {
    pub dough: Grid,
    pub cells_won: BySeat<usize>,
    /// `None` during the draft and after the last cut.
    pub mover: Option<Seat>,
    side: usize,
    /// Every rotation of each seat's cutters, the smallest first.
    shapes: BySeat<Vec<Shape>>,
}

impl Cutting {
    pub fn new(side: usize) -> Cutting {
        let (cells_won, shapes) = Default::default();
        Cutting { dough: Grid::square(side), cells_won, mover: None, side, shapes }
    }

    pub fn start(&mut self, cutters: &BySeat<Vec<Shape>>) {
        for seat in Seat::BOTH {
            self.shapes[seat] = cutters[seat].iter().flat_map(Shape::rotations).collect();
            self.shapes[seat].sort_by_key(Shape::size);
        }
        self.mover = Some(Seat::First);
    }

    /// Every rotation of `seat`'s cutters, the smallest first.
    pub fn shapes(&self, seat: Seat) -> &[Shape] {
        &self.shapes[seat]
    }

    /// Those of [`Cutting::shapes`] that the next cut may use.
    pub fn allowed_shapes(&self, seat: Seat) -> &[Shape] {
        let shapes = self.shapes(seat);
        match self.cells_won[Seat::First] {
            0 => shapes.chunk_by(|a, b| a.size() == b.size()).next().unwrap_or_default(),
            _ => shapes,
        }
    }

    pub fn placements(&self, seat: Seat) -> impl Iterator<Item = Placements> {
        self.allowed_shapes(seat).iter().map(|shape| Placements::find(&self.dough, shape))
    }

    /// A uniformly random cut with one of `shapes`.
    pub fn random_cut(&self, shapes: &[Shape], rng: &mut Rng) -> Option<Cut> {
        let mut counts = [0; 4 * Rules::MAX_CUTTERS];
        for (count, shape) in counts.iter_mut().zip(shapes) {
            *count = Placements::count(&self.dough, shape);
        }
        let mut index = rng.below(counts.iter().sum());
        for (count, shape) in counts.into_iter().zip(shapes) {
            if index < count {
                return Placements::find(&self.dough, shape).nth(index);
            }
            index -= count;
        }
        None
    }

    pub fn cut(&mut self, seat: Seat, cut: &Cut) -> Result<(), MoveError> {
        self.check(seat, cut)?;
        self.dough.remove(cut);
        self.cells_won[seat] += cut.shape.size();
        let fits = |shape| Placements::exist(&self.dough, shape);
        self.mover =
            [seat.other(), seat].into_iter().find(|&next| self.shapes(next).iter().any(fits));
        Ok(())
    }

    fn check(&self, seat: Seat, cut: &Cut) -> Result<(), MoveError> {
        let own = self.shapes(seat);
        if !self.allowed_shapes(seat).contains(&cut.shape) {
            return Err(if own.contains(&cut.shape) {
                MoveError::FirstCutTooLarge { smallest: own[0].size(), found: cut.shape.size() }
            } else if own.contains(&cut.shape.mirrored()) {
                MoveError::Mirrored
            } else {
                MoveError::NotOwnCutter
            });
        }
        match cut.cells().find(|&cell| !self.dough.contains(cell)) {
            None => Ok(()),
            Some(cell) if usize::from(cell.row.max(cell.column)) < self.side => {
                Err(MoveError::AlreadyCut(cell))
            }
            Some(cell) => {
                Err(MoveError::OffTheDough { row: cell.row.into(), column: cell.column.into() })
            }
        }
    }

    /// The seat's largest cutter that fits, at a random place.
    pub fn random_largest_cut(&self, seat: Seat, rng: &mut Rng) -> Option<Cut> {
        let by_size = self.allowed_shapes(seat).chunk_by(|a, b| a.size() == b.size());
        by_size.rev().find_map(|shapes| self.random_cut(shapes, rng))
    }
}
