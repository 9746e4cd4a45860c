//! What the benchmarks share.

use std::time::{Duration, Instant};

use lionshare_core::{Clock, Game, Seed};
use lionshare_triangles::{Rules, Scoring, Triangles};

/// The scoring, the extra move, and the number of points.
pub type Kind = (Scoring, bool, usize);

pub fn empty_board((scoring, extra_move, points): Kind, seed: u64) -> Triangles {
    let rules = Rules::standard(points, Seed(seed)).expect("it is a standard size");
    Triangles::new(rules.with_scoring(scoring).with_extra_move(extra_move))
}

pub struct Deadline(Instant);

impl Deadline {
    pub fn after(time: Duration) -> Deadline {
        Deadline(Instant::now() + time)
    }
}

impl Clock for Deadline {
    fn left(&self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }
}
