//! The classes `Game`, `Cookies` and `Triangles`.

use anyhow::{Context, anyhow};
use lionshare_arena::GameKind;
use lionshare_core::{BySeat, Game as _, Record, Score, Seat, Turn};
use numpy::PyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice, PyString, PyTuple};

use crate::arguments::{self, Given};
use crate::encoding::Encoded;
use crate::error::Result;
use crate::records::to_python;
use crate::table::{AnyTable, Table, with_table};

/// A game in progress. Start one with `Cookies()` or `Triangles()`.
#[pyclass(subclass, module = "lionshare")]
pub struct Game(pub AnyTable);

/// A game of cookies, from the draft on. In each round seat 0 offers first, and seat 1 can't see it.
///
/// `seed` decides the draw after five clashes.
#[pyclass(extends = Game, module = "lionshare")]
pub struct Cookies;

/// A game of triangles. `points` is a number of random points, which `seed` places, or a list of
/// (x, y).
#[pyclass(extends = Game, module = "lionshare")]
pub struct Triangles;

#[pymethods]
impl Cookies {
    #[new]
    #[pyo3(signature = (*, seed = None, **rules))]
    fn new(seed: Given, rules: Option<&Bound<PyDict>>) -> Result<PyClassInitializer<Self>> {
        Ok(PyClassInitializer::from(Game::new(GameKind::Cookies, seed, rules)?).add_subclass(Self))
    }

    /// The size being drafted, or `None` once the draft is over.
    #[getter]
    fn drafting(this: PyRef<Self>) -> Option<usize> {
        Self::position(&this).drafting()
    }

    /// Each seat's settled cutters, as text.
    #[getter]
    fn cutters(this: PyRef<Self>) -> (Vec<String>, Vec<String>) {
        Seat::BOTH.map(|seat| spelled(Self::position(&this).cutters(seat))).into()
    }
}

impl Cookies {
    fn position<'a>(this: &'a PyRef<Self>) -> &'a lionshare_cookies::Cookies {
        let AnyTable::Cookies(table) = &this.as_super().0 else { unreachable!("it is cookies") };
        &table.game
    }
}

#[pymethods]
impl Triangles {
    #[new]
    #[pyo3(signature = (points = None, *, seed = None, **rules))]
    fn new(
        py: Python,
        points: Given,
        seed: Given,
        rules: Option<Bound<PyDict>>,
    ) -> Result<PyClassInitializer<Self>> {
        let rules = rules.unwrap_or_else(|| PyDict::new(py));
        rules.set_item("points", points)?;
        Ok(PyClassInitializer::from(Game::new(GameKind::Triangles, seed, Some(&rules))?)
            .add_subclass(Self))
    }
}

/// A game by its name.
#[pyfunction]
#[pyo3(signature = (game, *, seed = None, **rules))]
pub fn new_game(
    py: Python,
    game: &str,
    seed: Given,
    rules: Option<&Bound<PyDict>>,
) -> Result<Py<PyAny>> {
    Ok(Game::new(game.parse()?, seed, rules)?.into_object(py)?)
}

impl Game {
    fn new(kind: GameKind, seed: Given, rules: Option<&Bound<PyDict>>) -> anyhow::Result<Game> {
        let options = arguments::rule_options(kind, rules)?;
        Ok(Game(AnyTable::new(kind, &options, arguments::seed(seed)?)?))
    }

    /// An object of its own game's class.
    pub fn into_object(self, py: Python) -> PyResult<Py<PyAny>> {
        let is_cookies = matches!(self.0, AnyTable::Cookies(_));
        let base = PyClassInitializer::from(self);
        Ok(match is_cookies {
            true => Py::new(py, base.add_subclass(Cookies))?.into_any(),
            false => Py::new(py, base.add_subclass(Triangles))?.into_any(),
        })
    }

    fn plain_record(&self) -> Record {
        with_table!(&self.0, table => Record::of(&table.game))
    }

    fn mask(&self) -> Vec<i8> {
        let mut mask = vec![0; self.action_count()];
        with_table!(&self.0, table => table.write_mask(&mut mask));
        mask
    }

