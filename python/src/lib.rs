//! `lionshare._native`, which the Python package re-exports. `lionshare/_native.pyi` has its types.

mod analysis;
mod any_game;
mod arguments;
mod batch;
mod cluster;
mod encoding;
mod error;
mod game;
mod interrupts;
mod json;
mod keywords;
mod player;
mod policy;
mod program;
mod records;
mod reward;
mod runs;
mod sequential;
mod symmetry;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::analysis::{analyse, review, solve};
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::cluster::ClusterWorker;
    #[pymodule_export]
    use crate::game::{Cookies, Game, Triangles, game_names, new_game};
    #[pymodule_export]
    use crate::player::Player;
    #[pymodule_export]
    use crate::policy::run_bot;
    #[pymodule_export]
    use crate::program::{run, set_program_command};
    #[pymodule_export]
    use crate::records::{read_points, read_records, replay, restore};
    #[pymodule_export]
    use crate::runs::{play_match, play_tournament};
    #[pymodule_export]
    use crate::symmetry::Symmetry;

    #[pymodule_export]
    const MAX_CLASHES: usize = lionshare_cookies::MAX_CLASHES;
    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
