//! A position as the search sees it, which of its moves the search tries, and in what order.

use lionshare_solving::{Bounds, Table};

use super::key::Key;
use super::parity::Parity;
use super::regions::Region;
use super::set::Set;
use super::subgame::{State, Subgame};
use super::summary::Reduction;

/// Who may pass, once. Nobody may in the real game, but a region is solved so for its summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Nobody,
    Mover,
    Opponent,
}

impl Pass {
    #[inline(always)]
    pub fn hash(self, key: Key) -> u128 {
        key.hash().wrapping_add(self as u128 * 0x4f1b_bcdc_bfa5_3e0a_f9ce_6030_2e76_e41b)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Node<const L: usize, const T: usize> {
    pub state: State<L, T>,
    /// The most that the two players together can still score.
    pub left: i64,
    pub pass: Pass,
    /// Of the number of moves that are left, counting any pass.
    pub parity: Parity,
}

impl<const L: usize, const T: usize> Node<L, T> {
    /// The position after a line, or else a pass, and what that gains.
    #[inline(always)]
    pub fn after(&self, game: &Subgame<L, T>, line: Option<usize>) -> (Self, i64) {
        let parity = self.parity.plus(Parity::Odd);
        let Some(line) = line else { return (Node { pass: Pass::Nobody, parity, ..*self }, 0) };
        let (state, gain) = (game.play(&self.state, line), game.gain(&self.state, line));
        let pass = match self.pass {
            Pass::Nobody => Pass::Nobody,
            Pass::Mover => Pass::Opponent,
            Pass::Opponent => Pass::Mover,
        };
        (Node { state, left: self.left - gain, pass, parity }, gain)
    }
}

/// A move, and the position after it.
#[derive(Clone, Copy, Debug)]
pub struct Child {
    /// `None` for a pass.
    pub line: Option<usize>,
    pub gain: i64,
    pub moves_again: bool,
    pub reduction: Reduction,
    pub cost: i64,
}

impl Child {
    /// What the move is worth to its maker, as far as that is known without a search.
    #[inline(always)]
    pub fn known(&self, table: &Table) -> Bounds {
        let after = self.reduction.known(table);
        Bounds::exactly(self.gain) + if self.moves_again { after } else { -after }
    }
}

/// Takes pairs of equal lone moves off the board, and out of its regions from `first` on.
#[inline(always)]
pub fn cancel_lone_pairs<const L: usize, const T: usize>(
    node: &mut Node<L, T>,
    regions: &mut Vec<Region<L, T>>,
    first: usize,
) {
    let mut index = first;
    while let Some(&Region { lone_gain, .. }) = regions.get(index) {
        let twin = (index + 1..regions.len()).find(|&other| regions[other].lone_gain == lone_gain);
        let Some((gain, twin)) = lone_gain.zip(twin) else {
            index += 1;
            continue;
        };
        for region in [regions.swap_remove(twin), regions.swap_remove(index)] {
            node.state = node.state.without(region.lines, region.triangles);
            node.left -= gain;
        }
    }
}

/// The legal lines, less some that are no better than another.
#[inline(always)]
pub fn lines_to_try<const L: usize, const T: usize>(
    game: &Subgame<L, T>,
    state: &State<L, T>,
    regions: &[Region<L, T>],
) -> Set<L> {
    let (mut lines, mut greatest_lone) = (Set::EMPTY, None);
    for region in regions {
        match region.lone_gain {
            Some(gain) => greatest_lone = greatest_lone.max(Some((gain, region.lines.first()))),
            None => lines = lines | region.lines,
        }
    }
    match greatest_lone {
        // This capture is free: it leaves the same position and the same mover.
        Some((1.., line)) if game.extra_move => return Set::of(line),
        Some((_, line)) => lines = lines | Set::of(line),
        None => {}
    }
    if game.extra_move {
        // Skip a line that would still be legal and score nothing after some capture. Drawing it
        // first would only leave that capture to the opponent.
        let captures = game.captures(state);
        captures.each(
            #[inline(always)]
            |capture| {
                let next = game.play(state, capture);
                lines = lines - (next.legal - game.captures(&next));
            },
        );
    }
    lines
}

/// The key of move ordering. It is low for a move that gains much, gives little away and leaves few
/// lines, in small regions. Such a move is likely to be good, and quick to prove so.
/// The weights gave the fewest nodes on random boards.
#[inline(always)]
pub fn cost<const L: usize, const T: usize>(
    game: &Subgame<L, T>,
    node: &Node<L, T>,
    child: &Child,
) -> i64 {
    let (next, Reduction { largest, rest, .. }) =
        (node.after(game, child.line).0.state, child.reduction);
    let reply = game.greatest_capture(&next).map_or(0, |(_, gain)| gain);
    let given = if child.moves_again { -reply } else { reply };
    let (lines, incomplete) = ((next.legal.len() + largest) as i64, next.lacking[1].len() as i64);
    let (size, others) = match game.has_equal_worths {
        true => (30 * lines - 3 * incomplete, 50 * rest.upper + 10 * rest.lower),
        false => (12 * lines - 2 * incomplete, 40 * rest.upper - 20 * rest.lower),
    };
    30 * given - 80 * child.gain + others + game.mean_worth * size
}
