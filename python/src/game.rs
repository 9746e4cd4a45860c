//! The class `Game`, and its subclass for each game.

use std::ops::Range;

use anyhow::Context;
use lionshare_core::{BySeat, Game as _, Record, Score, Seat, Seed, Turn};
use lionshare_games::{GameKind, with_game};
use numpy::ndarray::Array2;
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice, PyString, PyTuple};

use crate::any_game::{AnyGame, with_any_game};
use crate::arguments::{self, OptionalArgument};
use crate::encoding::ArrayEncoding;
use crate::error::{Error, Result};
use crate::json::to_python;
use crate::reward::Reward;
use crate::sequential::SequentialGame;
use crate::symmetry::Symmetry;

/// A game in progress. Start one with `Cookies()` or `Triangles()`.
#[pyclass(subclass, module = "lionshare")]
pub struct Game(pub AnyGame);

#[pyfunction]
pub fn game_names() -> Vec<&'static str> {
    GameKind::ALL.map(GameKind::name).into()
}

/// An error may suggest one of the caller's `other_keywords`.
#[pyfunction]
#[pyo3(signature = (game, rules, *, seed = None, other_keywords = Vec::new()))]
pub fn new_game(
    game: &Bound<PyAny>,
    rules: &Bound<PyDict>,
    seed: OptionalArgument,
    other_keywords: Vec<String>,
) -> Result<Py<PyAny>> {
    let other_keywords = Vec::from_iter(other_keywords.iter().map(String::as_str));
    let new = Game::new(arguments::game_kind(game)?, seed, Some(rules), &other_keywords)?;
    Ok(new.into_object(game.py())?)
}

impl Game {
    fn new(
        kind: GameKind,
        seed: OptionalArgument,
        rules: Option<&Bound<PyDict>>,
        other_keywords: &[&str],
    ) -> anyhow::Result<Game> {
        let options = arguments::rule_options(kind, rules, other_keywords)?;
        let seed = arguments::seed(seed)?;
        with_game!(kind, G => Ok(Game(SequentialGame::<G>::start(&options, seed)?.into())))
    }

    /// An object of its own game's class.
    pub fn into_object(self, py: Python) -> PyResult<Py<PyAny>> {
        let base = PyClassInitializer::from;
        Ok(match self.0 {
            AnyGame::Cookies(_) => Py::new(py, base(self).add_subclass(Cookies))?.into_any(),
            AnyGame::Triangles(_) => Py::new(py, base(self).add_subclass(Triangles))?.into_any(),
        })
    }

    fn plain_record(&self) -> Record {
        with_any_game!(&self.0, game => Record::of(game.position()))
    }

    /// A copy to work on, which leaves the game free for other threads meanwhile.
    pub fn snapshot(game: &Bound<PyAny>) -> PyResult<AnyGame> {
        let expected = "a game, from Cookies(), Triangles(points) or replay(record)";
        let game =
            game.cast::<Game>().map_err(|_| arguments::wrong_type("game", game, expected))?;
        Ok(game.try_borrow()?.0.clone())
    }

    /// The mover's move, given as text or as an action. It may be illegal.
    pub fn move_as_text(&self, played: &Bound<PyAny>) -> Result<String> {
        match played.cast::<PyString>() {
            Ok(text) => Ok(text.to_str()?.trim().replace(['\n', '\r'], " ")),
            Err(_) => self.to_move(played, None),
        }
    }

