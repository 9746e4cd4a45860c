//! The solver's speed on empty standard boards, or its reach:
//!
//!     cargo bench -p lionshare-triangles --bench solver -- [reach]

mod common;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use common::{Deadline, Kind, empty_board};
use lionshare_core::{Game, cores};
use lionshare_triangles::{Proof, Question, Scoring, Solver, Triangles};

/// The plain search is too slow for more points.
const PLAIN_KINDS: [Kind; 4] = [
    (Scoring::Count, false, 9),
    (Scoring::Area, false, 9),
    (Scoring::Count, true, 9),
    (Scoring::Area, true, 9),
];
const SPEED_KINDS: [Kind; 4] = [
    (Scoring::Count, false, 13),
    (Scoring::Area, false, 11),
    (Scoring::Count, true, 12),
    (Scoring::Area, true, 12),
];
const REACH_KINDS: [Kind; 3] =
    [(Scoring::Count, true, 14), (Scoring::Count, false, 16), (Scoring::Area, false, 14)];
const SEEDS: std::ops::Range<u64> = 1000..1012;
const TIME_LIMIT: Duration = Duration::from_secs(600);

/// Beyond any value, in half points.
const INFINITY: i64 = 1 << 40;

fn main() {
    if std::env::args().any(|word| word == "reach") {
        return REACH_KINDS.into_iter().for_each(print_reach);
    }
    for kind in PLAIN_KINDS {
        let ratios = Vec::from_iter(boards(kind).map(|game| speed_against_plain_search(&game)));
        println!("  times as fast as plain alpha-beta: {}", summary(&ratios));
    }
    for kind in SPEED_KINDS {
        let times = Vec::from_iter(boards(kind).map(|game| solve(&game, cores()).1));
        println!("  seconds: {}", summary(&times));
    }
}

/// Prints a kind's name, and gives its boards.
fn boards(kind @ (scoring, extra_move, points): Kind) -> impl Iterator<Item = Triangles> {
    println!("{points} points by {scoring}, extra move {extra_move}:");
    SEEDS.map(move |seed| empty_board(kind, seed))
}

fn print_reach(kind: Kind) {
    for (Proof { lower, upper, .. }, seconds) in boards(kind).map(|game| solve(&game, cores())) {
        println!("  from {lower} to {upper} in {seconds:.1} s");
    }
}

fn speed_against_plain_search(game: &Triangles) -> f64 {
    let ((proof, seconds), started) = (solve(game, 1), Instant::now());
    let value = alpha_beta(game, -INFINITY, INFINITY, &mut HashMap::new());
    assert_eq!(proof.value().map(|value| value.halves()), Some(value));
    started.elapsed().as_secs_f64() / seconds
}

/// Bounds on the values of positions, by their sets of drawn lines.
type Known = HashMap<u128, (i64, i64)>;

/// The mover's lead in half points, by the rules and a transposition table, with captures first.
fn alpha_beta(game: &Triangles, alpha: i64, beta: i64, known: &mut Known) -> i64 {
    let Some(mover) = game.turn().mover() else { return 0 };
    let ends = game.history().iter().map(|step| step.played.ends());
    let key = ends.map(|[low, high]| 1 << (high * (high - 1) / 2 + low)).sum();
    let (lower, upper) = known.get(&key).copied().unwrap_or((-INFINITY, INFINITY));
    if lower >= beta || lower == upper {
        return lower;
    } else if upper <= alpha {
        return upper;
    }
    let gain = |line| game.open_captures().find(|it| it.0 == line).map_or(0, |it| it.1.halves());
    let mut lines = game.legal_moves(mover.into());
    lines.sort_by_cached_key(|&line| Reverse(gain(line)));
    let mut best = -INFINITY;
    for line in lines {
        let (mut next, floor, gain) = (game.clone(), alpha.max(best), gain(line));
        next.play(mover.into(), line).expect("it is legal");
        best = best.max(match next.turn().mover() == Some(mover) {
            true => gain + alpha_beta(&next, floor - gain, beta - gain, known),
            false => gain - alpha_beta(&next, gain - beta, gain - floor, known),
        });
        if best >= beta {
            break;
        }
    }
    known.insert(
        key,
        (if best > alpha { best } else { lower }, if best < beta { best } else { upper }),
    );
    best
}

/// What is proved within the time limit, and the seconds that it took.
fn solve(game: &Triangles, threads: usize) -> (Proof, f64) {
    let (started, deadline) = (Instant::now(), Deadline::after(TIME_LIMIT));
    let proof = Solver::new(game, threads, 2048).solve(Question::Value, &deadline, |_| ());
    (proof, started.elapsed().as_secs_f64())
}

/// The geometric mean, and all the numbers.
fn summary(numbers: &[f64]) -> String {
    let mean = (numbers.iter().map(|number| number.ln()).sum::<f64>() / numbers.len() as f64).exp();
    format!("{mean:.2}, of {numbers:.2?}")
}
