//! A cut's tree of play. It grows best-first, where the value is high or uncertain.
//!
//! A cut changes only its neighbourhood. So a node looks for new cuts only near the last two, and
//! takes the rest, with their gains, from the list that the same seat had two plies earlier.

use std::sync::Arc;

use lionshare_core::Seat;

use super::board::{Board, Candidate};
use super::cache::{Cache, Window};
use super::network::points;
use crate::Grid;
use crate::layout::Placement;

/// The weight of the exploration bonus in selection, in points.
const EXPLORATION_CONSTANT: f32 = 0.6;
/// How many replies a node takes from the policy at its first visit.
const FIRST_WIDTH: usize = 4;
/// A shortlist has at least this many cuts, so that it serves a node's later visits too.
const SHORTEST_SHORTLIST: usize = 16;
/// The discount factor for each ply, since later plies are less certain.
const DISCOUNT: f32 = 0.93;
/// The backup mixes the best reply's value (at 0) with the replies' mean (at 1).
const AVERAGING: f32 = 0.6;
/// A cut whose rough gain is this many points below a known gain is not evaluated.
const POLICY_ERROR: f32 = 8.0;
/// The units of a budget that the policy takes near a cut, and over the whole dough.
const NEAR_COST: u64 = 8;
const WHOLE_COST: u64 = 40;

/// A cut, and the tree of play after it.
#[derive(Clone, Debug)]
pub struct Node {
    pub placement: Placement,
    /// In points, for the cut's maker.
    gain: f32,
    /// The gain, less the value of the position after it to the opponent.
    pub value: f32,
    pub visits: u32,
    /// From the greatest gain.
    replies: Box<[Node]>,
}

/// The good cuts of the two positions before a cut's result: for its maker, and for the opponent.
#[derive(Clone, Copy)]
pub struct Inherited<'a> {
    pub own: &'a [Node],
    pub other: &'a [Node],
}

/// One thread's way down a tree. Its board follows only when the cache lacks an answer.
pub struct Descent<'a> {
    board: &'a mut Board,
    cache: &'a Cache,
    line: Vec<Placement>,
    /// The dough at the end of the line.
    dough: Grid,
    /// The units of a budget that it has used, and that its owner has not yet spent.
    pub work: u64,
}

impl<'a> Descent<'a> {
    /// From `dough`, which is the board's without the cuts that can be taken back.
    pub fn new(board: &'a mut Board, cache: &'a Cache, dough: &Grid) -> Self {
        Descent { board, cache, line: Vec::new(), dough: dough.clone(), work: 0 }
    }

    /// A legal cut at the end of the line, with its gain.
    pub fn evaluated(&mut self, placement: Placement) -> Node {
        let gain =
            self.cache.gain(Window::around(placement, &self.board.layout, &self.dough), || {
                self.work += 1;
                self.board.follow(&self.line);
                self.board.gain(placement)
            });
        Node::new(&Candidate { placement, gain })
    }

    /// The policy's best cuts near one of the line's, or else anywhere. They may be out of date.
    fn shortlist(&mut self, seat: Seat, near: Option<Placement>, count: usize) -> Arc<[Candidate]> {
        let window = match near {
            Some(cut) => Window::around(cut, &self.board.layout, &self.dough),
            None => Window::whole(&self.dough),
        };
        let count = count.max(SHORTEST_SHORTLIST);
        self.cache.shortlist(window, seat, count, || {
            self.work += if near.is_some() { NEAR_COST } else { WHOLE_COST };
            self.board.follow(&self.line);
            let area = near.map_or_else(|| self.dough.clone(), |cut| self.board.near(&[cut]));
            self.board.shortlist(seat, &area, count)
        })
    }

    fn fits(&self, placement: Placement) -> bool {
        self.board.layout.cut(placement).cells().all(|cell| self.dough.contains(cell))
    }

