//! A position that is quick to copy and to play out, in the manner of `medium`.

use lionshare_core::Rng;

use super::ground::Ground;
use crate::Triangles;
use crate::bits::ones;

/// More open captures than this are rare, and only the ordering of moves would miss them.
const MAX_OPEN: usize = 24;

/// The lines that capture nothing which a playout weighs. By area, one that blocks a large capture
/// is often best, so more of them paid. By count they didn't.
const OTHERS: usize = 14;
const OTHERS_BESIDE_COUNTED_CAPTURE: usize = 3;

#[derive(Clone, Debug)]
pub struct Sketch {
    /// For each point: those that it is joined to, and those that it still can be.
    joined: [u64; 64],
    free: [u64; 64],
    words: Vec<u64>,
    /// The legal lines in no order, and each line's place among them.
    pub legal: Vec<u16>,
    places: Vec<u16>,
    /// The lines that would capture, and their gains.
    open: Vec<(u16, i64)>,
    /// 1 if the player who moved first in it is to move, or else -1.
    pub sign: i64,
    /// That player's lead, in halves.
    pub lead: i64,
}

impl Sketch {
    pub fn new(ground: &Ground, game: &Triangles) -> Sketch {
        let (position, count) = (&game.position, ground.lines.len());
        let gains = (0..).zip(ground.lines.iter().map(|&line| position.gain(line)));
        Sketch {
            joined: position.joined,
            free: position.free,
            words: (0..count)
                .step_by(64)
                .map(|first| u64::MAX >> (first + 64).saturating_sub(count))
                .collect(),
            legal: (0..count as u16).collect(),
            places: (0..count as u16).collect(),
            open: gains.filter(|&(_, gain)| gain > 0).collect(),
            sign: 1,
            lead: lionshare_core::Game::score(game).margin(game.mover).halves(),
        }
    }

    /// Becomes a copy of `other`, without allocating.
    pub fn copy(&mut self, other: &Sketch) {
        (self.joined, self.free, self.sign, self.lead) =
            (other.joined, other.free, other.sign, other.lead);
        self.words.clone_from(&other.words);
        self.legal.clone_from(&other.legal);
        self.places.clone_from(&other.places);
        self.open.clone_from(&other.open);
    }

    /// Shows `offer` each triangle that `line` would leave one side short: that side, and its worth.
    #[inline(always)]
    fn each_offer(&self, ground: &Ground, line: usize, mut offer: impl FnMut(u16, i64)) {
        let [a, b] = ground.lines[line].ends().map(|end| end % 64);
        for (drawn, lacking) in [(a, b), (b, a)] {
            for c in ones(ground.apexes[line] & self.joined[drawn] & self.free[lacking]) {
                offer(
                    ground.numbers[lacking][c],
                    if ground.is_area { ground.board.worth([a, b, c]) } else { 2 },
                );
            }
        }
    }

    #[inline(always)]
    fn is_safe(&self, ground: &Ground, line: usize) -> bool {
        let [a, b] = ground.lines[line].ends().map(|end| end % 64);
        ground.apexes[line] & (self.joined[a] & self.free[b] | self.joined[b] & self.free[a]) == 0
    }

    #[inline(always)]
    pub fn play(&mut self, ground: &Ground, line: usize) {
        let (forbids, mut open) = (ground.forbids(line), std::mem::take(&mut self.open));
        let gain = open.iter().find(|open| usize::from(open.0) == line).map_or(0, |open| open.1);
        open.retain(|open| !forbids.contains(open.0));
        self.each_offer(ground, line, |side, worth| {
            match open.iter_mut().find(|open| open.0 == side) {
                Some(open) => open.1 += worth,
                None => open.push((side, worth)),
            }
        });
        self.open = open;
        for (index, (word, forbidden)) in self.words.iter_mut().zip(forbids.0).enumerate() {
            for gone in ones(*word & forbidden).map(|bit| 64 * index + bit) {
                let ([a, b], place) =
                    (ground.lines[gone].ends().map(|end| end % 64), self.places[gone]);
                self.free[a] &= !(1 << b);
                self.free[b] &= !(1 << a);
                self.places[usize::from(self.legal[self.legal.len() - 1])] = place;
                self.legal.swap_remove(place.into());
            }
            *word &= !forbidden;
        }
        let [a, b] = ground.lines[line].ends().map(|end| end % 64);
        self.joined[a] |= 1 << b;
        self.joined[b] |= 1 << a;
        self.lead += self.sign * gain;
        if gain == 0 || !ground.extra_move {
            self.sign = -self.sign;
        }
    }

    /// A line's gain, less what the opponent nets if both then take the open captures, largest first.
    /// It is scaled so that of equal lines, the one that leaves the fewest open is better.
    #[inline(always)]
    pub fn merit(&self, ground: &Ground, line: usize) -> i64 {
        let (mut sides, mut gains, mut count, mut gain) = ([0; MAX_OPEN], [0; MAX_OPEN], 0, 0);
        for &(side, worth) in self.open.iter().take(MAX_OPEN) {
            (sides[count], gains[count]) = (side, worth);
            gain += if usize::from(side) == line { worth } else { 0 };
            count += usize::from(!ground.forbids(line).contains(side));
        }
        self.each_offer(
            ground,
            line,
            #[inline(always)]
            |side, worth| match sides[..count].iter().position(|&open| open == side) {
                Some(index) => gains[index] += worth,
                None if count < MAX_OPEN => {
                    (sides[count], gains[count], count) = (side, worth, count + 1)
                }
                None => {}
            },
        );
        let gains = &mut gains[..count];
        let opponents_net = match ground.extra_move {
            true if gain > 0 => -gains.iter().sum::<i64>(),
            true => gains.iter().sum(),
            false => {
                gains.sort_unstable();
                gains.iter().fold(0, |smaller, capture| capture - smaller)
            }
        };
        (gain - opponents_net) * 32 - count as i64
    }

    /// The best of the captures and of a few other lines.
    #[inline(always)]
    fn quick_choice(&self, ground: &Ground, rng: &mut Rng) -> usize {
        let (mut best, count) = ((i64::MIN, 0), self.legal.len());
        let start = rng.below(count);
        let from_start =
            self.legal[start..].iter().chain(&self.legal[..start]).map(|&line| usize::from(line));
        if self.open.is_empty()
            && let Some(safe) = from_start.clone().find(|&line| self.is_safe(ground, line))
        {
            return safe;
        }
        let others = if ground.is_area || self.open.is_empty() {
            OTHERS
        } else {
            OTHERS_BESIDE_COUNTED_CAPTURE
        };
        let captures = self.open.iter().map(|open| usize::from(open.0));
        for line in captures.chain(from_start.take(others)) {
            let merit = self.merit(ground, line);
            if merit > best.0 {
                best = (merit, line);
            }
        }
        best.1
    }

    #[inline(always)]
    pub fn play_out(&mut self, ground: &Ground, rng: &mut Rng) {
        while !self.legal.is_empty() {
            self.play(ground, self.quick_choice(ground, rng));
        }
    }
}
