//! A person's games: starting them, moves, undo, ladders, review, exercises, links and backups.
//!
//! [`App::answer`] answers a [`Request`], which a server or a worker has carried to it. The page's
//! types are generated from the requests' and the replies' own.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release. It is
//! portable: its caller hands it [`Storage`], clocks and randomness.

mod actions;
mod app;
mod backup;
mod digits;
mod error;
mod exercise;
mod friends;
mod game_state;
mod games;
mod ladder;
mod link;
mod new_game;
mod overview;
mod replayed_game;
mod request;
mod review;
mod role;
mod routes;
mod snapshot;
mod storage;
mod stored_game;
mod undo;

pub use actions::{ActionRequest, Refusal};
pub use app::{App, ListedBot};
pub use backup::BackupOutline;
pub use backup::merge::Imported;
pub use backup::read::{Entry, MAX_IMPORT_BYTES, for_each_batch};
pub use error::{AppError, ErrorReply};
pub use exercise::puzzles::{Puzzle, puzzles};
pub use exercise::shipped::ExerciseId;
pub use exercise::{Attempt, Exercise};
pub use game_state::{GameState, GameSummary};
pub use games::AppGame;
pub use ladder::{Outcome, RatedGame};
pub use link::open::{OpenLink, OpenedLink};
pub use link::share::LinkRequest;
pub use new_game::NewGame;
pub use overview::{Catalog, GameList, Progress};
pub use replayed_game::ReplayedGame;
pub use request::{FreshValues, Query, Reply, Request, StartClock, json};
pub use review::judgement::{Judgement, Retry, explain_move, judge_move};
pub use review::verdict::Verdict;
pub use review::whole_game::{GameReview, Mistake, Stage, judge_cutters, review_game};
pub use review::{Analysis, AnalysisRequest};
pub use role::{Role, Visitor};
pub use snapshot::Question;
pub use storage::{Change, Condition, Solution, Storage};
pub use stored_game::{PrivateState, StoredGame, digest};
