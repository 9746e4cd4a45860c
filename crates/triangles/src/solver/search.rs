//! The null-window search: is a position worth at least `beta` to its mover?

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use fearless_simd::{Level, dispatch};
use lionshare_core::Budget;

use super::regions::{Key, Keys, Region};
use super::remainder::{Remainder, State};
use super::set::Set;
use super::table::{Bounds, Table};

/// Threads share out the moves of positions with this many lines.
const SHARED_LINES: usize = 18;
/// The moves that a guess tries in each position. It then costs about 1% of a proof.
const GUESS_WIDTH: usize = 3;
const NODES_BETWEEN_CHECKS: u64 = 256;

/// What the threads of one test share.
pub struct Team<'a, const L: usize, const T: usize> {
    pub game: &'a Remainder<L, T>,
    pub table: Table<'a>,
    /// The positions that threads are in, by their hashes. A thread leaves such a move for last, by
    /// when the table often has its answer (Weill's ABDADA). It is empty for a single thread.
    pub busy: &'a [AtomicU64],
    /// Whether to try only the likeliest moves, which gives a guess and no proof.
    pub is_guessing: bool,
    pub is_done: &'a AtomicBool,
    pub budget: &'a Budget<'a>,
}

impl<const L: usize, const T: usize> Team<'_, L, T> {
    /// Where the table keeps a position. Guesses are kept apart from proofs.
    #[inline(always)]
    fn entry(&self, hash: u128) -> u128 {
        hash ^ u128::from(self.is_guessing)
    }
}

/// A move, and what is known of the position after it.
#[derive(Clone, Copy, Debug)]
struct Child {
    hash: u128,
    gain: i64,
    cost: i64,
    line: usize,
}

/// One thread's own.
#[derive(Debug)]
pub struct Searcher<const L: usize, const T: usize> {
    keys: Keys,
    regions: Vec<Region<L, T>>,
    /// The moves of every position on the path.
    children: Vec<Child>,
    pub nodes: u64,
}

/// A position, and the most that the two players together can still score in it.
#[derive(Clone, Copy, Debug)]
pub struct Node<const L: usize, const T: usize> {
    pub state: State<L, T>,
    pub left: i64,
}

impl<const L: usize, const T: usize> Searcher<L, T> {
    pub fn new() -> Self {
        Searcher { keys: Keys::new(), regions: Vec::new(), children: Vec::new(), nodes: 0 }
    }

    /// Gives a lower bound of at least `beta` and a line that reaches it, or an upper bound below
    /// `beta`. Only `lines` are tried. It is `None` if the team is done, or the budget used.
    pub fn test_root(
        &mut self,
        team: &Team<L, T>,
        node: Node<L, T>,
        lines: Set<L>,
        beta: i64,
    ) -> Option<(i64, usize)> {
        self.children.clear();
        lines.each(|line| {
            let (next, gain) =
                (team.game.play(&node.state, line), team.game.gain(&node.state, line));
            let hash = self.keys.of(team.game, &next, next.legal).hash();
            self.children.push(Child { hash, gain, cost: 0, line });
        });
        self.try_children(team, &node, None, 0, beta)
    }

