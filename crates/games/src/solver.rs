//! The triangles solver within a user's limits, for the command line and Python alike.

use std::time::Duration;

use lionshare_triangles::{Solver, Triangles};

/// A solver within `megabytes`, and with no more memory than it can fill in `time`, since the
/// system takes longer to clear a large table than a short search lasts.
pub fn sized_solver(
    game: &Triangles,
    threads: usize,
    megabytes: usize,
    time: Option<Duration>,
) -> Solver {
    let threads = threads.min(megabytes / 4);
    let fillable = time.map_or(f64::MAX, |time| threads as f64 * (8.0 + 64.0 * time.as_secs_f64()));
    Solver::new(game, threads, megabytes.min(fillable as usize))
}

/// A position, by name, that is too large to search.
#[derive(Debug, thiserror::Error)]
#[error("{0} is beyond the solver's limits of {lines} legal lines and 1024 open triangles", lines = Solver::MAX_LINES)]
pub struct BeyondSolver(String);

/// A solver that can't search gives only trivial bounds. Those are an answer only for a user who
/// set a `time`, and so asked for whatever is proved by then.
///
/// # Errors
/// For any other user. The error calls the position by `name`.
pub fn check_solver_limits(
    solver: &Solver,
    time: Option<Duration>,
    name: &str,
) -> Result<(), BeyondSolver> {
    if solver.can_search() || time.is_some() { Ok(()) } else { Err(BeyondSolver(name.to_owned())) }
}
