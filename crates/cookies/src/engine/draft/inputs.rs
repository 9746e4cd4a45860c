//! What the draft's model knows of cutters: each one's form, and how each two fit together.

use lionshare_core::Seat;

use super::super::measures::{self, CLASSES, OF_FORM, OF_PAIR, PENTOMINOES, class};
use crate::Shape;

const OF_CUTTER: usize = OF_FORM + 1 + PENTOMINOES;
pub const INPUTS: usize = 2 * CLASSES * OF_CUTTER + 4 * CLASSES * CLASSES * OF_PAIR;

/// A cutter in its canonical rotation, and whose it is.
pub type Held = (Seat, Shape);

/// Numbers that go into consecutive inputs.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// The first of those inputs, from each seat's point of view.
    pub first: [usize; 2],
    pub values: Vec<f32>,
}

pub fn of_cutter((owner, shape): Held, side: usize) -> Inputs {
    let mut values = measures::of_form(&shape).to_vec();
    // How cramped the dough is for it.
    values.push(shape.width() as f32 * (3.0 / side as f32 - 0.1));
    values.extend(measures::pentomino_nestings(&shape));
    let first = |viewer: Seat| (usize::from(viewer != owner) * CLASSES + class(&shape)) * OF_CUTTER;
    Inputs { first: Seat::BOTH.map(first), values }
}

pub fn of_pair(a: Held, b: Held) -> Inputs {
    let values = measures::of_pair(&a.1, &b.1).to_vec();
    let first = |viewer: Seat| {
        let mut kinds = [a, b]
            .map(|(owner, shape)| (shape.size(), usize::from(viewer != owner), class(&shape)));
        kinds.sort_unstable();
        let kind =
            kinds.iter().fold(0, |kind, (_, side, class)| (kind * 2 + side) * CLASSES + class);
        2 * CLASSES * OF_CUTTER + kind * OF_PAIR
    };
    Inputs { first: Seat::BOTH.map(first), values }
}
