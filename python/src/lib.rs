//! `lionshare._native`, which the Python package re-exports. `lionshare/_native.pyi` has its types.

mod arguments;
mod batch;
mod crew;
mod encoding;
mod error;
mod game;
mod player;
mod program;
mod records;
mod slots;
mod solver;
mod table;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::game::{Cookies, Game, Triangles, new_game};
    #[pymodule_export]
    use crate::player::Player;
    #[pymodule_export]
    use crate::program::{Venue, guard_bots_with, play_match, play_tournament, run};
    #[pymodule_export]
    use crate::records::{read_points, read_records, replay, restore};
    #[pymodule_export]
    use crate::solver::{Solution, solve};

    #[pymodule_export]
    const MAX_CLASHES: usize = lionshare_cookies::MAX_CLASHES;
    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
