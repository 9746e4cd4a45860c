//! One thread's search: the good cuts of a position, and the line of play that follows one.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use lionshare_core::{Budget, BySeat, Seat};

use super::gain::Window;
use super::kit::{Kit, Spot};
use super::policy::Policy;
use super::position::Position;

/// Each ply of a line counts for this many sixteenths of the one before, as it is less certain.
/// 12 and 14 both beat 16 by about 7 points a game on a 34×34 dough.
const TRUST: i32 = 13;

/// A cut, and what it is worth to its maker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rated {
    pub spot: Spot,
    /// Its own score and its change to the evaluation.
    pub gain: i32,
    /// The same with the play that follows it, as far as that was searched.
    pub value: i32,
}

/// How far to look after a cut.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// The answers to try. After each, both players make their greatest gain, which in the same
    /// time beats trying more than one.
    pub answers: usize,
    pub plies: usize,
    /// The policy's cuts to evaluate in each position.
    pub shortlist: usize,
}

/// What all the lines of one search share.
pub struct Root<'a> {
    /// Each seat's cuts there, from the greatest gain. Most stay good, and the policy may miss them.
    pub known: BySeat<Vec<Rated>>,
    /// When nothing is contested, the opponent's cuts don't matter.
    pub is_solitaire: bool,
    pub budget: &'a Budget<'a>,
}

#[derive(Debug)]
pub struct Searcher {
    pub kit: Arc<Kit>,
    pub level: Level,
    policy: Policy,
    window: Window,
    spare: Vec<Position>,
    /// The positions whose cuts it has listed.
    pub nodes: u64,
}

impl Searcher {
    pub fn new(level: Level, kit: Arc<Kit>) -> Self {
        let (policy, window) = (Policy::new(&kit), Window::new(&kit));
        Searcher { kit, level, policy, window, spare: Vec::new(), nodes: 0 }
    }

    /// The policy's first `count` cuts and some of the `known` ones, from the greatest gain.
    pub fn cuts(
        &mut self,
        position: &Position,
        seat: Seat,
        count: usize,
        known: &[Rated],
    ) -> Vec<Rated> {
        self.nodes += 1;
        let fits = |spot: &Spot| position.fits[usize::from(spot.turn)][usize::from(spot.at)] != 0;
        let mut spots =
            Vec::from_iter(known.iter().map(|cut| cut.spot).filter(fits).take(count / 2));
        dispatch!(self.level, simd => {
            let shortlist = self.policy.shortlist(simd, &self.kit, position, seat, count);
            spots.extend(shortlist.iter().map(|&(_, spot)| spot));
        });
        spots.sort_unstable_by_key(|spot| (spot.at, spot.turn));
        spots.dedup();
        let mut cuts = self.rate(position, &spots);
        cuts.sort_by_key(|cut| -cut.gain);
        cuts
    }

    /// The gains of legal cuts.
    pub fn rate(&mut self, position: &Position, spots: &[Spot]) -> Vec<Rated> {
        let mut cuts = Vec::with_capacity(spots.len());
        dispatch!(self.level, simd => for &spot in spots {
            let gain = self.window.gain(simd, &self.kit, position, spot);
            // A line's last cut goes unanswered. Counting half of it makes odd and even lengths
            // agree, as when two players take turns at a long row of like gains.
            cuts.push(Rated { spot, gain, value: gain / 2 });
        });
        cuts
    }

    /// A cut's value, unless the budget runs out. One below `floor` may be only an upper bound.
    pub fn value(
        &mut self,
        root: &Root,
        position: &Position,
        cut: Rated,
        reach: Reach,
        floor: i32,
    ) -> Option<i32> {
        if reach.plies <= 1 {
            return Some(cut.gain / 2);
        } else if root.budget.spend(1) {
            return None;
        }
        let mut after = self.spare.pop().unwrap_or_else(|| position.clone());
        after.copy(&self.kit, position);
        after.cut(self.level, &self.kit, cut.spot);
        let seat = self.kit.turns[usize::from(cut.spot.turn)].seat;
        let deeper = Reach { answers: 1, plies: reach.plies - 1, ..reach };
        let with = |rest: i32| (cut.gain * (16 + TRUST) / 2 + rest * TRUST) / 16;
        let mut value = None;
        if !root.is_solitaire {
            let answers =
                self.cuts(&after, seat.other(), reach.shortlist, &root.known[seat.other()]);
            for &answer in answers.iter().take(reach.answers) {
                let answered = with(-self.value(root, &after, answer, deeper, i32::MIN)?);
                value = Some(answered.min(value.unwrap_or(i32::MAX)));
                if answered < floor {
                    break;
                }
            }
        }
        if value.is_none()
            && let Some(&next) = self.cuts(&after, seat, reach.shortlist, &root.known[seat]).first()
        {
            value = Some(with(self.value(root, &after, next, deeper, i32::MIN)?));
        }
        self.spare.push(after);
        Some(value.unwrap_or(with(0)))
    }
}