    fn checked_action(&self, action: &Bound<PyAny>) -> anyhow::Result<usize> {
        arguments::within("action", action, 0..=self.action_count() - 1)
    }

    fn headline(&self) -> String {
        let (BySeat([first, second]), turn) =
            with_table!(&self.0, table => (table.game.score(), table.game.turn()));
        match self.mover() {
            Some(mover) => format!("{first} to {second}, seat {mover} to move"),
            None if turn == Turn::Over => format!("{first} to {second}, over"),
            None => format!("{first} to {second}, the draw is due"),
        }
    }
}

#[pymethods]
impl Game {
    /// The rules, as a record has them.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        with_table!(&self.0, table => to_python(py, table.game.rules()))
    }

    /// The seat that is to move, 0 or 1, or `None` at the end.
    #[getter]
    fn mover(&self) -> Option<u8> {
        with_table!(&self.0, table => table.mover()).map(u8::from)
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        with_table!(&self.0, table => table.game.turn() == Turn::Over)
    }

    /// Each seat's points so far.
    #[getter]
    fn score(&self) -> (f64, f64) {
        with_table!(&self.0, table => table.game.score()).map(Score::to_f64).0.into()
    }

    /// The seat that has won, or `None` for a draw or an unfinished game.
    #[getter]
    fn winner(&self) -> Option<u8> {
        let leader = with_table!(&self.0, table => table.game.score().leader());
        leader.filter(|_| self.is_over()).map(u8::from)
    }

    /// The moves so far, as text. An offer enters with its partner.
    #[getter]
    fn moves(&self) -> Vec<String> {
        with_table!(&self.0, table => spelled(table.game.history().iter().map(|step| step.played)))
    }

    /// The mover's distinct legal moves, as text.
    fn legal_moves(&self, py: Python) -> Vec<String> {
        with_table!(&self.0, table => {
            let Some(actor) = table.game.turn().next_actor() else { return Vec::new() };
            py.detach(|| spelled(table.game.legal_moves(actor)))
        })
    }

    /// Makes the mover's move, given as text or as an action.
    ///
    /// An illegal one raises `ValueError`, and changes nothing.
    #[pyo3(signature = (played, /))]
    fn play(&mut self, played: &Bound<PyAny>) -> Result<()> {
        if let Ok(text) = played.cast::<PyString>() {
            return Ok(with_table!(&mut self.0, table => table.play_text(text.to_str()?))?);
        }
        if !played.hasattr(intern!(played.py(), "__index__"))? {
            Err(PyTypeError::new_err(format!(
                "a move is text or an action, not {}",
                played.repr()?
            )))?;
        }
        let action = self.checked_action(played)?;
        Ok(with_table!(&mut self.0, table => table.play_action(action))?)
    }

    /// A copy that plays on by itself, with the same sealed offer and the same draws.
    fn copy(&self, py: Python) -> PyResult<Py<PyAny>> {
        Game(self.0.clone()).into_object(py)
    }

    /// The game so far, as a record to save as JSON. It has no sealed offer.
    fn record<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        to_python(py, &self.plain_record())
    }

    /// The position as an SVG document, which fits a square of `size` pixels.
    #[pyo3(signature = (size = 440))]
    fn picture(&self, size: u16) -> String {
        let svg = with_table!(&self.0, table => table.game.picture());
        svg.replacen(
            "<svg ",
            &format!(r#"<svg width="{size}" height="{size}" preserveAspectRatio="xMidYMid meet" "#),
            1,
        )
    }

    /// The number of actions, which is the same throughout a game.
    #[getter]
    fn action_count(&self) -> usize {
        with_table!(&self.0, table => table.game.action_count())
    }

    /// An int8 array, with 1 for each of the mover's legal actions.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_vec(py, self.mask())
    }

    /// The mover's legal actions, from the lowest.
    fn legal_actions(&self) -> Vec<usize> {
        (0..).zip(self.mask()).filter_map(|(action, bit)| (bit == 1).then_some(action)).collect()
    }

    /// The action that makes a legal move.
    #[pyo3(signature = (text, /))]
    fn to_action(&self, text: &str) -> Result<usize> {
        with_table!(&self.0, table => {
            let seat = table.awaited()?;
            table.clone().play_text(text)?;
            let played = table.game.parse_move(text).ok();
            Ok(played.and_then(|played| table.game.encode(seat, played)).context("the draw is not an action")?)
        })
    }

    /// The move that an action stands for when `seat` makes it, or else the mover.
    #[pyo3(signature = (action, /, seat = None))]
    fn to_move(&self, action: &Bound<PyAny>, seat: Given) -> Result<String> {
        let action = self.checked_action(action)?;
        with_table!(&self.0, table => {
            let played = table.game.decode(seat_or_mover(table, seat)?, action);
            Ok(played.with_context(|| format!("action {action}"))?.to_string())
        })
    }

    /// What `seat` may know, as a flat float32 array. The default is the mover, or 0 at the end.
    #[pyo3(signature = (seat = None))]
    fn observation<'py>(&self, py: Python<'py>, seat: Given) -> Result<Bound<'py, PyArray1<f32>>> {
        with_table!(&self.0, table => {
            let mut observation = vec![0.0; table.game.observation_size()];
            Encoded::observe(&table.game.view(seat_or_mover(table, seat)?), &mut observation);
            Ok(PyArray1::from_vec(py, observation))
        })
    }

    /// The named parts of one observation or of a batch of them, each as a view in its own shape.
    #[pyo3(signature = (observations, /))]
    fn split<'py>(&self, observations: &Bound<'py, PyAny>) -> Result<Bound<'py, PyDict>> {
        let py = observations.py();
        let (parts, size) =
            with_table!(&self.0, table => (table.game.parts(), table.game.observation_size()));
        let shape = observations.getattr_opt("shape")?;
        let shape: Vec<usize> =
            shape.ok_or_else(|| PyTypeError::new_err("split takes an array"))?.extract()?;
        let Some(batch) = shape.strip_suffix(&[size]) else {
            Err(anyhow!(
                "an observation of this game has {size} numbers, and the shape is {shape:?}"
            ))?
        };
        let (views, mut start) = (PyDict::new(py), 0);
        for (name, shape) in parts {
            let end = start + shape.iter().product::<usize>() as isize;
            let part = observations.get_item((py.Ellipsis(), PySlice::new(py, start, end, 1)))?;
            views.set_item(name, part.call_method1("reshape", ([batch, &shape].concat(),))?)?;
            start = end;
        }
        Ok(views)
    }

    /// The sum of seat 0's rewards so far, by "win" or by "margin".
    fn _earnings(&self, reward: &str) -> Result<f64> {
        Ok(with_table!(&self.0, table => table.earnings(reward.parse()?)).to_f64())
    }

    /// The offer that seat 0 has sealed.
    #[getter]
    fn _sealed(&self) -> Option<String> {
        with_table!(&self.0, table => table.sealed())
    }

    fn __copy__(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.copy(py)
    }

    /// A pickle is a record and two more values, so later releases can open it.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyTuple>> {
        let dice = with_table!(&self.0, table => table.dice).map(|seed| seed.0);
        let state = (serde_json::to_string(&self.plain_record())?, self._sealed(), dice);
        Ok((py.import("lionshare._native")?.getattr("restore")?, state).into_pyobject(py)?)
    }

    fn __str__(&self) -> String {
        format!("{}\n{}", with_table!(&self.0, table => table.game.text()), self.headline())
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        Ok(format!("<{}: {}>", this.get_type().name()?, this.try_borrow()?.headline()))
    }

    fn _repr_svg_(&self) -> String {
        self.picture(440)
    }
}

fn spelled(moves: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    moves.into_iter().map(|played| played.to_string()).collect()
}

fn seat_or_mover<G: Encoded>(table: &Table<G>, seat: Given) -> anyhow::Result<Seat> {
    seat.map_or(Ok(table.mover().unwrap_or(Seat::First)), arguments::seat)
}
