//! Small regions as abstract games, and bounds on their sums. `docs/cookies.md` has the argument.
//!
//! Here a lower bound holds even if the opponent may pass, and an upper bound even if the seat itself may.

use std::array;
use std::sync::Arc;

use lionshare_core::{BySeat, Seat};
use lionshare_solving::{Bounds, hash};

use super::footprint::{Charge, Footprint};

/// The taxes on a move that bounds are kept for are 0, 1, 2 and so on, in half points.
const TAXES: usize = 32;
/// About what a summary takes, and each of its options. They are the same on all machines, as a search is.
const SUMMARY_BYTES: u64 = 400;
const OPTION_BYTES: u64 = 64;

/// A number of half points for each tax: one wall of a thermograph.
type Wall = [i16; TAXES];

/// A contested region's game, without its geometry.
#[derive(Debug)]
pub struct Summary {
    /// It is equal for equal games, even if their regions differ in form.
    pub key: u128,
    /// What each seat's cuts lead to, with their points. A cut that another dominates is left out.
    pub options: BySeat<Vec<Sum>>,
    /// What each seat is sure of when the other moves first.
    moving_second: BySeat<Wall>,
    /// What each seat gains over that by moving first here, if anything.
    incentive: BySeat<Wall>,
    _charge: Charge,
}

/// Games that are played side by side, and points that are settled.
#[derive(Clone, Debug, Default)]
pub struct Sum {
    /// Seat 0's.
    pub lead: i64,
    /// In the order of their keys.
    pub games: Vec<Arc<Summary>>,
}

impl Sum {
    pub fn settled(seat: Seat, points: i64) -> Sum {
        Sum { lead: i64::from(seat.sign()) * points, games: Vec::new() }
    }

    /// The game in which each seat has these options, of which there is at least one.
    pub fn of_options(options: BySeat<Vec<Sum>>, footprint: &Footprint) -> Sum {
        let mut options = BySeat::from_fn(|seat| undominated(seat, &options[seat]));
        // Games that differ only by settled points get the same summary.
        let lead = options[Seat::First][0].lead;
        options.0.iter_mut().flatten().for_each(|option| option.lead -= lead);
        let summary = Summary::new(options, footprint);
        match summary.moving_second.map(|wall| i64::from(wall[0]) / 2) {
            BySeat([first, second]) if first == -second => Sum::settled(Seat::First, lead + first),
            _ => Sum { lead, games: vec![Arc::new(summary)] },
        }
    }

    pub fn add(&mut self, other: &Sum) {
        self.lead += other.lead;
        for game in &other.games {
            let place = self.games.partition_point(|known| known.key < game.key);
            self.games.insert(place, game.clone());
        }
    }

    pub fn lead_of(&self, seat: Seat) -> i64 {
        i64::from(seat.sign()) * self.lead
    }

    /// The key of its games.
    pub fn key(&self) -> u128 {
        self.games.iter().fold(0, |sum, game| sum.wrapping_add(game.key))
    }

    /// Its mean value to `seat`, in quarter points.
    pub fn mean(&self, seat: Seat) -> i64 {
        4 * self.lead_of(seat) + self.games.iter().map(|game| game.mean(seat)).sum::<i64>()
    }

    /// What `seat` is sure of when it moves first.
    fn moving_first(&self, seat: Seat) -> Wall {
        let (mut wall, mut incentive) = (self.moving_second(seat), [0; TAXES]);
        for game in &self.games {
            incentive = array::from_fn(|tax| incentive[tax].max(game.incentive[seat][tax]));
        }
        wall.iter_mut().zip(incentive).for_each(|(sure, incentive)| *sure += incentive);
        wall
    }

    /// What `seat` is sure of, once the tax is deducted, when the other seat moves first.
    fn moving_second(&self, seat: Seat) -> Wall {
        self.games.iter().fold([2 * self.lead_of(seat) as i16; TAXES], |sum, game| {
            array::from_fn(|tax| sum[tax] + game.moving_second[seat][tax])
        })
    }

