//! The bot's side of the protocol: following a game from the referee's lines.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use lionshare_core::{Seat, Seed};
use lionshare_games::{GameKind, RuleOptions};
use lionshare_triangles::Point;

use crate::ProtocolGame;

pub type Lines<'a> = &'a mut dyn Iterator<Item = Result<String>>;

/// Answers the greeting, and gives the game and its `game` line, unless the lines end first.
pub fn await_game(
    lines: Lines,
    mut answer: impl FnMut(&str) -> Result<()>,
) -> Result<Option<(GameKind, String)>> {
    while let Some(line) = lines.next().transpose()? {
        match words_of(&line)[..] {
            ["lionshare", ..] => answer("ready")?,
            ["game", name, ..] => return Ok(Some((name.parse()?, line))),
            _ => {}
        }
    }
    Ok(None)
}

/// What a bot knows of its game.
#[derive(Debug)]
pub struct Follower<G> {
    /// The game so far. It never has a sealed offer.
    pub game: G,
    pub seat: Seat,
    /// For the bot's own randomness.
    pub seed: Seed,
    last_cutter_line: String,
}

impl<G: ProtocolGame> Follower<G> {
    pub fn new(game_line: &str) -> Result<Self> {
        Self::from_words(&words_of(game_line)).with_context(|| cannot_follow(game_line))
    }

    fn from_words(words: &[&str]) -> Result<Self> {
        let options = RuleOptions {
            side: value(words, "side")?,
            sizes: list(words, "sizes", ',', |size| Ok(size.parse()?))?,
            points: None,
            board: list(words, "points", ';', parse_point)?,
            scoring: value(words, "scoring")?,
            clearance: value(words, "clearance")?,
            extra_move: value(words, "extra_move")?.unwrap_or(false),
        };
        let seat = parse_seat(&value::<String>(words, "seat")?.context("it has no seat")?)?;
        let seed = Seed(value(words, "seed")?.unwrap_or(0));
        let game = G::new(G::rules_for(&options, seed)?);
        Ok(Follower { game, seat, seed, last_cutter_line: String::new() })
    }

    /// Follows the lines until one asks for a move, and gives the time left. `None` at the end.
    pub fn await_question(&mut self, lines: Lines) -> Result<Option<Duration>> {
        for line in lines {
            let line = line?;
            let words = words_of(&line);
            let time_left = self.follow(&words).with_context(|| cannot_follow(&line))?;
            match words.first() {
                Some(&("go" | "pick" | "end")) => return Ok(time_left),
                Some(&"cutter") => self.last_cutter_line = line,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Gives the time left, if the line is a question.
    fn follow(&mut self, words: &[&str]) -> Result<Option<Duration>> {
        match words {
            ["go" | "pick", ..] => {
                let left = value(words, "time")?.context("it has no time")?;
                ensure!(self.game.turn().awaits(self.seat), "it isn't my turn");
                return Ok(Some(Duration::from_millis(left)));
            }
            ["played", seat, text, ..] => self.game.play_text(parse_seat(seat)?.into(), text)?,
            _ => self.game.follow_draft_line(words, &words_of(&self.last_cutter_line))?,
        }
        Ok(None)
    }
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
