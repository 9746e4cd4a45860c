//! `lionshare solve`.

use std::iter::once;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use lionshare_arena::{CaptureSettings, count_up_to};
use lionshare_core::{Game, Seat, Seed, cores};
use lionshare_games::{
    BeyondSolver, BuiltInGame, RuleOptions, prove_lines, proved_winner, sized_solver,
};
use lionshare_system::files::{self, PointsOrRecords};
use lionshare_system::options::{parse_megabytes, parse_seconds};
use lionshare_system::{StopSignal, WallClock};
use lionshare_triangles::{Line, Proof, Question, Triangles};
use serde_json::json;

use crate::output::{self, counted};
use crate::usage_error;

/// What the program needs beside the solver.
const OWN_MEGABYTES: u64 = 12;

#[derive(clap::Args)]
pub struct Arguments {
    /// Records of triangles, whose last positions are solved, or a file of points
    file: PathBuf,
    /// Print a line of JSON for each position, with `value`, `best` and `nodes`
    #[arg(long)]
    json: bool,
    /// Give every legal line's value too
    #[arg(long)]
    all: bool,
    /// Prove only who wins, which is quicker
    #[arg(long, conflicts_with = "all")]
    winner: bool,
    /// For each position: stop then, and print the bounds proved so far
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// The most memory to use, from 16: 512, 512M or 2G
    #[arg(long, value_name = "MB", default_value = "2G", value_parser = parse_megabytes)]
    memory: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count_up_to(256))]
    threads: Option<usize>,
    #[command(flatten, next_help_heading = "Rules, for a file of points")]
    rules: CaptureSettings,
}

pub fn run(arguments: Arguments) -> Result<()> {
    if arguments.memory < 16 {
        return Err(usage_error("the solver needs a --memory of at least 16 MB"));
    }
    let options = arguments.rules.options();
    let (file, stop) = (arguments.file.display(), output::stop_on_interrupt()?);
    let games: Box<dyn Iterator<Item = Result<Triangles>>> =
        match files::read_points_or_records(&arguments.file)? {
            PointsOrRecords::Points(points) => {
                let options = RuleOptions { board: Some(points), ..options };
                Box::new(once(Ok(Triangles::new(Triangles::rules_for(&options, Seed(0))?))))
            }
            PointsOrRecords::Records(_) if options != RuleOptions::default() => {
                return Err(usage_error(
                    "records have their own rules; the rule options are for a file of points",
                ));
            }
            PointsOrRecords::Records(records) => {
                Box::new(records.map(|record| Ok(record?.replay()?)))
            }
        };
    let mut too_large = 0;
    for (number, game) in (1..).zip(games).take_while(|_| output::is_stdout_open()) {
        let game = game.with_context(|| format!("{file}, record {number}"))?;
        if !solve(&game, number, &arguments, stop)? {
            output::note(BeyondSolver(format!("Position {number}")));
            too_large += 1;
        }
    }
    // Whoever sets a time asks only for what is proved by then.
    let is_answered = too_large == 0 || arguments.time.is_some();
    ensure!(is_answered, "{} could not be searched", counted(too_large, "position"));
    Ok(())
}

/// Prints what it proves, and says whether the position could be searched.
fn solve(game: &Triangles, number: u64, arguments: &Arguments, stop: &StopSignal) -> Result<bool> {
    let memory = (arguments.memory - OWN_MEGABYTES) as usize;
    let threads = arguments.threads.unwrap_or_else(cores);
    let clock = WallClock::start(arguments.time.unwrap_or(Duration::MAX), stop);
    let mut solver = sized_solver(game, threads, memory, arguments.time);
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.set_style(indicatif::ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")?);
    spinner.enable_steady_tick(Duration::from_millis(100));
    let mut prove = |question, what: &str| {
        solver.solve(question, &clock, |proof| {
            spinner.set_message(format!("{what} is {}", range(proof)))
        })
    };

    let proof =
        prove(if arguments.winner { Question::Winner } else { Question::Value }, "the value");
    let lines = match arguments.all {
        true => prove_lines(game, &proof, |line| prove(Question::Line(line), &line.to_string())),
        false => Vec::new(),
    };
    spinner.finish_and_clear();

    let (mover, winner) = (game.turn().mover(), proved_winner(game, &proof));
    let solution = Solution { number, winner, mover, proof, lines, nodes: solver.nodes() };
    output::print(if arguments.json {
        solution.to_json(arguments.all)
    } else {
        solution.to_text()
    });
    ensure!(!stop.is_raised(), "interrupted");
    Ok(solver.can_search())
}

fn range(proof: &Proof) -> String {
    match proof.value() {
        Some(value) => format!("{value:+}"),
        None => format!("between {:+} and {:+}", proof.lower, proof.upper),
    }
}

struct Solution {
    number: u64,
    winner: Option<Option<Seat>>,
    mover: Option<Seat>,
    proof: Proof,
    lines: Vec<(Line, Proof)>,
    nodes: u64,
}

impl Solution {
    fn to_json(&self, with_lines: bool) -> String {
        let (proof, lower_line) = (self.proof, self.proof.best.map(|line| line.to_string()));
        let mut json = json!({
            "record": self.number,
            "value": proof.value(),
            "best": lower_line.as_ref().filter(|_| proof.value().is_some()),
            "nodes": self.nodes,
            "lower": proof.lower,
            "lower_line": lower_line,
            "upper": proof.upper,
            "mover": self.mover,
            "winner": self.winner.map(|winner| winner.map_or(json!("draw"), |seat| json!(seat))),
        });
        if with_lines {
            let entry = |(line, proof): &(Line, Proof)| json!({"line": line.to_string(), "value": proof.value(), "lower": proof.lower, "upper": proof.upper});
            json["lines"] = self.lines.iter().map(entry).collect();
        }
        json.to_string()
    }

    fn to_text(&self) -> String {
        let outcome = match self.winner {
            Some(Some(seat)) => format!("seat {seat} wins"),
            Some(None) => "it is a draw".to_owned(),
            None => "who wins is not proved".to_owned(),
        };
        let Some((mover, line)) = self.mover.zip(self.proof.best) else {
            return format!("{}. The game is over, and {outcome}.", self.number);
        };
        let advice = match self.proof.value() {
            Some(_) => format!("The best line is {line}"),
            None => format!("The line {line} is sure of {:+}", self.proof.lower),
        };
        let (value, nodes) = (range(&self.proof), counted(self.nodes, "node"));
        let lines = self
            .lines
            .iter()
            .map(|(line, proof)| format!("\n  {:5}  {}", line.to_string(), range(proof)));
        format!(
            "{}. For seat {mover}, to move, the value is {value}, so {outcome}. {advice} ({nodes}).{}",
            self.number,
            String::from_iter(lines)
        )
    }
}