    fn test(
        &mut self,
        team: &Team<L, T>,
        mut node: Node<L, T>,
        hash: u128,
        beta: i64,
    ) -> Option<i64> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS)
            && (team.is_done.load(Relaxed) || team.budget.spend(NODES_BETWEEN_CHECKS))
        {
            return None;
        }
        dispatch!(Level::new(), _simd => {
            if !team.game.has_equal_worths && let Some(bound) = self.capture_settles(team, &node, beta) {
                return Some(bound);
            }
            let (first, nodes) = (self.children.len(), self.nodes);
            self.list_children(team.game, &mut node);
            let (bound, _) = self.try_children(team, &node, Some(hash), first, beta)?;
            self.children.truncate(first);
            let bounds = match bound >= beta {
                true => Bounds { lower: bound, upper: node.left },
                false => Bounds { lower: -node.left, upper: bound },
            };
            team.table.put(team.entry(hash), bounds, self.nodes - nodes);
            Some(bound)
        })
    }

    /// Most positions come of a blunder, and the table knows that the greatest capture punishes it.
    /// With equal worths, the table is fuller, and looking up every move at once is quicker.
    #[inline(always)]
    fn capture_settles(&mut self, team: &Team<L, T>, node: &Node<L, T>, beta: i64) -> Option<i64> {
        let (mut gain, mut line) = (0, None);
        team.game.captures(&node.state).each(
            #[inline(always)]
            |capture| {
                let its_gain = team.game.gain(&node.state, capture);
                if its_gain > gain {
                    (gain, line) = (its_gain, Some(capture));
                }
            },
        );
        let next = team.game.play(&node.state, line?);
        let child = Child {
            hash: self.keys.of(team.game, &next, next.legal).hash(),
            gain,
            cost: 0,
            line: line?,
        };
        Some(known(team, node, &child).lower).filter(|&lower| lower >= beta)
    }

    /// Lists the moves that are worth trying, and takes pairs of equal lone moves off the board.
    #[inline(always)]
    fn list_children(&mut self, game: &Remainder<L, T>, node: &mut Node<L, T>) {
        let (state, mut key) = (node.state, Key::default());
        let mut rest = state.legal;
        self.regions.clear();
        while !rest.is_empty() {
            let region = self.keys.first_region(game, &state, rest);
            (rest, key) = (rest - region.lines, key.plus(region.key));
            match self.regions.iter().position(|other| other.key == region.key) {
                None => self.regions.push(region),
                Some(twin) if region.key.is_lone() => {
                    node.state.legal = node.state.legal - region.lines - self.regions[twin].lines;
                    node.state.lacking = node
                        .state
                        .lacking
                        .map(|set| set - region.triangles - self.regions[twin].triangles);
                    self.regions.swap_remove(twin);
                }
                // Its twin offers the same moves.
                Some(_) => {}
            }
        }
        // With the extra move, a lone capture is free: it leaves the same position and the same mover.
        let is_free =
            |region: &&Region<L, T>| region.lines.len() == 1 && !region.triangles.is_empty();
        if game.extra_move
            && let Some(&free) = self.regions.iter().find(is_free)
        {
            self.regions.clear();
            self.regions.push(free);
        }
        let mut best_lone: Option<Child> = None;
        for index in 0..self.regions.len() {
            let region = self.regions[index];
            let others = key.minus(region.key);
            region.lines.each(
                #[inline(always)]
                |line| {
                    let (next, gain) = (game.play(&state, line), game.gain(&state, line));
                    let hash =
                        others.plus(self.keys.of(game, &next, region.lines & next.legal)).hash();
                    let child = Child { hash, gain, cost: 0, line };
                    if !region.key.is_lone() {
                        self.children.push(child);
                    } else if best_lone.is_none_or(|best| gain > best.gain) {
                        best_lone = Some(child);
                    }
                },
            );
        }
        self.children.extend(best_lone);
    }

    #[inline(always)]
    fn try_children(
        &mut self,
        team: &Team<L, T>,
        node: &Node<L, T>,
        hash: Option<u128>,
        first: usize,
        beta: i64,
    ) -> Option<(i64, usize)> {
        // Often the table already has an answer that settles it.
        std::hint::black_box(
            self.children[first..].iter().fold(0, |all, child| all ^ team.table.touch(child.hash)),
        );
        let (mut best, mut end) = (-node.left, first);
        for index in first..self.children.len() {
            let child = self.children[index];
            let Bounds { lower, upper } = known(team, node, &child);
            if lower >= beta {
                return Some((lower, child.line));
            } else if upper < beta {
                best = best.max(upper);
            } else {
                self.children[end] = child;
                end += 1;
            }
        }
        self.children.truncate(end);
        if end - first > 1 {
            for child in &mut self.children[first..] {
                child.cost = cost(team.game, &node.state, child);
            }
        }

        let is_shared =
            !team.is_guessing && !team.busy.is_empty() && node.state.legal.len() >= SHARED_LINES;
        let mut index = first;
        while index < self.children.len() && !(team.is_guessing && index - first == GUESS_WIDTH) {
            if index < end {
                let cheapest = (index..end).min_by_key(|&other| self.children[other].cost)?;
                self.children.swap(index, cheapest);
            }
            let child = self.children[index];
            index += 1;
            let mut flag = None;
            if is_shared {
                let slot = &team.busy[child.hash as usize % team.busy.len()];
                if index > first + 1 && index <= end && slot.load(Relaxed) == child.hash as u64 {
                    self.children.push(child);
                    continue;
                } else if let Some(own) =
                    hash.map(|hash| team.table.get(hash)).filter(|own| own.lower >= beta)
                {
                    return Some((own.lower, child.line));
                }
                slot.store(child.hash as u64, Relaxed);
                flag = Some(slot);
            }
            let bound = self.test_child(team, node, &child, beta);
            flag.inspect(|slot| slot.store(0, Relaxed));
            if bound? >= beta {
                return Some((bound?, child.line));
            }
            best = best.max(bound?);
        }
        Some((best, 0))
    }

    #[inline(always)]
    fn test_child(
        &mut self,
        team: &Team<L, T>,
        node: &Node<L, T>,
        child: &Child,
        beta: i64,
    ) -> Option<i64> {
        let (Bounds { lower, upper }, gain) = (known(team, node, child), child.gain);
        let next = Node { state: team.game.play(&node.state, child.line), left: node.left - gain };
        Some(if lower >= beta {
            lower
        } else if upper < beta {
            upper
        } else if team.game.extra_move && gain > 0 {
            gain + self.test(team, next, child.hash, beta - gain)?
        } else {
            gain - self.test(team, next, child.hash, gain - beta + 1)?
        })
    }
}

/// What a move is worth to its maker, as far as that is known without a search.
#[inline(always)]
fn known<const L: usize, const T: usize>(
    team: &Team<L, T>,
    node: &Node<L, T>,
    child: &Child,
) -> Bounds {
    let left = if child.hash == 0 { 0 } else { node.left - child.gain };
    let Bounds { lower, upper } = team.table.get(team.entry(child.hash));
    let (lower, upper) = (lower.max(-left), upper.min(left));
    match team.game.extra_move && child.gain > 0 {
        true => Bounds { lower: child.gain + lower, upper: child.gain + upper },
        false => Bounds { lower: child.gain - upper, upper: child.gain - lower },
    }
}

/// Low for a move that gains much, gives little away and leaves few lines, so that it is likely to
/// be good and quick to prove so. The weights gave the fewest nodes on random boards.
#[inline(always)]
fn cost<const L: usize, const T: usize>(
    game: &Remainder<L, T>,
    state: &State<L, T>,
    child: &Child,
) -> i64 {
    let (next, mut given) = (game.play(state, child.line), 0);
    game.captures(&next).each(
        #[inline(always)]
        |reply| given = given.max(game.gain(&next, reply)),
    );
    let given = if game.extra_move && child.gain > 0 { -given } else { given };
    let size = match game.has_equal_worths {
        true => 30 * next.legal.len() + next.lacking[2].len(),
        false => 12 * next.legal.len(),
    };
    20 * given - 40 * child.gain + game.mean_worth * size as i64
}
