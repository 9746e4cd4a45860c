//! The search for the best cuts, by sequential halving (Karnin, Koren and Somekh, 2013).
//!
//! The cuts are the bandit's arms. Each round has an equal part of the budget, and then the worse
//! half drop out. A cut's value shifts with the size of its tree, so only equal trees are compared.
//!
//! A tree grows best-first, where the value is high or uncertain. A cut changes only its
//! neighbourhood. So a node looks for new cuts only near the last two, and takes the rest, with their
//! gains, from the list that the same seat had two plies earlier.

use std::convert::Infallible;

use lionshare_core::{Budget, Seat, for_each_parallel};

use super::board::{Board, Candidate};
use super::network::{POINT, points};
use crate::layout::Placement;
use crate::work::UNIT;

/// It bounds the trees' memory, and the time of a search with no other limit.
const MAX_VISITS: usize = 100_000;
/// At the root, one cut is evaluated for this many units of the budget.
const UNITS_PER_EVALUATED_CUT: u64 = 24;
/// The first round has √(units / this) arms.
const ARMS_DIVISOR: u64 = 12;
const MAX_ARMS: u64 = 256;

/// The weight of the exploration bonus in selection, in points.
const EXPLORATION_CONSTANT: f32 = 0.6;
/// How many replies a node takes from the policy at its first visit.
const FIRST_WIDTH: f32 = 4.0;
/// The discount factor for each ply, since later plies are less certain.
const DISCOUNT: f32 = 0.88;
/// The backup mixes the best reply's value (at 0) with the replies' mean (at 1).
const AVERAGING: f32 = 0.5;
/// A cut whose rough gain is this far below a known gain is not evaluated.
const POLICY_ERROR: i32 = 8 * POINT;
/// The units of a budget that the policy takes near two cuts, and over the whole dough.
const NEAR_COST: u64 = 12;
const WHOLE_COST: u64 = 40;

/// At least `seat`'s best `count` cuts, from the best, searched with a board for each thread. A
/// `kept` cut is searched as much as those, and is among them.
pub fn search(
    boards: &mut [Board],
    seat: Seat,
    count: usize,
    kept: Option<Placement>,
    budget: &Budget,
) -> Vec<Node> {
    let width = count.max((budget.units(UNIT) / UNITS_PER_EVALUATED_CUT).clamp(24, 1000) as usize);
    boards[0].undo_to(0);
    let own = &boards[0].best_cuts(seat, width);
    let other = &boards[0].best_cuts(seat.other(), width.div_ceil(2));
    budget.spend(width as u64 * 3 / 2);

    // Each thread needs a cut of its own.
    let finalists = count.max(boards.len()).max(2);
    let arms = (budget.units(UNIT) / ARMS_DIVISOR).isqrt().min(MAX_ARMS) as usize;
    let mut nodes = Vec::from_iter(own.iter().take(arms.max(finalists)).map(Node::new));
    let is_kept = |node: &Node| Some(node.placement) == kept;
    if !nodes.iter().any(is_kept) {
        // Its first visit finds its gain.
        nodes.extend(kept.map(|placement| Node::new(&Candidate { placement, gain: 0 })));
    }
    if nodes.len() < 2 {
        return nodes;
    }
    let rounds = 1 + nodes.len().div_ceil(finalists).next_power_of_two().ilog2();
    let (start, mut visits) = (budget.used(), 0);
    for round in 1..=rounds {
        let end = start + (1.0 - start) * f64::from(round) / f64::from(rounds);
        let most_visits = visits + MAX_VISITS / rounds as usize / nodes.len();
        while budget.used() < end.min(1.0) && visits < most_visits {
            let more = 1 + visits / 16;
            let Ok(()) = for_each_parallel(boards, nodes.iter_mut(), |board, node| {
                node.grow(board, Inherited { own, other }, more, budget);
                Ok::<(), Infallible>(())
            });
            visits += more;
        }
        nodes.sort_by(|a, b| b.value.total_cmp(&a.value));
        let dropped = nodes.split_off(nodes.len().div_ceil(2).max(finalists).min(nodes.len()));
        nodes.extend(dropped.into_iter().filter(is_kept));
    }
    nodes
}

/// A cut, and the tree of play after it.
#[derive(Clone, Debug)]
pub struct Node {
    pub placement: Placement,
    /// In points, for the cut's maker.
    gain: f32,
    /// The gain, less the value of the position after it to the opponent.
    pub value: f32,
    visits: u32,
    /// How many of the policy's replies were asked for.
    width: usize,
    /// The opponent's replies from the greatest gain, for later nodes to inherit.
    known_replies: Vec<Candidate>,
    replies: Vec<Node>,
}

