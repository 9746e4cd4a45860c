//! A grid of 0 and 1, in which a 1 is the point at (column, row).

use super::rows::{Row, is_index, number};
use super::table::are_labels;
use super::{Found, PointsError};

/// The grid's points, or `None` if the rows are not a grid.
pub fn read(rows: &[Row]) -> Option<Result<Vec<Found>, PointsError>> {
    let has_header = rows.iter().any(|row| row.header().is_some());
    // A grid may have a title, and numbers above its columns.
    let mut rows = rows.iter().map(spread).skip_while(|row| row.numbers().len() < 3).peekable();
    rows.next_if(|row| {
        is_index(row.cells.iter().map(String::as_str).skip_while(|cell| number(cell).is_none()))
    });
    let rows = Vec::from_iter(rows);
    let labels = usize::from(are_labels(&rows));
    let bits_of = |row: &Row| -> Option<Vec<f64>> {
        let cells = row.cells.iter().skip(labels);
        cells.map(|cell| number(cell).filter(|bit| [0.0, 1.0].contains(bit))).collect()
    };
    // Two columns of 0 and 1 are a table of x and y.
    let width = Some(bits_of(rows.first()?)?.len()).filter(|&width| width > 2 && !has_header)?;
    let mut found = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let Some(bits) = bits_of(row).filter(|bits| bits.len() == width) else {
            let rule = format!("a grid's rows must be like its first: {width} cells, each 0 or 1");
            return Some(Err(row.error(rule + "; a table needs a header that names x and y")));
        };
        let columns = (0..width).filter(|&x| bits[x] == 1.0);
        found.extend(columns.map(|x| (row.place.clone(), [x as f64, y as f64])));
    }
    Some(Ok(found))
}

/// The row, with `0110` as four cells.
fn spread(row: &Row) -> Row {
    let bits = row
        .cells
        .first()
        .filter(|it| row.cells.len() == 1 && it.trim_matches(['0', '1']).is_empty());
    let cells = bits.map_or(row.cells.clone(), |it| it.chars().map(String::from).collect());
    Row { place: row.place.clone(), cells }
}
