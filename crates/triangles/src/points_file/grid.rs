//! A grid of 0 and 1, in which a 1 is the point at (column, row).

use super::rows::{Row, is_index, number};
use super::{Found, PointsError};

/// The grid's points, or `None` if the rows are not a grid.
pub(super) fn read(rows: &[Row]) -> Option<Result<Vec<Found>, PointsError>> {
    if rows.iter().any(|row| row.header().is_some() && !row.is_comment) {
        return None;
    }
    let rows = rows.iter().filter(|row| !row.is_comment).map(|row| (row.line, spread(row)));
    let is_title =
        |cells: &[String]| cells.iter().filter(|cell| number(cell).is_some()).count() < 3;
    let is_heading =
        |cells: &[String]| is_index(cells.iter().skip_while(|cell| number(cell).is_none()));
    let mut rows = rows.skip_while(|(_, cells)| is_title(cells)).peekable();
    rows.next_if(|(_, cells)| is_heading(cells));
    let rows: Vec<(usize, Vec<String>)> = rows.collect();

    let firsts = rows.iter().map(|(_, cells)| &cells[0]);
    let is_labelled =
        firsts.clone().all(|cell| number(cell).is_none()) || rows.len() > 2 && is_index(firsts);
    let body = |cells: &[String]| -> Vec<Option<f64>> {
        cells[usize::from(is_labelled)..].iter().map(|cell| number(cell)).collect()
    };
    let is_bit = |cell: &Option<f64>| matches!(cell, Some(0.0 | 1.0));
    let first = body(&rows.first()?.1);
    // Two columns of 0 and 1 are a table of x and y.
    if first.len() < 3 || !first.iter().all(is_bit) {
        return None;
    }
    let mut found = Vec::new();
    for (y, (line, cells)) in rows.iter().enumerate() {
        let (bits, width) = (body(cells), first.len());
        if bits.len() != width || !bits.iter().all(is_bit) {
            let reason =
                format!("a grid's rows must be like its first: {width} cells, each 0 or 1");
            return Some(Err(PointsError::at(
                *line,
                reason + "; a table needs a header that names x and y",
            )));
        }
        let columns = (0..width).filter(|&x| bits[x] == Some(1.0));
        found.extend(columns.map(|x| (*line, [x as f64, y as f64])));
    }
    Some(Ok(found))
}

/// A row's cells, with `0110` read as four.
fn spread(row: &Row) -> Vec<String> {
    match &row.cells[..] {
        [only] if only.chars().all(|c| c == '0' || c == '1') => {
            only.chars().map(String::from).collect()
        }
        cells => cells.to_vec(),
    }
}
