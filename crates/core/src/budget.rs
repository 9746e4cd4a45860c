//! A limit on one search, in work or in time.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::Clock;

/// Kept back from every clock, for a busy machine's pauses.
const RESERVE: Duration = Duration::from_millis(200);
/// A longer clock is used as if it were this long.
const LONGEST_CLOCK: Duration = Duration::from_secs(3600);

/// How much one search may do: some work, which gives the same result on any machine, or some time.
pub struct Budget<'a> {
    clock: &'a dyn Clock,
    limit: Limit,
    spent: AtomicU64,
}

enum Limit {
    Work(u64),
    Time { left_at_start: Duration, allowed: Duration },
}

impl<'a> Budget<'a> {
    fn new(clock: &'a dyn Clock, limit: Limit) -> Self {
        Budget { clock, limit, spent: AtomicU64::new(0) }
    }

    /// Units of work, of the search's own choosing.
    pub fn work(clock: &'a dyn Clock, units: u64) -> Self {
        Budget::new(clock, Limit::Work(units))
    }

    /// A part, from 0 to 1, of what can safely be used of a game's clock.
    pub fn share(clock: &'a dyn Clock, part: f64) -> Self {
        let left_at_start = clock.left();
        let allowed = left_at_start.min(LONGEST_CLOCK).saturating_sub(RESERVE).mul_f64(part);
        Budget::new(
            clock,
            Limit::Time { left_at_start, allowed: allowed.min(clock.longest_move()) },
        )
    }

    /// All of a clock that is for this search alone.
    pub fn whole(clock: &'a dyn Clock) -> Self {
        let left = clock.left();
        Budget::new(clock, Limit::Time { left_at_start: left, allowed: left })
    }

    /// The first part, from 0 to 1, of this budget. Work that is spent on it is counted apart.
    #[must_use]
    pub fn part(&self, part: f64) -> Self {
        let limit = match self.limit {
            Limit::Work(units) => Limit::Work((units as f64 * part) as u64),
            Limit::Time { left_at_start, allowed } => {
                Limit::Time { left_at_start, allowed: LONGEST_CLOCK.min(allowed).mul_f64(part) }
            }
        };
        Budget::new(self.clock, limit)
    }

    /// The same budget for a search that counts this many of its own units for one of these.
    #[must_use]
    pub fn converted(&self, rate: f64) -> Self {
        self.part(if let Limit::Work(_) = self.limit { rate } else { 1.0 })
    }

    /// About how many units it allows, if each takes this long.
    pub fn units(&self, each: Duration) -> u64 {
        match self.limit {
            Limit::Work(units) => units,
            Limit::Time { allowed, .. } => allowed.div_duration_f64(each) as u64,
        }
    }

    /// Counts work, and says whether the budget is used up.
    pub fn spend(&self, units: u64) -> bool {
        if let Limit::Work(_) = self.limit {
            self.spent.fetch_add(units, Ordering::Relaxed);
        }
        self.used() >= 1.0
    }

    /// The part that is used. It is 1 or more at the end, and when the caller wants an answer.
    pub fn used(&self) -> f64 {
        match self.limit {
            _ if self.clock.stopped() => 1.0,
            Limit::Work(units) => self.spent.load(Ordering::Relaxed) as f64 / units.max(1) as f64,
            Limit::Time { allowed: Duration::ZERO, .. } => 1.0,
            Limit::Time { left_at_start, allowed } => {
                left_at_start.saturating_sub(self.clock.left()).div_duration_f64(allowed)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Paced;

    impl Clock for Paced {
        fn left(&self) -> Duration {
            RESERVE + Duration::from_secs(100)
        }

        fn longest_move(&self) -> Duration {
            Duration::from_secs(30)
        }
    }

    #[test]
    fn a_share_is_at_most_the_longest_move() {
        let seconds = |part| Budget::share(&Paced, part).units(Duration::from_secs(1));
        assert_eq!([0.25, 0.5].map(seconds), [25, 30]);
    }
}
