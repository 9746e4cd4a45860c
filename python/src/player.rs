//! The class `Player`.

use std::any::Any;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Error};
use lionshare_arena::{Deadline, Entrant, Kind, Stop};
use lionshare_core::{BySeat, Clock, Level, Seed, Step};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, Given};
use crate::encoding::Encoded;
use crate::error::Result;
use crate::game::Game;
use crate::table::{Table, with_table};
use crate::waiting::interruptible;

/// A built-in player: "random", "easy", "medium", "hard" or "engine".
///
/// `time` is the engine's clock for a whole game, in seconds. A player can take either seat, or
/// both. When it is shown another game it starts afresh, with a full clock.
#[pyclass(module = "lionshare")]
pub struct Player {
    level: Level,
    seed: Seed,
    clock: Duration,
    threads: usize,
    sittings_begun: u64,
    /// Each seat's [`Sitting`]. The lock is never taken, and only lets threads share the class.
    sittings: Mutex<BySeat<Option<Box<dyn Any + Send>>>>,
}

/// A player's part in one game.
struct Sitting<G: Encoded> {
    player: Box<dyn lionshare_core::Player<G>>,
    time_left: Duration,
    rules: G::Rules,
    /// The history when it last moved.
    seen: Vec<Step<G::Move>>,
}

impl<G: Encoded> Sitting<G> {
    fn is_continued_by(&self, game: &G) -> bool {
        let has_gone_on =
            game.history().strip_prefix(&self.seen[..]).is_some_and(|new| !new.is_empty());
        has_gone_on && *game.rules() == self.rules
    }
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (level, *, seed = None, time = None, threads = None))]
    fn new(level: &str, seed: Given, time: Option<f64>, threads: Given) -> Result<Player> {
        let level = level.parse().map_err(Error::msg)?;
        let usual = Entrant::new("", Kind::Level(level));
        Ok(Player {
            level,
            seed: arguments::seed(seed)?,
            clock: arguments::time(time)?.unwrap_or(usual.clock),
            threads: threads.map_or(Ok(usual.threads), |_| arguments::threads(threads))?,
            sittings_begun: 0,
            sittings: Mutex::default(),
        })
    }

    /// A move for the game's mover, as text. It sees no sealed offer, and doesn't change the game.
    fn choose(&mut self, game: &Bound<Game>) -> Result<String> {
        // A copy leaves the game free for other threads meanwhile.
        let (py, table) = (game.py(), game.try_borrow().map_err(PyErr::from)?.0.clone());
        Ok(with_table!(table, table => match self.level {
            Level::Hard | Level::Engine => interruptible(py, |stop| self.think(&table, stop)),
            _ => py.detach(|| self.think(&table, &Stop::new())),
        })?)
    }

    /// A copy or a pickle is the player as it was made, before any game.
    fn __getnewargs_ex__(&self, py: Python) -> PyResult<((&str,), Py<PyDict>)> {
        let keywords = PyDict::new(py);
        keywords.set_item("seed", self.seed.0)?;
        keywords.set_item("time", self.clock.as_secs_f64())?;
        keywords.set_item("threads", self.threads)?;
        Ok(((self.level.name(),), keywords.unbind()))
    }

    fn __repr__(&self) -> String {
        format!("Player('{}', seed={})", self.level, self.seed.0)
    }
}

impl Player {
    fn think<G: Encoded>(&mut self, table: &Table<G>, stop: &Stop) -> anyhow::Result<String> {
        let (game, seat) = (&table.game, table.awaited()?);
        let place = &mut self.sittings.get_mut().expect("it is never locked")[seat];
        let kept = place.take().and_then(|kept| kept.downcast::<Sitting<G>>().ok());
        let mut sitting = kept.filter(|kept| kept.is_continued_by(game)).unwrap_or_else(|| {
            self.sittings_begun += 1;
            let seed = self.seed.child("sitting", self.sittings_begun);
            Box::new(Sitting {
                player: G::player(self.level, seed, self.threads),
                time_left: self.clock,
                rules: game.rules().clone(),
                seen: Vec::new(),
            })
        });
        let deadline = Deadline::start(sitting.time_left, stop);
        let chosen = sitting.player.choose(&game.view(seat), &deadline);
        (sitting.time_left, sitting.seen) = (deadline.left(), game.history().to_vec());
        *place = Some(sitting);
        Ok(chosen.context("the player has no move")?.to_string())
    }
}
