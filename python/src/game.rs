//! The classes `Game`, `Cookies` and `Triangles`.

use anyhow::{Context, anyhow};
use lionshare_core::{BySeat, Game as _, Record, Referee, Score, Seat, Turn};
use lionshare_games::{GameKind, with_game};
use numpy::PyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice, PyString, PyTuple};

use crate::any_referee::{AnyReferee, with_referee};
use crate::arguments::{self, OptionalArgument};
use crate::encoding::ArrayEncoding;
use crate::error::Result;
use crate::json::to_python;
use crate::reward::Reward;
use crate::turns;

/// A game in progress. Start one with `Cookies()` or `Triangles()`.
#[pyclass(subclass, module = "lionshare")]
pub struct Game(pub AnyReferee);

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
        Seat::BOTH.map(|seat| as_text(Self::position(&this).cutters(seat))).into()
    }
}

impl Cookies {
    fn position<'a>(this: &'a PyRef<Self>) -> &'a lionshare_cookies::Cookies {
        let AnyReferee::Cookies(referee) = &this.as_super().0 else {
            unreachable!("it is cookies")
        };
        referee.game()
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
    seed: OptionalArgument,
    rules: Option<&Bound<PyDict>>,
) -> Result<Py<PyAny>> {
    Ok(Game::new(game.parse()?, seed, rules)?.into_object(py)?)
}

impl Game {
    fn new(
        kind: GameKind,
        seed: OptionalArgument,
        rules: Option<&Bound<PyDict>>,
    ) -> anyhow::Result<Game> {
        let options = arguments::rule_options(kind, rules)?;
        let seed = arguments::seed(seed)?;
        with_game!(kind, G => Ok(Game(turns::start::<G>(&options, seed)?.into())))
    }

    /// An object of its own game's class.
    pub fn into_object(self, py: Python) -> PyResult<Py<PyAny>> {
        let base = PyClassInitializer::from;
        Ok(match self.0 {
            AnyReferee::Cookies(_) => Py::new(py, base(self).add_subclass(Cookies))?.into_any(),
            AnyReferee::Triangles(_) => Py::new(py, base(self).add_subclass(Triangles))?.into_any(),
        })
    }

    fn plain_record(&self) -> Record {
        with_referee!(&self.0, referee => Record::of(referee.game()))
    }

    fn mask(&self) -> Vec<i8> {
        let mut mask = vec![0; self.action_count()];
        with_referee!(&self.0, referee => if let Some(mover) = referee.awaited() {
            referee.game().write_mask(mover, &mut mask[referee.game().candidate_actions()]);
        });
        mask
    }

    fn checked_action(&self, action: &Bound<PyAny>) -> anyhow::Result<usize> {
        arguments::within("action", action, 0..=self.action_count() - 1)
    }

    fn headline(&self) -> String {
        let (BySeat([first, second]), turn) =
            with_referee!(&self.0, referee => (referee.game().score(), referee.game().turn()));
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
        with_referee!(&self.0, referee => to_python(py, referee.game().rules()))
    }

    /// The seat that is to move, 0 or 1, or `None` at the end.
    #[getter]
    fn mover(&self) -> Option<u8> {
        with_referee!(&self.0, referee => referee.awaited()).map(u8::from)
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        with_referee!(&self.0, referee => referee.game().turn() == Turn::Over)
    }

    /// Each seat's points so far.
    #[getter]
    fn score(&self) -> (f64, f64) {
        with_referee!(&self.0, referee => referee.game().score()).map(Score::to_f64).0.into()
    }

    /// The seat that has won, or `None` for a draw or an unfinished game.
    #[getter]
    fn winner(&self) -> Option<u8> {
        let leader = with_referee!(&self.0, referee => referee.game().score().leader());
        leader.filter(|_| self.is_over()).map(u8::from)
    }

    /// The moves so far, as text. An offer enters with its partner.
    #[getter]
    fn moves(&self) -> Vec<String> {
        with_referee!(&self.0, referee => as_text(referee.game().history().iter().map(|step| step.played)))
    }

