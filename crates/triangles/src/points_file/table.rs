//! A table with a point in each row. No row that may be a point is ever passed over.

use lazy_regex::regex;

use super::rows::{Row, is_index, is_placeholder, number};
use super::{Found, PointsError};

const NO_POINTS: &str = "no points found: give x and y on each line, or a grid of 0 and 1";

/// A table's header and points, without any titles above them or total below them.
pub(super) fn trim(mut rows: Vec<Row>) -> Result<Vec<Row>, PointsError> {
    // A title above a header may hold numbers, but it holds words too.
    let mut above_points = rows.iter().take_while(|row| row.numbers < row.cells.len().max(2));
    rows.drain(..above_points.position(|row| row.header.is_some()).unwrap_or(0));
    let mut above =
        Vec::from_iter(rows.drain(..rows.iter().take_while(|it| it.numbers < 2).count()));
    if let [first, second, ..] = &rows[..] {
        // pandas names its columns 0 and 1 when nobody else has.
        rows.drain(..usize::from(first.cells == ["", "0", "1"] && second.numbers == 3));
        rows.pop_if(|row| row.cells.iter().any(|it| regex!("(?i)^(total|sum):?$").is_match(it)));
    }
    let width = rows.first().map_or(0, |row| row.cells.len());
    let fits =
        |row: &Row| row.header.is_some_and(|[x, y]| x.max(y) < width || row.cells[0].is_empty());
    let header = above.iter().rposition(fits);
    let is_word = |it: &String| it.matches(char::is_alphabetic).count() > 2 && !is_placeholder(it);
    for (index, row) in above.iter().enumerate().filter(|(_, row)| row.may_be_point()) {
        let has_word = row.cells.iter().any(is_word);
        let is_title = has_word || row.cells == [rows.len().to_string()];
        if !is_title || header.is_some_and(|header| header < index) {
            return Err(not_a_point(row));
        }
    }
    rows.splice(..0, header.map(|header| above.remove(header)));
    Ok(rows)
}

/// Reads rows that are all points, but for a header in the first.
pub(super) fn read(rows: &[Row]) -> Result<Vec<Found>, PointsError> {
    let (columns, body) = match rows {
        [] => return Err(PointsError(NO_POINTS.into())),
        [header, body @ ..] if header.header.is_some() => (named_columns(header, body)?, body),
        body => (unnamed_columns(body)?, body),
    };
    let cells_of = |row: &Row| columns.map(|at| row.cells.get(at).cloned().unwrap_or_default());
    let all_have_decimals = body.iter().flat_map(cells_of).all(|cell| cell.contains('.'));
    let coordinate = |axis: &str, text: &str| match number(text) {
        None if text.is_empty() => Err(format!("{axis} is missing")),
        None => Err(format!("{axis} is {:?}, not a number", format!("{text:.40}"))),
        // `1,000` and `1.000` are each one in some countries and a thousand in others.
        _ if !all_have_decimals && regex!(r"^[-−]?[1-9]\d?\d?[,.]\d{3}$").is_match(text) => {
            Err(format!("{text} may have decimals or a thousands separator; write digits alone"))
        }
        Some(value) => Ok(value),
    };
    let mut found = Vec::new();
    for (index, row) in body.iter().enumerate() {
        let ([x, y], refuse) = (cells_of(row), |why| row.error(format!("{why} (point {index})")));
        let point = [coordinate("x", &x).map_err(refuse)?, coordinate("y", &y).map_err(refuse)?];
        found.push((row.place.clone(), point));
    }
    Ok(found)
}

fn named_columns(header: &Row, body: &[Row]) -> Result<[usize; 2], PointsError> {
    let width = header.cells.len();
    // R and pandas print the rows' labels without a name above them.
    let has_labels = body.iter().all(|row| row.cells.len() == width + 1) && are_labels(body);
    let ends_with_index =
        column(body, width).count() == body.len() && is_index(column(body, width));
    let named = width + usize::from(has_labels || ends_with_index);
    match body.iter().find(|row| row.cells.iter().skip(named).any(|cell| number(cell).is_some())) {
        Some(row) => Err(row.error("there are more numbers than the header has columns")),
        None => Ok(header.header.unwrap_or_default().map(|at| at + usize::from(has_labels))),
    }
}

fn unnamed_columns(body: &[Row]) -> Result<[usize; 2], PointsError> {
    let first @ Row { place, cells, numbers, .. } = &body[0];
    let columns = Vec::from_iter((0..cells.len()).filter(|&at| number(&cells[at]).is_some()));
    let (row, advice) = match (&columns[..], body.iter().find(|row| row.numbers > *numbers)) {
        ([] | [_], _) => return Err(not_a_point(first)),
        (_, Some(longer)) => (longer, format!(", and {place} has {numbers}")),
        (&[x, y], _) => return Ok([x, y]),
        (&[index, x, y], _) if is_index(column(body, index)) => return Ok([x, y]),
        _ => (first, "; add a header above them that names x and y".to_owned()),
    };
    Err(row.error(format!("there are {} numbers{advice}", row.numbers)))
}

/// Whether the rows' first cells are names, or an index.
pub(super) fn are_labels(rows: &[Row]) -> bool {
    column(rows, 0).all(|cell| number(cell).is_none())
        || rows.len() > 2 && is_index(column(rows, 0))
}

fn column(rows: &[Row], at: usize) -> impl Iterator<Item = &String> + Clone {
    rows.iter().filter_map(move |row| row.cells.get(at))
}

fn not_a_point(row: &Row) -> PointsError {
    row.error(format!("a point needs two numbers, and this has {:.60}", format!("{:?}", row.cells)))
}