    /// Splits the shape of an array of observations into that of the batch, and an observation's size.
    pub fn split_shape<'a>(&self, shape: &'a [usize]) -> anyhow::Result<(&'a [usize], usize)> {
        let size = with_any_game!(&self.0, game => game.position().observation_size());
        let batch = shape.strip_suffix(&[size]).with_context(|| {
            format!("an observation of this game has {size} numbers, and the shape is {shape:?}")
        })?;
        Ok((batch, size))
    }

    fn mask(&self) -> Vec<u8> {
        let mut mask = vec![0; self.action_count()];
        with_any_game!(&self.0, game => if let Some(mover) = game.mover() {
            game.position().write_mask(mover, &mut mask[game.position().candidate_actions()]);
        });
        mask
    }

    fn checked_action(&self, action: &Bound<PyAny>) -> anyhow::Result<usize> {
        arguments::within("action", action, 0..=self.action_count() - 1).or_else(|error| {
            let cause = error.downcast_ref::<PyErr>();
            if !cause.is_some_and(|cause| cause.is_instance_of::<PyTypeError>(action.py())) {
                return Err(error);
            }
            let given = action.repr()?;
            let message = format!("a move is text or an action, which is one integer, not {given}");
            Err(PyTypeError::new_err(message).into())
        })
    }

    fn headline(&self) -> String {
        let (BySeat([first, second]), turn) =
            with_any_game!(&self.0, game => (game.position().score(), game.position().turn()));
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
        with_any_game!(&self.0, game => to_python(py, game.position().rules()))
    }

    /// The seat that is to move, 0 or 1, or `None` at the end.
    #[getter]
    fn mover(&self) -> Option<u8> {
        with_any_game!(&self.0, game => game.mover()).map(u8::from)
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        with_any_game!(&self.0, game => game.position().turn() == Turn::Over)
    }

    /// Each seat's points so far.
    #[getter]
    fn score(&self) -> (f64, f64) {
        with_any_game!(&self.0, game => game.position().score()).map(Score::to_f64).0.into()
    }

    /// The seat that has won, or `None` for a draw or an unfinished game.
    #[getter]
    fn winner(&self) -> Option<u8> {
        let leader = with_any_game!(&self.0, game => game.position().score().leader());
        leader.filter(|_| self.is_over()).map(u8::from)
    }

    /// The moves so far, as text. An offer enters with its partner.
    #[getter]
    fn moves(&self) -> Vec<String> {
        with_any_game!(&self.0, game => as_text(game.position().history().iter().map(|step| step.played)))
    }

    /// The mover's distinct legal moves, as text.
    fn legal_moves(&self, py: Python) -> Vec<String> {
        with_any_game!(&self.0, game => {
            let Some(actor) = game.next_actor() else { return Vec::new() };
            py.detach(|| as_text(game.position().legal_moves(actor)))
        })
    }

    /// Makes the mover's move, given as text or as an action.
    ///
    /// An illegal one raises `ValueError`, and changes nothing.
    #[pyo3(signature = (played, /))]
    fn play(&mut self, played: &Bound<PyAny>) -> Result<()> {
        if let Ok(text) = played.cast::<PyString>() {
            return Ok(with_any_game!(&mut self.0, game => game.play_text(text.to_str()?))?);
        }
        let action = self.checked_action(played)?;
        Ok(with_any_game!(&mut self.0, game => game.play_action(action))?)
    }

    /// Takes back the last move, with any draw that it led to. At the start it raises `ValueError`.
    fn undo(&mut self) -> Result<()> {
        Ok(with_any_game!(&mut self.0, game => game.undo())?)
    }

    /// Bytes that are equal if and only if the rules, the position, the score and the mover are.
    fn key(&self) -> Vec<u8> {
        with_any_game!(&self.0, game => game.key())
    }

    /// The seconds left on a policy's own clock, in the game that it is given. Otherwise `None`.
    #[getter]
    fn time_left(&self) -> Option<f64> {
        with_any_game!(&self.0, game => game.time_left()).map(|left| left.as_secs_f64())
    }

    /// The eight symmetries of games with these rule options. The first changes nothing.
    fn symmetries(&self) -> Vec<Symmetry> {
        (0..8).map(|number| Symmetry::new(self, number >= 4, number % 4)).collect()
    }

    /// A copy that plays on by itself, with the same sealed offer and the same draws.
    pub fn copy(&self, py: Python) -> PyResult<Py<PyAny>> {
        Game(self.0.clone()).into_object(py)
    }

    /// The game so far, as a record to save as JSON. It has no sealed offer.
    fn record<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        to_python(py, &self.plain_record())
    }

    /// The position as an SVG document, which fits a square of `size` pixels.
    #[pyo3(signature = (size = 440))]
    fn picture(&self, #[pyo3(from_py_with = pixels)] size: usize) -> String {
        let svg = with_any_game!(&self.0, game => game.position().picture());
        svg.replacen(
            "<svg ",
            &format!(r#"<svg width="{size}" height="{size}" preserveAspectRatio="xMidYMid meet" "#),
            1,
        )
    }

    /// The number of actions, which is the same throughout a game.
    #[getter]
    fn action_count(&self) -> usize {
        with_any_game!(&self.0, game => game.position().action_count())
    }

    /// An int8 array, with 1 for each of the mover's legal actions.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_vec(py, self.mask().into_iter().map(u8::cast_signed).collect())
    }

    /// The mover's legal actions, from the lowest.
    fn legal_actions(&self) -> Vec<usize> {
        (0..).zip(self.mask()).filter_map(|(action, bit)| (bit == 1).then_some(action)).collect()
    }

    /// The action that makes a legal move.
    #[pyo3(signature = (text, /))]
    fn to_action(&self, text: &str) -> Result<usize> {
        with_any_game!(&self.0, game => {
            let seat = game.checked_mover()?;
            game.clone().play_text(text)?;
            let played = game.position().parse_move(text).ok();
            Ok(played.and_then(|played| game.position().encode(seat, played)).context("the draw is not an action")?)
        })
    }

    /// The move that an action stands for when `seat` makes it, or else the mover.
    #[pyo3(signature = (action, /, seat = None))]
    fn to_move(&self, action: &Bound<PyAny>, seat: OptionalArgument) -> Result<String> {
        let action = self.checked_action(action)?;
        with_any_game!(&self.0, game => {
            let played = game.position().decode(seat_or_mover(game, seat)?, action);
            Ok(played.with_context(|| format!("action {action}"))?.to_string())
        })
    }

    /// What `seat` may know, as a flat float32 array. The default is the mover, or 0 at the end.
    #[pyo3(signature = (seat = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: OptionalArgument,
    ) -> Result<Bound<'py, PyArray1<f32>>> {
        with_any_game!(&self.0, game => {
            let mut observation = vec![0.0; game.position().observation_size()];
            ArrayEncoding::observe(&game.position().view(seat_or_mover(game, seat)?), &mut observation);
            Ok(PyArray1::from_vec(py, observation))
        })
    }

    /// The named parts of one observation or of a batch of them, each as a view in its own shape.
    #[pyo3(signature = (observations, /))]
    fn split<'py>(&self, observations: &Bound<'py, PyAny>) -> Result<Bound<'py, PyDict>> {
        let py = observations.py();
        let shape = observations.getattr_opt("shape")?;
        let shape: Vec<usize> =
            shape.ok_or_else(|| PyTypeError::new_err("split takes an array"))?.extract()?;
        let ((batch, _), views) = (self.split_shape(&shape)?, PyDict::new(py));
        with_any_game!(&self.0, game => for (name, shape) in game.position().parts() {
            let Range { start, end } = game.position().part(name);
            let slice = PySlice::new(py, start as isize, end as isize, 1);
            let part = observations.get_item((py.Ellipsis(), slice))?;
            views.set_item(name, part.call_method1("reshape", ([batch, &shape].concat(),))?)?;
        });
        Ok(views)
    }

    /// The sum of seat 0's rewards so far, by "win" or by "margin".
    fn _total_reward(&self, reward: &str) -> Result<f64> {
        Ok(with_any_game!(&self.0, game => reward.parse::<Reward>()?.total(game.position()))
            .to_f64())
    }

    /// The game as the mover may know it, with draws of its own.
    fn _seen_by_mover(&self, py: Python, seed: u64) -> Result<Py<PyAny>> {
        let seen = with_any_game!(&self.0, game => {
            SequentialGame::seen_by(game.position(), game.checked_mover()?, Seed(seed), None).into()
        });
        Ok(Game(seen).into_object(py)?)
    }

    /// The round's first offer, while it is sealed.
    #[getter]
    fn _sealed_offer(&self) -> Option<String> {
        with_any_game!(&self.0, game => game.sealed_offer().map(|offer| offer.to_string()))
    }

    fn __copy__(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.copy(py)
    }

    /// A pickle is a record and a few plain values, so later releases can open it.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyTuple>> {
        let (seed, first) = with_any_game!(&self.0, game => (game.seed(), game.first_to_offer()));
        let record = serde_json::to_string(&self.plain_record())?;
        let state = (record, self._sealed_offer(), seed.map(|seed| seed.0), u8::from(first));
        Ok((py.import("lionshare._native")?.getattr("restore")?, state).into_pyobject(py)?)
    }

    fn __str__(&self) -> String {
        format!("{}\n{}", with_any_game!(&self.0, game => game.position().text()), self.headline())
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        Ok(format!("<{}: {}>", this.get_type().name()?, this.try_borrow()?.headline()))
    }

    fn _repr_svg_(&self) -> String {
        self.picture(440)
    }
}

