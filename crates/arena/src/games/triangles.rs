use std::time::Duration;

use anyhow::{Result, bail, ensure};
use lionshare_core::{Analysis, Clock, Game, Level, Player, Seed, View};
use lionshare_triangles::{Rules, Solver, Triangles};

use super::{Hosted, RuleOptions};
use crate::bots::Spoken;

impl Hosted for Triangles {
    fn rules_for(options: &RuleOptions, board: Seed) -> Result<Rules> {
        ensure!(
            options.side.is_none() && options.sizes.is_none(),
            "side and sizes are options of cookies, not of triangles"
        );
        let rules = match (&options.board, options.points) {
            (Some(_), Some(_)) => bail!("give either a board or a number of points, not both"),
            (Some(points), None) => Rules::new(points.clone())?,
            (None, Some(count)) => Rules::standard(count, board)?,
            (None, None) => {
                let (fewest, most) = Rules::STANDARD_POINTS.into_inner();
                Rules::standard(
                    fewest + board.child("points", 0).rng().below(most - fewest + 1),
                    board,
                )?
            }
        };
        let clearance = options.clearance.unwrap_or(rules.clearance());
        let scoring = options.scoring.unwrap_or_default();
        Ok(rules
            .with_clearance(clearance)
            .with_scoring(scoring)
            .with_extra_move(options.extra_move))
    }

    fn player(level: Level, seed: Seed, threads: usize) -> Box<dyn Player<Triangles>> {
        match level {
            Level::Engine => lionshare_triangles::engine(seed, threads),
            _ => lionshare_triangles::player(level, seed),
        }
    }

    fn analyse(view: &View<Triangles>, count: usize, clock: &dyn Clock) -> Analysis<Self::Move> {
        lionshare_triangles::analyse(view, count, clock)
    }
}

/// A solver within `megabytes`, and with no more than it can fill in `time`, since the system
/// takes longer to clear a large table than a short search lasts.
pub fn solver_within(
    game: &Triangles,
    threads: usize,
    megabytes: usize,
    time: Option<Duration>,
) -> Solver {
    let threads = threads.min(megabytes / 4);
    let filled = time.map_or(f64::MAX, |time| threads as f64 * (8.0 + 64.0 * time.as_secs_f64()));
    Solver::new(game, threads, megabytes.min(filled as usize))
}

/// A solver that can't search has only trivial bounds, which answer only a question with a `time`.
///
/// # Errors
/// Otherwise, with `position` as the name of what was asked about.
pub fn check_reach(solver: &Solver, time: Option<Duration>, position: &str) -> Result<()> {
    ensure!(
        solver.can_search() || time.is_some(),
        "{position} is beyond the solver's limits of {} legal lines and 1024 open triangles",
        Solver::MAX_LINES
    );
    Ok(())
}

impl Spoken for Triangles {
    fn settings(&self) -> String {
        let rules = self.rules();
        let points = Vec::from_iter(rules.points().iter().map(ToString::to_string)).join(";");
        let (scoring, clearance, extra) = (rules.scoring(), rules.clearance(), rules.extra_move());
        format!("scoring={scoring} clearance={clearance} extra_move={extra} points={points}")
    }
}
