//! Random cutters of all the families that players choose.

use lionshare_cookies::Shape;
use lionshare_cookies::lab::{slim_cutters, staircase};
use lionshare_core::{BySeat, Rng, Seat};

#[derive(Clone, Copy)]
pub enum Family {
    Slim,
    Stairs,
    /// A path that only goes right and down, in steps of any length.
    Stepped,
    Compact,
    Sprawling,
    /// Any of the others, for each cutter anew.
    Mixed,
}

use Family::{Compact, Mixed, Slim, Sprawling, Stairs, Stepped};

impl Family {
    pub fn cutter(self, size: usize, rng: &mut Rng) -> Shape {
        let all = Shape::all(size);
        let area = |shape: &Shape| shape.width() * shape.height();
        let shape = match self {
            Slim => {
                let slim = slim_cutters(size);
                Some(slim[rng.below(slim.len()) >> rng.below(3)])
            }
            Stepped => Some(stepped(size, rng)),
            Stairs => rng.pick(&[staircase(size), staircase(size).mirrored()]).copied(),
            Compact => {
                (0..(all.len() / 12).max(6)).map(|_| all[rng.below(all.len())]).min_by_key(area)
            }
            Sprawling => (0..=rng.below(6)).map(|_| all[rng.below(all.len())]).max_by_key(area),
            Mixed => Some(
                [Slim, Slim, Stairs, Stepped, Stepped, Compact, Sprawling, Sprawling][rng.below(8)]
                    .cutter(size, rng),
            ),
        };
        shape.expect("there are cutters of every size").canonical()
    }
}

fn stepped(size: usize, rng: &mut Rng) -> Shape {
    let (mut cells, mut is_down) = (vec![(0, 0)], false);
    for index in 1..size {
        let (row, column) = cells[index - 1];
        is_down ^= rng.below(3) == 0;
        cells.push(if is_down { (row + 1, column) } else { (row, column + 1) });
    }
    let shape = Shape::new(&cells).expect("it is a path");
    if rng.below(2) == 0 { shape } else { shape.mirrored() }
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

/// Each seat's cutters, from a random family.
pub fn cutters(sizes: &[usize], rng: &mut Rng) -> BySeat<Vec<Shape>> {
    loop {
        let cutters = BySeat::from_fn(|_| {
            let family =
                *[Slim, Stairs, Stepped, Compact, Sprawling].get(rng.below(10)).unwrap_or(&Mixed);
            Vec::from_iter(sizes.iter().map(|&size| family.cutter(size, rng)))
        });
        if cutters[Seat::First].iter().all(|cutter| !cutters[Seat::Second].contains(cutter)) {
            return cutters;
        }
    }
}