fn pixels(size: &Bound<PyAny>) -> PyResult<usize> {
    Ok(arguments::within("size", size, 1..=65_535).map_err(Error::from)?)
}

fn as_text(moves: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    moves.into_iter().map(|played| played.to_string()).collect()
}

fn seat_or_mover<G: ArrayEncoding>(
    game: &SequentialGame<G>,
    seat: OptionalArgument,
) -> anyhow::Result<Seat> {
    seat.map_or(Ok(game.mover().unwrap_or(Seat::First)), arguments::seat)
}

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
    fn new(
        seed: OptionalArgument,
        rules: Option<&Bound<PyDict>>,
    ) -> Result<PyClassInitializer<Self>> {
        Ok(PyClassInitializer::from(Game::new(GameKind::Cookies, seed, rules, &["seed"])?)
            .add_subclass(Self))
    }

    /// The size being drafted, or `None` once the draft is over.
    #[getter]
    fn drafting(this: PyRef<Self>) -> Option<usize> {
        Self::position(&this).drafting()
    }

    /// Each seat's settled cutters, as text.
    #[getter]
    fn cutters(this: PyRef<Self>) -> (Vec<String>, Vec<String>) {
        Seat::BOTH.map(|seat| as_text(Self::position(&this).cutters(seat))).into()
    }

    /// The dough that only `seat` can still cut, as 1s in a float32 array of the shape (side, side).
    fn territory<'py>(
        this: PyRef<'py, Self>,
        seat: &Bound<PyAny>,
    ) -> Result<Bound<'py, PyArray2<f32>>> {
        let position = Self::position(&this);
        let side = position.rules().side();
        let mut marks = Array2::zeros([side, side]);
        for cell in position.territory(arguments::seat(seat)?).cells() {
            marks[[cell.row.into(), cell.column.into()]] = 1.0;
        }
        Ok(marks.into_pyarray(this.py()))
    }
}

impl Cookies {
    fn position<'a>(this: &'a PyRef<Self>) -> &'a lionshare_cookies::Cookies {
        this.as_super().0.downcast().expect("it is cookies").position()
    }
}

#[pymethods]
impl Triangles {
    #[new]
    #[pyo3(signature = (points = None, *, seed = None, **rules))]
    fn new(
        py: Python,
        points: OptionalArgument,
        seed: OptionalArgument,
        rules: Option<Bound<PyDict>>,
    ) -> Result<PyClassInitializer<Self>> {
        let rules = rules.unwrap_or_else(|| PyDict::new(py));
        rules.set_item("points", points)?;
        Ok(PyClassInitializer::from(Game::new(GameKind::Triangles, seed, Some(&rules), &["seed"])?)
            .add_subclass(Self))
    }
}
