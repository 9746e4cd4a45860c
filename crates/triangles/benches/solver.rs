//! The solver's time on empty standard boards, beside any other solver's:
//!
//!     cargo bench -p lionshare-triangles --bench solver -- [BASELINE]
//!
//! BASELINE is a program that is given a file with one record, and prints its value.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use lionshare_core::{Game, Record, Unlimited, cores};
use lionshare_triangles::{Question, Scoring, Solver, Triangles};

fn main() -> Result<(), Box<dyn Error>> {
    let baseline = std::env::args().skip(1).find(|word| word != "--bench");
    let threads = cores();
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("board.jsonl");
    let mut solved = Vec::new();
    for line in include_str!("triangles-hard.jsonl").lines() {
        let json: serde_json::Value = serde_json::from_str(line)?;
        let (value, game) =
            (json["value"].as_f64(), Record::try_from(json)?.replay::<Triangles>()?);
        let started = Instant::now();
        let proof = Solver::new(&game, threads, 2048).solve(Question::Value, &Unlimited, |_| ());
        let seconds = started.elapsed().as_secs_f64();
        assert_eq!(proof.value().map(|value| value.to_f64()), value);
        println!(
            "{} points by {}: {seconds:.2} s",
            game.rules().points().len(),
            game.rules().scoring()
        );
        solved.push((line, value, game.rules().scoring(), seconds));
    }
    let Some(baseline) = baseline else { return Ok(()) };
    for scoring in [Scoring::Count, Scoring::Area] {
        let mut logs = Vec::new();
        for &(line, value, _, ours) in solved.iter().filter(|board| board.2 == scoring) {
            std::fs::write(&file, line)?;
            let started = Instant::now();
            let output = Command::new(&baseline).arg(&file).output()?;
            let theirs = started.elapsed().as_secs_f64();
            assert_eq!(String::from_utf8(output.stdout)?.trim().parse().ok(), value);
            println!(
                "the baseline takes {theirs:.2} s, {:.1} times our {ours:.2} s",
                theirs / ours
            );
            logs.push((theirs / ours).ln());
        }
        println!(
            "geometric mean by {scoring}: {:.1}",
            (logs.iter().sum::<f64>() / logs.len() as f64).exp()
        );
    }
    Ok(())
}
