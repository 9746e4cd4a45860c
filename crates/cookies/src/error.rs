use crate::Cell;

/// Why a move is refused.
///
/// ```
/// use lionshare_cookies::{MoveError, Shape};
///
/// assert_eq!("0,0;1,1".parse::<Shape>(), Err(MoveError::Disconnected));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum MoveError {
    #[error("{0:?} is not a cell: write row,column from 0 and join cells with ;, as in 3,4;3,5")]
    NotACell(String),
    #[error("no cutter has {0} cells")]
    CellCount(usize),
    #[error("the cell {row},{column} is given twice")]
    RepeatedCell { row: u32, column: u32 },
    #[error("the cells are not connected side to side")]
    Disconnected,
    #[error("it is not this player's turn")]
    OutOfTurn,
    #[error("the game is waiting for {0}")]
    WrongKind(&'static str),
    #[error("the offer has {found} cells, and this round's cutter must have {expected}")]
    OfferSize { expected: usize, found: usize },
    #[error("the offer repeats a cutter that has already clashed")]
    RepeatedOffer,
    #[error(
        "five clashes are followed by a draw of two different ones from 0 to 4, as in \"draw 2,4\""
    )]
    BadDraw,
    #[error(
        "the cut is a mirror image of the player's cutter, which may be rotated but not mirrored"
    )]
    Mirrored,
    #[error("the cut is not the shape of any of the player's own cutters")]
    NotOwnCutter,
    #[error(
        "the first cut must be made with the smallest cutter, of {smallest} cells, not {found}"
    )]
    FirstCutTooLarge { smallest: usize, found: usize },
    #[error("the cell {row},{column} is outside the dough")]
    OffTheDough { row: u32, column: u32 },
    #[error("the cell {0} is already cut")]
    AlreadyCut(Cell),
}
