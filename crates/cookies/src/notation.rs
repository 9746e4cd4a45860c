//! Moves as text: `3,4;3,5;3,6;4,4;5,4` and `draw 2,4`.

use std::fmt;
use std::str::FromStr;

use lionshare_core::BySeat;

use crate::{Cell, Cut, Move, MoveError, Rules, Shape};

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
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