/// The good cuts of the two positions before a cut's result: for its maker, and for the opponent.
#[derive(Clone, Copy)]
struct Inherited<'a> {
    own: &'a [Candidate],
    other: &'a [Candidate],
}

/// One thread's way down the tree.
struct Descent<'a> {
    board: &'a mut Board,
    line: Vec<Placement>,
    budget: &'a Budget<'a>,
}

/// The index of the node to visit next, among those of a parent that has had `visits`.
fn select(nodes: &[Node], visits: u32) -> Option<usize> {
    let bonus = EXPLORATION_CONSTANT * (visits as f32).sqrt().sqrt();
    let uncertainty = |node: &Node| 1.0 / ((node.visits + 1) as f32).sqrt();
    let priorities = nodes.iter().map(|node| node.value + bonus * uncertainty(node));
    priorities.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

impl Node {
    /// A leaf counts half of its gain, because the reply to it is not searched. That removes the
    /// odd-even effect, by which a line would look better for ending on one's own cut.
    pub fn new(&Candidate { placement, gain }: &Candidate) -> Node {
        let gain = points(gain);
        Node {
            placement,
            gain,
            value: gain / 2.0,
            visits: 0,
            width: 0,
            known_replies: Vec::new(),
            replies: Vec::new(),
        }
    }

    /// Makes more visits to a cut of the board's own position, unless the budget runs out.
    fn grow(&mut self, board: &mut Board, inherited: Inherited, visits: usize, budget: &Budget) {
        for _ in (0..visits).take_while(|_| budget.used() < 1.0) {
            self.visit(&mut Descent { board, line: Vec::new(), budget }, inherited);
        }
    }

    fn visit(&mut self, descent: &mut Descent, inherited: Inherited) {
        descent.line.push(self.placement);
        self.visits += 1;
        // Progressive widening: the more visits, the more replies.
        let width = (FIRST_WIDTH * (self.visits as f32).sqrt()) as usize;
        if width >= 2 * self.width {
            self.expand(descent, inherited.other, width);
        } else if let Some(index) = select(&self.replies, self.visits) {
            self.replies[index]
                .visit(descent, Inherited { own: &self.known_replies, other: inherited.own });
        } else {
            descent.budget.spend(1);
        }
        let unanswered = self.gain / 2.0;
        self.value = unanswered + DISCOUNT * (unanswered - self.reply_value());
    }

    /// Between the best reply's value and their mean by visits, as the best is often overrated.
    fn reply_value(&self) -> f32 {
        let best = self.replies.iter().map(|reply| reply.value).reduce(f32::max).unwrap_or(0.0);
        let (mut sum, mut visits) = (best, 1.0);
        for reply in &self.replies {
            sum += reply.value * reply.visits as f32;
            visits += reply.visits as f32;
        }
        best + AVERAGING * (sum / visits - best)
    }

    /// Adds the policy's first `width` replies near the last two cuts, and the best from elsewhere.
    fn expand(&mut self, descent: &mut Descent, earlier: &[Candidate], width: usize) {
        let Descent { board, line, budget } = descent;
        self.width = width;
        board.follow(&line[..line.len() - 1]);
        // An inherited gain may be a little out of date.
        self.gain = points(board.cut(self.placement));
        let replier = board.layout.rotation(self.placement).seat.other();
        let near = board.near(&line[line.len().saturating_sub(2)..]);
        let is_far = |known: &&Candidate| {
            board.features.fits(known.placement) && !board.touches(known.placement, &near)
        };
        let far = Vec::from_iter(earlier.iter().filter(is_far).take(width).copied());
        let area = if far.is_empty() { &board.dough } else { &near };
        let mut found = board.shortlist(replier, area, width);
        let is_new =
            |cut: &Candidate| self.replies.iter().all(|reply| reply.placement != cut.placement);
        let threshold = far.first().map_or(i32::MIN, |best| best.gain - POLICY_ERROR);
        found.retain(|cut| cut.gain > threshold && is_new(cut));
        board.evaluate(&mut found);
        budget.spend(found.len() as u64 + if far.is_empty() { WHOLE_COST } else { NEAR_COST });

        found.extend(far.into_iter().filter(is_new));
        self.replies.extend(found.iter().map(Node::new));
        self.known_replies.extend(found);
        self.known_replies.sort_by_key(|cut| -cut.gain);
    }
}
