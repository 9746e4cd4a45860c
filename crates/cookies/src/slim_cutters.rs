//! Long, thin cutters of any size, for players that don't search the draft.

use crate::Shape;
use crate::draft::MAX_CLASHES;

/// At least five slim cutters, the best first.
///
/// A long cutter blocks many of the opponent's placements for each cell that it takes. So the
/// straight bar leads, then bars with one cell beside them, from the end (the two Ls) inwards.
pub fn slim_cutters(size: usize) -> Vec<Shape> {
    let mut offers = vec![bar(size)];
    for (column, side) in (0..size as i64 / 2).flat_map(|column| [(column, 1), (column, -1)]) {
        let bumped = Shape::shifted(bar(size - 1).places().chain([(side, column)])).canonical();
        if !offers.contains(&bumped) {
            offers.push(bumped);
        }
    }
    if offers.len() < MAX_CLASHES {
        let others = Shape::all(size).iter().filter(|other| !offers.contains(other));
        offers = offers.iter().chain(others).copied().collect();
    }
    offers
}

pub fn bar(length: usize) -> Shape {
    Shape::shifted((0..length as i64).map(|column| (0, column)))
}
