//! Files of points, as people type them or tools save them.

mod grid;
mod rows;
mod table;

use crate::rules::checked_point;
use crate::{Point, Rules, RulesError};

/// Why a text isn't a board.
///
/// ```
/// let error = lionshare_triangles::parse_points("0,0\n4,0\n0,4\n4,0").unwrap_err();
/// assert!(error.to_string().starts_with("line 4: duplicate points"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{reason}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct PointsError {
    line: Option<usize>,
    reason: String,
}

impl PointsError {
    fn at(line: usize, reason: impl ToString) -> PointsError {
        PointsError { line: Some(line), reason: reason.to_string() }
    }
}

/// A point as it was read, and its line.
type Found = (usize, [f64; 2]);

/// Reads a table of x and y, or a grid of 0 and 1, and gives its points in reading order.
///
/// A table may have a title, a header, labels or an index, comments, brackets and quotes, any usual
/// separator, and decimal commas.
///
/// ```
/// use lionshare_triangles::parse_points;
///
/// let table = parse_points("name;y;x\nA;0;0\nB;0;2\nC;1;1")?;
/// assert_eq!(table, parse_points("[(0, 0), (2, 0), (1, 1)]")?);
/// assert_eq!(table, parse_points("1 0 1\n0 1 0")?);
/// # Ok::<(), lionshare_triangles::PointsError>(())
/// ```
///
/// # Errors
/// If the text is ambiguous, or its points make no board. The error names the line.
pub fn parse_points(text: &str) -> Result<Vec<Point>, PointsError> {
    let rows = rows::split(text);
    let found = match grid::read(&rows) {
        Some(found) => found?,
        None => table::read(&rows)?,
    };
    let points = found.iter().enumerate().map(|(index, &(line, coordinates))| {
        checked_point(index, coordinates).map_err(|error| PointsError::at(line, error))
    });
    let points: Vec<Point> = points.collect::<Result<_, _>>()?;
    match Rules::new(points.clone()) {
        Ok(_) => Ok(points),
        Err(error @ RulesError::Duplicate { first, second, .. }) => {
            Err(PointsError::at(found[second].0, format!("{error} (see line {})", found[first].0)))
        }
        Err(error) => Err(PointsError { line: None, reason: error.to_string() }),
    }
}
