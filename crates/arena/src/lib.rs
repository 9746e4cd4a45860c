//! Matches and tournaments: who plays whom, playing those games, and what they show.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release. What is
//! promised is the tournament database. A run begins with its [`options`].

mod code_watch;
mod function;
mod jobs;
mod keys;
mod log_files;
mod matches;
mod openings;
pub mod options;
mod player;
mod players_file;
mod record_file;
mod runner;
mod running_game;
mod schedule;
mod settings;
pub mod spreadsheet;
mod statistics;
pub mod tournament;
pub mod units;

pub use function::{Answer, Function, PlayerFunction, Question};
pub use jobs::play_in_parallel;
pub use keys::{fill_in, in_terms_of_keys};
pub use log_files::safe_name;
pub use matches::{MatchEvent, MatchResult, MatchSettings, run_match};
pub use player::{PlayerKind, PlayerSpec};
pub use players_file::read_players_file;
pub use runner::{FinishedGame, GameRunner, Observer};
pub use schedule::{RunSetup, ScheduledGame, board_seed, first_players_seat};
pub use settings::{RunSettings, SettingsError};
pub use statistics::{MatchScore, PairedMargin, Tally, Verdict};
