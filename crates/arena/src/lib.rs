//! Matches and tournaments: who plays whom, playing those games, and what they show.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release. What is
//! promised is the tournament database.

mod code_watch;
mod function;
mod jobs;
mod keys;
mod log_files;
mod matches;
mod openings;
mod player;
mod players_file;
mod record_file;
pub mod review;
mod rule_settings;
mod runner;
mod running_game;
mod schedule;
mod settings;
pub mod spreadsheet;
mod statistics;
pub mod tournament;

pub use function::{Answer, Function, PlayerFunction, Question};
pub use jobs::play_in_parallel;
pub use keys::{KeyError, KeyValue, fill_in};
pub use log_files::safe_name;
pub use matches::{MatchEvent, MatchResult, MatchSettings, run_match};
pub use player::{PlayerKind, PlayerSpec};
pub use players_file::read_players_file;
pub use rule_settings::{CaptureSettings, RuleSettings};
pub use runner::{FinishedGame, GameRunner, Observer};
pub use schedule::{RunSetup, ScheduledGame, board_seed, first_players_seat};
pub use settings::{RunSettings, SettingsError};
pub use statistics::{DistinctGames, MatchScore, Mean, Tally, Verdict, lead_text, percent};
