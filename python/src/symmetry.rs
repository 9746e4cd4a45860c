//! The class `Symmetry`.

use anyhow::anyhow;
use numpy::prelude::*;
use numpy::{AllowTypeChange, PyArray1, PyArrayDyn, PyArrayLikeDyn};
use pyo3::prelude::*;

use crate::any_game::with_any_game;
use crate::encoding::{ArrayEncoding, Isometry};
use crate::error::Result;
use crate::game::Game;

/// One of the eight ways to turn or mirror a position, which keep its value.
#[pyclass(frozen, module = "lionshare")]
pub struct Symmetry {
    game: Game,
    isometry: Isometry,
}

type Observations<'py> = PyArrayLikeDyn<'py, f32, AllowTypeChange>;

#[pymethods]
impl Symmetry {
    #[new]
    pub fn new(game: &Game, mirrored: bool, turns: usize) -> Symmetry {
        let isometry = Isometry { is_mirrored: mirrored, turns: turns % 4 };
        Symmetry { game: Game(game.0.clone()), isometry }
    }

    /// Whether it starts by swapping left and right.
    #[getter]
    fn mirrored(&self) -> bool {
        self.isometry.is_mirrored
    }

    /// Its quarter turns clockwise.
    #[getter]
    fn turns(&self) -> usize {
        self.isometry.turns
    }

    /// The image of an observation, or of each in an array of them.
    #[pyo3(signature = (observations, /))]
    fn observation<'py>(
        &self,
        observations: Observations<'py>,
    ) -> Result<Bound<'py, PyArrayDyn<f32>>> {
        let (_, size) = self.game.split_shape(observations.shape())?;
        let from = Vec::from_iter(observations.as_array().iter().copied());
        let mut to = from.clone();
        for (from, to) in from.chunks(size).zip(to.chunks_mut(size)) {
            with_any_game!(&self.game.0, game => game.position().map_observation(self.isometry, from, to))?;
        }
        Ok(PyArray1::from_vec(observations.py(), to).reshape(observations.shape())?)
    }

    /// A permutation: in the position of this one observation, action `a` becomes `actions[a]`.
    #[pyo3(signature = (observation, /))]
    fn actions<'py>(&self, observation: Observations<'py>) -> Result<Bound<'py, PyArray1<i64>>> {
        let (batch, _) = self.game.split_shape(observation.shape())?;
        if !batch.is_empty() {
            Err(anyhow!("actions takes one observation, as each has its own map"))?;
        }
        let from = Vec::from_iter(observation.as_array().iter().copied());
        let images = with_any_game!(&self.game.0, game => game.position().map_actions(self.isometry, &from))?;
        Ok(PyArray1::from_iter(observation.py(), images.into_iter().map(|action| action as i64)))
    }

    fn __getnewargs__(&self, py: Python) -> PyResult<(Py<PyAny>, bool, usize)> {
        Ok((self.game.copy(py)?, self.mirrored(), self.turns()))
    }

    fn __repr__(&self) -> String {
        let mirror = if self.mirrored() { "a mirror and " } else { "" };
        format!("<Symmetry: {mirror}{} degrees clockwise>", 90 * self.turns())
    }
}
