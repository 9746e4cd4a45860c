//! Learns the hypernetwork from self-play, starting at random.

use std::thread;

use fearless_simd::Level;
use lionshare_cookies::lab::*;
use lionshare_core::{Rng, Seed};

use crate::families;
use crate::shared::parallel_map;

const ROUNDS: usize = 2400;
/// The first rounds have no search, since their games are quicker and teach nearly as much.
const UNSEARCHED_ROUNDS: usize = 1800;
const GAMES_PER_ROUND: usize = 200;
/// Examples are drawn from at most this many games.
const RECENT_GAMES: usize = 2000;
const STEPS_PER_ROUND: usize = 200;
const GAMES_PER_STEP: usize = 16;
const LEARNING_RATE: f32 = 0.001;

pub fn learn(seed: Seed) -> Hypernetwork {
    let mut rng = seed.child("descent", 0).rng();
    let (mut learner, mut recent) = (Learner::new(&mut rng), Vec::new());
    for round in 0..ROUNDS {
        let (player, seed) = (learner.hypernetwork.clone(), seed.child("round", round as u64));
        let rate = LEARNING_RATE * (1.0 - round as f32 / ROUNDS as f32);
        // The descent needs only the earlier games, so it goes on while these are played.
        let games = thread::scope(|scope| {
            scope.spawn(|| descend(&mut learner, &recent, rate, &mut rng));
            parallel_map(GAMES_PER_ROUND, |game| {
                play(
                    &player,
                    round >= UNSEARCHED_ROUNDS,
                    &mut seed.child("game", game as u64).rng(),
                )
            })
        });
        recent.extend(games);
        // The first games are played far worse than those soon after them.
        let kept = RECENT_GAMES.min(GAMES_PER_ROUND * (1 + round / 3));
        recent.drain(..recent.len().saturating_sub(kept));
        if round % 100 == 0 {
            eprintln!("cutting: round {round} of {ROUNDS}");
        }
    }
    learner.hypernetwork
}

fn descend(learner: &mut Learner, games: &[(CutterInputs, Examples)], rate: f32, rng: &mut Rng) {
    for _ in 0..STEPS_PER_ROUND {
        let batch = Vec::from_iter((0..GAMES_PER_STEP).filter_map(|_| rng.pick(games)));
        learner.step(&batch, rate, rng);
    }
}

/// A game with random cutters. The evaluation is local, so a small dough teaches as much.
fn play(hypernetwork: &Hypernetwork, is_searched: bool, rng: &mut Rng) -> (CutterInputs, Examples) {
    let (cutters, side) = (families::cutters(&families::sizes(rng), rng), 22 + rng.below(11));
    let layout = Layout::new(side, &cutters);
    let inputs = CutterInputs::of(&layout);
    let board = Board::with_weights(Level::new(), layout, &hypernetwork.weights(&inputs));
    (inputs, self_play(board, is_searched, rng))
}
