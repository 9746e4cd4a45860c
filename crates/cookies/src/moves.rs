//! Moves, and their notation: `3,4;3,5;3,6;4,4;5,4` and `draw 2,4`.

use std::fmt;
use std::str::FromStr;

use lionshare_core::BySeat;

use crate::{Cell, MoveError, Rules, Shape};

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

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut separator = "";
        self.cells()
            .try_for_each(|cell| write!(f, "{}{cell}", std::mem::replace(&mut separator, ";")))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Cut { shape: *self, corner: Cell::default() }.fmt(f)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Move::Offer(shape) => shape.fmt(f),
            Move::Draw(BySeat([first, second])) => write!(f, "draw {first},{second}"),
            Move::Cut(cut) => cut.fmt(f),
        }
    }
}

impl FromStr for Shape {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Shape, MoveError> {
        Shape::new(&parse_cells(text)?)
    }
}

impl FromStr for Cut {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Cut, MoveError> {
        let cells = parse_cells(text)?;
        let shape = Shape::new(&cells)?;
        let mut corner = Cell { row: u8::MAX, column: u8::MAX };
        for (row, column) in cells {
            if row.max(column) as usize >= Rules::MAX_SIDE {
                return Err(MoveError::OffTheDough { row, column });
            }
            corner =
                Cell { row: corner.row.min(row as u8), column: corner.column.min(column as u8) };
        }
        Ok(Cut { shape, corner })
    }
}

pub(crate) fn parse_draw(text: &str) -> Result<Move, MoveError> {
    let (first, second) =
        text.trim().strip_prefix("draw").and_then(parse_pair).ok_or(MoveError::BadDraw)?;
    Ok(Move::Draw(BySeat([first, second])))
}

fn parse_cells(text: &str) -> Result<Vec<(u32, u32)>, MoveError> {
    let refuse = |cell: &str| MoveError::NotACell(cell.chars().take(40).collect());
    text.split(';').map(|cell| parse_pair(cell).ok_or_else(|| refuse(cell))).collect()
}

fn parse_pair<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (first, second) = text.split_once(',')?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}