    /// The mover's distinct legal moves, as text.
    fn legal_moves(&self, py: Python) -> Vec<String> {
        with_referee!(&self.0, referee => {
            let Some(actor) = referee.game().turn().next_actor() else { return Vec::new() };
            py.detach(|| as_text(referee.game().legal_moves(actor)))
        })
    }

    /// Makes the mover's move, given as text or as an action.
    ///
    /// An illegal one raises `ValueError`, and changes nothing.
    #[pyo3(signature = (played, /))]
    fn play(&mut self, played: &Bound<PyAny>) -> Result<()> {
        if let Ok(text) = played.cast::<PyString>() {
            return Ok(
                with_referee!(&mut self.0, referee => turns::play_text(referee, text.to_str()?))?,
            );
        }
        if !played.hasattr(intern!(played.py(), "__index__"))? {
            Err(PyTypeError::new_err(format!(
                "a move is text or an action, not {}",
                played.repr()?
            )))?;
        }
        let action = self.checked_action(played)?;
        Ok(with_referee!(&mut self.0, referee => turns::play_action(referee, action))?)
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
        let svg = with_referee!(&self.0, referee => referee.game().picture());
        svg.replacen(
            "<svg ",
            &format!(r#"<svg width="{size}" height="{size}" preserveAspectRatio="xMidYMid meet" "#),
            1,
        )
    }

    /// The number of actions, which is the same throughout a game.
    #[getter]
    fn action_count(&self) -> usize {
        with_referee!(&self.0, referee => referee.game().action_count())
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
        with_referee!(&self.0, referee => {
            let seat = turns::mover(referee)?;
            turns::play_text(&mut referee.clone(), text)?;
            let played = referee.game().parse_move(text).ok();
            Ok(played.and_then(|played| referee.game().encode(seat, played)).context("the draw is not an action")?)
        })
    }

    /// The move that an action stands for when `seat` makes it, or else the mover.
    #[pyo3(signature = (action, /, seat = None))]
    fn to_move(&self, action: &Bound<PyAny>, seat: OptionalArgument) -> Result<String> {
        let action = self.checked_action(action)?;
        with_referee!(&self.0, referee => {
            let played = referee.game().decode(seat_or_mover(referee, seat)?, action);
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
        with_referee!(&self.0, referee => {
            let mut observation = vec![0.0; referee.game().observation_size()];
            ArrayEncoding::observe(&referee.view(seat_or_mover(referee, seat)?), &mut observation);
            Ok(PyArray1::from_vec(py, observation))
        })
    }

    /// The named parts of one observation or of a batch of them, each as a view in its own shape.
    #[pyo3(signature = (observations, /))]
    fn split<'py>(&self, observations: &Bound<'py, PyAny>) -> Result<Bound<'py, PyDict>> {
        let py = observations.py();
        let (parts, size) = with_referee!(&self.0, referee => (referee.game().parts(), referee.game().observation_size()));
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
    fn _total_reward(&self, reward: &str) -> Result<f64> {
        Ok(with_referee!(&self.0, referee => reward.parse::<Reward>()?.total(referee.game()))
            .to_f64())
    }

    /// The offer that seat 0 has sealed.
    #[getter]
    fn _sealed_offer(&self) -> Option<String> {
        with_referee!(&self.0, referee => turns::sealed_offer(referee))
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
        let seed = with_referee!(&self.0, referee => referee.seed()).map(|seed| seed.0);
        let state = (serde_json::to_string(&self.plain_record())?, self._sealed_offer(), seed);
        Ok((py.import("lionshare._native")?.getattr("restore")?, state).into_pyobject(py)?)
    }

    fn __str__(&self) -> String {
        format!("{}\n{}", with_referee!(&self.0, referee => referee.game().text()), self.headline())
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        Ok(format!("<{}: {}>", this.get_type().name()?, this.try_borrow()?.headline()))
    }

    fn _repr_svg_(&self) -> String {
        self.picture(440)
    }
}

fn as_text(moves: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    moves.into_iter().map(|played| played.to_string()).collect()
}

fn seat_or_mover<G: ArrayEncoding>(
    referee: &Referee<G>,
    seat: OptionalArgument,
) -> anyhow::Result<Seat> {
    seat.map_or(Ok(referee.awaited().unwrap_or(Seat::First)), arguments::seat)
}
