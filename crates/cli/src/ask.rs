//! `lionshare ask`.

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Context, Result, ensure};
use lionshare_arena::{PlayerKind, PlayerSpec};
use lionshare_bots::{BotLimits, ProtocolGame, ask_bot, position_as_input};
use lionshare_core::{Game, Record, Referee, Seat, Seed, Turn};
use lionshare_games::{GameKind, with_game};
use lionshare_system::options::whole_number;
use lionshare_system::outputs::{check_outputs, write_output};
use lionshare_system::{StopSignal, WallClock, files};

use crate::output::{self, counted, on_one_line};

#[derive(clap::Args)]
pub struct Arguments {
    /// A bot's folder, zip or source file; or a level, cmd:COMMAND or cc2:FOLDER
    player: PlayerSpec,
    /// A file with one record, or one on each line
    file: PathBuf,
    /// The record, counted from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole_number::<u64>(1..))]
    record: u64,
    /// Ask about the position after so many moves [default: all]
    #[arg(long, value_name = "K", value_parser = whole_number::<usize>(0..))]
    step: Option<usize>,
    /// Whose offer to ask for in a draft [default: 0]
    #[arg(long, value_parser = whole_number::<u8>(0..=1))]
    seat: Option<u8>,
    /// Also write the protocol's lines for this position, which a starter bot takes as its argument
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    check_outputs(arguments.save.as_deref().as_slice(), slice::from_ref(&arguments.file))?;
    arguments.player.check_spared_by(arguments.save.as_deref().as_slice())?;
    let place = || format!("{}, record {}", arguments.file.display(), arguments.record);
    let record = nth_record(&arguments.file, arguments.record)?.with_context(place)?;
    let game: GameKind = record.game.parse().with_context(place)?;
    let stop = output::stop_on_interrupt()?;
    arguments.player.take_in(&BotLimits::default(), stop)?;
    ensure!(arguments.player.plays(game), "a player of the 2015 course plays cookies only");
    with_game!(game, G => {
        let (referee, seat) = position::<G>(record, &arguments).with_context(place)?;
        ask(referee, seat, &arguments, stop)
    })
}

fn nth_record(file: &Path, number: u64) -> Result<Result<Record>> {
    let record = files::read_records(file)?.nth(number as usize - 1);
    record.with_context(|| format!("{} has no record {number}", file.display()))
}

/// The position after `step` moves, or else the last.
pub fn position_at<G: Game>(record: &Record, step: Option<usize>) -> Result<G> {
    let whole: G = record.replay()?;
    let (history, step) = (whole.history(), step.unwrap_or(record.moves.len()));
    ensure!(step <= history.len(), "it has only {}", counted(history.len() as u64, "move"));
    let mut game = G::new(whole.rules().clone());
    for earlier in &history[..step] {
        game.play(earlier.actor, earlier.played)?;
    }
    Ok(game)
}

fn position<G: ProtocolGame>(record: Record, arguments: &Arguments) -> Result<(Referee<G>, Seat)> {
    let game: G = position_at(&record, arguments.step)?;
    let step = arguments.step.unwrap_or(record.moves.len());
    ensure!(
        game.turn() != Turn::Over,
        "the game is over there; --step K gives an earlier position"
    );
    let next_mover = Referee::from_position(game.clone(), None).awaited();
    let seat = arguments.seat.map(|seat| Seat::BOTH[usize::from(seat)]).or(next_mover);
    let seat = seat.context("a draw by chance is next there, not a player's move")?;
    ensure!(game.turn().awaits(seat), "seat {seat} is not to move there");
    let sitter = record.players.map(|names| format!(", which was {}", on_one_line(&names[seat])));
    output::note(format!(
        "Asking after move {step}, for seat {seat}{}.",
        sitter.unwrap_or_default()
    ));
    // With the game's own seed, a bot draws the chances that it drew then.
    let mut referee = Referee::from_position(game, Some(record.seed.unwrap_or(Seed(0))));
    referee.set_clock(seat, arguments.player.clock);
    Ok((referee, seat))
}

fn ask<G: ProtocolGame>(
    referee: Referee<G>,
    seat: Seat,
    arguments: &Arguments,
    stop: &StopSignal,
) -> Result<()> {
    let player = &arguments.player;
    if let Some(path) = &arguments.save {
        write_output(path, position_as_input(&referee, seat))?;
    }
    let chosen = if let PlayerKind::Level(level) = player.kind {
        let mut built_in = G::player(level, referee.player_seed(seat), player.threads);
        let clock = WallClock::start(player.clock, stop);
        built_in.choose(&referee.view(seat), &clock).context("it had no move")
    } else {
        let command = player.command(&BotLimits::default())?.context("it is no bot")?;
        ask_bot(&command, &referee, seat, stop)
    };
    output::print(chosen.with_context(|| format!("{} gave no legal move", player.label))?);
    Ok(())
}
