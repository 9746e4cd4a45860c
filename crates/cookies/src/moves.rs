use lionshare_core::BySeat;

use crate::{Cell, Shape};

/// A move of cookies.
///
/// ```
/// use lionshare_cookies::Move;
/// use lionshare_core::BySeat;
///
/// assert_eq!(Move::Offer("5,5;5,6;6,5;6,6".parse()?).to_string(), "0,0;0,1;1,0;1,1");
/// assert_eq!(Move::Draw(BySeat([2, 4])).to_string(), "draw 2,4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A sealed offer in the draft.
    Offer(Shape),
    /// Chance's move after five clashes: which of them, from 0, each seat gets.
    Draw(BySeat<u8>),
    /// A cut of the dough.
    Cut(Cut),
}

/// A shape at a place on the dough.
///
/// ```
/// use lionshare_cookies::{Cell, Cut};
///
/// let cut: Cut = "3,5;4,4;4,5;4,6".parse()?;
/// assert_eq!(cut.corner, Cell { row: 3, column: 4 });
/// assert_eq!(cut.shape.to_string(), "0,1;1,0;1,1;1,2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cut {
    /// The cutter, as it is turned.
    pub shape: Shape,
    /// Where the shape's row 0 and column 0 lie.
    pub corner: Cell,
}

impl Cut {
    /// The cells that it covers, in reading order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.shape.cells().iter().map(|cell| Cell {
            row: cell.row.saturating_add(self.corner.row),
            column: cell.column.saturating_add(self.corner.column),
        })
    }
}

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
