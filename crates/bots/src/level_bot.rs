//! A built-in player on the bot's side of the protocol: `lionshare bot LEVEL`.

use std::io::{self, BufRead, Write};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use lionshare_core::{Level, Player, Seat, Seed};
use lionshare_games::{GameKind, RuleOptions, with_game};
use lionshare_system::{StopSignal, WallClock};
use lionshare_triangles::Point;

use crate::ProtocolGame;

/// Plays one game as a protocol bot.
///
/// # Errors
/// If a pipe fails, or a line makes no sense. The error quotes the line.
pub fn run_level_as_bot(
    level: Level,
    threads: usize,
    input: impl BufRead,
    mut output: impl Write,
) -> Result<()> {
    let mut lines = input.lines();
    while let Some(line) = lines.next().transpose()? {
        match words_of(&line)[..] {
            ["lionshare", ..] => answer(&mut output, "ready")?,
            ["game", name, ref words @ ..] => {
                return with_game!(name.parse::<GameKind>()?, G => {
                    let bot = LevelBot::<G>::new(level, threads, words);
                    bot.with_context(|| cannot_follow(&line))?.play(lines, output)
                });
            }
            _ => {}
        }
    }
    Ok(())
}

struct LevelBot<G> {
    player: Box<dyn Player<G>>,
    game: G,
    seat: Seat,
    last_cutter_line: String,
}

impl<G: ProtocolGame> LevelBot<G> {
    /// `words` are the `key=value` words of the `game` line.
    fn new(level: Level, threads: usize, words: &[&str]) -> Result<Self> {
        let options = RuleOptions {
            side: value(words, "side")?,
            sizes: list(words, "sizes", ',', |size| Ok(size.parse()?))?,
            points: None,
            board: list(words, "points", ';', parse_point)?,
            scoring: value(words, "scoring")?,
            clearance: value(words, "clearance")?,
            extra_move: value(words, "extra_move")?.unwrap_or(false),
        };
        let seat = value::<String>(words, "seat")?.context("it has no seat")?;
        let seed = Seed(value(words, "seed")?.unwrap_or(0));
        Ok(LevelBot {
            game: G::new(G::rules_for(&options, seed)?),
            seat: parse_seat(&seat)?,
            player: G::player(level, seed, threads),
            last_cutter_line: String::new(),
        })
    }

    fn play(
        mut self,
        lines: impl Iterator<Item = io::Result<String>>,
        mut output: impl Write,
    ) -> Result<()> {
        for line in lines {
            let line = line?;
            let words = words_of(&line);
            self.follow(&words, &mut output).with_context(|| cannot_follow(&line))?;
            match words.first() {
                Some(&"end") => break,
                Some(&"cutter") => self.last_cutter_line = line,
                _ => {}
            }
        }
        Ok(())
    }

    fn follow(&mut self, words: &[&str], output: &mut impl Write) -> Result<()> {
        match words {
            ["go" | "pick", ..] => {
                let left = Duration::from_millis(value(words, "time")?.context("it has no time")?);
                let stop = StopSignal::new();
                let (view, clock) = (self.game.view(self.seat), WallClock::start(left, &stop));
                let chosen = self.player.choose(&view, &clock).context("it isn't my turn")?;
                Ok(answer(output, &format!("move {chosen}"))?)
            }
            ["played", seat, text, ..] => {
                Ok(self.game.play_text(parse_seat(seat)?.into(), text)?)
            }
            _ => self.game.follow_draft_line(words, &words_of(&self.last_cutter_line)),
        }
    }
}

fn answer(output: &mut impl Write, line: &str) -> io::Result<()> {
    writeln!(output, "{line}")?;
    output.flush()
}

fn words_of(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn cannot_follow(line: &str) -> String {
    format!("cannot follow the line \"{:.200}\"", line.escape_debug().to_string())
}

fn parse_seat(text: &str) -> Result<Seat> {
    Seat::try_from(text.parse::<u8>()?).map_err(anyhow::Error::msg)
}

fn parse_point(text: &str) -> Result<Point> {
    let (x, y) = text.split_once(',').context("a point is x,y")?;
    Ok(Point { x: x.parse()?, y: y.parse()? })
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
