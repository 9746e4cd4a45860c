//! A person's games: starting them, moves, undo, ladders, review, exercises and backups.
//!
//! [`App::answer`] answers a [`Request`], which a server or a worker has carried to it. The page's
//! types are generated from the requests' and the replies' own.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release. It is
//! portable: its caller hands it [`Storage`], clocks and randomness.

mod actions;
mod app;
mod backup;
mod boards;
mod catalog;
mod computer;
mod error;
mod exercise;
mod friends;
mod game_state;
mod history;
mod ladder;
mod new_game;
mod progress;
mod replayed_game;
mod request;
mod review;
mod role;
mod routes;
mod storage;
mod stored_game;
mod undo;

pub use actions::{Action, ActionRequest, Refusal};
pub use app::{App, ListedBot, StartClock};
pub use backup::{BackupOutline, Entry, Imported, MAX_IMPORT_BYTES, for_each_batch};
pub use boards::AppGame;
pub use catalog::Catalog;
pub use error::{AppError, ErrorReply};
pub use exercise::{Attempt, Exercise, ExerciseId, Puzzle, Verdict, puzzles};
pub use game_state::{GameState, GameSummary};
pub use history::GameList;
pub use ladder::{Outcome, RatedGame};
pub use new_game::{FreshValues, NewGame};
pub use progress::Progress;
pub use replayed_game::ReplayedGame;
pub use request::{Reply, Request, json};
pub use review::{Analysis, AnalysisRequest, Judgement, Retry};
pub use role::{Role, Visitor};
pub use storage::{Change, Condition, Solution, Storage};
pub use stored_game::{PrivateState, StoredGame, digest};
