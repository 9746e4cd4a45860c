//! A game as Python plays it: one seat at a time, and with chance's moves made for it.

use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use lionshare_arena::{GameKind, RuleOptions, board_seed, draw_if_due, with_game};
use lionshare_cookies::Cookies;
use lionshare_core::{Actor, Record, Score, Seat, Seed, Turn};
use lionshare_triangles::Triangles;

use crate::encoding::Encoded;

#[derive(Clone, Debug)]
pub struct Table<G> {
    pub game: G,
    /// Without a seed for them, the game waits to be given chance's moves.
    pub dice: Option<Seed>,
}

/// What an agent is paid for.
#[derive(Clone, Copy, Debug)]
pub enum Reward {
    Win,
    Margin,
}

impl FromStr for Reward {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Reward> {
        match name {
            "win" => Ok(Reward::Win),
            "margin" => Ok(Reward::Margin),
            _ => bail!("reward is \"win\" or \"margin\", not {name:?}"),
        }
    }
}

impl<G: Encoded> Table<G> {
    /// A new game, on the board that a match with this seed starts with.
    pub fn new(options: &RuleOptions, seed: Seed) -> Result<Self> {
        Ok(Table { game: G::new(G::rules_for(options, board_seed(seed, 0))?), dice: Some(seed) })
    }

    /// The position after a record's moves, and then any offer that is still sealed.
    pub fn resume(record: &Record, sealed: Option<&str>, dice: Option<Seed>) -> Result<Self> {
        let mut table = Table { game: record.replay()?, dice };
        table.roll();
        sealed.map_or(Ok(()), |offer| table.play_text(offer))?;
        Ok(table)
    }

    pub fn mover(&self) -> Option<Seat> {
        let turn = self.game.turn();
        Seat::BOTH.into_iter().find(|&seat| turn.awaits(seat))
    }

    pub fn awaited(&self) -> Result<Seat> {
        ensure!(self.game.turn() != Turn::Chance, "the game is waiting for the draw");
        self.mover().context("the game is over")
    }

    /// Seat 1's offer completes a pair, so only seat 0's can be sealed.
    pub fn sealed(&self) -> Option<String> {
        self.game.sealed(Seat::First).map(|offer| offer.to_string())
    }

    /// The sum of seat 0's rewards so far. Seat 1's is its negative.
    pub fn earnings(&self, reward: Reward) -> Score {
        let margin = self.game.score().margin(Seat::First);
        match reward {
            Reward::Margin => margin,
            Reward::Win if self.game.turn() == Turn::Over => Score::whole(margin.halves().signum()),
            Reward::Win => Score::default(),
        }
    }

    pub fn play_text(&mut self, text: &str) -> Result<()> {
        let actor = self.game.turn().next_actor().context("the game is over")?;
        if let Err(error) = self.game.play_text(actor, text) {
            self.game = self
                .redrawn(text)
                .ok_or(error)
                .with_context(|| format!("move {:?}", format!("{text:.100}")))?;
        }
        self.roll();
        Ok(())
    }

    pub fn play_action(&mut self, action: usize) -> Result<()> {
        let seat = self.awaited()?;
        let played = self.game.decode(seat, action).with_context(|| format!("action {action}"))?;
        self.game
            .play(seat.into(), played)
            .with_context(|| format!("action {action} ({played})"))?;
        self.roll();
        Ok(())
    }

    /// Fills a mask that starts as zeros.
    pub fn write_mask(&self, mask: &mut [i8]) {
        if let Some(mover) = self.mover() {
            self.game.write_mask(mover, &mut mask[self.game.live_actions()]);
        }
    }

    /// The game with `text` for the draw that was just made, so that a record's moves can be played.
    fn redrawn(&self, text: &str) -> Option<G> {
        self.game
            .history()
            .last()
            .filter(|step| step.actor == Actor::Chance && self.sealed().is_none())?;
        let mut record = Record::of(&self.game);
        *record.moves.last_mut()? = text.to_owned();
        record.replay().ok()
    }

    fn roll(&mut self) {
        if let Some(dice) = self.dice {
            draw_if_due(&mut self.game, dice);
        }
    }
}

/// A table of either game. [`with_table!`] gives its type back.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "each is alone in a Python object")]
pub enum AnyTable {
    Cookies(Table<Cookies>),
    Triangles(Table<Triangles>),
}

/// Evaluates an expression with a name bound to an [`AnyTable`]'s own table.
macro_rules! with_table {
    ($any:expr, $table:ident => $body:expr) => {
        match $any {
            $crate::table::AnyTable::Cookies($table) => $body,
            $crate::table::AnyTable::Triangles($table) => $body,
        }
    };
}
pub(crate) use with_table;

impl AnyTable {
    pub fn new(kind: GameKind, options: &RuleOptions, seed: Seed) -> Result<AnyTable> {
        with_game!(kind, G => Ok(Table::<G>::new(options, seed)?.into()))
    }
}

impl From<Table<Cookies>> for AnyTable {
    fn from(table: Table<Cookies>) -> AnyTable {
        AnyTable::Cookies(table)
    }
}

impl From<Table<Triangles>> for AnyTable {
    fn from(table: Table<Triangles>) -> AnyTable {
        AnyTable::Triangles(table)
    }
}
