//! What each game says in the bot protocol, and a built-in player that listens to it.

use std::fmt::Write as _;
use std::io::{BufRead, Write};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use lionshare_core::{Actor, Game, Level, Seat, Seed};

use crate::{Deadline, GameKind, Hosted, RuleOptions, Stop, with_game};

/// A game's words in the bot protocol. The defaults suit moves that are all made in the open.
pub trait Spoken: Game {
    /// The `key=value` words of the `game` line that give the rules.
    fn settings(&self) -> String;

    /// The line that asks for a move, without its time.
    fn question(&self) -> String {
        "go".to_owned()
    }

    /// Writes the lines that tell the history from step `from` on.
    fn write_news(&self, from: usize, text: &mut String) {
        write_played(self, from, text);
    }

    /// Follows a line other than `played`, which came after the line `previous`.
    ///
    /// # Errors
    /// If the line is this game's, and makes no sense now.
    fn hear(&mut self, _words: &[&str], _previous: &[&str]) -> Result<()> {
        Ok(())
    }
}

pub(crate) fn write_played<G: Game>(game: &G, from: usize, text: &mut String) {
    for step in &game.history()[from..] {
        if let Actor::Seat(seat) = step.actor {
            let _ = writeln!(text, "played {seat} {}", step.played);
        }
    }
}

/// Plays one game as a protocol bot.
///
/// # Errors
/// If a pipe fails, or a line makes no sense. The error quotes the line.
pub fn serve_bot(
    level: Level,
    threads: usize,
    input: impl BufRead,
    mut output: impl Write,
) -> Result<()> {
    let mut lines = input.lines();
    while let Some(line) = lines.next().transpose()? {
        match Vec::from_iter(line.split_whitespace())[..] {
            ["lionshare", ..] => writeln!(output, "ready").and_then(|()| output.flush())?,
            ["game", name, ref words @ ..] => {
                return with_game!(name.parse::<GameKind>()?, G => {
                    let start = start::<G>(words).with_context(|| cannot_follow(&line))?;
                    follow(level, threads, start, lines, output)
                });
            }
            _ => {}
        }
    }
    Ok(())
}

fn cannot_follow(line: &str) -> String {
    format!("cannot follow the line \"{:.200}\"", line.escape_debug().to_string())
}

fn start<G: Hosted>(words: &[&str]) -> Result<(G, Seat, Seed)> {
    let numbers = |text: &str| text.split(',').map(str::parse).collect::<Result<Vec<i32>, _>>();
    let point = |text: &str| -> Result<_> {
        Ok(<[i32; 2]>::try_from(numbers(text)?).map_err(|_| anyhow!("a point is x,y"))?.into())
    };
    let options = RuleOptions {
        side: value(words, "side")?,
        sizes: list(words, "sizes", ',', |size| Ok(size.parse()?))?,
        points: None,
        board: list(words, "points", ';', point)?,
        scoring: value(words, "scoring")?,
        clearance: value(words, "clearance")?,
        extra_move: value(words, "extra_move")?.unwrap_or(false),
    };
    let seat = value::<String>(words, "seat")?.context("it has no seat")?;
    let seed = Seed(value(words, "seed")?.unwrap_or(0));
    Ok((G::new(G::rules_for(&options, seed)?), parse_seat(&seat)?, seed))
}

fn follow<G: Hosted>(
    level: Level,
    threads: usize,
    (mut game, seat, seed): (G, Seat, Seed),
    lines: impl Iterator<Item = std::io::Result<String>>,
    mut output: impl Write,
) -> Result<()> {
    let (mut player, mut previous, stop) =
        (G::player(level, seed, threads), String::new(), Stop::new());
    for line in lines {
        let line = line?;
        let words = Vec::from_iter(line.split_whitespace());
        let mut obey = || match words[..] {
            ["go" | "pick", ..] => {
                let left = value(&words, "time")?.context("it has no time")?;
                let clock = Deadline::start(Duration::from_millis(left), &stop);
                let chosen = player.choose(&game.view(seat), &clock).context("it isn't my turn")?;
                writeln!(output, "move {chosen}")?;
                Ok(output.flush()?)
            }
            ["played", mover, text, ..] => Ok(game.play_text(parse_seat(mover)?.into(), text)?),
            _ => game.hear(&words, &Vec::from_iter(previous.split_whitespace())),
        };
        obey().with_context(|| cannot_follow(&line))?;
        match words.first() {
            Some(&"end") => break,
            Some(&"cutter") => previous = line,
            _ => {}
        }
    }
    Ok(())
}

fn parse_seat(text: &str) -> Result<Seat> {
    Seat::try_from(text.parse::<u8>()?).map_err(anyhow::Error::msg)
}

fn value<T: FromStr>(words: &[&str], key: &str) -> Result<Option<T>> {
    let text = words.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    text.map(|text| text.parse().map_err(|_| anyhow!("{key} cannot be {text:.40}"))).transpose()
}

fn list<T>(
    words: &[&str],
    key: &str,
    separator: char,
    parse: impl Fn(&str) -> Result<T>,
) -> Result<Option<Vec<T>>> {
    let items = value::<String>(words, key)?.map(|text| text.split(separator).map(parse).collect());
    items.transpose().with_context(|| format!("bad {key}"))
}
