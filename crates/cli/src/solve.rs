//! `lionshare solve`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use lionshare_core::{BySeat, Record, Score, Seat, cores};
use lionshare_games::{BeyondSolver, Shortfall, Solution, SolveSettings, range, solve, with_game};
use lionshare_system::options::{parse_megabytes, parse_seconds, whole_number};
use lionshare_system::{StopSignal, WallClock};
use serde_json::{Value, json};

use crate::ask::position_at;
use crate::output::{self, counted};
use crate::positions::Positions;
use crate::usage_error;

/// What the program needs beside the solver.
const OWN_MEGABYTES: u64 = 12;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print a line of JSON for each position, with `value`, `best` and `nodes`
    #[arg(long)]
    json: bool,
    /// Give the value of every legal line or cut too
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
    #[arg(long, value_name = "N", value_parser = whole_number::<usize>(1..=256))]
    threads: Option<usize>,
    #[command(flatten)]
    positions: Positions,
}

pub fn run(arguments: Arguments) -> Result<()> {
    if arguments.memory < 16 {
        return Err(usage_error("the solver needs a --memory of at least 16 MB"));
    }
    let (file, stop) = (arguments.positions.file.display(), output::stop_on_interrupt()?);
    let mut unsolved = 0;
    for (number, record) in arguments.positions.read()?.take_while(|_| output::is_stdout_open()) {
        let solution = record.and_then(|record| solve_record(&record, &arguments, stop));
        let solution = solution.with_context(|| format!("{file}, record {number}"))?;
        output::print(match arguments.json {
            true => to_json(number, &solution, arguments.all).to_string(),
            false => format!("{number}. {}", to_text(&solution)),
        });
        ensure!(!stop.is_raised(), "interrupted");
        let Some(shortfall) = solution.shortfall else { continue };
        let position = format!("Position {number}");
        output::note(match shortfall {
            Shortfall::Limit(limit) => BeyondSolver(position, limit).to_string(),
            Shortfall::Time => format!("{position} needs more --time"),
            Shortfall::Memory => {
                format!("{position} needs more --memory than {} MB", arguments.memory)
            }
        });
        unsolved += 1;
    }
    // Whoever sets a time asks only for what is proved by then.
    let is_answered = unsolved == 0 || arguments.time.is_some();
    ensure!(is_answered, "{} could not be solved", counted(unsolved, "position"));
    Ok(())
}

fn solve_record(record: &Record, arguments: &Arguments, stop: &StopSignal) -> Result<Solution> {
    let &Arguments { all, winner, time, .. } = arguments;
    let megabytes = (arguments.memory - OWN_MEGABYTES) as usize;
    let threads = arguments.threads.unwrap_or_else(cores);
    let settings = SolveSettings { all, winner, threads, megabytes };
    let clock = WallClock::start(time.unwrap_or(Duration::MAX), stop);
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.set_style(indicatif::ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")?);
    spinner.enable_steady_tick(Duration::from_millis(100));
    let progress = |message| spinner.set_message(message);
    Ok(
        with_game!(record.game.parse()?, G => solve(&position_at::<G>(record, arguments.positions.step)?, settings, &clock, &progress)),
    )
}

/// The value if the bounds have met, and the bounds. A whole number has no point, as in a score.
fn bounds_json([lower, upper]: [f64; 2]) -> [Value; 3] {
    let number = |bound| Score::try_from(bound).map_or(json!(bound), |score| json!(score));
    let value = if lower == upper { number(lower) } else { Value::Null };
    [value, number(lower), number(upper)]
}

fn to_json(number: u64, solution: &Solution, with_lines: bool) -> Value {
    let [value, lower, upper] = bounds_json([solution.lower, solution.upper]);
    let mut json = json!({
        "record": number,
        "value": value,
        "best": solution.lower_line.as_ref().filter(|_| !value.is_null()),
        "nodes": solution.nodes,
        "lower": lower,
        "lower_line": solution.lower_line,
        "upper": upper,
        "mover": solution.mover,
        "winner": solution.winner.map(|winner| winner.map_or(json!("draw"), |seat| json!(seat))),
    });
    if with_lines {
        let entry = |(line, bounds): &(String, _)| {
            let [value, lower, upper] = bounds_json(*bounds);
            json!({"line": line, "value": value, "lower": lower, "upper": upper})
        };
        json["lines"] = solution.lines.iter().map(entry).collect();
    }
    if let Some(BySeat(offers)) = &solution.offers {
        json["offers"] = offers.iter().map(|own| Value::from_iter(own.iter().cloned())).collect();
    }
    json
}

fn to_text(solution: &Solution) -> String {
    let (value, nodes) = (range([solution.lower, solution.upper]), counted(solution.nodes, "node"));
    if let Some(Shortfall::Limit(_)) = solution.shortfall {
        return "It is too large to search. `lionshare analyse` estimates the value of any position.".to_owned();
    } else if let Some(offers) = &solution.offers {
        let lines = Seat::BOTH.into_iter().flat_map(|seat| {
            offers[seat].iter().map(move |(offer, chance)| {
                format!("\n  Seat {seat} offers {offer} with a chance of {:.1}%.", 100.0 * chance)
            })
        });
        return format!(
            "In the draft, seat 0's expected lead is {value} ({nodes}).{}",
            String::from_iter(lines)
        );
    }
    let outcome = match solution.winner {
        Some(Some(seat)) => format!("seat {seat} wins"),
        Some(None) => "it is a draw".to_owned(),
        None => "who wins is not proved".to_owned(),
    };
    let Some((mover, line)) = solution.mover.zip(solution.lower_line.as_ref()) else {
        return format!("The game is over, and {outcome}. --step K gives an earlier position.");
    };
    let advice = match solution.lower == solution.upper {
        true => format!(". A best move is {line}"),
        false if solution.winner == Some(Some(mover)) => format!(". A winning move is {line}"),
        false => String::new(),
    };
    let width = solution.lines.iter().map(|(line, _)| line.len()).fold(5, usize::max);
    let lines = solution
        .lines
        .iter()
        .map(|(line, bounds)| format!("\n  {line:width$}  {}", range(*bounds)));
    format!(
        "For seat {mover}, to move, the value is {value}. With the score so far, {outcome}{advice} ({nodes}).{}",
        String::from_iter(lines)
    )
}
