//! `lionshare analyse`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lionshare_core::{Budget, Clock, Game, Record, Seat, cores, map_parallel};
use lionshare_games::{GameKind, MoveValue, PositionValues, with_game};
use lionshare_system::WallClock;
use lionshare_system::options::whole_number;

use crate::ask::position_at;
use crate::output;
use crate::positions::Positions;

/// So many positions for each core are analysed before any is printed.
const POSITIONS_IN_A_BATCH: usize = 8;

#[derive(clap::Args)]
pub struct Arguments {
    /// The search for each position, in units of about 15 µs. It gives the same output on any machine
    #[arg(long, value_name = "N", default_value_t = PositionValues::DEFAULT_WORK, value_parser = whole_number::<u64>(1..=PositionValues::MAX_WORK))]
    work: u64,
    /// The most moves to list for a position
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = whole_number::<usize>(1..=PositionValues::MAX_MOVES))]
    count: usize,
    /// Print a line of JSON for each position, with `value`, `exact` and `moves`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    positions: Positions,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (file, stop) = (arguments.positions.file.display(), output::stop_on_interrupt()?);
    let mut records = arguments.positions.read()?;
    while output::is_stdout_open() {
        let batch = Vec::from_iter(records.by_ref().take(POSITIONS_IN_A_BATCH * cores()));
        if batch.is_empty() {
            break;
        }
        let analysed = map_parallel(&mut vec![(); cores()], batch.len(), |(), index| {
            let clock = WallClock::start(Duration::MAX, stop);
            Some(batch[index].1.as_ref().ok().map(|record| analyse(record, &arguments, &clock)))
        });
        ensure!(!stop.is_raised(), "interrupted");
        for ((number, record), analysed) in batch.into_iter().zip(analysed) {
            let analysed = record.and_then(|_| analysed.expect("each record is analysed"));
            let (mover, values) = analysed.with_context(|| format!("{file}, record {number}"))?;
            output::print(match arguments.json {
                true => serde_json::to_string(&values)?,
                false => to_text(number, mover, &values),
            });
        }
    }
    Ok(())
}

/// In a draft, the values are for seat 0.
fn analyse(
    record: &Record,
    arguments: &Arguments,
    clock: &dyn Clock,
) -> Result<(Seat, PositionValues)> {
    with_game!(record.game.parse::<GameKind>()?, G => {
        let (game, budget) = (position_at::<G>(record, arguments.positions.step)?, Budget::work(clock, arguments.work));
        let mover = game.turn().mover().unwrap_or(Seat::First);
        Ok((mover, PositionValues::of(&game, mover, arguments.count, &budget)))
    })
}

fn to_text(number: u64, mover: Seat, values: &PositionValues) -> String {
    if values.exact && values.moves.is_empty() {
        return format!("{number}. The game is over. --step K gives an earlier position.");
    }
    let shown =
        |value: f64, exact| if exact { format!("{value:+}") } else { format!("about {value:+.1}") };
    let line = |MoveValue { text, value, exact }: &MoveValue| {
        format!("\n{:>16}  {text}", shown(*value, *exact))
    };
    let moves = String::from_iter(values.moves.iter().map(line));
    format!("{number}. From here on, {} for seat {mover}{moves}", shown(values.value, values.exact))
}
