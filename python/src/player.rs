//! The class `Player`.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Context;
use lionshare_arena::{PlayerKind, PlayerSpec};
use lionshare_core::{BySeat, Clock, Level, Seed, Step};
use lionshare_system::{StopSignal, WallClock, check_engine_allowed};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::any_game::with_any_game;
use crate::arguments::{self, OptionalArgument};
use crate::encoding::ArrayEncoding;
use crate::error::Result;
use crate::game::Game;
use crate::interrupts::interruptible;
use crate::sequential::SequentialGame;

/// A built-in player: "random", "easy", "medium", "hard" or "engine".
///
/// It can take either seat, or both, in one game after another. `time` is the engine's clock for a
/// whole game, in seconds, and is full again whenever the engine is shown another game. In a match,
/// the engine also keeps to the referee's clock.
#[pyclass(frozen, module = "lionshare")]
pub struct Player {
    level: Level,
    seed: Seed,
    is_seed_given: bool,
    clock: Duration,
    threads: usize,
    /// With the seed, this is all of a fixed level's state.
    moves_chosen: AtomicU64,
    /// The engine's state in each seat.
    engine_states: Mutex<EngineStates>,
}

/// Each is an [`EngineState`] of some game.
type EngineStates = BySeat<Option<Box<dyn Any + Send>>>;

/// What the engine keeps between its moves in one game.
struct EngineState<G: ArrayEncoding> {
    player: Box<dyn lionshare_core::Player<G>>,
    time_left: Duration,
    rules: G::Rules,
    /// The history when it last moved.
    seen: Vec<Step<G::Move>>,
}

impl<G: ArrayEncoding> EngineState<G> {
    fn is_continued_by(&self, game: &G) -> bool {
        let new_moves = game.history().strip_prefix(&self.seen[..]);
        new_moves.is_some_and(|moves| !moves.is_empty()) && *game.rules() == self.rules
    }
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (level, *, seed = None, time = None, threads = None))]
    fn new(
        level: &Bound<PyAny>,
        seed: OptionalArgument,
        time: OptionalArgument,
        threads: OptionalArgument,
    ) -> Result<Player> {
        check_engine_allowed()?;
        let level = arguments::level(level)?;
        let default = PlayerSpec::new("", PlayerKind::Level(level));
        Ok(Player {
            level,
            seed: arguments::seed(seed)?,
            is_seed_given: seed.is_some(),
            clock: time.map_or(Ok(default.clock), arguments::time)?,
            threads: threads.map_or(Ok(default.threads), |_| arguments::threads(threads))?,
            moves_chosen: AtomicU64::new(0),
            engine_states: Mutex::default(),
        })
    }

    /// The level's name.
    #[getter]
    fn level(&self) -> &str {
        self.level.name()
    }

    /// What its caller chose, by which a tournament knows it. A random seed differs in each run.
    #[getter]
    fn _settings(&self) -> (&str, Option<u64>, f64, usize) {
        let seed = self.is_seed_given.then_some(self.seed.0);
        (self.level.name(), seed, self.clock.as_secs_f64(), self.threads)
    }

    /// A move for the game's mover, as text. It sees no sealed offer, and doesn't change the game.
    fn choose(&self, game: &Bound<PyAny>) -> Result<String> {
        let py = game.py();
        Ok(with_any_game!(Game::snapshot(game)?, game => match self.level {
            Level::Hard | Level::Engine => interruptible(py, |stop| self.choose_move(&game, stop)),
            _ => py.detach(|| self.choose_move(&game, &StopSignal::new())),
        })?)
    }

    fn __getnewargs_ex__(&self, py: Python) -> PyResult<((&str,), Py<PyDict>)> {
        let keywords = PyDict::new(py);
        keywords.set_item("seed", self.seed.0)?;
        keywords.set_item("time", self.clock.as_secs_f64())?;
        keywords.set_item("threads", self.threads)?;
        Ok(((self.level.name(),), keywords.unbind()))
    }

    fn __getstate__(&self) -> u64 {
        self.moves_chosen.load(Ordering::Relaxed)
    }

    #[pyo3(signature = (moves_chosen, /))]
    fn __setstate__(&self, moves_chosen: u64) {
        self.moves_chosen.store(moves_chosen, Ordering::Relaxed);
    }

    fn __repr__(&self) -> String {
        format!("Player('{}', seed={})", self.level, self.seed.0)
    }
}

impl Player {
    fn choose_move<G: ArrayEncoding>(
        &self,
        game: &SequentialGame<G>,
        stop: &StopSignal,
    ) -> anyhow::Result<String> {
        let referees_clock = game.time_left().unwrap_or(Duration::MAX);
        let (game, seat) = (game.position(), game.checked_mover()?);
        let seed = self.seed.child("move", self.moves_chosen.fetch_add(1, Ordering::Relaxed));
        let kept = self.engine_states()[seat]
            .take()
            .and_then(|kept| kept.downcast::<EngineState<G>>().ok());
        let (mut player, time_left) = match kept.filter(|kept| kept.is_continued_by(game)) {
            Some(kept) => (kept.player, kept.time_left),
            None => (G::player(self.level, seed, self.threads), self.clock),
        };
        let clock = WallClock::start(time_left.min(referees_clock), stop);
        let chosen = player.choose(&game.view(seat), &clock);
        if self.level == Level::Engine {
            let (rules, seen) = (game.rules().clone(), game.history().to_vec());
            self.engine_states()[seat] =
                Some(Box::new(EngineState { player, time_left: clock.left(), rules, seen }));
        }
        Ok(chosen.context("the player has no move")?.to_string())
    }

    fn engine_states(&self) -> MutexGuard<'_, EngineStates> {
        self.engine_states.lock().expect("nothing panics while it holds the engine's states")
    }
}
