//! `lionshare replay`.

use std::path::PathBuf;
use std::slice;

use anyhow::{Result, anyhow, bail, ensure};
use lionshare_core::{BySeat, Game, Record, Score, Seat, Turn};
use lionshare_games::{GameKind, with_game};
use lionshare_system::files;
use lionshare_system::options::whole_number;
use lionshare_system::outputs::{check_outputs, write_output};
use serde_json::json;

use crate::output::{self, counted, printable};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file with one record, or one on each line
    file: PathBuf,
    /// Print a line of JSON for each record, with `score`, `over` and `legal`
    #[arg(long)]
    json: bool,
    /// Draw the last position of the file's last record, or of --record, to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Replay only this record, counted from 1
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(1..))]
    record: Option<u64>,
}

struct Replayed {
    record: Record,
    score: BySeat<Score>,
    is_over: bool,
    /// The number of legal moves before each move made in the open.
    legal: Vec<usize>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let file = arguments.file.display();
    // This command's status for any unusable output is 1, and scripts may rely on that.
    check_outputs(arguments.svg.as_deref().as_slice(), slice::from_ref(&arguments.file))
        .map_err(|error| anyhow!("{error:#}"))?;
    let (mut seen, mut refused, mut last) = (0, 0, None);
    let records = (1..).zip(files::read_records(&arguments.file)?);
    let (first, last_number) = arguments.record.map_or((1, u64::MAX), |only| (only, only));
    for (number, record) in records.take(last_number as usize).skip(first as usize - 1) {
        seen += 1;
        match record.and_then(replay) {
            Ok(replayed) => {
                let line = if arguments.json {
                    replayed.to_json(number)
                } else {
                    replayed.to_text(number)
                };
                output::print(line);
                last = Some(replayed.record);
            }
            Err(error) => {
                output::print_error(&error.context(format!("{file}, record {number}")));
                refused += 1;
                // Each word of a foreign file would otherwise get a message of its own.
                ensure!(refused < 20 || last.is_some(), "{file} is not a file of valid records");
            }
        }
    }
    ensure!(refused == 0, "{file}: refused {refused} of {}", counted(seen, "record"));
    let Some(last) = last else {
        bail!(
            "{file} has no record{}",
            arguments.record.map(|only| format!(" {only}")).unwrap_or_default()
        );
    };
    if let Some(path) = &arguments.svg {
        let picture =
            with_game!(last.game.parse::<GameKind>()?, G => last.replay::<G>()?.picture());
        write_output(path, &picture)?;
    }
    Ok(())
}

fn replay(record: Record) -> Result<Replayed> {
    let mut legal = Vec::new();
    let (score, turn) = with_game!(record.game.parse::<GameKind>()?, G => {
        let game: G = record.replay_with(|game: &G| {
            if let Turn::Seat(seat) = game.turn() {
                legal.push(game.count_legal(seat.into()));
            }
        })?;
        (game.score(), game.turn())
    });
    Ok(Replayed { is_over: turn == Turn::Over || record.forfeit.is_some(), record, score, legal })
}

impl Replayed {
    fn to_json(&self, number: u64) -> String {
        let mut json = json!({"record": number, "score": self.score, "over": self.is_over, "legal": self.legal});
        if let Some(forfeit) = &self.record.forfeit {
            json["forfeit"] = json!(forfeit);
        }
        json.to_string()
    }

    fn to_text(&self, number: u64) -> String {
        let Record { game, players, moves, forfeit, .. } = &self.record;
        let name = |seat: Seat| match players {
            Some(players) if players[seat] != players[seat.other()] => players[seat].clone(),
            Some(players) => format!("{} (seat {seat})", players[seat]),
            None => format!("seat {seat}"),
        };
        let outcome = match (forfeit, self.score.leader()) {
            (Some(forfeit), _) => {
                format!(
                    "{} forfeited: {}",
                    name(forfeit.seat),
                    forfeit.reason.lines().next().unwrap_or_default()
                )
            }
            _ if !self.is_over => {
                format!("unfinished after {}", counted(moves.len() as u64, "move"))
            }
            (None, Some(winner)) => format!("{} won", name(winner)),
            (None, None) => "a draw".to_owned(),
        };
        let [first, second] = Seat::BOTH.map(|seat| format!("{} {}", name(seat), self.score[seat]));
        printable(&format!("{number}. {game}: {first}, {second}; {outcome}"))
    }
}
