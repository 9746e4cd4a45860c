//! The time that one turn is charged, from samples of a player's usage.

use std::time::{Duration, Instant};

use super::{Family, Usage};

/// Samples are close together early in a turn, so that a short sleep is seen too.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(1);
const LONGEST_INTERVAL: Duration = Duration::from_millis(25);
/// A sample that is later than this shows that the referee was suspended, as by Ctrl-Z.
const LONGEST_DELAY: Duration = Duration::from_millis(120);

/// Times a player's turns.
#[derive(Debug)]
pub struct Stopwatch {
    pub(crate) family: Family,
    cores: u32,
    started: Instant,
    sampled: Instant,
    usage: Usage,
    turn: TurnTime,
}

impl Stopwatch {
    pub(crate) fn new(family: Family, cores: usize) -> Stopwatch {
        let (now, usage, turn) = (Instant::now(), Usage::default(), TurnTime::default());
        Stopwatch { family, cores: cores as u32, started: now, sampled: now, usage, turn }
    }

    /// For a built-in player, which thinks on the calling thread.
    pub fn for_level() -> Stopwatch {
        Stopwatch::new(Family::of_thread(), 1)
    }

    /// For a function that runs on the calling thread, and may start threads and processes.
    pub fn for_function(cores: usize) -> Stopwatch {
        Stopwatch::new(Family::of_function(), cores)
    }

    /// Begins a turn, and lets a bot run.
    pub fn start(&mut self) {
        self.started = Instant::now();
        self.sampled = self.started;
        self.turn = TurnTime::default();
        self.usage.is_asleep = false;
        self.family.resume();
    }

    /// When the next sample is due.
    pub fn next_sample(&self) -> Instant {
        let interval = (self.sampled - self.started) / 2;
        self.sampled + interval.clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL)
    }

    /// Takes a sample, and gives the turn's charge so far.
    pub fn sample(&mut self) -> Duration {
        let usage = self.family.usage();
        self.add_sample(usage)
    }

    pub(crate) fn add_sample(&mut self, usage: Usage) -> Duration {
        let (now, earlier) = (Instant::now(), std::mem::replace(&mut self.usage, usage));
        let interval = Interval {
            wall: (now - self.sampled).min(LONGEST_INTERVAL + LONGEST_DELAY),
            cpu: usage.cpu.saturating_sub(earlier.cpu),
            queued: usage.queued.saturating_sub(earlier.queued),
            may_have_slept: usage.is_asleep || earlier.is_asleep || usage.gaps > earlier.gaps,
        };
        self.sampled = now;
        self.turn.add(interval, self.cores);
        self.family.keep_to_cores(interval.wall, interval.cpu);
        self.turn.charge()
    }

    /// The turn's charge so far. Between two samples it takes the player to be running.
    pub(crate) fn estimate(&mut self) -> Duration {
        let now = Instant::now();
        if now < self.next_sample() {
            self.turn.charge() + (now - self.sampled)
        } else {
            self.sample()
        }
    }

    /// Ends the turn, suspends a bot, and gives the turn's charge.
    pub fn stop(&mut self) -> Duration {
        self.stop_after_idling(Duration::ZERO)
    }

    /// As [`Stopwatch::stop`], for a bot whose answer came `idle` ago.
    pub(crate) fn stop_after_idling(&mut self, idle: Duration) -> Duration {
        self.family.suspend();
        // A turn with no sample is charged its CPU time alone, which is quick to read.
        let usage = match self.sampled > self.started {
            true => self.family.usage(),
            false => self.family.with_current_cpu(self.usage),
        };
        let read_late_by = usage.referee_queued.saturating_sub(self.usage.referee_queued);
        let queued = usage.queued + read_late_by;
        let charge = self.add_sample(Usage { queued, is_asleep: false, ..usage });
        self.usage.queued = usage.queued;
        charge.saturating_sub(idle).max(self.turn.cpu / self.cores)
    }
}

/// The time between two samples.
#[derive(Clone, Copy, Debug)]
struct Interval {
    wall: Duration,
    cpu: Duration,
    queued: Duration,
    may_have_slept: bool,
}

/// Two estimates of a turn's time on a quiet machine. Each can be too high, so the lower is charged.
#[derive(Clone, Copy, Debug, Default)]
struct TurnTime {
    cpu: Duration,
    /// It misses the waits of threads that have ended, and the time that a virtual machine loses.
    wall_less_queued: Duration,
    /// It takes a whole interval for sleep if the player slept at either end of it.
    cpu_or_asleep: Duration,
}

impl TurnTime {
    fn add(&mut self, Interval { wall, cpu, queued, may_have_slept }: Interval, cores: u32) {
        self.cpu += cpu;
        // A player's threads also wait for each other, so their waits may sum to more than `wall`.
        self.wall_less_queued =
            (self.wall_less_queued + wall).saturating_sub(queued).max(self.cpu / cores);
        self.cpu_or_asleep += if may_have_slept { wall.max(cpu) } else { cpu };
    }

    fn charge(&self) -> Duration {
        self.wall_less_queued.min(self.cpu_or_asleep)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The charge for intervals of 20 ms, each with its CPU time, its waits and whether it had sleep.
    fn charge_ms(cores: u32, intervals: &[(u64, u64, bool)]) -> u128 {
        let mut turn = TurnTime::default();
        for &(cpu, queued, may_have_slept) in intervals {
            let [wall, cpu, queued] = [20, cpu, queued].map(Duration::from_millis);
            turn.add(Interval { wall, cpu, queued, may_have_slept }, cores);
        }
        turn.charge().as_millis()
    }

    #[test]
    fn waiting_for_a_core_is_free_whether_or_not_the_wait_is_seen() {
        assert_eq!(charge_ms(1, &[(5, 15, false), (5, 0, false), (5, 30, false)]), 15);
        assert_eq!(charge_ms(1, &[(5, 0, false); 3]), 15);
    }

    #[test]
    fn sleep_is_charged_without_the_wait_that_follows_it() {
        assert_eq!(charge_ms(1, &[(0, 0, true), (0, 0, true), (5, 25, false)]), 35);
    }

    #[test]
    fn threads_share_a_clock_and_their_waits_buy_no_sleep() {
        assert_eq!(charge_ms(1, &[(20, 60, false), (20, 60, false), (0, 0, true)]), 60);
        assert_eq!(charge_ms(1, &[(40, 0, false)]), 40);
    }

    #[test]
    fn more_cores_help_only_a_player_that_uses_them() {
        assert_eq!(charge_ms(2, &[(40, 0, false)]), 20);
        assert_eq!(charge_ms(2, &[(20, 0, false)]), 20);
        assert_eq!(charge_ms(2, &[(10, 30, false)]), 5);
    }
}
