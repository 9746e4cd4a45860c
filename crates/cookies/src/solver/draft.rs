//! An unfinished draft, solved as the game of sealed offers that it is.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use lionshare_core::{Budget, BySeat, Clock, Game, Seat, map_parallel};
use lionshare_solving::Limit;

use super::matchups::Matchups;
use super::{Proof, Question, Solver};
use crate::{Cookies, MAX_CLASHES, Shape};

/// By the dough's side from 0, the most ways in which a draft may still end. Each is a game to solve.
const MAX_ENDINGS: [usize; 9] = [0, 0, 0, 0, 20_000, 20_000, 20_000, 4000, 400];

/// What is proved about a draft.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DraftProof {
    /// Seat 0's expected lead at equilibrium is at least this.
    pub lower: f64,
    /// It is at most this. The two are equal unless the time ran out.
    pub upper: f64,
    /// Each seat's offers at equilibrium with their probabilities, from the likeliest. There are none
    /// unless the value is proved, or if the draw comes next.
    pub offers: BySeat<Vec<(Shape, f64)>>,
    /// The positions that were searched.
    pub nodes: u64,
}

/// Solves a draft on `threads` threads within `megabytes` of memory, or gives `None` if it is over. A
/// sealed offer is ignored. `progress` is told how many of how many endings are done.
///
/// # Errors
/// At once, the limit that the draft is beyond.
///
/// ```
/// use lionshare_cookies::{Cookies, Rules, solve_draft};
/// use lionshare_core::{Game, Unlimited};
///
/// let game = Cookies::new(Rules::new(5, &[4])?);
/// let proof = solve_draft(&game, 1, 64, &Unlimited, &|_, _| ()).unwrap().unwrap();
/// assert!(proof.lower == proof.upper && (proof.lower - 2.53).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_draft(
    game: &Cookies,
    threads: usize,
    megabytes: usize,
    clock: &dyn Clock,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Option<DraftProof>, Limit> {
    if game.drafting().is_none() {
        return Ok(None);
    }
    let (pools, settled) = (pools(game)?, BySeat::from_fn(|seat| game.cutters(seat).to_vec()));
    let endings = pools.iter().fold(vec![settled.clone()], |endings, pool| {
        let pairs = pool.iter().flat_map(|&first| pool.iter().map(move |&second| [first, second]));
        let pairs = pairs.filter(|[first, second]| first != second).map(BySeat);
        pairs.flat_map(|pair| endings.iter().map(move |held| with(held, pair))).collect()
    });
    let endings = Vec::from_iter(BTreeSet::from_iter(endings.iter().map(unmirrored)));

    let (threads, done) = (threads.max(1), AtomicUsize::new(0));
    let mut nodes = vec![0; threads];
    let solved = map_parallel(&mut nodes, endings.len(), |nodes, index| {
        let start = Cookies::drafted(game.rules(), &BySeat(endings[index].clone()));
        let mut solver = Solver::new(&start, 1, megabytes / threads);
        let proof = solver.solve(Question::Value, clock, |_| ());
        progress(1 + done.fetch_add(1, Ordering::Relaxed), endings.len());
        *nodes += solver.nodes();
        (Budget::whole(clock).used() < 1.0).then_some(proof)
    });

    // An ending that there was no time for is worth at worst the whole dough.
    let clashes = Vec::from_iter(game.clashes().iter().map(Shape::canonical));
    let equilibrium = |seat: Seat| {
        let lead = |held: &Held| {
            let index = endings.binary_search(&unmirrored(held)).ok();
            match index.and_then(|index| solved.get(index)) {
                Some(proof) => BySeat([proof.lower, proof.upper])[seat].to_f64(),
                None => f64::from(-seat.sign()) * game.dough().count() as f64,
            }
        };
        matchups(&settled, &pools, &lead).equilibrium(&clashes)
    };
    let (lower, offers) = equilibrium(Seat::First);
    let is_proved = solved.iter().filter_map(Proof::value).count() == endings.len();
    let (upper, offers) =
        if is_proved { (lower, offers) } else { (equilibrium(Seat::Second).0, BySeat::default()) };
    Ok(Some(DraftProof { lower, upper, offers, nodes: nodes.iter().sum() }))
}

/// Each seat's cutters, in the order of the draft.
type Held = BySeat<Vec<Shape>>;

/// The cutters that each round from this one on can end with, unless those are too many.
fn pools(game: &Cookies) -> Result<Vec<Vec<Shape>>, Limit> {
    let (side, mut endings) = (game.rules().side(), 1);
    Limit { most: MAX_ENDINGS.len() - 1, of: "cells on a side, for a draft" }.check(side)?;
    let limit = Limit { most: MAX_ENDINGS[side], of: "ways for a draft to end on that side" };
    let rounds = game.draft_rounds().filter(|round| round.cutters.is_none());
    let pools = rounds.map(|round| {
        let pool = match round.clashes.len() {
            MAX_CLASHES => round.clashes.iter().map(Shape::canonical).collect(),
            _ => Shape::all(round.size).to_vec(),
        };
        endings *= pool.len() * (pool.len() - 1);
        limit.check(endings).map(|()| pool)
    });
    pools.collect()
}

/// The round after `held`, with the later rounds solved.
fn matchups(held: &Held, pools: &[Vec<Shape>], lead: &dyn Fn(&Held) -> f64) -> Matchups {
    Matchups::new(pools[0].clone(), |pair| {
        let held = with(held, pair.map(|index| pools[0][index]));
        if pools.len() == 1 { lead(&held) } else { matchups(&held, &pools[1..], lead).value() }
    })
}

fn with(held: &Held, more: BySeat<Shape>) -> Held {
    BySeat::from_fn(|seat| [&held[seat][..], &[more[seat]]].concat())
}

/// The same for a set of cutters and for its mirror image, whose game has the same value.
fn unmirrored(held: &Held) -> [Vec<Shape>; 2] {
    let images = [Shape::canonical, |cutter: &Shape| cutter.mirrored().canonical()];
    let [plain, mirrored] =
        images.map(|image| held.0.each_ref().map(|own| Vec::from_iter(own.iter().map(image))));
    plain.min(mirrored)
}
