//! Seeded positions and a plain search, for the tests of the engine and of the solver.

use std::collections::HashMap;
use std::time::Duration;

use lionshare_core::{Actor, Clock, Game, Seat, Seed, Turn};

use crate::layout::Layout;
use crate::solver::find_placements;
use crate::{Cookies, Move, Rules};

/// A random game, stopped once the draft is over and `is_far_enough`, and its mover.
pub fn random_position(
    rules: Rules,
    seed: u64,
    is_far_enough: impl Fn(&Cookies) -> bool,
) -> Option<(Cookies, Seat)> {
    let (mut game, mut rng) = (Cookies::new(rules), Seed(seed).rng());
    while game.drafting().is_some() || !is_far_enough(&game) {
        let actor = game.turn().next_actor()?;
        game.play(actor, game.random_move(actor, &mut rng)?).unwrap();
    }
    let Actor::Seat(mover) = game.turn().next_actor()? else { return None };
    Some((game, mover))
}

/// Small games, stopped when both seats together have at most so many cuts.
pub fn endings(count: u64, most_cuts: usize) -> impl Iterator<Item = (Cookies, Seat)> {
    (0..count).filter_map(move |seed| {
        let sizes: &[usize] = [&[6, 4][..], &[4], &[5], &[8, 5, 4]][seed as usize % 4];
        let rules = Rules::new(sizes[0] + seed as usize / 4 % 6, sizes).unwrap();
        random_position(rules, seed, |game| {
            find_placements(&Layout::of(game), game.dough()).len() <= most_cuts
        })
    })
}

/// The mover's lead from here to the end, by trying every line with the rules alone.
pub fn plain_value(game: &Cookies, known: &mut HashMap<(Vec<u64>, Seat), i32>) -> i32 {
    let Turn::Seat(mover) = game.turn() else { return 0 };
    let key = (game.dough().rows()[..game.rules().side()].to_vec(), mover);
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let values = game
        .legal_moves(mover.into())
        .into_iter()
        .map(|cut| plain_value_of(game, mover, cut, known));
    let best = values.max().unwrap();
    known.insert(key, best);
    best
}

pub fn plain_value_of(
    game: &Cookies,
    mover: Seat,
    cut: Move,
    known: &mut HashMap<(Vec<u64>, Seat), i32>,
) -> i32 {
    let mut next = game.clone();
    next.play(mover.into(), cut).unwrap();
    let (points, rest) =
        ((game.dough().count() - next.dough().count()) as i32, plain_value(&next, known));
    if next.turn() == Turn::Seat(mover) { points + rest } else { points - rest }
}

pub struct Stopped;

impl Clock for Stopped {
    fn left(&self) -> Duration {
        Duration::from_secs(300)
    }

    fn stopped(&self) -> bool {
        true
    }
}
