//! The class `Batch`.

mod environments;
mod masks;
mod starts;
mod threads;

use anyhow::{Error, anyhow, ensure};
use lionshare_core::Level;
use lionshare_games::with_game;
use lionshare_system::{StopSignal, check_engine_allowed};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArrayDyn, PyUntypedArray};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use self::environments::{AnyEnvironments, Environments, Rows, Settings};
use self::masks::{ByteMask, Packable};
use self::starts::Starts;
use crate::any_game::with_any_game;
use crate::arguments::{self, OptionalArgument};
use crate::encoding::ArrayEncoding;
use crate::error::Result;
use crate::game::Game;
use crate::interrupts::interruptible;

const KEYWORDS: [&str; 5] = ["seed", "reward", "threads", "positions", "packed"];
const MAX_GAMES: usize = 1 << 20;
/// Of observations and masks together.
const MAX_BYTES: usize = 4 << 30;

/// An array that a batch writes, and the read-only view of it that Python gets.
struct SharedArray<T> {
    array: Py<PyArrayDyn<T>>,
    view: Py<PyAny>,
}

impl<T: Element> SharedArray<T> {
    fn zeros(py: Python, shape: &[usize]) -> PyResult<Self> {
        Self::zeros_shown_as::<T>(py, shape)
    }

    fn zeros_shown_as<Shown: Element>(py: Python, shape: &[usize]) -> PyResult<Self> {
        // NumPy's own function raises where the crate's would panic.
        let array = py.import("numpy")?.call_method1("zeros", (shape, numpy::dtype::<T>(py)))?;
        let view = array.call_method1("view", (numpy::dtype::<Shown>(py),))?;
        view.getattr("flags")?.setattr("writeable", false)?;
        Ok(SharedArray { array: array.cast_into()?.unbind(), view: view.unbind() })
    }
}

impl<'py, T> IntoPyObject<'py> for &SharedArray<T> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(self.view.bind(py).clone())
    }
}

/// Many games of "cookies" or "triangles", stepped together on `threads` threads, or else all cores.
///
/// Its arrays have a row for each game. They are read-only, and every step overwrites them. A game
/// that ends is replaced at once by a new one. `reward` is "win" or "margin". With `positions`, a
/// list of games, its games start from those in turn. With `packed`, a mask has a bit for each action.
#[pyclass(sequence, module = "lionshare")]
pub struct Batch {
    games: Box<dyn AnyEnvironments>,
    count: usize,
    action_count: usize,
    is_packed: bool,
    /// Each mover's observation, as float32.
    #[pyo3(get)]
    observations: SharedArray<f32>,
    /// Each mover's action mask, as int8. Packed, it is uint8, as `np.packbits` makes with `bitorder="little"`.
    #[pyo3(get)]
    masks: SharedArray<u8>,
    /// Each game's mover, as int8.
    #[pyo3(get)]
    seats: SharedArray<i8>,
    /// What the last step paid seat 0 and seat 1, as float32.
    #[pyo3(get)]
    rewards: SharedArray<f32>,
    /// Whether the last step ended the game. If so, all but the rewards are of the next one.
    #[pyo3(get)]
    done: SharedArray<bool>,
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (game, count, *, seed = None, reward = "win", threads = None, positions = None, packed = false, **rules))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        game: &Bound<PyAny>,
        count: &Bound<PyAny>,
        seed: OptionalArgument,
        reward: &str,
        threads: OptionalArgument,
        positions: OptionalArgument,
        packed: bool,
        rules: Option<&Bound<PyDict>>,
    ) -> Result<Batch> {
        let (py, kind, reward) = (count.py(), arguments::game_kind(game)?, reward.parse()?);
        let (count, seed) =
            (arguments::within("count", count, 1..=MAX_GAMES)?, arguments::seed(seed)?);
        let threads = arguments::threads(threads)?;
        let (games, [size, mask_size], action_count): (Box<dyn AnyEnvironments>, _, _) = with_game!(kind, G => {
            let starts = match (positions, rules) {
                (None, _) => Starts::<G>::NewGames(arguments::rule_options(kind, rules, &KEYWORDS)?),
                (Some(positions), None) => Starts::positions(positions)?,
                _ => Err(anyhow!("positions have their own rules, so they take no rule option"))?,
            };
            let sample = starts.game(0, &mut seed.rng())?;
            let actions = sample.position().action_count();
            let sizes = [sample.position().observation_size(), if packed { actions.div_ceil(8) } else { actions }];
            check_bytes(count, sizes)?;
            let settings = Settings { starts, reward, sizes };
            let games: Box<dyn AnyEnvironments> = match packed {
                true => Box::new(Environments::<G, <G as Packable>::PackedMask>::new(&sample, count, settings, threads)),
                false => Box::new(Environments::<G, ByteMask>::new(&sample, count, settings, threads)),
            };
            (games, sizes, actions)
        });
        let new_masks = if packed { SharedArray::zeros } else { SharedArray::zeros_shown_as::<i8> };
        let mut batch = Batch {
            games,
            count,
            action_count,
            observations: SharedArray::zeros(py, &[count, size])?,
            is_packed: packed,
            masks: new_masks(py, &[count, mask_size])?,
            seats: SharedArray::zeros(py, &[count])?,
            rewards: SharedArray::zeros(py, &[count, 2])?,
            done: SharedArray::zeros(py, &[count])?,
        };
        batch.write_arrays(py, |games, rows| games.reset(Some(seed), rows))?;
        Ok(batch)
    }

    /// Starts every game afresh. The same seed and actions give the same games on any number of threads.
    #[pyo3(signature = (seed = None))]
    fn reset(&mut self, py: Python, seed: OptionalArgument) -> Result<()> {
        let seed = seed.map(|_| arguments::seed(seed)).transpose()?;
        Ok(self.write_arrays(py, |games, rows| games.reset(seed, rows))?)
    }

    /// Plays an action in each game. If one is illegal, it raises `ValueError` and plays none.
    fn step(&mut self, actions: &Bound<PyAny>) -> Result<()> {
        let (py, actions) = (actions.py(), self.legal_actions(actions)?);
        Ok(self.write_arrays(py, |games, rows| games.step(&actions, rows))?)
    }

    /// Each mover's action by a fixed level: "random", "easy", "medium" or "hard".
    fn choose<'py>(
        &mut self,
        py: Python<'py>,
        level: &Bound<PyAny>,
    ) -> Result<Bound<'py, PyArray1<i64>>> {
        check_engine_allowed()?;
        let (level, mut actions) = (arguments::level(level)?, vec![0; self.count]);
        let masks = self.masks.array.bind(py).try_readonly().map_err(Error::from)?;
        let masks = masks.as_slice().map_err(Error::from)?;
        let mut choose = |stop: &StopSignal| self.games.choose(level, masks, &mut actions, stop);
        match level {
            Level::Random | Level::Easy => py.detach(|| choose(&StopSignal::new())),
            Level::Medium | Level::Hard => interruptible(py, choose),
            _ => Err(anyhow!(
                "a batch has no clock, so its levels are random, easy, medium and hard"
            )),
        }?;
        Ok(PyArray1::from_vec(py, actions))
    }

    fn __len__(&self) -> usize {
        self.count
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let builtins = this.py().import("builtins")?;
        let indexes = builtins.call_method1("range", (this.len()?,))?;
        builtins.call_method1("map", (this.getattr("__getitem__")?, indexes))
    }

    /// A copy of one of the games.
    fn __getitem__(&self, py: Python, index: isize) -> PyResult<Py<PyAny>> {
        let place = if index < 0 { index + self.count as isize } else { index };
        match usize::try_from(place).ok().filter(|&place| place < self.count) {
            Some(place) => Game(self.games.game(place)).into_object(py),
            None => {
                Err(PyIndexError::new_err(format!("a batch of {} has no game {index}", self.count)))
            }
        }
    }
}

