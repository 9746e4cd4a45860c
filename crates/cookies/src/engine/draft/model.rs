//! A model of the lead that a whole set of cutters brings, learned from many games.
//!
//! It is a network with one hidden layer for each seat's point of view. Each cutter, and each two
//! cutters, add a term to those layers. So a cutter's worth depends on all the others.

use std::collections::HashMap;
use std::sync::LazyLock;

use lionshare_core::BySeat;
use lionshare_learning::learned;
use lionshare_learning::table::{self, Table};

use super::super::weights::{HIDDEN, Row, add};
use super::inputs::{self, Held, INPUTS, Inputs};
use super::quick_game::QUICK_SIDE;
use crate::Shape;

/// The part of the dough's area that an output of 1 stands for, as a lead.
pub const OUTPUT_AREA: f64 = 0.1;

pub type Layers = BySeat<Row>;

/// A row for each input, and last the output's.
#[derive(Clone, Debug, PartialEq)]
pub struct DraftWeights(pub Table<HIDDEN>);

impl DraftWeights {
    pub fn shipped() -> &'static DraftWeights {
        static SHIPPED: LazyLock<DraftWeights> =
            LazyLock::new(|| DraftWeights(table::shipped(learned!("draft.txt"), INPUTS + 1)));
        &SHIPPED
    }

    pub fn add(&self, layers: &mut Layers, inputs: &Inputs) {
        for (layer, first) in layers.0.iter_mut().zip(inputs.first) {
            for (row, &value) in self.0[first..].iter().zip(&inputs.values) {
                add(layer, row, value);
            }
        }
    }

    pub fn output(&self, BySeat([first, second]): &Layers) -> f32 {
        let units = first.iter().zip(second).zip(&self.0[INPUTS]);
        units.map(|((first, second), weight)| (first.max(0.0) - second.max(0.0)) * weight).sum()
    }
}

/// The cutters that are settled, or supposed, so far.
#[derive(Clone, Debug, Default)]
pub struct Holdings {
    pub cutters: Vec<Held>,
    layers: Layers,
}

impl Holdings {
    pub fn by_seat(&self) -> BySeat<Vec<Shape>> {
        BySeat::from_fn(|seat| {
            self.cutters.iter().filter(|held| held.0 == seat).map(|held| held.1).collect()
        })
    }
}

/// The model for one dough. It remembers the terms that it has worked out.
#[derive(Clone, Debug)]
pub struct Model<'a> {
    weights: &'a DraftWeights,
    side: usize,
    /// By pair of cutters. A single cutter's key is that cutter paired with itself.
    terms: HashMap<[u128; 2], Layers>,
}

impl<'a> Model<'a> {
    pub fn new(weights: &'a DraftWeights, side: usize) -> Self {
        Model { weights, side, terms: HashMap::new() }
    }

    /// `holdings` and one more cutter.
    pub fn with(&mut self, holdings: &Holdings, new: Held) -> Holdings {
        let mut more =
            Holdings { cutters: [&holdings.cutters[..], &[new]].concat(), layers: holdings.layers };
        for &old in &more.cutters {
            let term = self.terms.entry([old, new].map(key)).or_insert_with(|| {
                let inputs = if old == new {
                    inputs::of_cutter(new, self.side.min(QUICK_SIDE))
                } else {
                    inputs::of_pair(old, new)
                };
                let mut term = Layers::default();
                self.weights.add(&mut term, &inputs);
                term
            });
            let sums = more.layers.0.as_flattened_mut().iter_mut();
            sums.zip(term.0.as_flattened()).for_each(|(sum, term)| *sum += term);
        }
        more
    }

    /// Seat 0's expected lead in points, once all the cutters are held.
    pub fn lead(&self, holdings: &Holdings) -> f64 {
        let area = (self.side * self.side) as f64;
        f64::from(self.weights.output(&holdings.layers)) * OUTPUT_AREA * area
    }
}

/// A held cutter as one number, which is far quicker to hash than its cells.
fn key((owner, shape): Held) -> u128 {
    let cells = shape.cells().iter().map(|cell| u128::from(cell.row << 4 | cell.column));
    cells.fold(1 + owner as u128, |key, cell| key << 8 | cell)
}
