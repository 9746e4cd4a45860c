//! Players that are programs: taking them in, and their processes, protocol, clocks and limits.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release. What is
//! promised is the bot protocol.

mod bot;
mod clock;
mod command;
mod command_files;
mod fault;
mod fingerprint;
mod follower;
mod level_bot;
mod limits;
#[cfg(target_os = "linux")]
mod linux;
mod process;
mod protocol;
mod starters;
mod submission;
#[cfg(not(target_os = "linux"))]
#[path = "unsupervised.rs"]
mod supervisor;
mod words;

pub use bot::{Bot, ask_bot, check_starts, position_as_input};
pub use clock::{ARE_CLOCKS_FAIR, LevelClock, REFEREE_THREAD, Stopwatch};
pub use command::BotCommand;
pub use command_files::{CommandFiles, FileWatch, code_changes, rehash};
pub use fingerprint::Fingerprint;
pub use follower::{Follower, await_game};
pub use level_bot::run_level_as_bot;
pub use limits::BotLimits;
#[cfg(target_os = "linux")]
use linux::supervisor;
pub use process::runtime::{bot_runtime, unless_stopped};
pub use protocol::{ProtocolGame, submit_move};
pub use starters::{STARTERS, Starter};
pub use submission::{
    BuiltBot, Listing, Rejection, Submission, composed, is_clutter, is_named_as_bot, source_of,
};
pub use supervisor::{check_limits, run_supervisor, set_program_command};
pub use words::{join_words, split_words};
