//! What the levels' moves lose, in positions that the solver can prove, but not within a move's time:
//!
//!     cargo bench -p lionshare-triangles --bench truth

mod common;

use std::time::Duration;

use common::{Deadline, empty_board};
use lionshare_core::{Game, Level, Score, Seed, Unlimited, cores, map_parallel};
use lionshare_triangles::{Question, Scoring, Solver, Triangles, player};

const VARIANTS: [(Scoring, bool); 4] = [
    (Scoring::Count, false),
    (Scoring::Area, false),
    (Scoring::Count, true),
    (Scoring::Area, true),
];
const POSITIONS_OF_EACH: usize = 125;
const FIRST_SEED: u64 = 2_000_000;
const LEVELS: [Level; 3] = [Level::Medium, Level::Hard, Level::Engine];
/// A player has this much left for its game, and so at most the second time for this move.
const CLOCK: Duration = Duration::from_secs(1);
const MOVE_TIME: Duration = Duration::from_millis(350);
const PROOF_TIME: Duration = Duration::from_secs(60);

fn main() {
    println!(
        "The mean loss as a percentage of the game's score, its 95% interval, and the perfect moves"
    );
    for variant in VARIANTS {
        let losses = map_parallel(&mut vec![(); cores()], POSITIONS_OF_EACH, |(), index| {
            let mut seeds = (FIRST_SEED + index as u64..).step_by(POSITIONS_OF_EACH);
            seeds.find_map(|seed| losses(variant, seed))
        });
        println!("By {}, extra move {}:", variant.0, variant.1);
        for (index, level) in LEVELS.into_iter().enumerate() {
            println!(
                "  {level}: {}",
                summary(&Vec::from_iter(losses.iter().map(|all| all[index])))
            );
        }
    }
}

/// Each level's loss in the last position of a game of `medium` that takes more than a move's time to
/// prove. There are none if that position takes too long, or a level's line does: a bad line may be far
/// harder to value than the best.
fn losses((scoring, extra_move): (Scoring, bool), seed: u64) -> Option<Vec<f64>> {
    let mut game = empty_board((scoring, extra_move, 12 + seed as usize % 19), seed);
    let (mut medium, mut positions) = (player(Level::Medium, Seed(seed)), Vec::new());
    while let Some(seat) = game.turn().mover() {
        positions.push((game.clone(), seat));
        let line = medium.choose(&game.view(seat), &Unlimited).expect("it has a move");
        game.play(seat.into(), line).expect("it is legal");
    }
    let total: f64 = game.score().0.map(Score::to_f64).iter().sum();
    let solver = |position: &Triangles| Solver::new(position, 1, 512);
    let value = |solver: &mut Solver, question, time| {
        solver.solve(question, &Deadline::after(time), |_| ()).value().map(Score::to_f64)
    };
    let (position, seat) = positions.iter().rfind(|(position, _)| {
        value(&mut solver(position), Question::Value, MOVE_TIME).is_none()
    })?;
    let solver = &mut solver(position);
    let best = value(solver, Question::Value, PROOF_TIME)?;
    let loss = |level| {
        let line = player(level, Seed(seed)).choose(&position.view(*seat), &Deadline::after(CLOCK));
        let proved = value(solver, Question::Line(line.expect("it has a move")), PROOF_TIME)?;
        Some(100.0 * (best - proved) / total)
    };
    LEVELS.into_iter().map(loss).collect()
}

fn summary(losses: &[f64]) -> String {
    let count = losses.len() as f64;
    let mean = losses.iter().sum::<f64>() / count;
    let variance = losses.iter().map(|loss| (loss - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let perfect = losses.iter().filter(|&&loss| loss == 0.0).count();
    format!("{mean:.2} ± {:.2}, {perfect} of {count}", 2.0 * (variance / count).sqrt())
}
