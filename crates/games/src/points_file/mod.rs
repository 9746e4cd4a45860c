//! Files of points, as people type them or tools save them.

mod grid;
mod json;
mod rows;
mod table;

use lionshare_triangles::{Point, Rules, RulesError};

/// Why a text isn't a board.
///
/// ```
/// let error = lionshare_games::parse_points("0,0\n4,0\n0,4\n4,0").unwrap_err();
/// assert!(error.to_string().starts_with("line 4: duplicate points"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PointsError(String);

/// A point as it was read, and its place in the text.
type Found = (String, [f64; 2]);

/// Reads JSON, a table of x and y, or a grid of 0 and 1, and gives its points in reading order.
///
/// A table may have a title, a header, labels or an index, comments, brackets and quotes, any usual
/// separator, and decimal commas.
///
/// ```
/// use lionshare_games::parse_points;
///
/// let table = parse_points("name;y;x\nA;0;0\nB;0;2\nC;1;1")?;
/// assert_eq!(table, parse_points("[(0, 0), (2, 0), (1, 1)]")?);
/// assert_eq!(table, parse_points("1 0 1\n0 1 0")?);
/// # Ok::<(), lionshare_games::PointsError>(())
/// ```
///
/// # Errors
/// If the text is ambiguous, or its points make no board. The error names the place.
pub fn parse_points(text: &str) -> Result<Vec<Point>, PointsError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let json = json::read(&text)?;
    let is_json = json.is_some();
    let best_split = || rows::splits(&rows::lines(&text)).max_by_key(|rows| table::merit(rows));
    let rows = json.or_else(best_split).unwrap_or_default();
    let found = grid::read(&rows).unwrap_or_else(|| table::read(&rows, !is_json))?;
    let points = found.iter().enumerate().map(|(index, (place, coordinates))| {
        Point::checked(index, *coordinates)
            .map_err(|error| PointsError(format!("{place}: {error}")))
    });
    let points: Vec<Point> = points.collect::<Result<_, _>>()?;
    Rules::new(points.clone()).map(|_| points).map_err(|error| match error {
        RulesError::Duplicate { first, second, .. } => {
            PointsError(format!("{}: {error} (see {})", found[second].0, found[first].0))
        }
        _ => PointsError(error.to_string()),
    })
}
