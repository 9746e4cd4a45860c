use std::fmt::Display;

use lionshare_core::Seat;
use serde::Serialize;
use ts_rs::TS;

pub type Result<T, E = AppError> = std::result::Result<T, E>;

/// Why a request failed. The page tells errors apart by their status, and shows their text.
#[derive(Debug, thiserror::Error)]
pub enum AppError {
    #[error("{0}")]
    Malformed(String),
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("an invitation is to one game, and nothing more")]
    OwnerOnly,
    #[error("there is no such {0}")]
    NoSuch(&'static str),
    #[error("there is no such game")]
    NoSuchGame,
    #[error("that move is no mistake")]
    NoSuchMistake,
    #[error("this route doesn't take that method")]
    WrongMethod,
    #[error("the game is at revision {current}, not {requested}")]
    OtherRevision { current: u64, requested: u64 },
    #[error("the game is not waiting for seat {0}")]
    OutOfTurn(Seat),
    #[error("the game is already over")]
    GameOver,
    #[error("the search was stopped")]
    Stopped,
    /// A value, a move or a file is against the rules or the limits.
    #[error("{0}")]
    Invalid(String),
    #[error("Lionshare was not started with a --bot named {0:?}")]
    UnknownBot(String),
    #[error("{0}")]
    Failure(String),
}

#[derive(Debug, Serialize, TS)]
pub struct ErrorReply {
    pub error: String,
}

impl AppError {
    /// As in HTTP, with a server or without.
    pub fn status(&self) -> u16 {
        use AppError::*;
        match self {
            Malformed(_) => 400,
            Forbidden(_) | OwnerOnly => 403,
            NoSuch(_) | NoSuchGame | NoSuchMistake => 404,
            WrongMethod => 405,
            // The request was meant for a position that has passed.
            OtherRevision { .. } | OutOfTurn(_) | GameOver | Stopped => 409,
            Invalid(_) | UnknownBot(_) => 422,
            Failure(_) => 500,
        }
    }

    pub fn invalid(cause: impl Display) -> AppError {
        AppError::Invalid(cause.to_string())
    }

    pub fn damaged(cause: impl Display) -> AppError {
        AppError::Failure(format!("the stored game is damaged: {cause}"))
    }

    pub fn storage(cause: impl Display) -> AppError {
        AppError::Failure(format!("the database failed: {cause}"))
    }

    /// For a failure that is neither the request's nor the stored game's.
    pub fn internal(cause: impl Display) -> AppError {
        AppError::Failure(format!("Lionshare itself failed: {cause:#}"))
    }
}