impl Batch {
    /// Lends the arrays to `work`, without the GIL.
    fn write_arrays(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut dyn AnyEnvironments, Rows) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let mut observations = self.observations.array.bind(py).try_readwrite()?;
        let mut masks = self.masks.array.bind(py).try_readwrite()?;
        let mut seats = self.seats.array.bind(py).try_readwrite()?;
        let mut rewards = self.rewards.array.bind(py).try_readwrite()?;
        let mut done = self.done.array.bind(py).try_readwrite()?;
        let rows = Rows {
            observations: observations.as_slice_mut()?,
            masks: masks.as_slice_mut()?,
            seats: seats.as_slice_mut()?,
            rewards: rewards.as_slice_mut()?,
            done: done.as_slice_mut()?,
        };
        py.detach(|| work(&mut *self.games, rows))
    }

    /// The actions, if there is a legal one for each game.
    fn legal_actions(&self, actions: &Bound<PyAny>) -> anyhow::Result<Vec<usize>> {
        let (py, count) = (actions.py(), self.count);
        let actions = match actions.cast::<PyArray1<i64>>() {
            Ok(actions) if actions.len() == count => actions.clone(),
            _ => self.as_integers(actions)?,
        };
        let (actions, masks) = (actions.try_readonly()?, self.masks.array.bind(py).try_readonly()?);
        let masks = masks.as_slice()?.chunks(masks.len() / count);
        let legal = actions.as_array().into_iter().zip(masks).enumerate().map(
            |(index, (&action, mask))| {
                let place = usize::try_from(action).ok().filter(|&place| match self.is_packed {
                    true => mask.get(place / 8).is_some_and(|byte| byte >> (place % 8) & 1 == 1),
                    false => mask.get(place) == Some(&1),
                });
                place.ok_or_else(|| self.refusal(index, action).context(format!("game {index}")))
            },
        );
        legal.collect()
    }

    fn as_integers<'py>(
        &self,
        actions: &Bound<'py, PyAny>,
    ) -> anyhow::Result<Bound<'py, PyArray1<i64>>> {
        let (count, given) =
            (self.count, actions.py().import("numpy")?.call_method1("asarray", (actions,))?);
        let given = given.cast_into::<PyUntypedArray>().map_err(PyErr::from)?;
        let (shape, kind) = (given.shape(), given.dtype());
        ensure!(
            shape == [count],
            "{count} games need {count} actions, not an array of the shape {shape:?}"
        );
        ensure!(
            b"iu".contains(&kind.kind()),
            PyTypeError::new_err(format!("actions are integers, not {kind}"))
        );
        Ok(given.call_method1("astype", ("int64",))?.cast_into().map_err(PyErr::from)?)
    }

    fn refusal(&self, index: usize, action: i64) -> Error {
        let action_within = usize::try_from(action).ok().filter(|&place| place < self.action_count);
        let tried = action_within.map(
            |action| with_any_game!(&mut self.games.game(index), game => game.play_action(action)),
        );
        let last = self.action_count - 1;
        tried
            .and_then(anyhow::Result::err)
            .unwrap_or_else(|| anyhow!("action must be from 0 to {last}, not {action}"))
    }
}

fn check_bytes(count: usize, [observation, mask]: [usize; 2]) -> anyhow::Result<()> {
    let most = MAX_BYTES / (observation * size_of::<f32>() + mask);
    ensure!(
        count <= most,
        "a batch's arrays are at most 4 GB, which is {most} of these games, not {count}"
    );
    Ok(())
}
