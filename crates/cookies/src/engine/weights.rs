//! The learned numbers of the evaluation and of the policy.

use std::fmt;
use std::sync::LazyLock;

/// A point of score, in the evaluation's units. A cell's worth then fits in a byte.
pub const POINT: i32 = 128;
/// The evaluation's hidden units.
pub const UNITS: usize = 2;

/// A cutter's size is interpolated between these.
const SIZES: [usize; 3] = [5, 8, 11];
/// The coverage classes at which a curve is tuned. It is straight between them, and 0 at class 0.
const KNOTS: [usize; 5] = [1, 2, 4, 8, 15];
const CURVES: [&str; 6] = ["claim0", "threat0", "claim1", "threat1", "scarcity", "loneliness"];

/// A function of a coverage class, which one shuffle applies to a whole vector of cells.
pub type Curve = [u8; 16];

/// All the weights, as rows of positive numbers: each curve for each size, and last a row of the
/// units' caps and the sizes' appeal.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<[f64; KNOTS.len()]>);

/// The weights of one cutter.
#[derive(Clone, Debug)]
pub struct Curves {
    /// For each unit: how much a cell is worth to the owner of this cutter, which covers it.
    pub claim: [Curve; UNITS],
    /// For each unit: how much this cutter takes from the opponent's claim.
    pub threat: [Curve; UNITS],
    /// For the policy: a placement's worth for each of its cells, by this cutter's coverage there.
    pub scarcity: Curve,
    /// More of the same, by the coverage of all its owner's cutters.
    pub loneliness: Curve,
    /// For the policy: the points that a cut with it is taken to be worth.
    pub appeal: f64,
}

impl Weights {
    /// The tuned weights for a player's own cutters, and for the opponent's. They differ because
    /// most opponents use their dough less well, and trusting that costs nothing against the rest.
    pub fn shipped() -> &'static [Weights; 2] {
        static SHIPPED: LazyLock<[Weights; 2]> =
            LazyLock::new(|| Weights::parse(include_str!("weights.txt")));
        &SHIPPED
    }

    /// Reads two as `Display` writes them, or one that serves as both.
    pub fn parse(text: &str) -> [Weights; 2] {
        let row = |line: &str| {
            let numbers =
                Vec::from_iter(line.split_whitespace().filter_map(|word| word.parse().ok()));
            numbers.try_into().expect("a row has a number for each knot")
        };
        let mut rows = text.lines().map(row).cycle();
        [(); 2].map(|()| Weights(rows.by_ref().take(CURVES.len() * SIZES.len() + 1).collect()))
    }

    pub(super) fn caps(&self) -> [u8; UNITS] {
        std::array::from_fn(|unit| self.last_row()[unit].round() as u8)
    }

    pub(super) fn curves(&self, size: usize) -> Curves {
        let curve = |kind: usize| {
            let at_knot = |knot: usize| {
                interpolate(&SIZES, size, |row| self.0[kind * SIZES.len() + row][knot])
            };
            std::array::from_fn(|class| {
                (interpolate(&KNOTS, class, at_knot).round() as u8) * u8::from(class > 0)
            })
        };
        Curves {
            claim: [curve(0), curve(2)],
            threat: [curve(1), curve(3)],
            scarcity: curve(4),
            loneliness: curve(5),
            appeal: size as f64 * interpolate(&SIZES, size, |row| self.last_row()[UNITS + row]),
        }
    }

    fn last_row(&self) -> &[f64] {
        &self.0[CURVES.len() * SIZES.len()]
    }
}

/// Straight between the knots, and level beyond them.
fn interpolate(knots: &[usize], at: usize, value: impl Fn(usize) -> f64) -> f64 {
    let right = knots.partition_point(|&knot| knot < at).clamp(1, knots.len() - 1);
    let (from, to) = (knots[right - 1], knots[right]);
    let part = (at.clamp(from, to) - from) as f64 / (to - from) as f64;
    value(right - 1) * (1.0 - part) + value(right) * part
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = CURVES.iter().flat_map(|curve| SIZES.map(|size| format!("{curve}/{size}")));
        for (name, row) in names.chain(["caps,appeal".to_owned()]).zip(&self.0) {
            writeln!(f, "{name:14}{}", row.map(|weight| format!("{weight:8.2}")).concat())?;
        }
        Ok(())
    }
}
