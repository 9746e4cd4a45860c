//! Fair clocks: a player is charged for computing and for sleeping, but not for waiting for a core.
//!
//! Only Linux shows which of those a player is doing. Elsewhere all its time counts as sleep, which
//! makes these wall clocks.

#[cfg_attr(not(target_os = "linux"), path = "unmeasured.rs")]
mod family;
mod level_clock;
mod stopwatch;

use std::time::Duration;

pub use self::family::Family;
pub use self::level_clock::LevelClock;
pub use self::stopwatch::Stopwatch;

/// Whether this system's clocks leave out the time that a player waits for a core.
pub const ARE_CLOCKS_FAIR: bool = cfg!(target_os = "linux");

/// The name of the thread that runs a match for a program with functions as players. The threads
/// that it starts inherit the name, and no function is charged for them.
pub const REFEREE_THREAD: &str = "lionshare-run";

/// What a player's threads have done since they began, and what they are doing now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The sum of their CPU times.
    cpu: Duration,
    /// The sum of the times that they waited for a core. A wait counts once it is over.
    queued: Duration,
    /// The same, for the thread that reads a bot's answers.
    referee_queued: Duration,
    /// Whether none of them is running or waiting for a core.
    pub is_asleep: bool,
    /// How often some CPU time has gone uncounted, as that of a child that nobody waited for.
    gaps: u64,
}
