//! Random cutters of all the families that players choose.

use lionshare_cookies::Shape;
use lionshare_cookies::lab::slim_cutters;
use lionshare_core::{BySeat, Rng, Seat};

#[derive(Clone, Copy)]
pub enum Family {
    Slim,
    /// Equal steps, of which the first may be short.
    Stairs,
    /// A path that only goes right and down, in steps of any length.
    Stepped,
    /// Rows of one length, of which the last may be short.
    Block,
    Compact,
    /// A bar with arms: an L, a T, a U, a Z, a cross or a comb.
    Branched,
    Sprawling,
}

use Family::{Block, Branched, Compact, Slim, Sprawling, Stairs, Stepped};

/// Slim cutters are listed twice, since good players choose them most.
const FAMILIES: [Family; 8] = [Slim, Slim, Stairs, Stepped, Block, Compact, Branched, Sprawling];

impl Family {
    pub fn random(rng: &mut Rng) -> Family {
        FAMILIES[rng.below(FAMILIES.len())]
    }

    pub fn cutter(self, size: usize, rng: &mut Rng) -> Shape {
        let all = Shape::all(size);
        let area = |shape: &Shape| shape.width() * shape.height();
        let shape = match self {
            Slim => {
                let slim = slim_cutters(size);
                Some(slim[rng.below(slim.len()) >> rng.below(3)])
            }
            Stairs => {
                let (run, skipped) =
                    (2 + rng.below(4).saturating_sub(1), rng.below(2) * rng.below(3));
                path(size, |index| (index + skipped) % run == 0)
            }
            Stepped => {
                let mut is_down = false;
                path(size, |_| {
                    is_down ^= rng.below(3) == 0;
                    is_down
                })
            }
            Block => {
                let width = 2 + rng.below(size - 3).min(rng.below(size));
                shape((0..size).map(|index| (index / width, index % width)))
            }
            Compact => {
                (0..(all.len() / 12).max(6)).map(|_| all[rng.below(all.len())]).min_by_key(area)
            }
            Branched => branched(size, rng),
            Sprawling => (0..=rng.below(6)).map(|_| all[rng.below(all.len())]).max_by_key(area),
        };
        let shape = shape.expect("each family has cutters of every size");
        if rng.below(2) == 0 { shape } else { shape.mirrored() }.canonical()
    }
}

fn shape(cells: impl Iterator<Item = (usize, usize)>) -> Option<Shape> {
    Shape::new(&Vec::from_iter(cells.map(|(row, column)| (row as u32, column as u32)))).ok()
}

/// Each cell after the first is below the one before it, or else to its right.
fn path(size: usize, mut is_down: impl FnMut(usize) -> bool) -> Option<Shape> {
    let mut row = 0;
    shape((0..size).map(|index| {
        row += usize::from(index > 0 && is_down(index));
        (row, index - row)
    }))
}

fn branched(size: usize, rng: &mut Rng) -> Option<Shape> {
    let length = size - 1 - rng.below(size / 2);
    let (last, middle) = (length - 1, length / 2);
    // Each arm has its column, and says whether it points up.
    let arms = match rng.below(7) {
        0 | 1 => vec![(0, false)],
        2 => vec![(middle, false)],
        3 => vec![(0, false), (last, false)],
        4 => vec![(0, false), (last, true)],
        5 => vec![(middle, false), (middle, true)],
        _ => Vec::from_iter((0..length).step_by(2).map(|column| (column, false))),
    };
    let of_arms = (0..size - length).map(|index| {
        let ((column, is_up), reach) = (arms[index % arms.len()], 1 + index / arms.len());
        (if is_up { size - reach } else { size + reach }, column)
    });
    shape((0..length).map(|column| (size, column)).chain(of_arms))
}

/// The standard sizes, or one time in six any others.
pub fn sizes(rng: &mut Rng) -> Vec<usize> {
    if rng.below(6) > 0 {
        return vec![11, 8, 5];
    }
    let mut sizes = Vec::from_iter(4..=12);
    sizes.sort_by_cached_key(|_| rng.bits());
    sizes.truncate(1 + rng.below(5));
    sizes
}

/// Each seat's cutters: half of the time from one family, and otherwise each from its own.
pub fn cutters(sizes: &[usize], rng: &mut Rng) -> BySeat<Vec<Shape>> {
    loop {
        let cutters = BySeat::from_fn(|_| {
            let (common, is_mixed) = (Family::random(rng), rng.below(2) == 0);
            let cutter =
                |&size| if is_mixed { Family::random(rng) } else { common }.cutter(size, rng);
            Vec::from_iter(sizes.iter().map(cutter))
        });
        if cutters[Seat::First].iter().all(|cutter| !cutters[Seat::Second].contains(cutter)) {
            return cutters;
        }
    }
}