    /// Bounds on `mover`'s lead. Every tax gives some, and these are the best.
    pub fn bounds(&self, mover: Seat) -> Bounds {
        let best = |wall: Wall| i64::from(wall.into_iter().fold(i16::MIN, i16::max) + 1) >> 1;
        let second = self.moving_second(mover.other());
        Bounds {
            lower: best(self.moving_first(mover)),
            upper: -best(array::from_fn(|tax| second[tax] - tax as i16)),
        }
    }

    /// Whether it is at least as good for `seat` as `other`, whatever else is on the dough.
    fn dominates(&self, other: &Sum, seat: Seat) -> bool {
        let (mut margin, mut others) =
            (2 * (self.lead_of(seat) - other.lead_of(seat)), &other.games[..]);
        let sure = |game: &Summary, seat: Seat| i64::from(game.moving_second[seat][0]);
        // A game that both have cancels.
        for game in &self.games {
            while let Some((smaller, rest)) = others.split_first().filter(|it| it.0.key < game.key)
            {
                (margin, others) = (margin + sure(smaller, seat.other()), rest);
            }
            match others.split_first() {
                Some((same, rest)) if same.key == game.key => others = rest,
                _ => margin += sure(game, seat),
            }
        }
        margin + others.iter().map(|game| sure(game, seat.other())).sum::<i64>() >= 0
    }
}

/// The options that no other dominates, in an order that doesn't depend on the given one.
fn undominated(seat: Seat, options: &[Sum]) -> Vec<Sum> {
    let mut kept = Vec::<&Sum>::new();
    for option in options {
        if !kept.iter().any(|known| known.dominates(option, seat)) {
            kept.retain(|known| !option.dominates(known, seat));
            kept.insert(kept.partition_point(|known| known.key() < option.key()), option);
        }
    }
    kept.into_iter().cloned().collect()
}

impl Summary {
    /// How much each of `seat`'s options raises the game's mean value, in quarter points.
    pub fn gains(&self, seat: Seat) -> impl Iterator<Item = i64> {
        self.options[seat].iter().map(move |option| option.mean(seat) - self.mean(seat))
    }

    /// Its mean value to `seat`, in quarter points: where the walls meet, at the highest tax.
    fn mean(&self, seat: Seat) -> i64 {
        i64::from(self.moving_second[seat][TAXES - 1] - self.moving_second[seat.other()][TAXES - 1])
    }

    fn new(options: BySeat<Vec<Sum>>, footprint: &Footprint) -> Summary {
        let (mut moving_second, mut incentive) = (BySeat([[0; TAXES]; 2]), BySeat([[0; TAXES]; 2]));
        for seat in Seat::BOTH {
            let best_own = options[seat].iter().fold([i16::MIN; TAXES], |best, option| {
                let wall = option.moving_second(seat);
                array::from_fn(|tax| best[tax].max(wall[tax] - tax as i16))
            });
            let worst_other =
                options[seat.other()].iter().fold([i16::MAX; TAXES], |worst, option| {
                    let wall = option.moving_first(seat);
                    array::from_fn(|tax| worst[tax].min(wall[tax] + tax as i16))
                });
            // Where no move is worth its tax, the wall rises no further: that is the mast.
            let mut sure = i16::MIN;
            for tax in 0..TAXES {
                sure = worst_other[tax].min(best_own[tax].max(sure));
                moving_second[seat][tax] = sure;
                incentive[seat][tax] = (best_own[tax] - sure).max(0);
            }
        }
        let words =
            |option: &Sum| [option.lead as u64, option.key() as u64, (option.key() >> 64) as u64];
        let count = options[Seat::First].len() as u64;
        let key = hash(options.0.iter().flatten().flat_map(words).chain([count]));
        let bytes = SUMMARY_BYTES + OPTION_BYTES * (count + options[Seat::Second].len() as u64);
        Summary { key, options, moving_second, incentive, _charge: footprint.charge(bytes) }
    }
}
