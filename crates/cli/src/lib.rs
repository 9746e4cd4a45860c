//! The `lionshare` program: arguments in, results out.
//!
//! This crate is the inside of the program, and may change in any release. What is promised is
//! the command line.

// These macros panic if their stream is full or closed.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod analyse;
mod ask;
mod cc2;
mod check;
mod class;
mod completions;
mod init;
mod live_view;
mod match_summary;
mod matches;
mod output;
mod positions;
mod progress;
mod puzzles;
mod replay;
mod report;
mod review;
mod serve;
mod shapes;
mod solve;
mod tournament;
mod view;

use std::ffi::OsString;
use std::io;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use lionshare_arena::SettingsError;
use lionshare_arena::tournament::Cluster;
use lionshare_bots::{run_level_as_bot, run_supervisor};
use lionshare_core::Level;
use lionshare_system::check_engine_allowed;
use lionshare_system::options::whole_number;
use lionshare_system::outputs::OverwriteError;
pub use progress::Progress;
pub use review::review_with_progress;

/// Two games of the larger share: cookies and triangles.
///
/// With no command, serves the web app and opens it in the browser.
#[derive(Parser)]
#[command(name = "lionshare", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the web app
    Serve(serve::Arguments),
    /// Open a file of records, or a tournament's database, in the web app
    View(view::Arguments),
    /// Play games between two players, and say who was stronger
    Match(Box<matches::Arguments>),
    /// Play a round robin or a gauntlet, or resume one
    Tournament(Box<tournament::Arguments>),
    /// Give a tournament's standings, without playing
    Report(report::Arguments),
    /// Run a class from a folder of submissions: rounds, a site, grades and appeals
    #[command(subcommand)]
    Class(class::Command),
    /// Write a starter bot in Python, Java or C++, or as one Python function
    Init(init::Arguments),
    /// Play trial games with a bot or a submission, and explain any fault
    Check(Box<check::Arguments>),
    /// Give a player one position, with no clock, and print its move
    Ask(ask::Arguments),
    /// Run a built-in player as a protocol bot
    Bot {
        /// The level
        player: Level,
        /// The threads that the engine searches on
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole_number::<u16>(1..=256))]
        threads: u16,
    },
    /// Play one game as the 2015 course's simulator does, from the folder above cc2/
    Cc2(cc2::Arguments),
    /// Check every record in a file
    Replay(replay::Arguments),
    /// Say where a player's points went, over all its games
    Review(review::Arguments),
    /// Give the engine's values for positions, and their best moves
    Analyse(analyse::Arguments),
    /// Find the exact value of a position, or the equilibrium of a small draft
    Solve(solve::Arguments),
    /// Print puzzles: records whose last position has a winning move to find
    Puzzles(puzzles::Arguments),
    /// Draw or count the cutters of a size
    Shapes(shapes::Arguments),
    /// Print the script with which a shell completes Lionshare's commands and options
    Completions { shell: Shell },
    /// The referee runs this as the parent of each bot, to enforce its limits
    #[command(hide = true)]
    Supervisor { arguments: String },
}

/// Reaches the cluster that `--dask` names.
pub type Connect<'a> = &'a dyn Fn(&str) -> Result<Box<dyn Cluster>>;

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    run_with(words, &|_| {
        bail!("--dask needs the lionshare program of the Python package, with its dask extra")
    })
}

/// As [`run`], for a caller that can reach a cluster.
pub fn run_with(words: impl IntoIterator<Item = OsString>, connect: Connect) -> u8 {
    let error = match dispatch(words, connect) {
        Ok(status) => return status,
        Err(error) if error.is::<SettingsError>() || error.is::<OverwriteError>() => {
            usage_error(error)
        }
        Err(error) => error,
    };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        return usage.exit_code() as u8;
    }
    output::print_error(&error);
    1
}

fn dispatch(words: impl IntoIterator<Item = OsString>, connect: Connect) -> Result<u8> {
    let arguments = CommandLine::try_parse_from(words)?;
    let command = arguments.command.unwrap_or(Command::Serve(arguments.serve));
    if !matches!(command, Command::Replay(_) | Command::Shapes(_) | Command::Init(_)) {
        check_engine_allowed()?;
    }
    let done = match command {
        Command::Serve(arguments) => serve::run(arguments),
        Command::View(arguments) => view::run(arguments),
        Command::Match(arguments) => matches::run(*arguments),
        Command::Tournament(arguments) => tournament::run(*arguments, connect),
        Command::Report(arguments) => report::run(arguments),
        Command::Init(arguments) => init::run(arguments),
        Command::Check(arguments) => check::run(*arguments),
        Command::Ask(arguments) => ask::run(arguments),
        Command::Class(command) => class::run(command, connect),
        Command::Bot { player, threads } => run_bot(player, threads.into()),
        Command::Cc2(arguments) => cc2::run(arguments),
        Command::Replay(arguments) => replay::run(arguments),
        Command::Review(arguments) => review::run(arguments),
        Command::Analyse(arguments) => analyse::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Puzzles(arguments) => puzzles::run(arguments),
        Command::Shapes(arguments) => shapes::run(arguments),
        Command::Completions { shell } => completions::run(shell, CommandLine::command()),
        Command::Supervisor { arguments } => return run_supervisor(&arguments),
    };
    done.and_then(|()| output::check_stdout()).map(|()| 0)
}

fn run_bot(level: Level, threads: usize) -> Result<()> {
    let has_referee_gone = |error: &anyhow::Error| {
        error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
    };
    let played = run_level_as_bot(level, threads, io::stdin().lock(), io::stdout().lock());
    played.or_else(|error| if has_referee_gone(&error) { Ok(()) } else { Err(error) })
}

/// A mistake on the command line that the parser can't see. It exits with status 2.
fn usage_error(mistake: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{mistake:#}\n")).into()
}