    /// `seat`'s best `width` cuts by the policy near the last two, and as many from elsewhere, except
    /// those that are `known`.
    fn new_replies(
        &mut self,
        seat: Seat,
        earlier: &[Node],
        width: usize,
        known: &[Node],
    ) -> Vec<Node> {
        let last_two = self.line[self.line.len().saturating_sub(2)..].to_vec();
        let near = self.board.near(&last_two);
        let is_far = |node: &&Node| {
            let is_free = |cell| self.dough.contains(cell) && !near.contains(cell);
            self.board.layout.cut(node.placement).cells().all(is_free)
        };
        let far = earlier.iter().filter(is_far).take(width);
        let mut replies = Vec::from_iter(far.map(|node| Node::leaf(node.placement, node.gain)));

        let mut rough = Vec::new();
        if replies.is_empty() {
            rough.extend(self.shortlist(seat, None, width).iter());
        } else {
            for cut in last_two {
                let shortlist = self.shortlist(seat, Some(cut), width);
                rough.extend(shortlist.iter().filter(|cut| self.fits(cut.placement)).take(width));
            }
            rough.sort_by_key(|cut: &Candidate| (-cut.gain, cut.placement));
            rough.dedup();
        }
        let threshold = replies.first().map_or(f32::MIN, |best| best.gain - POLICY_ERROR);
        let lacks =
            |nodes: &[Node], placement| nodes.iter().all(|node| node.placement != placement);
        replies.retain(|reply| lacks(known, reply.placement));
        for cut in rough.iter().take(width).take_while(|cut| points(cut.gain) > threshold) {
            if lacks(known, cut.placement) && lacks(&replies, cut.placement) {
                replies.push(self.evaluated(cut.placement));
            }
        }
        replies
    }
}

impl Node {
    pub fn new(&Candidate { placement, gain }: &Candidate) -> Node {
        Node::leaf(placement, points(gain))
    }

    /// A leaf counts half of its gain, because the reply to it is not searched. That removes the
    /// odd-even effect, by which a line would look better for ending on one's own cut.
    fn leaf(placement: Placement, gain: f32) -> Node {
        Node { placement, gain, value: gain / 2.0, visits: 0, replies: Box::default() }
    }

    pub fn visit(&mut self, descent: &mut Descent, inherited: Inherited) {
        if descent.line.is_empty() {
            descent.work += 1;
        } else if self.visits == 0 {
            // An inherited gain may be out of date.
            self.gain = descent.evaluated(self.placement).gain;
        }
        self.visits += 1;
        descent.line.push(self.placement);
        descent.dough.remove(&descent.board.layout.cut(self.placement));
        // Progressive widening: twice the replies for four times the visits.
        let root = self.visits.isqrt();
        if root.is_power_of_two() && root * root == self.visits {
            let replier = descent.board.layout.rotation(self.placement).seat.other();
            let width = FIRST_WIDTH * root as usize;
            let mut replies = descent.new_replies(replier, inherited.other, width, &self.replies);
            replies.extend(std::mem::take(&mut self.replies));
            replies.sort_by(|a, b| b.gain.total_cmp(&a.gain));
            self.replies = replies.into();
        } else if let Some(index) = self.select() {
            // A leaf stands in for the reply, which inherits from the list that it is in.
            let stand_in = Node::leaf(self.replies[index].placement, self.replies[index].gain);
            let mut reply = std::mem::replace(&mut self.replies[index], stand_in);
            reply.visit(descent, Inherited { own: &self.replies, other: inherited.own });
            self.replies[index] = reply;
        }
        descent.line.pop();
        descent.dough.insert(&descent.board.layout.cut(self.placement));
        let unanswered = self.gain / 2.0;
        self.value = unanswered + DISCOUNT * (unanswered - self.reply_value());
    }

    /// The index of the reply to visit next.
    fn select(&self) -> Option<usize> {
        let bonus = EXPLORATION_CONSTANT * (self.visits as f32).sqrt().sqrt();
        let priority = |reply: &Node| reply.value + bonus / ((reply.visits + 1) as f32).sqrt();
        let priorities = self.replies.iter().map(priority).enumerate();
        priorities.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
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
}
