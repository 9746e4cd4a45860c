//! The solver's time on empty standard boards, beside another build's, or its reach:
//!
//!     cargo bench -p lionshare-triangles --bench solver -- [BASELINE | reach]
//!
//! BASELINE is a `lionshare` program. Both use every core and 2 GB.

mod common;

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use common::{Deadline, Kind, empty_board};
use lionshare_core::{Record, cores};
use lionshare_triangles::{Proof, Question, Scoring, Solver, Triangles};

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

fn main() -> Result<(), Box<dyn Error>> {
    match std::env::args().skip(1).find(|word| word != "--bench").as_deref() {
        Some("reach") => REACH_KINDS.into_iter().for_each(print_reach),
        baseline => SPEED_KINDS.into_iter().try_for_each(|kind| print_speed(kind, baseline))?,
    }
    Ok(())
}

/// Prints a kind's name, and gives its boards.
fn boards(kind @ (scoring, extra_move, points): Kind) -> impl Iterator<Item = Triangles> {
    println!("{points} points by {scoring}, extra move {extra_move}:");
    SEEDS.map(move |seed| empty_board(kind, seed))
}

fn print_reach(kind: Kind) {
    for (Proof { lower, upper, .. }, seconds) in boards(kind).map(|game| solve(&game)) {
        println!("  from {lower} to {upper} in {seconds:.1} s");
    }
}

fn print_speed(kind: Kind, baseline: Option<&str>) -> Result<(), Box<dyn Error>> {
    let (mut times, mut ratios) = (Vec::new(), Vec::new());
    for game in boards(kind) {
        let (proof, seconds) = solve(&game);
        times.push(seconds);
        if let Some(baseline) = baseline {
            let (value, its_seconds) = solve_with(baseline, &game)?;
            assert_eq!(proof.value().map(|value| value.to_f64()), Some(value));
            ratios.push(its_seconds / seconds);
        }
    }
    println!("  seconds: {}", summary(&times));
    if baseline.is_some() {
        println!("  times as fast: {}", summary(&ratios));
    }
    Ok(())
}

/// What is proved within the time limit, and the seconds that it took.
fn solve(game: &Triangles) -> (Proof, f64) {
    let (started, deadline) = (Instant::now(), Deadline::after(TIME_LIMIT));
    let proof = Solver::new(game, cores(), 2048).solve(Question::Value, &deadline, |_| ());
    (proof, started.elapsed().as_secs_f64())
}

/// The value, and the seconds that it took.
fn solve_with(program: &str, game: &Triangles) -> Result<(f64, f64), Box<dyn Error>> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("board.jsonl");
    std::fs::write(&file, serde_json::to_string(&Record::of(game))?)?;
    let started = Instant::now();
    let output = Command::new(program).args(["solve", "--json"]).arg(&file).output()?;
    let seconds = started.elapsed().as_secs_f64();
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok((answer["value"].as_f64().ok_or("the baseline gave no value")?, seconds))
}

/// The geometric mean, and all the numbers.
fn summary(numbers: &[f64]) -> String {
    let mean = (numbers.iter().map(|number| number.ln()).sum::<f64>() / numbers.len() as f64).exp();
    format!("{mean:.2}, of {numbers:.2?}")
}
