//! The `lionshare` program: arguments in, results out.
//!
//! This crate is the inside of the program, and may change in any release. What is promised is
//! the command line.

mod duel;
mod options;
mod output;
mod replay;
mod serve;
mod shapes;

use std::ffi::OsString;
use std::io;

use anyhow::Result;
use clap::{Parser, Subcommand};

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
    /// Play games between two players, and say who was stronger
    Match(Box<duel::Arguments>),
    /// Check every record in a file
    Replay(replay::Arguments),
    /// Draw or count the cutters of a size
    Shapes(shapes::Arguments),
}

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let Err(error) = dispatch(words) else { return 0 };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        return usage.exit_code() as u8;
    }
    // A reader such as `head` has seen enough.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return 0;
    }
    output::report(&error);
    1
}

fn dispatch(words: impl IntoIterator<Item = OsString>) -> Result<()> {
    let arguments = CommandLine::try_parse_from(words)?;
    match arguments.command.unwrap_or(Command::Serve(arguments.serve)) {
        Command::Serve(arguments) => serve::run(arguments),
        Command::Match(arguments) => duel::run(*arguments),
        Command::Replay(arguments) => replay::run(arguments),
        Command::Shapes(arguments) => shapes::run(arguments),
    }
}

/// A mistake on the command line that the parser can't see. It exits with status 2.
fn usage(mistake: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{mistake:#}\n")).into()
}
