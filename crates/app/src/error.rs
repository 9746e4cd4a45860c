use std::fmt::Display;

use lionshare_core::Seat;
use lionshare_games::{GameKind, OptionsError, PointsError};
use serde::Serialize;
use ts_rs::TS;

pub type Result<T, E = AppError> = std::result::Result<T, E>;

/// Why a request failed.
#[derive(Debug, thiserror::Error)]
pub enum AppError {
    #[error("{0}")]
    Malformed(String),
    #[error("this route doesn't take that method")]
    WrongMethod,

    #[error("there is no such route")]
    NoSuchRoute,
    #[error("there is no such game")]
    NoSuchGame,
    #[error("there is no such step")]
    NoSuchStep,
    #[error("there is no such puzzle or lesson")]
    NoSuchExercise,
    #[error("that move is no mistake")]
    NoSuchMistake,

    #[error("an invitation is to one game, and nothing more")]
    OwnerOnly,
    #[error("that seat is not yours")]
    NotYourSeat,
    #[error("no move can be undone or redone here")]
    NothingToUndo,
    #[error("some dough is still contested")]
    StillContested,
    #[error("a rated game or a friend's can be studied only once it is over")]
    NotOpenToStudy,
    #[error("a rated game can be deleted only once it is over")]
    UnfinishedRatedGame,
    #[error("that is only for a game with a friend")]
    NoFriend,
    #[error("a rematch follows a finished game")]
    UnfinishedGame,
    #[error("your friend never moved in this game, so ask them to start the rematch")]
    OwnerNeverMoved,

    #[error("the game is at revision {current}, not {requested}")]
    OtherRevision { current: u64, requested: u64 },
    #[error("the game is not waiting for seat {0}")]
    OutOfTurn(Seat),
    #[error("the game is already over")]
    GameOver,
    #[error("the search was stopped")]
    Stopped,

    #[error("{0}")]
    IllegalMove(String),
    #[error("{0}")]
    BadValue(String),
    #[error(transparent)]
    Options(#[from] OptionsError),
    #[error(transparent)]
    Points(#[from] PointsError),
    #[error("a rated game starts on a standard board")]
    NotRatable,
    #[error("Lionshare was not started with a --bot named {0:?}")]
    UnknownBot(String),
    #[error("{bot} doesn't play {game}")]
    BotLacksGame { bot: String, game: GameKind },
    #[error("a friend plays against a human")]
    FriendWithoutHuman,
    #[error("outside players only appear in imported games")]
    OutsidePlayer,
    #[error("a name is one line of at most {0} characters")]
    BadName(usize),
    #[error("that position is not one of {0}")]
    OtherGame(GameKind),
    #[error("an analysis has at most {ms} ms and {moves} moves")]
    AnalysisTooLarge { ms: u64, moves: usize },
    #[error("the file has no record")]
    NoRecords,
    #[error("the file is neither a Lionshare backup nor a file of records")]
    ForeignFile,
    #[error("the file is larger than the limit of {} MB", .0 / 1_000_000)]
    FileTooLarge(u64),
    #[error("the backup is truncated: it stops after line {0}")]
    TruncatedBackup(usize),
    #[error("line {line} of the backup: {cause}")]
    BadBackup { line: usize, cause: String },
    #[error("record {number}: {cause}")]
    BadRecord { number: usize, cause: String },

    #[error("the stored game is damaged: {0}")]
    DamagedGame(String),
    #[error("the database failed: {0}")]
    Storage(String),
    #[error("Lionshare itself failed: {0}")]
    Internal(String),
}

/// The reply to a request that failed.
#[derive(Debug, Serialize, TS)]
pub struct ErrorReply {
    /// The cause, in words.
    pub error: String,
}

impl AppError {
    /// Its HTTP status, by which the page tells errors apart, with a server or without.
    pub fn status(&self) -> u16 {
        use AppError::*;
        match self {
            Malformed(_) => 400,
            OwnerOnly | NotYourSeat | NothingToUndo | StillContested | NotOpenToStudy
            | UnfinishedRatedGame | NoFriend | UnfinishedGame | OwnerNeverMoved => 403,
            NoSuchRoute | NoSuchGame | NoSuchStep | NoSuchExercise | NoSuchMistake => 404,
            WrongMethod => 405,
            // The request was meant for a position that has passed.
            OtherRevision { .. } | OutOfTurn(_) | GameOver | Stopped => 409,
            FileTooLarge(_) => 413,
            DamagedGame(_) | Storage(_) | Internal(_) => 500,
            // The request is against the rules or the limits.
            _ => 422,
        }
    }

    /// For a stored game that can't be read or replayed.
    pub fn damaged(cause: impl Display) -> AppError {
        AppError::DamagedGame(cause.to_string())
    }

    /// For a failure of the [`Storage`](crate::Storage).
    pub fn storage(cause: impl Display) -> AppError {
        AppError::Storage(cause.to_string())
    }

    /// For a failure that is neither the request's nor the stored game's.
    pub fn internal(cause: impl Display) -> AppError {
        AppError::Internal(format!("{cause:#}"))
    }
}
